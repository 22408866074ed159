"""Read every case from one start, and tell an input with other line breaks from a broken one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np

from solvers.errors import BrokenRule, InputError, LimitError, quote
from solvers.limits import MAX_ITEMS
from solvers.problem import AnyProblem, Case
from solvers.reading import labels, refusals, sheet
from solvers.reading.cursor import Cursor
from solvers.reading.start import Start
from solvers.text.tokens import Tokens


class Reading:
    """The cases that a paste holds from one start on, once `read` has found them."""

    def __init__(
        self, problem: AnyProblem, tokens: Tokens, start: Start, mends: Sequence[str] = ()
    ) -> None:
        """`mends` are the notes on what was done to the text before it became these tokens."""
        self.problem, self.tokens, self.start, self.mends = problem, tokens, start, mends
        self.cursor = Cursor(tokens, start.at, start.given)
        self.cases: list[Case] = []
        self._firsts: list[int] = []

    def read(self) -> "Reading":
        """The counts must add up before the values matter."""
        try:
            self._walk()
        except LimitError:
            raise
        except InputError as error:
            raise self._first_cause(error) from None
        if self.cursor.mismatches and self._has_format_lines():
            raise self.cursor.mismatches[0].error(self.tokens)
        if bad := self.cursor.bad_value:
            raise self._first_cause(bad) if self.goes_on else bad
        if self.tokens.scanned is not self.tokens.text:
            sheet.refuse_spaced_cell(self.tokens, self.start.at, self.cursor.at)
        return self

    def read_table(self) -> "Reading | None":
        case = self.problem.read_table and self.problem.read_table(self.cursor)
        self.cases = [case] if case else []
        return self if case else None

    @property
    def is_flat(self) -> bool:
        """Whether the very first line already holds more than the format's."""
        return any(first.start == self.start.at for first in self.cursor.mismatches[:1])

    @property
    def goes_on(self) -> bool:
        """Whether text follows the last case, and opens with no known label."""
        below = labels.after_chrome(self.tokens, self.cursor.at)
        return below < len(self.tokens) and not labels.LABEL.match(self.tokens.line_from(below))

    def places_for_output(self, size: int) -> Iterator[int]:
        """Where `size` tokens may start that are all the text below, or stand under a heading."""
        tokens, below = self.tokens, labels.after_chrome(self.tokens, self.cursor.at)
        if labels.after_chrome(tokens, below + size) == len(tokens):
            yield below
        heading = tokens.is_word[below : tokens.line_end(below)]
        if heading.any() and len(heading) - np.count_nonzero(heading) <= 1:
            under = labels.after_chrome(tokens, below + len(heading))
            stop = under + size
            if stop == len(tokens) or (stop < len(tokens) and tokens.is_word[stop]):
                yield under

    def locate(self, rule: BrokenRule, index: int) -> InputError:
        """The error for a rule that `cases[index]` breaks."""
        case = index + 1 if self.problem.cases else None
        first = self._firsts[index] if self._firsts else self.start.at
        error = self.tokens.error(rule.reason, first + rule.offset, case)
        return self._first_cause(error) if self.goes_on else error

    def surplus(self) -> InputError:
        """The error for the text below the last case."""
        below = labels.after_chrome(self.tokens, self.cursor.at)
        count = f"T is {len(self.cases)}" if self.problem.cases else f"n is {self.cases[0].n}"
        found = quote(self.tokens.line_from(below))
        reason = f"{count}, so the input should end here, but it goes on with {found}."
        cut_off = refusals.is_cut_off(self.tokens)
        return self._first_cause(self.tokens.error(refusals.CUT_OFF if cut_off else reason, below))

    def _walk(self) -> None:
        problem, cursor, items = self.problem, self.cursor, 0
        for number in range(1, cursor.count(problem.cases) + 1) if problem.cases else [0]:
            cursor.case = number or None
            self._firsts.append(cursor.at - len(cursor.given))
            self.cases.append(problem.read(cursor))
            if (items := items + self.cases[-1].n) > MAX_ITEMS:
                reason = f"the answer would have more than {MAX_ITEMS:,} items, which is the limit."
                raise cursor.error(reason, self._firsts[-1], LimitError)

    @cached_property
    def _by_lines(self) -> "Reading | None":
        """The same walk with one line for each row, if there are lines enough."""
        lines = Reading(self.problem, self.tokens, self.start)
        lines.cursor.by_lines = True
        with suppress(InputError):
            lines._walk()
            return lines
        return None

    def _has_format_lines(self) -> bool:
        """Whether the text is the judge's layout with a line that is off, and not another layout.

        It is if there is exactly one line for each row, and that is no accident: either the lines
        that are off are all in one case, or the cases come out the same size as they do by tokens.
        """
        lines = self._by_lines
        if not lines or (lines.cursor.at != self.cursor.at and lines.goes_on):
            return False
        places = {(one.case, one.words is None) for one in lines.cursor.mismatches}
        counts_fit = not any(is_count for _, is_count in places)
        same_sizes = [case.n for case in lines.cases] == [case.n for case in self.cases]
        return len(places) == 1 or (counts_fit and same_sizes)

    def _first_cause(self, error: InputError) -> InputError:
        """Report the first line of the wrong length, unless the input is flattened or cut off."""
        if not self.cursor.mismatches or error.reason == refusals.CUT_OFF:
            return error
        if self.is_flat and not self._has_format_lines():
            return error
        cause, lines = self.cursor.mismatches[0].error(self.tokens), self._by_lines
        if not lines or (len(lines.cursor.mismatches) > 1 and not self._has_format_lines()):
            cause.reason += " A whole line may be missing, or be extra, here or further up."
        return cause
