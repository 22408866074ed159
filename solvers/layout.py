"""Lay a problem's format over the tokens: where each case lies, and which lines do not fit it."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from solvers import sheet
from solvers.errors import InputError, LimitError, plural, quote
from solvers.limits import MAX_DIGITS, MAX_ITEMS
from solvers.opening import spelt_number
from solvers.problem import AnyProblem, Limit
from solvers.text import SAVE_AS_UTF8
from solvers.tokens import Tokens

_CUT_OFF = (
    "the test is cut off with dots, as judges show long ones. "
    "Download the whole test, or generate one."
)


class Place(NamedTuple):
    """A case's rows are the tokens from `start` to `stop`."""

    n: int
    lengths: Sequence[int]
    start: int
    stop: int


class Slip(NamedTuple):
    """A line that starts at token `start` and should hold `length` values, but does not."""

    name: str
    start: int
    length: int
    case: int | None
    is_count: bool


class Layout:
    """One walk over T, and over n and the rows of each case, starting at token `at`.

    By tokens, a row takes as many values as it should, wherever the lines break. By lines, it
    takes one line, however long. The two walks agree until the first slip. Both cost O(rows).
    A count in words becomes a number in `tokens`, for this walk and any later one.
    """

    def __init__(self, problem: AnyProblem, tokens: Tokens, at: int, by_lines: bool) -> None:
        self.problem, self.tokens, self.at, self.by_lines = problem, tokens, at, by_lines
        self.places: list[Place] = []
        self.slips: list[Slip] = []
        """The first slip in each count line and in each case's rows."""
        self.spelt: list[int] = []
        """The tokens that are counts in words."""
        self._case: int | None = None

    def walk(self, n: int | None = None) -> None:
        """Fill `places`, leaving `at` after the last. `n` is given if the text leaves it out."""
        items = 0
        cases = self._count(self.problem.cases) if self.problem.cases else 1
        for self._case in range(1, cases + 1):
            size = self._within(self.problem.size, n) if n else self._count(self.problem.size)
            if (items := items + size) > MAX_ITEMS:
                reason = f"the answer would have more than {MAX_ITEMS:,} items, which is the limit."
                raise self._error(reason, self.at - 1, LimitError)
            start, lengths = self.at, self.problem.row_lengths(size, self._counts)
            self._pass(lengths, self.problem.row_name)
            self.places.append(Place(size, lengths, start, self.at))

    def refusal(self, slip: Slip) -> InputError:
        """The error for a line that does not fit."""
        tokens, names = self.tokens, 0 if slip.is_count else self.problem.names
        stop = tokens.line_end(slip.start)
        if not names and (words := tokens.is_word[slip.start : stop]).any():
            return not_a_number(tokens, slip.start + int(words.argmax()), slip.name, slip.case)
        found, shown = stop - slip.start, quote(tokens.line_from(slip.start), 70)
        if _ends_in_dots(tokens.word(stop - 1)):
            reason = _CUT_OFF
        elif slip.is_count:
            reason = f"{slip.name} should stand alone, but its line has {found:,} values: {shown}."
        else:
            parts = f" ({names} names and {plural(slip.length - names, 'number')})" if names else ""
            wanted = plural(slip.length, "value") + parts
            reason = f"{slip.name} should hold {wanted}, but the line has {found:,}: {shown}."
        if names and found > slip.length and tokens.is_word[slip.start + names]:
            reason += " A name cannot hold a space."
        if names and "" in (cells := sheet.cells(tokens.whole_line(slip.start), slip.length)):
            reason += f" Cell {cells.index('') + 1} is empty."
        return InputError(reason, tokens.line(slip.start), slip.case)

    def _count(self, limit: Limit) -> int:
        """Read T or n. In words it may fill its line, as `one hundred` does."""
        tokens, at = self.tokens, self.at
        if at >= len(tokens):
            raise self._ended(f"before {limit.name} of this case")
        if tokens.is_word[at] and (count := spelt_number(tokens.line_from(at))):
            self.spelt.append(at)
            self.at = tokens.line_end(at)
        else:
            count = self._positive(at, limit.name)
            self._pass([1], lambda _: limit.name, is_count=True)
        return self._within(limit, count)

    def _within(self, limit: Limit, count: int) -> int:
        if limit.hard is None or count <= limit.hard:
            return count
        if count > (left := len(self.tokens) - self.at):
            reason = f"{limit.name} is {count:,}, but only {plural(left, 'value')} follow."
            raise self._error(f"{reason} The limit is {limit.hard:,}.", self.at - 1)
        reason = f"{limit.name} is {count:,}, but the limit is {limit.hard:,}."
        raise self._error(reason, self.at - 1, LimitError)

    def _counts(self, length: int) -> list[int]:
        """Look ahead at a first row that holds counts."""
        start, stop, name = self.at, self.at + length, self.problem.row_name(0)
        counts: list[int] = self.tokens.values[start:stop].tolist()
        if len(counts) < length or min(counts) < 1 or self.tokens.is_word[start:stop].any():
            # The row may be too short, and these the values of the next: record that first.
            self._pass([length], self.problem.row_name)
            self.at = start
            counts = [self._positive(index, name) for index in range(start, stop)]
        return counts

    def _positive(self, index: int, name: str) -> int:
        tokens = self.tokens
        if index >= len(tokens):
            raise self._ended(f"in {name}")
        count = int(tokens.values[index])
        if tokens.is_word[index]:
            if (spelt := spelt_number(tokens.word(index))) is None:
                raise not_a_number(tokens, index, name, self._case)
            count = spelt
            self.spelt.append(index)
            tokens.respell(index, count)
        if count < 1:
            raise self._error(f"{name} should be at least 1, but found {count}.", index)
        return count

    def _pass(
        self, lengths: Sequence[int], name: Callable[[int], str], is_count: bool = False
    ) -> None:
        """Move past rows of these lengths."""
        line = self.tokens.line_index(self.at)
        wanted = list(accumulate(lengths, initial=self.at))
        found = [self.at, *self.tokens.line_ends[line : line + len(lengths)].tolist()]
        if found != wanted[: len(found)]:
            row = next(row for row, end in enumerate(found[1:]) if end != wanted[row + 1])
            self.slips.append(Slip(name(row), found[row], lengths[row], self._case, is_count))
        ends = found if self.by_lines else wanted
        if len(ends) < len(wanted) or ends[-1] > len(self.tokens):
            row = sum(end <= len(self.tokens) for end in ends) - 1
            short = len(self.tokens) - ends[row]
            raise self._ended(
                f"in {name(row)}, after {short:,} of its {plural(lengths[row], 'value')}"
                if short
                else f"before {name(row)}"
            )
        self.at = ends[-1]

    def _ended(self, where: str) -> InputError:
        last = len(self.tokens) - 1
        return self._error(cut_off(self.tokens) or f"the text ends {where}.", last)

    def _error(self, reason: str, index: int, kind: type[InputError] = InputError) -> InputError:
        return kind(reason, self.tokens.line(max(index, 0)), self._case)


