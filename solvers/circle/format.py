"""Read, write and check a case: n, and then S_2 to S_n. S_i is the i − 1 values that follow i.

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
    """One case."""

    n: int
    values: Ints
    """The values of S_2 to S_n, one set after another."""

    def write(self) -> Iterator[str]:
        yield f"{self.n}\n"
        yield from write_rows(self.values, range(1, self.n))


def read(cursor: Cursor) -> Sets:
    n = cursor.count(N)
    return Sets(n, cursor.rows("S_{}", range(1, n), first=2))


def to_masks(case: Sets) -> tuple[list[int], list[int]]:
    """Return two lists of masks, `sets` and `holders`.

    sets[i] is S_i, and holders[v] is the mask of every i whose S_i holds v.
    Raise BrokenRule unless each S_i is i − 1 different values from 1 to n, without i itself.
    """
    n, values = case
    if n <= 12:  # For a small case, NumPy's calls cost more time than they save.
        return _masks_in_python(case, range(2, n + 1))
    # member[i, v] says whether S_i holds v. A value that is out of range goes to column 0.
    member = np.zeros((n + 1, n + 1), bool)
    # The index of each value in the flattened matrix: the start of its row, plus the value.
    cells = np.arange(2 * (n + 1), member.size, n + 1).repeat(np.arange(1, n))
    in_range = values[values.argmin()] >= 1 and values[values.argmax()] <= n
    cells += values if in_range else np.where((values < 1) | (values > n), 0, values)
    member.ravel()[cells] = True
    has_repeats = np.count_nonzero(member) != len(values)
    has_own_value = member.diagonal().any()
    if in_range and not has_repeats and not has_own_value:
        return _rows_as_masks(member), _rows_as_masks(member.T.copy())
    # Go through the broken sets again, value by value. That raises the error at the right token.
    valid_counts = member[:, 1:].sum(axis=1) - member.diagonal()
    return _masks_in_python(case, [i for i in range(2, n + 1) if valid_counts[i] < i - 1])


def _masks_in_python(case: Sets, owners: Iterable[int]) -> tuple[list[int], list[int]]:
    """Do the work of `to_masks` without NumPy, for the set S_i of each i in `owners`."""
    n = case.n
    sets = [0] * (n + 1)
    holders = [0] * (n + 1)
    for i in owners:
        start = (i - 1) * (i - 2) // 2  # the number of values in the sets before S_i
        mask = 0
        bit = 1 << i
        for at, value in enumerate(case.values[start : start + i - 1].tolist(), 1 + start):
            if not 1 <= value <= n or value == i or holders[value] & bit:
                raise BrokenRule(_explain_bad_value(value, i, n), at)
            holders[value] |= bit
            mask |= 1 << value
        sets[i] = mask
    return sets, holders


def _explain_bad_value(value: int, i: int, n: int) -> str:
    if not 1 <= value <= n:
        return f"S_{i} should have only values from 1 to {n}, but it has {value}."
    if value == i:
        return f"S_{i} lists the values that come after {i}, so it cannot have {i} in it."
    return f"S_{i} has {value} twice. The values in a set should all be different."


def _rows_as_masks(matrix: NDArray[np.bool_]) -> list[int]:
    packed = np.packbits(matrix, axis=1, bitorder="little")
    rows = packed.view(f"V{packed.shape[1]}").ravel().tolist()  # one bytes object for each row
    return [int.from_bytes(row, "little") for row in rows]


def first_unmatched(sets: list[int], order: list[int]) -> int | None:
    """Return the smallest i whose S_i the order does not match, or None. O(n) mask operations."""
    n = len(order)
    # Go round the circle twice. before[k] is the XOR of the first k values' bits, so the mask of
    # any arc is the XOR of two entries.
    lap = list(accumulate([1 << value for value in order], or_, initial=0))
    before = lap + [lap[n] ^ mask for mask in lap[1:]]
    unmatched = (i for at, i in enumerate(order) if before[at + i] ^ before[at + 1] != sets[i])
    return min(unmatched, default=None)


def members(mask: int) -> list[int]:
    """Return the values in a mask, largest first."""
    values = []
    while mask:
        value = mask.bit_length() - 1
        values.append(value)
        mask ^= 1 << value
    return values


class CircleDraft(NamedTuple):
    """The draft of a case: the circle that its sets are made from."""

    order: list[int]
    shuffle_seed: int | None
    """The seed for shuffling the values in each set. With None, each set is sorted."""


def build(draft: CircleDraft) -> Sets:
    n = len(draft.order)
    laps = np.array(draft.order * 2, np.int16)
    position = np.argsort(draft.order)
    # S_i starts just after i, whose position is position[i - 1].
    sets = [laps[position[i - 1] + 1 :][: i - 1] for i in range(2, n + 1)]
    # NumPy keeps RandomState's streams fixed across its releases, unlike Generator's.
    seed = draft.shuffle_seed
    mix = np.sort if seed is None else np.random.RandomState(seed).permutation
    # For n = 1 there are no sets, and concatenate needs at least one array.
    return Sets(n, np.concatenate([laps[:0], *map(mix, sets)]))
