"""Hidden Circular Permutation: n, and then S_2 to S_n. S_i is the i − 1 values that follow i.

A set of values is one Python integer, a *mask*, whose bit v says whether it holds v.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import accumulate
from operator import or_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.errors import BrokenRule
from solvers.limits import Limit, case_limit
from solvers.parsing.cursor import Cursor
from solvers.solution import write_rows
from solvers.text.scan import Ints

T = case_limit(10)
N = Limit("n", 1, 1000, hard=5000, meaning="the number of values on the circle")
SUBTASKS = ((10, 13), (20, 9), (50, 17), (100, 21), (200, 19), (1000, 21))

NOTHING_FITS = (
    "this case has no answer. No order of 1 to n around the circle matches all of its sets."
)


class Sets(NamedTuple):
    n: int
    values: Ints
    """S_2 to S_n, end to end."""

    def write(self) -> Iterator[str]:
        yield f"{self.n}\n"
        yield from write_rows(self.values, range(1, self.n))


def read(cursor: Cursor) -> Sets:
    n = cursor.count(N)
    return Sets(n, cursor.rows("S_{}", range(1, n), first=2))


def masks(case: Sets) -> tuple[list[int], list[int]]:
    """The mask of each S_i, by i; and for each value, the mask of the i whose S_i holds it.

    Raises BrokenRule unless each S_i is i − 1 different values from 1 to n, without i itself.
    """
    n, values = case
    if n <= 12:  # where NumPy's calls cost more than they save
        return _masks_by_value(case, range(2, n + 1))
    member = np.zeros((n + 1, n + 1), bool)
    cells = np.arange(2 * (n + 1), member.size, n + 1).repeat(np.arange(1, n))
    in_range = values[values.argmin()] >= 1 and values[values.argmax()] <= n
    cells += values if in_range else np.where((values < 1) | (values > n), 0, values)
    member.ravel()[cells] = True
    if in_range and np.count_nonzero(member) == len(values) and not member.diagonal().any():
        return _rows_as_masks(member), _rows_as_masks(member.T.copy())
    good = member[:, 1:].sum(axis=1) - member.diagonal()
    return _masks_by_value(case, [i for i in range(2, n + 1) if good[i] < i - 1])  # which raises


def _masks_by_value(case: Sets, owners: Iterable[int]) -> tuple[list[int], list[int]]:
    n, sets, holders = case.n, [0] * (case.n + 1), [0] * (case.n + 1)
    for i in owners:
        start, mask, bit = (i - 1) * (i - 2) // 2, 0, 1 << i
        for at, value in enumerate(case.values[start : start + i - 1].tolist(), 1 + start):
            if not 1 <= value <= n or value == i or holders[value] & bit:
                raise BrokenRule(_why_not(value, i, n), at)
            holders[value] |= bit
            mask |= 1 << value
        sets[i] = mask
    return sets, holders


def _why_not(value: int, i: int, n: int) -> str:
    if not 1 <= value <= n:
        return f"S_{i} should have only values from 1 to {n}, but it has {value}."
    if value == i:
        return f"S_{i} lists the values that come after {i}, so it cannot have {i} in it."
    return f"S_{i} has {value} twice. The values in a set should all be different."


def _rows_as_masks(matrix: NDArray[np.bool_]) -> list[int]:
    packed = np.packbits(matrix, axis=1, bitorder="little")
    rows = packed.view(f"V{packed.shape[1]}").ravel().tolist()  # each as bytes
    return [int.from_bytes(row, "little") for row in rows]


def first_unmet(sets: list[int], order: list[int]) -> int | None:
    """The least i for which S_i is not what follows i in this permutation. O(n) mask operations."""
    n = len(order)
    # before[k] is the XOR of the first k values of two laps, so an arc is the XOR of two entries.
    lap = list(accumulate([1 << value for value in order], or_, initial=0))
    before = lap + [lap[n] ^ mask for mask in lap[1:]]
    unmet = (i for at, i in enumerate(order) if before[at + i] ^ before[at + 1] != sets[i])
    return min(unmet, default=None)


def members(mask: int) -> list[int]:
    """The values in a mask, largest first."""
    values = []
    while mask:
        values.append(value := mask.bit_length() - 1)
        mask ^= 1 << value
    return values


class Hidden(NamedTuple):
    order: list[int]
    shuffle: int | None
    """The seed that orders each set, or None for increasing order."""


def build(hidden: Hidden) -> Sets:
    n, laps = len(hidden.order), np.array(hidden.order * 2, np.int16)
    position = np.argsort(hidden.order)
    sets = [laps[position[i - 1] + 1 :][: i - 1] for i in range(2, n + 1)]
    # NumPy keeps RandomState's streams fixed across its releases, unlike Generator's.
    mix = np.sort if hidden.shuffle is None else np.random.RandomState(hidden.shuffle).permutation
    return Sets(n, np.concatenate([laps[:0], *map(mix, sets)]))
