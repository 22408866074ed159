"""Sum each book's pages and sort the totals stably. O(pages + n log n)."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from solvers.books.format import Shelf
from solvers.text.scan import Ints


class Sorted(NamedTuple):
    order: list[int]
    totals: list[int]
    """By book index, as are `pages`."""
    pages: list[int]

    def lines(self) -> list[list[str]]:
        return [list(map(str, self.order))]

    def table(self) -> Iterator[tuple[int, int]]:
        return ((book, self.totals[book]) for book in self.order)


def solve(shelf: Shelf) -> Sorted:
    totals = _sums(shelf.values, np.array([0, *accumulate(shelf.pages[:-1])]))
    return Sorted(totals.argsort(kind="stable").tolist(), totals.tolist(), shelf.pages)


def _sums(values: Ints, starts: Ints, batch: int = 1 << 20) -> Ints:
    """The sum from each start to the next. In batches, as reduceat widens all it is given at once.

    64 MiB holds about 5e6 numbers of 12 digits, so no sum reaches 2**63, which is about 9e18.
    """
    if len(values) <= batch:
        return np.add.reduceat(values, starts, dtype=np.int64)
    sums = np.zeros(len(starts), np.int64)
    for at in range(0, len(values), batch):
        books = slice(starts.searchsorted(at, "right") - 1, starts.searchsorted(at + batch))
        cuts = np.maximum(starts[books] - at, 0)
        sums[books] += np.add.reduceat(values[at : at + batch], cuts, dtype=np.int64)
    return sums
