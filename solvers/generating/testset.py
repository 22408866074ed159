"""A problem's one test set: its sample, its own tests, and every family in every subtask."""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from random import Random
from typing import Any, NamedTuple

from solvers.generating.drafts import draw, to_text
from solvers.parsing.cursor import Cursor
from solvers.problem import AnyProblem, Test
from solvers.text.tokens import Tokens

MOST_QUICK, QUICK_BYTES = 6, 4000


def tests(problem: AnyProblem) -> list[Test[Any]]:
    """Every test, smallest first, under a name such as `07-random-10` that is fit for a file."""
    cursor = Cursor(Tokens(problem.sample))
    count = cursor.count(problem.cases) if problem.cases else 1
    sample = [problem.read(cursor) for _ in range(count)]
    found = [Test[Any]("sample", [], size=max(case.n for case in sample))]
    for test in problem.tests():
        found.append(test._replace(size=max(problem.build(draft).n for draft in test.drafts)))
    found = sorted([*found, *_from_families(problem)], key=lambda test: test.size)
    width = len(str(len(found)))
    return [test._replace(name=f"{k:0{width}}-{test.name}") for k, test in enumerate(found, 1)]


class QuickTest(NamedTuple):
    input: str
    subtask: int | None
    """The first subtask that it belongs to, counted from 1, if the problem has any."""


def quick_tests(problem: AnyProblem) -> list[QuickTest]:
    """The few small tests that the site leads through: by subtask, and then the keenest first."""
    chosen = [test for test in problem.tests() if test.quick]
    tiny = takewhile(lambda test: test.size <= 10, _from_families(problem))
    found = []
    for test in chosen or sorted(tiny, key=lambda test: -test.size):
        text = to_text(problem, test.drafts)
        size = max(problem.build(draft).n for draft in test.drafts)
        fitting = (number for number, (n, _) in enumerate(problem.subtasks, 1) if size <= n)
        if len(text.encode()) <= QUICK_BYTES:
            found.append(QuickTest(text, next(fitting, None)))
    return sorted(found[:MOST_QUICK], key=lambda test: test.subtask or 0)


def _from_families(problem: AnyProblem) -> Iterator[Test[Any]]:
    least, top, many = problem.size.low, problem.size.high, problem.most_cases
    yield Test("minimum", draw(problem, "random", least, 1, 0), size=least)
    # A problem without subtasks is tested at three sizes.
    steps = [n for n, _ in problem.subtasks] or sorted({*map(problem.size.clamp, (5, 20, top))})
    for low, high in pairwise([least, *steps]):
        for family in problem.sized_families:
            rng = Random(name := f"{family}-{high}")
            cases = min(many, 3) if high == top else many  # volume is left to `largest`
            # n rises and then falls, to catch what a program keeps from one case to the next.
            sizes = [rng.randint(low, high) for _ in range(cases)]
            sizes[cases // 2] = high
            yield Test(name, [problem.families[family].draft(rng, n) for n in sizes], size=high)
    yield Test("largest", draw(problem, "largest", top, many, 0), size=top)
