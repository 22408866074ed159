"""Turn the sets into spans on a line, arrange the line, and check the circle against every set."""

from __future__ import annotations

from collections.abc import Iterator
from math import factorial, prod
from typing import NamedTuple

from solvers.circle.arrange import Run, Spans, arrange
from solvers.circle.format import NOTHING_FITS, Sets, first_unmatched, members, to_masks
from solvers.errors import BrokenRule


class Circle(NamedTuple):
    """The answer to one case."""

    order: list[int]
    """The lexicographically smallest order that matches the sets."""
    free: list[Run]
    """The runs of blocks that can be swapped to give the other right circles."""
    sets: list[int]
    """sets[i] is the mask of S_i."""

    @property
    def ways(self) -> int:
        """The number of right circles. All rotations of a circle count as one."""
        return prod(factorial(len(run)) for run in self.free)

    def set_of(self, value: int) -> list[int]:
        return members(self.sets[value])

    def lines(self) -> list[list[str]]:
        return [list(map(str, self.order))]

    def table(self) -> Iterator[tuple[int, int]]:
        return enumerate(self.order, 1)


def solve(case: Sets) -> Circle:
    sets, holders = to_masks(case)
    order, free = arrange(Spans.cut_at_1(sets, holders))
    is_permutation = sorted(order) == list(range(1, case.n + 1))
    if not is_permutation or first_unmatched(sets, order):
        raise BrokenRule(NOTHING_FITS)
    return Circle(order, free, sets)
