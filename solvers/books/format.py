"""Read and write a case: n, a row of page counts, and then a row of values for each book."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from solvers.limits import Limit, case_limit
from solvers.parsing.cursor import Cursor
from solvers.solution import write_rows
from solvers.text.scan import Ints

T = case_limit(10)
N = Limit("n", 1, 100, hard=100_000, meaning="the number of books")
PAGES = Limit("pages", 1, 100)
VALUE = Limit("value", 1, 1000)


class Shelf(NamedTuple):
    """One case."""

    pages: list[int]
    """The page count of each book."""
    values: Ints
    """The values on all the pages, one book after another."""

    @property
    def n(self) -> int:
        return len(self.pages)

    def write(self) -> Iterator[str]:
        yield f"{self.n}\n{' '.join(map(str, self.pages))}\n"
        yield from write_rows(self.values, self.pages)


def read(cursor: Cursor) -> Shelf:
    n = cursor.count(N)
    pages = cursor.counts("the page counts", n, PAGES)
    return Shelf(pages, cursor.rows("the pages of book {}", pages, VALUE))


def build(books: list[list[int]]) -> Shelf:
    return Shelf([len(book) for book in books], np.fromiter(chain(*books), np.int64))
