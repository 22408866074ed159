"""Solve, check and generate inputs for online-judge problems.

>>> solve("books", "1\\n2\\n1 1\\n5\\n3\\n").output
'1 0\\n'

Read problem.py first. It says what a problem must provide, and defines the words that we use.

    text/          turns bytes into tokens that know their lines
    parsing/       reads the tokens as cases, in the problem's format
    pastes/        finds the input in a paste that has other text too, or asks what it means
    solution.py    solves the cases, and holds their answers
    judging/       compares the user's output with those answers
    generating/    makes inputs: from a seed, as a test set, and by shrinking

Each other folder is one problem.
"""

from importlib import import_module

from solvers.errors import InputError, LimitError
from solvers.generating import drafts
from solvers.judging.verdict import Verdict, judge
from solvers.pastes import first_that_fits, solve_paste
from solvers.problem import AnyProblem
from solvers.solution import BeforeSolving, Solution
from solvers.text import decode

__all__ = ["InputError", "LimitError", "check", "generate", "solve"]

_SLUGS = ["books", "ranking", "circle"]
"""The name of each problem's folder, in the order of the home page."""
PROBLEMS: dict[str, AnyProblem] = {
    slug: import_module(f"solvers.{slug}").PROBLEM for slug in _SLUGS
}


def solve(problem: str, input: str | bytes) -> Solution:
    """Solve an input. The result has the answer in `.output`, and has `.notes` and `.doubts`.

    A bad input raises InputError.
    """
    return solve_text(_find(problem), decode(input))


def check(problem: str, input: str | bytes, output: str | bytes) -> Verdict:
    """Judge an output. A bad input raises InputError, but a bad output is only a wrong answer."""
    return judge(solve(problem, input), output)


def generate(
    problem: str,
    family: str = "random",
    size: int | None = None,
    cases: int = drafts.DEFAULTS["cases"],
    seed: int = drafts.DEFAULTS["seed"],
) -> str:
    """Generate an input that has `cases` cases with n = `size`. A seed always gives the same input.

    The default `size` is 8, or the nearest n that the problem allows.
    The family `largest` ignores `cases` and `size`, and uses the judge's limits for both.
    An unknown family, or an argument beyond the judge's limits, raises InputError.
    """
    chosen = _find(problem)
    return drafts.to_text(chosen, drafts.from_seed(chosen, family, size, cases, seed))


def solve_text(
    problem: AnyProblem, text: str, before: BeforeSolving = lambda sizes: None
) -> Solution:
    """Solve a decoded text. If the text is an input for another problem, the error says so."""
    try:
        return solve_paste(problem, text, before)
    except InputError as error:
        others = [other for other in PROBLEMS.values() if other is not problem]
        error.other_problem = first_that_fits(others, text, before)
        raise


def _find(slug: str) -> AnyProblem:
    if slug not in PROBLEMS:
        raise ValueError(f"There is no problem {slug!r}. Choose from {', '.join(PROBLEMS)}.")
    return PROBLEMS[slug]
