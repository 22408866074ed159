"""Make legal inputs from a problem's drafts, and shrink one that a program fails on."""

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


def draw(problem: AnyProblem, family: str, size: int, cases: int, seed: int) -> Drafts:
    if family not in problem.families:
        known = ", ".join(problem.families)
        raise InputError(f"There is no family {quote(family)}. Choose from {known}.")
    bounds = [
        ("size", size, problem.size.low, problem.size.high),
        ("cases", cases, 1, problem.most_cases),
    ]
    for name, value, low, high in bounds:
        if not low <= value <= high:
            allowed = f"from {low} to {high}" if high > low else low
            raise InputError(f"For a legal input, {name} must be {allowed}, not {value}.")
    if family == "largest":
        size, cases = problem.size.high, problem.most_cases
    rng = Random(f"{family} {seed}")
    return [problem.families[family].draft(rng, size) for _ in range(cases)]


def to_text(problem: AnyProblem, drafts: Drafts) -> str:
    """The input with these cases. No drafts at all stand for the sample."""
    pieces = write(problem, len(drafts), map(problem.build, drafts))
    return "".join(pieces) if drafts else problem.sample


def shrink(problem: AnyProblem, drafts: Drafts, fails: Callable[[Drafts], bool]) -> Drafts:
    """Drafts that still fail, though no one simplification of them does.

    After a success the search goes on from the same place in the new list of candidates, since
    those before it have just been turned down. It stops after a whole pass without success.
    """
    skip = 0
    while True:
        candidates = islice(enumerate(_simpler(problem, drafts)), skip, None)
        if found := next((pair for pair in candidates if fails(pair[1])), None):
            skip, drafts = found
        elif skip:
            skip = 0
        else:
            return drafts


def _simpler(problem: AnyProblem, drafts: Drafts) -> Iterator[Drafts]:
    yield from shortened(drafts)
    for index, draft in enumerate(drafts):
        for smaller in problem.smaller(draft):
            yield replaced(drafts, index, smaller)


def shortened(items: Sequence[T]) -> Iterator[list[T]]:
    """The items without one run: each half, then each quarter, down to each one. Never empty."""
    run = len(items) // 2
    while run:
        for start in range(0, len(items), run):
            yield [*items[:start], *items[start + run :]]
        run //= 2


def replaced(items: Sequence[T], index: int, item: T) -> list[T]:
    return [*items[:index], item, *items[index + 1 :]]


def shuffled(rng: Random, items: Sequence[T]) -> list[T]:
    return rng.sample(items, len(items))
