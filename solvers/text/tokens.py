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
# Joiners, variation selectors and tags are invisible, yet they shape the letter before them.
_SHAPERS = re.compile("[\u180e\u200c\u200d\ufe00-\ufe0f\U000e0000-\U000e007f]*")


class Tokens:
    """Costs O(len(text)) time, and memory for one chunk beside the arrays below."""

    def __init__(
        self, text: str, scanned: str = "", start: int = 0, chunk: int = MAX_TOKEN
    ) -> None:
        """The tokens from character `start` on. `scanned` is the text with spaces for further
        separators, such as a sheet's commas.

        `chunk` is at most MAX_TOKEN, so a longer token meets a border, and is refused there.
        """
        self.text, self.scanned, self.start, self.non_ascii = text, scanned or text, start, 0
        # Chunk c starts at character _offsets[c] with token _firsts[c]. No token spans two.
        self._offsets, self._firsts = [start], [0]
        self._spans: tuple[int, Ints, Ints] | None = None
        # Room for as many tokens as there can be. Pages that are never written cost no memory.
        room = len(text) // 2 + 1
        values: Ints = np.empty(room, np.uint8)
        is_word, follows_break = np.zeros(room, bool), np.zeros(room + 1, bool)
        while (start := self._offsets[-1]) < len(text):
            stop, first = self._border(start + chunk), self._firsts[-1]
            found = scan(piece := self.scanned[start:stop])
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
        follows_break[len(self)], follows_break[0] = True, False
        self.values, self.is_word = values[: len(self)], is_word[: len(self)]
        self.line_ends = follows_break[: len(self) + 1].nonzero()[0].data
        """For each line that is not blank, the index of the token after its last."""

    def __len__(self) -> int:
        return self._firsts[-1]

    def span(self, index: int) -> tuple[int, int]:
        """Where a token starts and stops in the text."""
        chunk = bisect_right(self._firsts, index) - 1
        offset = self._offsets[chunk]
        if self._spans is None or self._spans[0] != chunk:
            self._spans = chunk, *spans(self.scanned[offset : self._offsets[chunk + 1]])
        _, starts, stops = self._spans
        index -= self._firsts[chunk]
        return offset + starts.item(index), offset + stops.item(index)

    def word(self, index: int) -> str:
        """A token as it is spelt."""
        start, stop = self.span(index)
        if not self.text.isascii() and (shapers := _SHAPERS.match(self.text, stop)):
            stop = shapers.end()
        return self.text[start:stop]

    def words(self, start: int, stop: int) -> list[str]:
        return [self.word(index) for index in range(start, stop)]

    def line(self, index: int) -> int:
        """The number of a token's line. Costs O(len(text))."""
        return line_number(self.text, self.span(index)[0])

    def line_end(self, index: int) -> int:
        """The index of the first token on a later line."""
        return self.line_ends[bisect_right(self.line_ends, index)]

    def first_word(self, start: int, stop: int) -> int | None:
        """The index of the first token in this range that is no number."""
        is_word = self.is_word[start:stop]
        return start + int(is_word.argmax()) if np.count_nonzero(is_word) else None

    def line_from(self, index: int, most: int = 200) -> str:
        """The rest of a token's line, up to `most` characters."""
        start = self.span(index)[0]
        return BREAK.split(self.text[start : start + most], maxsplit=1)[0].rstrip()

    def extent(self, start: int, stop: int) -> tuple[int, int]:
        """Where a run of tokens starts and stops in the text."""
        return (self.span(start)[0], self.span(stop - 1)[1]) if start < stop else (0, 0)

    def error(
        self,
        reason: str,
        index: int,
        case: int | None = None,
        kind: type[InputError] = InputError,
        line_stop: int | None = None,
    ) -> InputError:
        """An error that points at a token. If that is missing, since the text ends or the line
        does at token `line_stop`, it points just after the last one, where more should follow."""
        last = (line_stop or len(self)) - 1
        offset = self.span(index)[0] if index <= last else self.span(last)[1]
        error = kind(reason, line_number(self.text, offset), case)
        error.column = offset - 1 - max(self.text.rfind(end, 0, offset) for end in BREAKS)
        return error

    def _border(self, offset: int) -> int:
        """The first place from `offset` on that is not inside a token."""
        text = self.scanned
        space = _SPACE.search(text, offset, offset + MAX_TOKEN + 1)
        border = space.start() if space else min(offset + MAX_TOKEN + 1, len(text))
        start = border - MAX_TOKEN - 1
        if start >= self.start and not _SPACE.search(text, start, border):
            shown = quote(text[start : start + 20])
            reason = (
                f"{shown} is part of a token longer than the limit of {MAX_TOKEN:,} characters."
            )
            raise LimitError(reason, line_number(text, start))
        return border
