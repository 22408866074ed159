"""Add up each book's values, and sort the totals with a stable sort. O(pages + n log n)."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from solvers.books.format import Shelf
from solvers.text.scan import Ints


class SortedBooks(NamedTuple):
    """The answer to one case."""

    order: list[int]
    """The books' numbers, smallest total first."""
    totals: list[int]
    """totals[b] is the total of book b."""
    pages: list[int]
    """pages[b] is the page count of book b."""

    def lines(self) -> list[list[str]]:
        return [list(map(str, self.order))]

    def table(self) -> Iterator[tuple[int, int]]:
        return ((book, self.totals[book]) for book in self.order)


def solve(shelf: Shelf) -> SortedBooks:
    starts = np.array([0, *accumulate(shelf.pages[:-1])])
    totals = _sums(shelf.values, starts)
    return SortedBooks(totals.argsort(kind="stable").tolist(), totals.tolist(), shelf.pages)


def _sums(values: Ints, starts: Ints, batch: int = 1 << 20) -> Ints:
    """Add up the values from each start to the next start.

    reduceat makes a 64-bit copy of all the values that it gets, so we save memory with batches.
    No sum overflows: 64 MiB holds about 5e6 numbers of 12 digits, and 2**63 is about 9e18.
    """
    if len(values) <= batch:
        return np.add.reduceat(values, starts, dtype=np.int64)
    sums = np.zeros(len(starts), np.int64)
    for at in range(0, len(values), batch):
        # The books that have values in this batch. The first one may start in an earlier batch.
        books = slice(starts.searchsorted(at, "right") - 1, starts.searchsorted(at + batch))
        batch_starts = np.maximum(starts[books] - at, 0)
        sums[books] += np.add.reduceat(values[at : at + batch], batch_starts, dtype=np.int64)
    return sums
