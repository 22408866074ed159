"""Each way in which a paste reads as the judge's layout, with how far we can trust it."""

from enum import Enum, auto
from typing import NamedTuple

from solvers.errors import InputError, plural, quote
from solvers.parsing.parser import Solve, Walk
from solvers.pastes import cleanup
from solvers.pastes.notes import notes_on
from solvers.pastes.start import Start, starts, states_count
from solvers.problem import AnyProblem
from solvers.solution import Solution
from solvers.text.tokens import Tokens


class Trust(Enum):
    SURE = auto()
    """It is answered, unless another reading that is no guess has another answer."""
    RIVAL = auto()
    """Every line fits, but it may hide a slip. It is asked about, even beside a sure one."""
    GUESS = auto()
    """It is offered only where nothing else reads."""


class Reading(NamedTuple):
    solution: Solution
    trust: Trust
    meaning: str
    """A phrase that tells it from the others, such as `2 cases, with T from “Set 2”`."""


class Readings:
    """Tries every start. `error` is why the likeliest gave no sure reading, if it gave none."""

    def __init__(self, problem: AnyProblem, text: str, solve: Solve) -> None:
        self.problem, self.solve = problem, solve
        self.found: list[Reading] = []
        self.error: InputError | None = None
        for index, start in enumerate(starts(text)):
            found, error = self._from(text[: start.rival_until], start)
            self.found += found
            if index == 0:
                self.error = error

    def _from(self, text: str, start: Start) -> tuple[list[Reading], InputError | None]:
        """As the text stands, and if nothing fits then without its marks.

        Below a quoted count, a `>` is surely a mark, though it could be read as a name.
        """
        as_it_stands = None
        if not text.endswith((">", "> "), 0, start.offset):
            as_it_stands = self._in_copy(text, text, start, [])
            if any(reading.trust is not Trust.GUESS for reading in as_it_stands[0]):
                return as_it_stands
        copy, notes = cleanup.without_quoting(text, start.offset)
        copy, on_cells = cleanup.without_separators(copy, start.offset)
        if as_it_stands and copy is text:
            return as_it_stands
        del as_it_stands  # which frees its numbers before the next scan
        return self._in_copy(text, copy, start, notes + on_cells)

    def _in_copy(
        self, text: str, copy: str, start: Start, mends: list[str]
    ) -> tuple[list[Reading], InputError | None]:
        found, error, tokens = [], None, None
        try:
            tokens = Tokens(text, copy, start.offset)
            walk = Walk(self.problem, tokens)
            found.append(self._with_count(walk, start, mends))
            error = walk.error() if walk.is_wrapped else None
        except InputError as refusal:
            error = refusal.detached()
        if tokens and self.problem.cases and (error or start.titles) and not start.rival_until:
            try:
                found.append(self._without_count(tokens, start, mends))
            except InputError as refusal:
                got_further = error and (refusal.line or 0) > (error.line or 0)
                if got_further and any(map(states_count, start.titles)):
                    error = refusal.detached()
        return found, error

    def _with_count(self, walk: Walk, start: Start, mends: list[str]) -> Reading:
        if not walk.adds_up or (walk.is_wrapped and walk.has_line_for_each_row):
            raise walk.error()
        solution = self.solve(walk).with_mends([*mends, *notes_on(walk)])
        if walk.is_wrapped:
            return Reading(solution, Trust.GUESS, "the same values, with their lines run together")
        tokens, name = walk.tokens, self.problem.limits[0].name
        meaning = f"the input with {name} = {tokens.word(0)} from line {tokens.line(0)}"
        return Reading(solution, Trust.RIVAL if start.rival_until else Trust.SURE, meaning)

    def _without_count(self, tokens: Tokens, start: Start, mends: list[str]) -> Reading:
        """The data as cases with no T. A title may have given it."""
        walk = Walk(self.problem, tokens, lacks_count=True)
        if not walk.adds_up or walk.is_wrapped:
            raise walk.error()
        solution, count = self.solve(walk), len(walk.cases)
        title = start.title_with(count)
        if title is None:
            return Reading(solution, Trust.GUESS, f"{plural(count, 'case')} whose T was left out")
        note = f"T = {count} was taken from {quote(title)}."
        solution = solution.with_mends([note, *mends, *notes_on(walk)])
        trust = Trust.SURE if states_count(title) else Trust.RIVAL
        return Reading(solution, trust, f"the input with T = {count} from {quote(title)}")
