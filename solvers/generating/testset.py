"""Make a problem's test set: its sample, its own tests, and every family in every subtask."""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from random import Random
from typing import Any, NamedTuple

from solvers.generating.drafts import SAMPLE, from_seed, to_text
from solvers.parsing.parser import ParsedInput
from solvers.problem import AnyProblem, Test
from solvers.text.tokens import Tokens

MAX_QUICK_TESTS = 6
MAX_QUICK_TEST_BYTES = 4000
"""A user pastes a quick test into a console by hand, so it must be small."""
_MAX_QUICK_TEST_N = 10
"""The largest n of a quick test that we take from the families."""
_SMALL_SIZES = 5, 20
"""If a problem has no subtasks, each family gets a test at these sizes, and at the largest."""
_MAX_LARGE_CASES = 3
"""Large cases are slow, so only the test `largest` has more of them."""


class QuickTest(NamedTuple):
    input: str
    subtask: int | None
    """The first subtask that the test belongs to, counted from 1, if the problem has subtasks."""


def tests(problem: AnyProblem) -> list[Test[Any]]:
    """Return every test, smallest first. Each name, such as `07-random-10`, can name a file."""
    sample = Test[Any]("sample", SAMPLE, size=_size_of_sample(problem))
    own = [test._replace(size=_size_of(problem, test)) for test in problem.tests()]
    found = sorted([sample, *own, *_from_families(problem)], key=lambda test: test.size)
    width = len(str(len(found)))
    return [test._replace(name=f"{k:0{width}}-{test.name}") for k, test in enumerate(found, 1)]


def quick_tests(problem: AnyProblem) -> list[QuickTest]:
    """Return the small tests that the site asks a user to run by hand, ordered by subtask.

    If the problem chooses none, we take the small tests of its families. The larger ones come
    first, because they catch more mistakes.
    """
    chosen = [test for test in problem.tests() if test.quick]
    if not chosen:
        largest_n = problem.size.clamp(_MAX_QUICK_TEST_N)
        small = takewhile(lambda test: test.size <= largest_n, _from_families(problem))
        chosen = sorted(small, key=lambda test: -test.size)
    found = []
    for test in chosen:
        text = to_text(problem, test.drafts)
        size = _size_of(problem, test)
        subtasks = (number for number, (n, _) in enumerate(problem.subtasks, 1) if size <= n)
        if len(text.encode()) <= MAX_QUICK_TEST_BYTES:
            found.append(QuickTest(text, next(subtasks, None)))
    return sorted(found[:MAX_QUICK_TESTS], key=lambda test: test.subtask or 0)


def _size_of(problem: AnyProblem, test: Test[Any]) -> int:
    return max(int(problem.build(draft).n) for draft in test.drafts)


def _size_of_sample(problem: AnyProblem) -> int:
    return max(case.n for case in ParsedInput(problem, Tokens(problem.sample)).cases)


def _from_families(problem: AnyProblem) -> Iterator[Test[Any]]:
    """Yield the smallest input, a test of each family for each subtask, and the largest input."""
    smallest_n = problem.size.low
    largest_n = problem.size.high
    yield Test("minimum", from_seed(problem, "random", smallest_n), size=smallest_n)

    max_sizes = [n for n, _ in problem.subtasks]
    if not max_sizes:
        max_sizes = sorted({problem.size.clamp(n) for n in (*_SMALL_SIZES, largest_n)})
    for low, high in pairwise([smallest_n, *max_sizes]):
        cases = min(problem.max_cases, _MAX_LARGE_CASES) if high == largest_n else problem.max_cases
        for family in problem.sized_families:
            name = f"{family}-{high}"
            rng = Random(name)
            # The middle case is the largest, so n both grows and shrinks from case to case. That
            # catches a program that keeps data from an earlier case.
            sizes = [rng.randint(low, high) for _ in range(cases)]
            sizes[cases // 2] = high
            yield Test(name, [problem.families[family].draft(rng, n) for n in sizes], size=high)

    yield Test("largest", from_seed(problem, "largest"), size=largest_n)
