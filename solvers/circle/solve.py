"""Turn the sets into spans on a line, arrange the line, and check the circle against every set."""

from __future__ import annotations

from collections.abc import Iterator
from math import factorial, prod
from typing import NamedTuple

from solvers.circle.arrange import Spans, SwappableBlocks, arrange
from solvers.circle.format import NOTHING_FITS, Sets, first_unmatched, members, to_masks
from solvers.errors import BrokenRule


class Circle(NamedTuple):
    """The answer to one case."""

    order: list[int]
    """The lexicographically smallest order that matches the sets."""
    swappable: list[SwappableBlocks]
    """Each entry is neighbouring blocks of values. Swapping them gives the other right circles."""
    set_masks: list[int]
    """set_masks[i] is S_i, as a bit mask."""

    @property
    def ways(self) -> int:
        """The number of right circles. All rotations of a circle count as one."""
        return prod(factorial(len(blocks)) for blocks in self.swappable)

    def set_of(self, value: int) -> list[int]:
        return members(self.set_masks[value])

    def lines(self) -> list[list[str]]:
        return [list(map(str, self.order))]

    def table(self) -> Iterator[tuple[int, int]]:
        return enumerate(self.order, 1)


def solve(case: Sets) -> Circle:
    set_masks, holder_masks = to_masks(case)
    order, swappable = arrange(Spans.cut_at_1(set_masks, holder_masks))
    is_permutation = sorted(order) == list(range(1, case.n + 1))
    if not is_permutation or first_unmatched(set_masks, order):
        raise BrokenRule(NOTHING_FITS)
    return Circle(order, swappable, set_masks)
