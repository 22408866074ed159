"""Make inputs from a problem's drafts, and shrink an input that a program fails on."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any, TypeVar

from solvers.errors import InputError
from solvers.problem import AnyProblem
from solvers.solution import write
from solvers.wording import quote

T = TypeVar("T")
Drafts = list[Any]
"""One draft for each case of an input."""

DEFAULTS = {"size": 8, "cases": 1, "seed": 0}


def from_seed(problem: AnyProblem, family: str, size: int, cases: int, seed: int) -> Drafts:
    """Make the drafts of one input. Users share seeds, so a seed's drafts must never change."""
    if family not in problem.families:
        known = ", ".join(problem.families)
        raise InputError(f"There is no kind of test called {quote(family)}. Choose from {known}.")
    bounds = [
        ("size", size, problem.size.low, problem.size.high),
        ("cases", cases, 1, problem.max_cases),
    ]
    for name, value, low, high in bounds:
        if not low <= value <= high:
            allowed = f"from {low} to {high}" if high > low else low
            raise InputError(f"For this problem, “{name}” must be {allowed}, not {value}.")
    if family == "largest":
        size = problem.size.high
        cases = problem.max_cases
    rng = Random(f"{family} {seed}")
    return [problem.families[family].draft(rng, size) for _ in range(cases)]


def to_text(problem: AnyProblem, drafts: Drafts) -> str:
    """Write the input that has these cases. An empty list stands for the problem's sample."""
    if not drafts:
        return problem.sample
    return "".join(write(problem, len(drafts), map(problem.build, drafts)))


def shrink(problem: AnyProblem, drafts: Drafts, fails: Callable[[Drafts], bool]) -> Drafts:
    """Simplify the drafts for as long as the program still fails on them.

    After each simplification, we go on from the same position in the new list of candidates,
    because the program has just passed those before it. We stop when it passes a whole list.
    """
    skip = 0
    while True:
        for position, candidate in islice(enumerate(_simpler(problem, drafts)), skip, None):
            if fails(candidate):
                skip = position
                drafts = candidate
                break
        else:
            if skip == 0:
                return drafts
            skip = 0


def _simpler(problem: AnyProblem, drafts: Drafts) -> Iterator[Drafts]:
    """Yield the input with fewer cases, and then with one case made simpler."""
    yield from shortened(drafts)
    for index, draft in enumerate(drafts):
        for smaller in problem.smaller(draft):
            yield replaced(drafts, index, smaller)


def shortened(items: Sequence[T]) -> Iterator[list[T]]:
    """Yield the items without each half, then without each quarter, and so on down to one item.

    No result is empty.
    """
    length = len(items) // 2
    while length:
        for start in range(0, len(items), length):
            yield [*items[:start], *items[start + length :]]
        length //= 2


def replaced(items: Sequence[T], index: int, item: T) -> list[T]:
    """Return a copy of the items that has `item` at `index`."""
    return [*items[:index], item, *items[index + 1 :]]


def shuffled(rng: Random, items: Sequence[T]) -> list[T]:
    return rng.sample(items, len(items))
