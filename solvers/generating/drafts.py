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

SAMPLE: Drafts = []
"""The empty list stands for the problem's sample, which is a text and has no drafts."""

DEFAULTS = {"size": 8, "cases": 1, "seed": 0}


def from_seed(
    problem: AnyProblem, family: str, size: int | None = None, cases: int = 1, seed: int = 0
) -> Drafts:
    """Make the drafts of one input. Users share seeds, so a seed's drafts must never change.

    With no `size`, we take the default size, or the nearest size that the problem allows.
    """
    if family not in problem.families:
        known = ", ".join(problem.families)
        raise InputError(f"There is no kind of test called {quote(family)}. Choose from {known}.")
    if family == "largest":
        size = problem.size.high
        cases = problem.max_cases
    elif size is None:
        size = problem.size.clamp(DEFAULTS["size"])
    bounds = [
        ("size", size, problem.size.low, problem.size.high),
        ("cases", cases, 1, problem.max_cases),
    ]
    for name, value, low, high in bounds:
        if not low <= value <= high:
            allowed = f"from {low} to {high}" if high > low else low
            raise InputError(f"For this problem, “{name}” must be {allowed}, not {value}.")
    rng = Random(f"{family} {seed}")
    return [problem.families[family].draft(rng, size) for _ in range(cases)]


def to_text(problem: AnyProblem, drafts: Drafts) -> str:
    """Return the input that has these cases."""
    return problem.sample if drafts == SAMPLE else "".join(write_input(problem, drafts))


def write_input(problem: AnyProblem, drafts: Drafts) -> Iterator[str]:
    """Yield the input that has these cases, in pieces."""
    return write(problem, len(drafts), map(problem.build, drafts))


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


def new_numbers(kept: Sequence[int]) -> dict[int, int]:
    """Map the numbers that are kept to 1, 2, 3 and so on, from the smallest to the largest."""
    return {old: new for new, old in enumerate(sorted(kept), 1)}


def replaced(items: Sequence[T], index: int, item: T) -> list[T]:
    """Return a copy of the items that has `item` at `index`."""
    return [*items[:index], item, *items[index + 1 :]]


def shuffled(rng: Random, items: Sequence[T]) -> list[T]:
    return rng.sample(items, len(items))
