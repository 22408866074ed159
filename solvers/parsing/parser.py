"""One walk over the cases of an input, and what to say if its lines or values do not fit."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

from solvers.errors import BrokenRule, InputError, LimitError, quote
from solvers.limits import MAX_ITEMS
from solvers.parsing.cursor import Cursor
from solvers.parsing.format_errors import CUT_OFF
from solvers.pastes import labels
from solvers.problem import AnyProblem, Case
from solvers.solution import Solution
from solvers.text import BREAKS
from solvers.text.tokens import Tokens

_NOT_PROSE = rf"(?:\A|[{BREAKS}])[^\w{BREAKS}]*+\d|\d\W{{1,3}}\d"
"""A number that opens a line, or follows another. Commas or quotes may stand between."""
_MAX_UNCOUNTED = 500
"""Cases that are read with no T. It is far more than any judge sends, and bounds the time."""


class Walk:
    """Reads at once, and raises nothing: see `error`. Costs O(1) Python steps a row."""

    def __init__(
        self, problem: AnyProblem, tokens: Tokens, lacks_count: bool = False, by_lines: bool = False
    ) -> None:
        """With `lacks_count` there is no T, and the cases go on for as long as numbers do."""
        self.problem, self.tokens, self.lacks_count = problem, tokens, lacks_count
        self.cursor = Cursor(tokens, by_lines)
        self.cases: list[Case] = []
        self._firsts: list[int] = []
        """The token at which each case starts."""
        self._stopped: InputError | None = None
        try:
            self._read_cases()
        except InputError as error:
            self._stopped = error.with_traceback(None)

    @property
    def adds_up(self) -> bool:
        """Whether there is a fitting value for each one that the counts call for."""
        return not (self._stopped or self.cursor.bad_value)

    @property
    def is_wrapped(self) -> bool:
        """Whether it has neither one line for each row, nor one line in all."""
        return bool(self.cursor.mismatch) and self.tokens.line_end(0) < self.cursor.at

    @cached_property
    def goes_on(self) -> bool:
        """Whether what follows the last case may be more data, and is not a label or prose."""
        tokens, below = self.tokens, labels.after_chrome(self.tokens, self.cursor.at)
        if below == len(tokens) or labels.is_label(tokens.line_from(below)):
            return False
        if not tokens.is_word[below]:
            return True
        if tokens.word(self.cursor.at).startswith("```"):
            return False
        if tokens.line_end(below) - below == self.cursor.words_row:
            return True  # a further row of words
        start = tokens.span(below)[0]
        return re.search(_NOT_PROSE, tokens.text[start : start + 20_000]) is not None

    @cached_property
    def has_line_for_each_row(self) -> bool:
        """If so, it is the judge's layout with a line that is off, and no other layout."""
        lines = Walk(self.problem, self.tokens, by_lines=True)
        if lines._stopped:
            return False
        after = lines.cursor.at
        return not lines.goes_on or self.tokens.line(after) > self.tokens.line(after - 1) + 1

    def outputs_below(self, size: int) -> Iterator[list[str]]:
        """The `size` tokens below the input, or under their heading, if no more numbers follow."""
        tokens, below = self.tokens, labels.after_chrome(self.tokens, self.cursor.at)
        under_heading = labels.after_chrome(tokens, tokens.line_end(below))
        for start in [below, under_heading] if tokens.is_word[below] else [below]:
            stop = start + size
            is_above_words = stop < len(tokens) and not re.match(r"\W*\d", tokens.word(stop)[:9])
            if stop == len(tokens) or is_above_words:
                yield tokens.words(start, stop)

    def error(self, rule: BrokenRule | None = None, case: int = 0) -> InputError:
        """The first cause, for a walk that gives no answer. `cases[case]` may break a `rule`."""
        if error := self._misfit() or self._stopped:
            return error
        if rule:
            number = case + 1 if self.problem.cases else None
            return self.tokens.error(rule.reason, self._firsts[case] + rule.offset, number)
        if self.cursor.mismatch and not self.goes_on:
            return self.cursor.mismatch.error(self.tokens)
        below = labels.after_chrome(self.tokens, self.cursor.at)
        count = f"T is {len(self.cases)}" if self.problem.cases else f"n is {self.cases[0].n}"
        found = quote(self.tokens.line_from(below))
        reason = f"{count}, so the input should end here, but it goes on with {found}."
        return self.tokens.error(reason, below)

    def _misfit(self) -> InputError | None:
        """The first line of the wrong length or word in place of a number, whichever is earlier."""
        tokens, line, value = self.tokens, self.cursor.mismatch, self.cursor.bad_value
        if line and line.start == 0 and self._is_flattened():
            line = None
        misfit = min(filter(None, [line, value]), key=lambda one: one.start, default=None)
        if not misfit:
            return None
        found = tokens.line_from(misfit.start)
        if labels.is_label(found) or labels.is_chrome(tokens.word(misfit.start)):
            reason = f"the input ends early, at {quote(found)}, where {misfit.name} should be. "
            reason += "A line may be missing, or a count too large."
            return tokens.error(reason, misfit.start, misfit.case)
        error = misfit.error(tokens)
        is_whole = self.adds_up and not self.goes_on
        may_have_moved = misfit is line and not is_whole and error.reason != CUT_OFF
        if may_have_moved and not self.has_line_for_each_row:
            error.reason += " A whole line may be missing, or be extra, here or further up."
        return error

    def _is_flattened(self) -> bool:
        """Whether a first line that has too many values is meant to, so that lines mean nothing."""
        after = self.tokens.line_end(0)
        is_only_line = after == len(self.tokens) or bool(self.tokens.is_word[after])
        return is_only_line or after > 3 or not self.is_wrapped

    def _read_cases(self) -> None:
        cursor, items = self.cursor, 0
        for number in self._case_numbers():
            cursor.case = number
            self._firsts.append(cursor.at)
            self.cases.append(self.problem.read(cursor))
            items += self.cases[-1].n
            if items > MAX_ITEMS:
                reason = f"the answer would have more than {MAX_ITEMS:,} items, which is the limit."
                raise cursor.error(reason, self._firsts[-1], LimitError)

    def _case_numbers(self) -> Iterator[int | None]:
        cursor, limit = self.cursor, self.problem.cases
        if not limit:
            yield None
        elif not self.lacks_count:
            yield from range(1, cursor.count(limit) + 1)
        else:
            for number in range(1, _MAX_UNCOUNTED + 1):
                yield number
                if cursor.at == len(self.tokens) or self.tokens.is_word[cursor.at]:
                    break
            cursor.case = None
            cursor.measure(limit, len(self.cases))


Solve = Callable[[Walk], Solution]
"""Solves a walk that adds up. Raises InputError for a broken rule, or for stray text below it."""
