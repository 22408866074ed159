"""Pair the rows of an answer with the lines of an output, in order and at the least cost.

This is the edit distance that `diff` uses. Each step pairs the next row with the next line, skips
a line as stray, or leaves a row with no line. O(rows × (|lines − rows| + slack)) steps are priced.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import inf

STRAY, NO_LINE = 10, 22
NO_LINE_AT_THE_END = 21
"""A little less, since a program that stops early is likelier than one that skips a case."""

Place = tuple[int, int]
"""How many rows and how many lines are dealt with."""


def align(
    rows: int, is_blank: Sequence[bool], cost: Callable[[int, int], int], slack: int
) -> list[list[int | None]]:
    """For each row, the lines that it has in any of the cheapest alignments, or None for none.

    `cost(row, line)` prices a pair. `slack` bounds how many lines may be both stray and lacking.
    """
    lines, cost = len(is_blank), cache(cost)

    def steps(row: int, line: int) -> Iterator[tuple[Place, int]]:
        if row < rows:
            yield (row + 1, line), NO_LINE if line < lines else NO_LINE_AT_THE_END
        if line < lines:
            yield (row, line + 1), 0 if is_blank[line] else STRAY
        if row < rows and line < lines:
            yield (row + 1, line + 1), cost(row, line)

    # rest[place] is the least cost from there to the end.
    rest: dict[Place, float] = {}
    behind, ahead = max(rows - lines, 0) + slack, max(lines - rows, 0) + slack
    for row in reversed(range(rows + 1)):
        for line in reversed(range(max(row - behind, 0), min(row + ahead, lines) + 1)):
            totals = (price + rest.get(to, inf) for to, price in steps(row, line))
            rest[row, line] = min(totals, default=0)

    # Take every step that keeps the total at its least.
    options: list[set[int | None]] = [set() for _ in range(rows)]
    waiting, seen = [(0, 0)], set()
    while waiting:
        row, line = waiting.pop()
        for to, price in steps(row, line):
            if price + rest.get(to, inf) != rest[row, line]:
                continue
            if to[0] > row:
                options[row].add(line if to[1] > line else None)
            if to not in seen:
                seen.add(to)
                waiting.append(to)
    return [sorted(some, key=lambda line: lines if line is None else line) for some in options]
