"""Turn each ballot into places, add up each group's places, and sort by the sums. O(n²)."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solvers.ranking.format import MEMBERS, Course, check


class Standing(NamedTuple):
    """One group's line in the answer. The fields are in the order by which lines are sorted."""

    rank: int
    group: int
    total: int
    """The sum of the group's places."""
    names: Sequence[str]


class Standings(NamedTuple):
    """The answer."""

    rows: list[Standing]
    """One row for each group, best group first."""
    places: list[list[int]]
    """places[b][g] is the place that group b + 1 gave group g + 1."""

    def lines(self) -> list[list[str]]:
        return [[str(row.rank), *row.names] for row in self.rows]

    def table(self) -> list[list[int | str]]:
        return [[row.rank, row.group, row.total, *row.names] for row in self.rows]


def solve(course: Course) -> Standings:
    places = [[0] * course.n for _ in course.groups]
    for index, group in enumerate(course.groups):
        check(group, index + 1, course.n, start=1 + index * (MEMBERS + course.n))
        for place, chosen in enumerate(group.ballot, 1):
            places[index][chosen - 1] = place
    totals = [sum(column) for column in zip(*places, strict=True)]
    # A group's rank is 1 plus the number of groups that have a smaller total.
    ascending = sorted(totals)
    rows = [
        Standing(1 + bisect_left(ascending, total), number, total, group.names)
        for number, (total, group) in enumerate(zip(totals, course.groups, strict=True), 1)
    ]
    return Standings(sorted(rows), places)


def doubts(standings: Standings) -> Iterator[str]:
    """Yield a note if the answer has a tie, because we had to assume which rank follows it."""
    ranks = {row.rank for row in standings.rows}
    if len(ranks) < len(standings.rows):
        yield (
            "Some groups tie. If two groups tie for rank 1, we give the next group rank 3. "
            "So the ranks are 1, 1, 3. "
            "This is our assumption, because the original statement does not say."
        )