def cut_off(tokens: Tokens) -> str | None:
    """What to say if the text ends in dots."""
    ending = " ".join(tokens.words(max(len(tokens) - 2, 0), len(tokens)))
    return _CUT_OFF if _ends_in_dots(ending) else None


def _ends_in_dots(text: str) -> bool:
    """Whether dots come last, or before one more word, as in `... (truncated)`."""
    return bool(re.search(r"(?:\.\.\.|…)(?: |\W{0,3}(?:truncated\W?)?$)", text[-40:]))


def not_a_number(tokens: Tokens, index: int, name: str, case: int | None) -> InputError:
    """The error for a word where a number should be, with the likely cause."""
    word, line = tokens.word(index), tokens.line(index)
    if word.lstrip("+-").isdecimal() and len(word.lstrip("+-")) > MAX_DIGITS:
        reason = f"{quote(word)} in {name} is longer than the limit of {MAX_DIGITS} digits."
        return LimitError(reason, line, case)
    if _ends_in_dots(word):
        return InputError(_CUT_OFF, line, case)
    reason = f"expected a whole number for {name}, but found {quote(word)}."
    if "\0" in word:
        reason += f" NUL characters suggest UTF-16 without a byte-order mark. {SAVE_AS_UTF8}"
    elif re.fullmatch(r"[-+]?\d[\d.,;，]*", word):
        reason += " Write numbers in digits alone, with spaces between them."
    return InputError(reason, line, case)
