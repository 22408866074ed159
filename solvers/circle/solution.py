"""Turn the sets into spans on a line, arrange the line, and check the circle against every set."""

from __future__ import annotations

from collections.abc import Iterator
from math import factorial, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.circle.arrange import Run, Spans, arrange
from solvers.circle.rules import first_unmet, membership
from solvers.errors import Flaw
from solvers.problem import Case


class Circle(NamedTuple):
    order: list[int]
    """The lexicographically smallest permutation that fits."""
    free: list[Run]
    sets: list[int]
    """sets[i] is the mask of S_i."""

    @property
    def ways(self) -> int:
        """How many circles fit, counting the rotations of one as the same."""
        return prod(factorial(len(run) - 1) for run in self.free)

    def lines(self) -> list[list[str]]:
        return [list(map(str, self.order))]

    def table(self) -> Iterator[tuple[int, int]]:
        return enumerate(self.order, 1)

    def notes(self) -> tuple[()]:
        return ()


def solve(case: Case) -> Circle:
    member = membership(case)
    sets = _masks(np.packbits(member, axis=1, bitorder="little"), case.n)
    holders = _masks(_packed_columns(member), case.n)
    order, free = arrange(Spans.cut_at_1(sets, holders))
    if sorted(order) != list(range(1, case.n + 1)) or first_unmet(sets, order):
        raise Flaw("each set of this case is well formed, but no permutation fits them all.")
    return Circle(order, free, sets)


def _masks(packed: NDArray[np.uint8], n: int) -> list[int]:
    """Rows 0 to n of a matrix of bits, each as one integer."""
    rows = packed[: n + 1].view(f"V{packed.shape[1]}").ravel().tolist()
    return [int.from_bytes(row, "little") for row in rows]


def _packed_columns(member: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """`packbits(member.T)`, transposing only after packing, when there is an eighth to move.

    Each byte is 0 or 1, so multiplying a word of eight bytes by 2**k, for k < 8, carries nothing
    from one byte into the next. Eight rows, weighted so, add up to one row of packed bits.
    """
    words = member.view(np.uint64).reshape(len(member) // 8, 8, -1)
    weights = np.array([1, 2, 4, 8, 16, 32, 64, 128], np.uint64)
    packed: NDArray[np.uint64] = weights @ words
    return np.ascontiguousarray(packed.view(np.uint8).T)
