"""Solve, check and generate inputs for online-judge problems.

>>> solve("books", "1\\n2\\n1 1\\n5\\n3\\n").output
'1 0\\n'
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module

from solvers.errors import BrokenRule, InputError, LimitError
from solvers.generating import drafts
from solvers.judging.matching import accepts
from solvers.judging.verdict import Verdict, judge
from solvers.pastes import Walk, one_meaning
from solvers.problem import AnyProblem
from solvers.solution import Solution, Solved
from solvers.text import decode

__all__ = ["InputError", "LimitError", "check", "generate", "solve"]

PROBLEMS: dict[str, AnyProblem] = {
    slug: import_module(f"solvers.{slug}").PROBLEM for slug in ("books", "ranking", "circle")
}
_MAX_OFFERED, _MAX_OFFERED_LINES, _MAX_OFFERED_CASES = 2_000_000, 5000, 100
"""Characters, lines and cases of an input that is also tried on the other problems."""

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
    """`solve`, for a decoded text. One that suits another problem is told so."""
    try:
        return one_meaning(problem, text, partial(_solve, admit))
    except InputError as error:
        if other := _other_problem(problem, text, admit):
            error.fits, error.is_sheet = other.slug, False
            error.advice += f" This input fits another problem: {other.title} ({other.slug})."
        raise


def _solve(admit: Admit, walk: Walk) -> Solution:
    admit([case.n for case in walk.cases])
    solved: list[Solved] = []
    try:
        for number, case in enumerate(walk.cases, 1):
            solved.append(Solved(number, case, walk.problem.solve(case)))
    except BrokenRule as rule:
        raise walk.error(rule, len(solved)) from None
    solution = Solution(walk.problem, solved, tuple(walk.cursor.notes.values()))
    if walk.goes_on:  # Unlabelled text below the input is its answer, or shows a miscount.
        outputs = walk.outputs_below(len(solution.output.split()))
        if not any(accepts(solution, output) for output in outputs):
            raise walk.error()
    return solution


def _other_problem(problem: AnyProblem, text: str, admit: Admit) -> AnyProblem | None:
    def admit_few(sizes: list[int]) -> None:
        if len(sizes) > _MAX_OFFERED_CASES:
            raise InputError("It would take too long to try.")
        admit(sizes)

    is_small = len(text) <= _MAX_OFFERED and text.count("\n") <= _MAX_OFFERED_LINES
    for other in PROBLEMS.values():
        if other is not problem and is_small:
            with suppress(InputError):
                return one_meaning(other, text, partial(_solve, admit_few)).problem
    return None


def _find(slug: str) -> AnyProblem:
    if slug not in PROBLEMS:
        raise ValueError(f"There is no problem {slug!r}. Choose from {', '.join(PROBLEMS)}.")
    return PROBLEMS[slug]
