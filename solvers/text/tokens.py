"""A text as tokens that know their lines. Inputs and outputs are both read through this.

All tokens' numbers sit in one array. A token's spelling and line number are needed only for
names and messages, so they are found on demand, by scanning its chunk again.
"""

import re
from bisect import bisect_right

import numpy as np

from solvers.errors import InputError, LimitError
from solvers.limits import MAX_TOKEN
from solvers.text import BREAK, BREAKS, SPACES, count_non_ascii, line_number
from solvers.text.scan import Ints, scan, spans
from solvers.wording import quote

_SPACE = re.compile(f"[{SPACES}{BREAKS}]")
# Joiners, variation selectors and tags are invisible, but they change the letter before them.
_INVISIBLE_MODIFIERS = re.compile("[\u180e\u200c\u200d\ufe00-\ufe0f\U000e0000-\U000e007f]*")


class Tokens:
    """The tokens of a text, numbered from 0.

    Scanning takes O(len(text)) time. It needs memory for the arrays and for one chunk.
    """

    def __init__(
        self, text: str, scanned: str = "", start: int = 0, chunk: int = MAX_TOKEN
    ) -> None:
        """Scan the text from the character `start` on.

        `scanned` is an optional copy of the text, of the same length, in which separators such as
        commas are replaced with spaces. We then find the tokens in that copy.
        `chunk` is at most MAX_TOKEN, so a longer token always crosses the end of a chunk, where
        we notice it.
        """
        self.text = text
        self.scanned = scanned or text
        self.start = start
        self.non_ascii = 0
        """The result of `count_non_ascii` for the scanned text."""
        # Chunk c starts at character _offsets[c], with token _firsts[c]. No token is in two chunks.
        self._offsets = [start]
        self._firsts = [0]
        self._cached_spans: tuple[int, Ints, Ints] | None = None
        """The chunk that `span` looked at last, and where its tokens start and stop."""

        # Make room for as many tokens as there can be. Memory that is never written costs nothing.
        room = len(text) // 2 + 1
        values: Ints = np.empty(room, np.uint8)
        is_word = np.zeros(room, bool)
        follows_break = np.zeros(room + 1, bool)
        while start < len(text):
            stop = self._end_of_chunk(start + chunk)
            piece = self.scanned[start:stop]
            found = scan(piece)
            first = self._firsts[-1]
            after = first + len(found.values)
            if not np.can_cast(found.values.dtype, values.dtype):
                wider = np.empty(room, np.promote_types(found.values.dtype, values.dtype))
                wider[:first] = values[:first]
                values = wider
            values[first:after] = found.values
            is_word[first + found.is_word.nonzero()[0]] = True
            follows_break[first + found.line_ends] = True
            self.non_ascii += count_non_ascii(piece)
            self._offsets.append(stop)
            self._firsts.append(after)
            start = stop
        follows_break[len(self)] = True  # The last line needs no line break.
        follows_break[0] = False  # Blank lines at the top end no row.

        self.values = values[: len(self)]
        """Each token's number. For a word, the value means nothing."""
        self.is_word = is_word[: len(self)]
        self.line_ends = follows_break[: len(self) + 1].nonzero()[0].data
        """For each line that is not blank, the index of the first token after that line."""

    def __len__(self) -> int:
        return self._firsts[-1]

    def span(self, index: int) -> tuple[int, int]:
        """Return where a token starts and stops in the text."""
        chunk = bisect_right(self._firsts, index) - 1
        offset = self._offsets[chunk]
        if self._cached_spans is None or self._cached_spans[0] != chunk:
            self._cached_spans = chunk, *spans(self.scanned[offset : self._offsets[chunk + 1]])
        _, starts, stops = self._cached_spans
        index -= self._firsts[chunk]
        return offset + starts.item(index), offset + stops.item(index)

    def word(self, index: int) -> str:
        """Return a token's text, whether it is a word or a number."""
        start, stop = self.span(index)
        modifiers = None if self.text.isascii() else _INVISIBLE_MODIFIERS.match(self.text, stop)
        if modifiers:
            stop = modifiers.end()
        return self.text[start:stop]

    def words(self, start: int, stop: int) -> list[str]:
        return [self.word(index) for index in range(start, stop)]

    def line(self, index: int) -> int:
        """Return the number of a token's line. This costs O(len(text))."""
        return line_number(self.text, self.span(index)[0])

    def line_end(self, index: int) -> int:
        """Return the index of the first token after this token's line."""
        return self.line_ends[bisect_right(self.line_ends, index)]

    def first_word(self, start: int, stop: int) -> int | None:
        """Return the index of the first token in this range that is not a number."""
        is_word = self.is_word[start:stop]
        return start + int(is_word.argmax()) if np.count_nonzero(is_word) else None

    def line_from(self, index: int, max_length: int = 200) -> str:
        """Return the text from a token to the end of its line, up to `max_length` characters."""
        start = self.span(index)[0]
        return BREAK.split(self.text[start : start + max_length], maxsplit=1)[0].rstrip()

    def extent(self, start: int, stop: int) -> tuple[int, int]:
        """Return where a range of tokens starts and stops in the text."""
        return (self.span(start)[0], self.span(stop - 1)[1]) if start < stop else (0, 0)

    def error(
        self,
        reason: str,
        index: int,
        case: int | None = None,
        kind: type[InputError] = InputError,
        line_stop: int | None = None,
    ) -> InputError:
        """Make an error that points at the token `index`.

        That token may be missing, because the text ends or because its line ends before the token
        `line_stop`. The error then points just after the last token, where more should follow.
        """
        last = (line_stop or len(self)) - 1
        offset = self.span(index)[0] if index <= last else self.span(last)[1]
        error = kind(reason, line_number(self.text, offset), case)
        line_start = 1 + max(self.text.rfind(end, 0, offset) for end in BREAKS)
        error.column = offset - line_start
        return error

    def _end_of_chunk(self, offset: int) -> int:
        """Return the first place from `offset` on that is not inside a token."""
        text = self.scanned
        space = _SPACE.search(text, offset, offset + MAX_TOKEN + 1)
        end = space.start() if space else min(offset + MAX_TOKEN + 1, len(text))
        start = end - MAX_TOKEN - 1
        is_token_too_long = start >= self.start and not _SPACE.search(text, start, end)
        if is_token_too_long:
            reason = (
                f"the text around {quote(text[start : start + 20])} has too many characters with "
                f"no space between them. Our limit is {MAX_TOKEN:,}."
            )
            raise LimitError(reason, line_number(text, start))
        return end
