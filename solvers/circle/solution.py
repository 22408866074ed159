"""Turn the sets into spans on a line, arrange the line, and check the circle against every set."""

from __future__ import annotations

from collections.abc import Iterator
from math import factorial, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.circle.arrange import Run, Spans, arrange
from solvers.circle.rules import NOTHING_FITS, first_unmet, membership
from solvers.errors import Flaw
from solvers.problem import Case

_WEIGHTS = 2 ** np.arange(8, dtype=np.uint64)


class Circle(NamedTuple):
    order: list[int]
    """The lexicographically smallest permutation that fits."""
    free: list[Run]
    sets: list[int]
    """sets[i] is the mask of S_i."""

    @property
    def ways(self) -> int:
        """How many circles fit, counting the rotations of one as the same."""
        return prod(factorial(len(run)) for run in self.free)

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
        raise Flaw(NOTHING_FITS)
    return Circle(order, free, sets)


def _masks(packed: NDArray[np.uint8], n: int) -> list[int]:
    """Rows 0 to n of a matrix of bits, each as one integer."""
    highest_first = packed[: n + 1, ::-1].copy()
    return list(map(int.from_bytes, highest_first.view(f"V{packed.shape[1]}").ravel().tolist()))


def _packed_columns(member: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """`packbits(member.T)`, transposing only after packing, when there is an eighth to move.

    Each byte is 0 or 1, so multiplying a word of eight bytes by 2**k, for k < 8, carries nothing
    from one byte into the next. Eight rows, weighted so, add up to one row of packed bits.
    """
    words = member.view(np.uint64).reshape(len(member) // 8, 8, -1)
    packed: NDArray[np.uint64] = _WEIGHTS @ words
    return packed.view(np.uint8).T
