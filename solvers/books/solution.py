"""Sum each book's pages and sort the totals stably. O(pages + n log n)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from solvers.books.rules import page_counts, page_values
from solvers.problem import Case


class Shelf(NamedTuple):
    order: list[int]
    totals: list[int]
    """By book index, as are `pages`."""
    pages: list[int]

    def lines(self) -> list[list[str]]:
        return [list(map(str, self.order))]

    def table(self) -> Iterator[tuple[int, int]]:
        return ((book, self.totals[book]) for book in self.order)

    def notes(self) -> tuple[()]:
        return ()


def solve(case: Case) -> Shelf:
    pages = page_counts(case).astype(np.int64)
    # 64 MiB holds about 5e6 numbers of 12 digits, so no total reaches 2**63, about 9e18.
    totals = np.add.reduceat(page_values(case), pages.cumsum() - pages, dtype=np.int64)
    return Shelf(totals.argsort(kind="stable").tolist(), totals.tolist(), pages.tolist())
