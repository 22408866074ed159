"""A grid: `n width`, then n rows of characters. Print how many `#` each row has."""

from pathlib import Path
from typing import NamedTuple

from solvers.errors import BrokenRule
from solvers.generating.drafts import shortened
from solvers.limits import Limit
from solvers.problem import Family, Problem

N = Limit("n", 1, 6, hard=1000)
"""The default size of a generated input, 8, is beyond this limit."""
WIDTH = Limit("width", 1, 20, hard=1000)


class Grid(NamedTuple):
    width: int
    rows: list[str]

    @property
    def n(self):
        return len(self.rows)

    def write(self):
        return [f"{self.n} {self.width}\n", *(f"{row}\n" for row in self.rows)]


class Walls(NamedTuple):
    counts: list[int]

    def lines(self):
        return [[str(count)] for count in self.counts]

    def table(self):
        return enumerate(self.counts, 1)


def read(cursor):
    n, width = cursor.count_line(N, WIDTH)
    return Grid(width, [cursor.words(f"row {k + 1}", 1)[0][0] for k in range(n)])


def solve(grid):
    for k, row in enumerate(grid.rows):
        if len(row) != grid.width:
            raise BrokenRule(f"row {k + 1} should have {grid.width} characters.", 2 + k)
    return Walls([row.count("#") for row in grid.rows])


def square(rng, n):
    return ["".join(rng.choices("#.0", k=n)) for _ in range(n)]


def smaller(rows):
    yield from shortened(rows)
    for kept in shortened(range(len(rows[0]))):
        yield ["".join(row[column] for column in kept) for row in rows]


PROBLEM = Problem(
    folder=Path(__file__).parent,
    title="Walls",
    summary="Count the walls in each row of a map.",
    cases=None,
    size=N,
    other_limits=[WIDTH],
    read=read,
    solve=solve,
    columns=("row", "walls"),
    families={name: Family("finds general mistakes", square) for name in ("random", "largest")},
    build=lambda rows: Grid(len(rows[0]), rows),
    smaller=smaller,
)
