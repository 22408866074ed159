"""Maximum subarray: print the largest sum of consecutive values in an array.

The input has T cases. A case is a line with n, and then a line with n values.
"""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from solvers.generating.drafts import replaced, shortened
from solvers.limits import Limit, case_limit
from solvers.parsing.cursor import Cursor
from solvers.problem import Family, Problem

T = case_limit(10)
N = Limit("n", 1, 1000, hard=100_000, meaning="the number of values")
VALUE = Limit("value", -1000, 1000)


class Array(NamedTuple):
    """One case of the input."""

    values: list[int]

    @property
    def n(self) -> int:
        return len(self.values)

    def write(self) -> Iterator[str]:
        yield f"{self.n}\n"
        yield " ".join(map(str, self.values)) + "\n"


class LargestSum(NamedTuple):
    """The answer to one case."""

    total: int

    def lines(self) -> list[list[str]]:
        return [[str(self.total)]]

    def table(self) -> list[list[int]]:
        return [[self.total]]


def read(cursor: Cursor) -> Array:
    n = cursor.count(N)
    return Array(cursor.rows("the array", [n], VALUE).tolist())


def solve(array: Array) -> LargestSum:
    """Find the largest sum with Kadane's algorithm, in O(n)."""
    best = array.values[0]
    best_ending_here = 0
    for value in array.values:
        best_ending_here = max(best_ending_here, 0) + value
        best = max(best, best_ending_here)
    return LargestSum(best)


# A draft of this problem is a list of values.


def random_values(rng: Random, n: int) -> list[int]:
    return [rng.randint(VALUE.low, VALUE.high) for _ in range(n)]


def negative_values(rng: Random, n: int) -> list[int]:
    return [rng.randint(VALUE.low, -1) for _ in range(n)]


def smaller(values: list[int]) -> Iterator[list[int]]:
    """Yield the draft with fewer values, and then with one value nearer to 0."""
    yield from shortened(values)
    for index, value in enumerate(values):
        if value != 0:
            yield replaced(values, index, int(value / 2))


PROBLEM = Problem(
    folder=Path(__file__).parent,
    title="Maximum Subarray",
    summary="Find the largest sum of consecutive values in an array.",
    cases=T,
    size=N,
    other_limits=[VALUE],
    read=read,
    solve=solve,
    columns=["largest sum"],
    families={
        "random": Family("finds general mistakes", random_values),
        "all-negative": Family("finds programs that never print a negative sum", negative_values),
        "largest": Family("finds slow programs", random_values, size=N.high),
    },
    build=Array,
    smaller=smaller,
)
