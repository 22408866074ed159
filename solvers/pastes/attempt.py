"""Read a paste from one start, and tell an input with other line breaks from a broken one."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from solvers.cursor import Cursor
from solvers.cursor.refusals import CUT_OFF
from solvers.errors import InputError, LimitError, quote
from solvers.pastes import labels, separators
from solvers.pastes.start import Start
from solvers.problem import AnyProblem, Case
from solvers.reading.layout import Layout
from solvers.text.tokens import Tokens


class Attempt:
    """One try at a paste."""

    def __init__(
        self, problem: AnyProblem, tokens: Tokens, start: Start, mends: Sequence[str] = ()
    ) -> None:
        """`mends` are the notes on what was done to the text before it became these tokens."""
        self.problem, self.tokens, self.start, self.mends = problem, tokens, start, list(mends)
        self.cursor = Cursor(tokens, start.at, start.given)
        self.layout = Layout(problem, self.cursor)
        self.is_last_resort = False
        self.is_sheet = False
        """Whether the text is a table of ballots, about whose columns the site can ask."""
        self.doubts: list[str] = []
        """Those on its cells. notes.py adds the doubts on its start and its lines."""
        self._adds_up = False

    def read(self) -> list[Case]:
        """Raises InputError. The counts must add up before the values matter."""
        cases = self.layout.walk()
        self._adds_up = not self.goes_on
        if self.is_wrapped and self._has_format_lines():
            raise self.cursor.mismatches[0].error(self.tokens)
        if self.cursor.bad_value:
            raise self.cursor.bad_value
        if self.has_cells:
            separators.refuse_spaced_cell(self.tokens, self.start.at, self.cursor.at)
        return cases

    @property
    def explains(self) -> bool:
        """Whether its error is a better one to show than those of the tries before it."""
        return self.start.is_likely and not self.is_last_resort

    @property
    def has_cells(self) -> bool:
        """Whether commas or the like were taken as spacing."""
        return self.tokens.scanned is not self.tokens.text

    @property
    def is_wrapped(self) -> bool:
        return bool(self.cursor.mismatches)

    @property
    def is_run_together(self) -> bool:
        """Whether it is wrapped and has several lines, and so is not merely flattened."""
        return self.is_wrapped and self.tokens.line_end(self.start.at) < self.cursor.at

    @property
    def first_line_is_off(self) -> bool:
        return self.is_wrapped and self.fits_up_to == self.start.at

    @property
    def fits_up_to(self) -> int:
        """The token before which every line that was read fits the format."""
        return self.cursor.mismatches[0].start if self.is_wrapped else self.cursor.at

    @property
    def goes_on(self) -> bool:
        """Whether text follows the last case, other than a known label or words below a fence."""
        tokens, below = self.tokens, labels.after_chrome(self.tokens, self.cursor.at)
        if below == len(tokens) or labels.LABEL.match(tokens.line_from(below)):
            return False
        return not (tokens.word(self.cursor.at).startswith("```") and tokens.is_word[below])

    def count_at(self, start: Start) -> str:
        """The first count for a start, and its place: `T = 2 from “Set 2” on line 1`."""
        tokens, name = self.tokens, self.problem.limits[0].name
        if start.given is None:
            return f"{name} = {tokens.word(start.at)} from line {tokens.line(start.at)}"
        title = f"{quote(tokens.line_from(start.source))} on line {tokens.line(start.source)}"
        return f"{name} = {start.given} from {title}"

    def rival_that_reads(self) -> Start | None:
        """Another start from which the whole text reads. A wrapped one is no rival to an exact."""
        for start in self.start.rivals:
            rival = Attempt(self.problem, self.tokens, start)
            with suppress(InputError):
                rival.read()
                if not rival.goes_on and (self.is_wrapped or not rival.is_wrapped):
                    return start
        return None

    def places_for_output(self, size: int) -> Iterator[int]:
        """Where `size` tokens may start that are all the text below, or stand under a heading."""
        tokens, below = self.tokens, labels.after_chrome(self.tokens, self.cursor.at)
        if labels.after_chrome(tokens, below + size) == len(tokens):
            yield below
        heading = tokens.is_word[below : tokens.line_end(below)]
        if heading.any() and len(heading) - heading.sum() <= 1:  # words, and at most one number
            under = labels.after_chrome(tokens, below + len(heading))
            stop = under + size
            if stop == len(tokens) or (stop < len(tokens) and tokens.is_word[stop]):
                yield under

    def surplus(self, cases: list[Case]) -> InputError:
        """The error for the text below the last case."""
        below = labels.after_chrome(self.tokens, self.cursor.at)
        count = f"T is {len(cases)}" if self.problem.cases else f"n is {cases[0].n}"
        found = quote(self.tokens.line_from(below))
        reason = f"{count}, so the input should end here, but it goes on with {found}."
        return self.tokens.error(reason, below)

    def first_cause(self, error: InputError) -> InputError:
        """What to report for an error. Unless the counts add up, a line of the wrong length may
        have shifted all values after it, so the first such line is reported instead."""
        stands = self._adds_up or isinstance(error, LimitError) or error.reason == CUT_OFF
        if stands or not self.is_wrapped:
            return error
        cause = self.cursor.mismatches[0].error(self.tokens)
        if self._has_format_lines():
            return cause
        if not self._by_lines or len(self._by_lines.cursor.mismatches) > 1:
            cause.reason += " A whole line may be missing, or be extra, here or further up."
        return error if self.first_line_is_off else cause

    @cached_property
    def _by_lines(self) -> Attempt | None:
        """The same walk with one line for each row, if there are lines enough."""
        lines = Attempt(self.problem, self.tokens, self.start)
        lines.cursor.by_lines = True
        with suppress(InputError):
            lines.layout.walk()
            return lines
        return None

    def _has_format_lines(self) -> bool:
        """Whether the text is the judge's layout with a line that is off, and not another layout.

        It is if there is exactly one line for each row, and that is no accident: either the lines
        that are off are all in one case, or the cases come out the same size as they do by tokens.
        """
        lines = self._by_lines
        if not lines:
            return False
        if lines.goes_on and lines.cursor.at != self.cursor.at and not lines._is_paragraph():
            return False
        places = {(one.case, one.holds == "count") for one in lines.cursor.mismatches}
        counts_fit = not any(is_count for _, is_count in places)
        by_lines, by_tokens = ([case.n for case in way.layout.cases] for way in (lines, self))
        return len(places) == 1 or (counts_fit and by_lines == by_tokens)

    def _is_paragraph(self) -> bool:
        """Whether what was read has no blank line in it, and one after it."""
        tokens, first, after = self.tokens, self.start.at, self.cursor.at
        filled = bisect_right(tokens.line_ends, after) - bisect_right(tokens.line_ends, first)
        return tokens.line(after - 1) < tokens.line(first) + filled < tokens.line(after)


class TitleAttempt(Attempt):
    """A try with a title's number as the count. That is a long shot, so every line must fit."""

    def __init__(self, first: Attempt, start: Start) -> None:
        """`first` is the try that took the same lines without that count."""
        super().__init__(first.problem, first.tokens, start, first.mends)
        self.first = first

    @property
    def explains(self) -> bool:
        return self.first.explains and self.fits_up_to > self.first.fits_up_to

    def read(self) -> list[Case]:
        cases = super().read()
        if self.is_wrapped:
            raise self.cursor.mismatches[0].error(self.tokens)
        return cases

    def first_cause(self, error: InputError) -> InputError:
        cause = super().first_cause(error)
        cause.reason += f" We took {self.count_at(self.start)}."
        return cause
