"""What a problem calls to read a case. It owns the lines, the limits and the notes on them."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, compress

from solvers.cursor.refusals import Holds, LineMismatch, not_a_number, text_ends
from solvers.errors import InputError, LimitError, plural
from solvers.limits import Limit
from solvers.text.numerals import spelt_number
from solvers.text.scan import Ints
from solvers.text.tokens import Tokens


class Cursor:
    """Each call reads whole rows from token `at` on, at a cost of O(1) Python steps a row.

    A row takes as many values as it should, wherever the lines break, and the first line that
    differs is put in `mismatches`. With `by_lines` a row takes one line instead, however long that
    is, and every such line is put there.
    """

    def __init__(self, tokens: Tokens, at: int = 0, given: int | None = None) -> None:
        """`given` is the first count, if that has been read already."""
        self.tokens, self.at, self.by_lines = tokens, at, False
        self.given = [] if given is None else [given]
        self.case: int | None = None
        self.mismatches: list[LineMismatch] = []
        self.bad_value: InputError | None = None
        """The first. It waits until the end, since a line that is off may be its real cause."""
        self.notes: dict[Limit, str] = {}
        self.spelt: int | None = None
        """The first token that is a count in words."""
        self.free_text: list[str] = []
        """What was read as text, in which no character is unusual."""
        # One for each row. They keep in step with the rows only up to the first mismatch, which is
        # all that a walk by tokens needs.
        self._line_ends = iter(tokens.line_ends[bisect_right(tokens.line_ends, at) :])

    def count(self, limit: Limit) -> int:
        """A count on a line of its own. It may be 0 if its limit may."""
        tokens, at = self.tokens, self.at
        is_word = not self.given and at < len(tokens) and tokens.is_word[at]
        if is_word and spelt_number(tokens.line_from(at)):  # a whole line, such as `one hundred`
            self._pass(limit.name, [tokens.line_end(at) - at], "count")
            self.given = [self._spelt(at, self.at, limit.name)]
        return self.count_line(limit)[0]

    def count_line(self, *limits: Limit) -> list[int]:
        """Several counts on one line, such as `n m`."""
        counts, self.given = self.given, []
        names = [limit.name for limit in limits[len(counts) :]]
        counts += self._counts(" and ".join(names), len(names), "count")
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
                if self.at < total and (self.by_lines or not self.mismatches):
                    mismatch = LineMismatch(name.format(row), self.at, length, holds, self.case)
                    self.mismatches.append(mismatch)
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
            self.bad_value = not_a_number(self.tokens, word, name.format(row), self.case)
        return self.tokens.values[start : self.at]

    def _counts(self, name: str, length: int, holds: Holds) -> list[int]:
        start = self._pass(name, [length], holds)
        if (stop := start + length) > len(self.tokens):  # by lines, a short last line gets here
            raise self.error(f"the text ends in {name}.", stop)
        counts: list[int] = self.tokens.values[start:stop].tolist()
        for offset in compress(range(length), self.tokens.is_word[start:stop].tolist()):
            counts[offset] = self._spelt(start + offset, start + offset + 1, name)
        return counts

    def _spelt(self, start: int, stop: int, name: str) -> int:
        if (count := spelt_number(" ".join(self.tokens.words(start, stop)))) is None:
            raise not_a_number(self.tokens, start, name, self.case)
        if self.spelt is None:
            self.spelt = start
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
