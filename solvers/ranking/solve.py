"""Invert each ballot into places, sum the places, and sort the sums stably. O(n²)."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solvers.ranking.format import MEMBERS, Course, check


class Standing(NamedTuple):
    rank: int
    group: int
    total: int
    names: Sequence[str]


class Standings(NamedTuple):
    rows: list[Standing]
    """Best first."""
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
    ascending = sorted(totals)
    rows = [
        Standing(1 + bisect_left(ascending, total), number, total, group.names)
        for number, (total, group) in enumerate(zip(totals, course.groups, strict=True), 1)
    ]
    return Standings(sorted(rows), places)


def doubts(standings: Standings) -> Iterator[str]:
    rows = standings.rows
    if len({row.rank for row in rows}) < len(rows):
        yield (
            "Some groups tie. The statement does not say which rank follows a tie. "
            "We assume that it skips, as in 1, 1, 3."
        )
