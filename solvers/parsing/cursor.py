"""The methods that a problem calls to read one case."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, compress

from solvers.errors import InputError, LimitError
from solvers.limits import Limit
from solvers.parsing.format_errors import NotANumber, WrongLength, ends_early
from solvers.text.numerals import number_from_words
from solvers.text.scan import Ints
from solvers.text.tokens import Tokens
from solvers.wording import plural

_MAX_COUNTS_IN_WORDS = 1000
"""A count such as `five` takes far longer to read than one in digits, so we limit them."""


class Cursor:
    """A position in the tokens. Each method reads whole rows from there, and moves past them.

    A row takes as many values as it should have, wherever the lines break. We only remember the
    first line whose length differs, in `mismatch`. With `by_lines`, a row takes one line instead,
    however long the line is. Reading costs O(1) Python steps for each row.

    The `name` of a row is for messages, and should fit in “we expected 3 values for NAME”.
    """

    def __init__(self, tokens: Tokens, by_lines: bool = False) -> None:
        self.tokens = tokens
        self.by_lines = by_lines
        self.at = 0
        """The index of the next token."""
        self.case: int | None = None
        """The number of the case that is being read."""
        self.mismatch: WrongLength | None = None
        self.bad_value: NotANumber | None = None
        """The first word found in place of a number. We do not raise it at once, because an
        earlier line of the wrong length may have caused it."""
        self.limit_notes: dict[Limit, str] = {}
        """A note for each of the judge's limits that the input passes."""
        self.counts_in_words: list[int] = []
        """The first token of each count that is written in words."""
        self.words_read: list[str] = []
        """The tokens that were read as text, such as names."""
        self.words_row_length = 0
        """The length of the last row that had words."""
        # Each row takes the next line end. The two stay in step only until the first mismatch,
        # which is the only one that we report.
        self._line_ends = iter(tokens.line_ends)

    def count(self, limit: Limit) -> int:
        """Read a count that has a line of its own. It may be 0 only if `limit` allows 0."""
        tokens, start = self.tokens, self.at
        is_word = start < len(tokens) and tokens.is_word[start]
        if not (is_word and number_from_words(tokens.line_from(start))):
            return self.count_line(limit)[0]
        self._advance(limit.described, [tokens.line_end(start) - start])  # such as `one hundred`
        count = self._count_in_words(start, self.at, limit.described)
        self._check_count(limit.described, count, limit, start)
        return count

    def count_line(self, *limits: Limit) -> list[int]:
        """Read several counts from one line, such as `n m`."""
        counts = self._counts(" and ".join(limit.described for limit in limits), len(limits))
        for limit, count in zip(limits, counts, strict=True):
            self._check_count(limit.described, count, limit, self.at - 1)
        return counts

    def counts(self, name: str, length: int, limit: Limit) -> list[int]:
        """Read a row of counts, such as the lengths of later rows."""
        start = self.at
        counts = self._counts(name, length)
        if counts:
            for extreme in min(counts), max(counts):
                self._check_count(name, extreme, limit, start + counts.index(extreme))
        return counts

    def rows(
        self, name: str, lengths: Sequence[int], limit: Limit | None = None, first: int = 0
    ) -> Ints:
        """Read rows of numbers into one array.

        `{}` in `name` stands for the number of a row. The rows are numbered from `first`.
        """
        start = self._advance(name, lengths, first)
        values = self._numbers(start, name, lengths, first)
        self._note_extremes(limit, values)
        return values

    def counted_row(self, name: str, length: Limit, limit: Limit | None = None) -> Ints:
        """Read a row that starts with its own length. For `3 7 8 9`, return 7, 8 and 9."""
        tokens, start = self.tokens, self.at
        count = 0  # If the length is missing, reading the row below reports that.
        if start < len(tokens) and not tokens.is_word[start]:
            count = tokens.values.item(start)
            self._check_count(length.described, count, length, start)
        self._advance(name, [1 + count])
        values = self._numbers(start, name)[1:]
        self._note_extremes(limit, values)
        return values

    def words(self, name: str, count: int, numbers: int = 0) -> tuple[list[str], Ints]:
        """Read one row that has `count` words and then `numbers` numbers."""
        start = self._advance(name, [count + numbers], has_words=True)
        first_number = min(start + count, self.at)
        words = self.tokens.words(start, first_number)
        self.words_read += words
        self.words_row_length = count + numbers
        return words, self._numbers(first_number, name)

    def note_if_beyond(self, limit: Limit, value: int) -> None:
        """Add a note if the value is the first one beyond this limit of the judge's."""
        if not limit.allows(value) and limit not in self.limit_notes:
            self.limit_notes[limit] = limit.note_on(value, self.case)

    def error(self, reason: str, index: int, kind: type[InputError] = InputError) -> InputError:
        """Make an error that points at the token `index`, in the current case."""
        return self.tokens.error(reason, index, self.case, kind)

    def _note_extremes(self, limit: Limit | None, values: Ints) -> None:
        if limit and len(values):
            self.note_if_beyond(limit, values.item(values.argmax()))
            self.note_if_beyond(limit, values.item(values.argmin()))

    def _advance(
        self, name: str, lengths: Sequence[int], first: int = 0, has_words: bool = False
    ) -> int:
        """Move past rows of these lengths, and return the index of their first token."""
        start, total = self.at, len(self.tokens)
        for row, length in enumerate(lengths, first):
            end = self.at + length
            line_end = next(self._line_ends, total) if length else end  # An empty row has no line.
            if line_end != end:
                row_name = name.format(row)
                if self.at < total and not self.mismatch:
                    self.mismatch = WrongLength(row_name, self.at, length, has_words, self.case)
                if self.by_lines:
                    end = line_end
                if self.at == total or end > total:
                    reason = ends_early(self.tokens, row_name, total - self.at, length)
                    raise self.error(reason, total)
            self.at = end
        return start

    def _numbers(self, start: int, name: str, lengths: Sequence[int] = (), first: int = 0) -> Ints:
        """Return the values from token `start` up to the cursor, and remember a word among them."""
        word = None if self.bad_value else self.tokens.first_word(start, self.at)
        if word is not None:
            row = first + bisect_right(list(accumulate(lengths)), word - start)
            self.bad_value = NotANumber(name.format(row), word, self.case)
        return self.tokens.values[start : self.at]

    def _counts(self, name: str, length: int) -> list[int]:
        start = self._advance(name, [length])
        stop = start + length
        if self.mismatch and self.at != stop:
            # We read by lines, and a count is missing or extra. The rest depends on the counts.
            raise self.mismatch.error(self.tokens)
        counts: list[int] = self.tokens.values[start:stop].tolist()
        for offset in compress(range(length), self.tokens.is_word[start:stop].tolist()):
            counts[offset] = self._count_in_words(start + offset, start + offset + 1, name)
        return counts

    def _count_in_words(self, start: int, stop: int, name: str) -> int:
        count = number_from_words(" ".join(self.tokens.words(start, stop)))
        if count is None or len(self.counts_in_words) == _MAX_COUNTS_IN_WORDS:
            self.bad_value = self.bad_value or NotANumber(name, start, self.case)
            raise self.bad_value.error(self.tokens)
        self.counts_in_words.append(start)
        return count

    def _check_count(self, name: str, count: int, limit: Limit, index: int) -> None:
        least = min(limit.low, 1)
        if count < least:
            raise self.error(f"{name} should be at least {least}, but we found {count}.", index)
        if count > limit.hard:
            values_left = len(self.tokens) - self.at
            if count > values_left:  # A typo is likelier than an input that is really so large.
                left = plural(values_left, "value")
                reason = f"{name} is {count:,}, but the input has only {left} after it."
                raise self.error(f"{reason} Our limit is {limit.hard:,}.", index)
            reason = f"{name} is {count:,}, but our limit is {limit.hard:,}."
            raise self.error(reason, index, LimitError)
        self.note_if_beyond(limit, count)
