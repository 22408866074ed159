"""Invert each ballot into places, sum the places, and sort the sums stably. O(n² log n)."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from solvers.problem import Case, Ints
from solvers.ranking.rules import TIE_RULE, ballots


class Standing(NamedTuple):
    rank: int
    group: int
    total: int
    names: Sequence[str]


class Standings(NamedTuple):
    rows: list[Standing]
    """Best first."""
    places: Ints
    """places[b, g] is the place that group b + 1 gave group g + 1."""

    def lines(self) -> list[list[str]]:
        return [[str(row.rank), *row.names] for row in self.rows]

    def table(self) -> list[list[int | str]]:
        return [[row.rank, row.group, row.total, *row.names] for row in self.rows]

    def notes(self) -> list[str]:
        tied = len({row.rank for row in self.rows}) < len(self.rows)
        return [f"Some groups tie. {TIE_RULE}"] if tied else []


def solve(case: Case) -> Standings:
    places = ballots(case).argsort() + 1
    totals: list[int] = places.sum(axis=0).tolist()
    ascending = sorted(totals)
    rows = [
        Standing(1 + bisect_left(ascending, total), group, total, names)
        for group, (total, names) in enumerate(zip(totals, case.names, strict=True), 1)
    ]
    return Standings(sorted(rows), places)
