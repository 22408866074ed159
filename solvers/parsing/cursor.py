"""What a problem calls to read a case. It owns the lines, the limits and the notes on them."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, compress

from solvers.errors import InputError, LimitError, plural
from solvers.limits import Limit
from solvers.parsing.format_errors import BadValue, Holds, LineMismatch, text_ends
from solvers.text.numerals import spelt_number
from solvers.text.scan import Ints
from solvers.text.tokens import Tokens

_MAX_SPELT = 1000
"""Counts in words. Each takes far longer to read than one in digits."""


class Cursor:
    """Each call reads whole rows from token `at` on, at a cost of O(1) Python steps a row.

    A row takes as many values as it should, wherever the lines break, and the first line that
    differs is kept in `mismatch`. With `by_lines` a row takes one line instead, however long.
    """

    def __init__(self, tokens: Tokens, by_lines: bool = False) -> None:
        self.tokens, self.at, self.by_lines = tokens, 0, by_lines
        self.case: int | None = None
        self.mismatch: LineMismatch | None = None
        self.bad_value: BadValue | None = None
        """The first. It waits until the end, since a line that is off may be its real cause."""
        self.notes: dict[Limit, str] = {}
        self.spelt: list[int] = []
        """The token at which each count in words starts."""
        self.free_text: list[str] = []
        """What was read as text, in which no character is unusual."""
        self.words_row = 0
        """The length of the last row that had words."""
        # One for each row. They keep in step with the rows only up to the first mismatch, which is
        # all that a walk by tokens needs.
        self._line_ends = iter(tokens.line_ends)

    def count(self, limit: Limit) -> int:
        """A count on a line of its own. It may be 0 if its limit may."""
        tokens, at = self.tokens, self.at
        if at < len(tokens) and tokens.is_word[at] and spelt_number(tokens.line_from(at)):
            self._pass(limit.name, [tokens.line_end(at) - at], "count")  # such as `one hundred`
            count = self._spelt(at, self.at, limit.name)
            self._check_count(limit.name, count, limit, at)
            return count
        return self.count_line(limit)[0]

    def count_line(self, *limits: Limit) -> list[int]:
        """Several counts on one line, such as `n m`."""
        counts = self._counts(" and ".join(limit.name for limit in limits), len(limits), "count")
        for limit, count in zip(limits, counts, strict=True):
            self._check_count(limit.name, count, limit, self.at - 1)
        return counts

    def counts(self, name: str, length: int, limit: Limit) -> list[int]:
        """A row of counts, such as the lengths of later rows."""
        start, counts = self.at, self._counts(name, length, "numbers")
        for extreme in (min(counts), max(counts)) if counts else ():
            self._check_count(name, extreme, limit, start + counts.index(extreme))
        return counts

    def rows(
        self, name: str, lengths: Sequence[int], limit: Limit | None = None, first: int = 0
    ) -> Ints:
        """Rows of numbers, end to end. `{}` in `name` is a row's number, from `first` on."""
        values = self._numbers(self._pass(name, lengths, "numbers", first), name, lengths, first)
        self._measure_all(limit, values)
        return values

    def counted_row(self, name: str, length: Limit, limit: Limit | None = None) -> Ints:
        """A row that opens with its own length, as `3 7 8 9` does: the values after that."""
        tokens, at = self.tokens, self.at
        has_count = at < len(tokens) and not tokens.is_word[at]
        count = tokens.values.item(at) if has_count else 0  # else reading the row gives the error
        if has_count:
            self._check_count(length.name, count, length, at)
        values = self._numbers(self._pass(name, [1 + count], "numbers"), name)[1:]
        self._measure_all(limit, values)
        return values

    def words(self, name: str, count: int, numbers: int = 0) -> tuple[list[str], Ints]:
        """One row of `count` words, and then so many numbers."""
        start = self._pass(name, [count + numbers], "words")
        middle = min(start + count, self.at)
        words = self.tokens.words(start, middle)
        self.free_text += words
        self.words_row = count + numbers
        return words, self._numbers(middle, name)

    def measure(self, limit: Limit, *values: int) -> None:
        """Note the first value that passes one of the judge's limits."""
        for value in values:
            if not limit.low <= value <= limit.high and limit not in self.notes:
                self.notes[limit] = (
                    f"{f'Case {self.case}' if self.case else 'The input'} has {limit.name} = "
                    f"{value:,}, beyond the judge’s limit {limit}. It is solved all the same."
                )

    def error(self, reason: str, index: int, kind: type[InputError] = InputError) -> InputError:
        return self.tokens.error(reason, index, self.case, kind)

    def _measure_all(self, limit: Limit | None, values: Ints) -> None:
        if limit and len(values):
            self.measure(limit, values.item(values.argmax()), values.item(values.argmin()))

    def _pass(self, name: str, lengths: Sequence[int], holds: Holds, first: int = 0) -> int:
        """Move past rows of these lengths, and give the token at which they start."""
        start, total = self.at, len(self.tokens)
        for row, length in enumerate(lengths, first):
            end = self.at + length
            if length and (line_end := next(self._line_ends, total)) != end:
                if self.at < total and not self.mismatch:
                    self.mismatch = LineMismatch(
                        name.format(row), self.at, length, holds, self.case
                    )
                end = line_end if self.by_lines else end
                if self.at == total or end > total:
                    reason = text_ends(self.tokens, name.format(row), total - self.at, length)
                    raise self.error(reason, total)
            self.at = end
        return start

    def _numbers(self, start: int, name: str, lengths: Sequence[int] = (), first: int = 0) -> Ints:
        """The values just passed, from token `start` on. A word among them is a bad value."""
        if not self.bad_value and (word := self.tokens.first_word(start, self.at)) is not None:
            row = first + bisect_right(list(accumulate(lengths)), word - start)
            self.bad_value = BadValue(name.format(row), word, self.case)
        return self.tokens.values[start : self.at]

    def _counts(self, name: str, length: int, holds: Holds) -> list[int]:
        start = self._pass(name, [length], holds)
        stop = start + length
        if self.mismatch and self.at != stop:  # By lines, we cannot go on from counts that are off.
            raise self.mismatch.error(self.tokens)
        counts: list[int] = self.tokens.values[start:stop].tolist()
        for offset in compress(range(length), self.tokens.is_word[start:stop].tolist()):
            counts[offset] = self._spelt(start + offset, start + offset + 1, name)
        return counts

    def _spelt(self, start: int, stop: int, name: str) -> int:
        count = spelt_number(" ".join(self.tokens.words(start, stop)))
        if count is None or len(self.spelt) == _MAX_SPELT:
            self.bad_value = self.bad_value or BadValue(name, start, self.case)
            raise self.bad_value.error(self.tokens)
        self.spelt.append(start)
        return count

    def _check_count(self, name: str, count: int, limit: Limit, index: int) -> None:
        if count < (least := min(limit.low, 1)):
            raise self.error(f"{name} should be at least {least}, but found {count}.", index)
        if count > limit.hard:
            reason, left = f"{name} is {count:,}, but", len(self.tokens) - self.at
            if count > left:  # more likely a slip of the hand than a large input
                reason += f" only {plural(left, 'value')} follow. The limit is {limit.hard:,}."
                raise self.error(reason, index)
            raise self.error(f"{reason} the limit is {limit.hard:,}.", index, LimitError)
        self.measure(limit, count)
