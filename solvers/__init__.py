"""Solve, check and generate inputs for online-judge problems.

>>> solve("books", "1\\n2\\n1 1\\n5\\n3\\n").output
'1 0\\n'
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from importlib import import_module

from solvers.errors import BrokenRule, InputError, LimitError
from solvers.generating import drafts
from solvers.judging.matching import Matching
from solvers.judging.verdict import Verdict, judge
from solvers.pastes.attempt import Attempt
from solvers.pastes.notes import doubts_on, mends_on
from solvers.pastes.ways import ways_to_read
from solvers.problem import AnyProblem, Case
from solvers.solution import Solution, Solved
from solvers.text import decode

__all__ = ["InputError", "LimitError", "check", "generate", "solve"]

PROBLEMS: dict[str, AnyProblem] = {
    slug: import_module(f"solvers.{slug}").PROBLEM for slug in ("books", "ranking", "circle")
}
_MAX_OFFERED = 2_000_000
"""Characters of an input that is also tried on the other problems."""

Admit = Callable[[list[int]], None]
"""Hears each case's n before any is solved, and may raise to stop the work."""


def solve(problem: str, input: str | bytes) -> Solution:
    """The verified answer, as `.output`, with `.notes` and `.doubts`. Raises InputError."""
    return solve_text(_find(problem), decode(input))


def check(problem: str, input: str | bytes, output: str | bytes) -> Verdict:
    """The verdict on an output. A bad input raises InputError; a bad output is a wrong answer."""
    return judge(solve(problem, input), output)


def generate(
    problem: str,
    family: str = "random",
    size: int = drafts.DEFAULTS["size"],
    cases: int = drafts.DEFAULTS["cases"],
    seed: int = drafts.DEFAULTS["seed"],
) -> str:
    """A legal input of `cases` cases with n = `size`, the same for the same seed.

    The family `largest` takes the judge's limits for both. Illegal arguments raise InputError.
    """
    chosen = _find(problem)
    return drafts.to_text(chosen, drafts.draw(chosen, family, size, cases, seed))


def solve_text(problem: AnyProblem, text: str, admit: Admit = lambda sizes: None) -> Solution:
    """`solve`, for a decoded text. One that suits another problem better is told so."""
    try:
        attempt, solution = _solve(problem, text, admit)
    except InputError as error:
        if other := _other_problem(problem, text, admit, allow_flat=True):
            error.fits, error.is_sheet = other.slug, False
            error.advice = f" This input fits another problem: {other.title} ({other.slug})."
        raise
    if attempt.is_run_together and (other := _other_problem(problem, text, admit)):
        offer = f"Line for line, this input fits another problem: {other.title} ({other.slug})."
        notes, doubts = (offer, *solution.notes), (offer, *solution.doubts)
        return replace(solution, notes=notes, doubts=doubts, fits=other.slug)
    return solution


def _solve(problem: AnyProblem, text: str, admit: Admit) -> tuple[Attempt, Solution]:
    """The first way to read the text that gives an answer."""
    refusal = InputError("The input is empty, so there is nothing to solve.")
    for attempt in ways_to_read(problem, text):
        try:
            if cases := attempt.read():
                admit([case.n for case in cases])
                return attempt, _solve_cases(problem, cases, attempt)
        except InputError as error:
            if attempt.explains:
                refusal = attempt.first_cause(error).with_traceback(None)
    raise refusal


def _solve_cases(problem: AnyProblem, cases: list[Case], attempt: Attempt) -> Solution:
    solved: list[Solved] = []
    try:
        for number, case in enumerate(cases, 1):
            solved.append(Solved(number, case, problem.solve(case)))
    except BrokenRule as rule:
        raise attempt.layout.locate(rule, len(solved)) from None
    if attempt.goes_on:  # Unlabelled text below the input is its answer, or shows a miscount.
        below = Matching(Solution(problem, solved, ()), attempt.tokens)
        places = attempt.places_for_output(below.borders[-1])
        if not any(all(case.right for case in below.by_tokens(place)) for place in places):
            raise attempt.surplus(cases)
    doubts, mends = tuple(doubts_on(attempt)), tuple(mends_on(attempt))
    own_notes = dict.fromkeys(note for one in solved for note in problem.notes(one.answer))
    notes = (*doubts, *mends, *attempt.cursor.notes.values(), *own_notes)
    is_mended = bool(doubts or mends)
    return Solution(problem, solved, notes, doubts, is_mended, attempt.is_sheet)


def _other_problem(
    problem: AnyProblem, text: str, admit: Admit, allow_flat: bool = False
) -> AnyProblem | None:
    """Small numbers often add up by chance, so an input that would be wrapped there is no fit."""
    for other in PROBLEMS.values():
        if other is not problem and len(text) <= _MAX_OFFERED:
            with suppress(InputError):
                attempt, _ = _solve(other, text, admit)
                if not attempt.is_wrapped or (allow_flat and attempt.first_line_is_off):
                    return other
    return None


def _find(slug: str) -> AnyProblem:
    if slug not in PROBLEMS:
        raise ValueError(f"There is no problem {slug!r}. Choose from {', '.join(PROBLEMS)}.")
    return PROBLEMS[slug]
