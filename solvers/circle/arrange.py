"""Put the values 2..n on a line so that every span is unbroken and has its owner at the right end.

Cut the circle at 1, which has no set. What S_i says of the line that remains is a *span*, a set
of values that stand side by side, with its owner i at one end:

    1 not in S_i    the span is i and S_i, and i stands first      (i *leads*)
    1 in S_i        the span is all but S_i, and i stands last

A value is *fixed* once we know which values stand before it. Fixing v pins every span that holds
v, which fixes that span's owner in turn. When that dies out, the values between two fixed ones
form a *gap*. No span reaches out of a gap from an owner inside it, or it would hold a fixed value.

A gap falls into *blocks*: the unions of its overlapping spans. In each block one owner can be
fixed, which starts the next cascade. Blocks may trade places, unless a span that ends inside
their gap tells them apart. That is all the freedom there is.

Each value is fixed once, by a constant number of mask operations. Finding a block tries only the
values outside its largest span, and stops as soon as they are covered; that span is at least half
of the gap, since m values own m spans and no length occurs more than twice. On sets that nothing
fits, this raises Flaw or gives an order that the caller's check refuses.
"""

from __future__ import annotations

from itertools import accumulate, chain, groupby, pairwise
from typing import NamedTuple

from solvers.circle.rules import NOTHING_FITS
from solvers.errors import Flaw

Run = list[list[int]]
"""Neighbouring blocks that may stand in any order, each as its values in the answer."""


class Spans(NamedTuple):
    of: list[int]
    """of[i] is the span that i owns."""
    holding: list[int]
    """holding[v] is the mask of the owners whose spans hold v. It may leave out v itself."""
    leaders: int
    """The mask of the owners that stand first in their spans."""

    @classmethod
    def cut_at_1(cls, sets: list[int], holders: list[int]) -> Spans:
        """sets[i] is S_i, and holders[v] is the mask of the i whose S_i holds v."""
        everything, trailers = (1 << len(sets)) - 2, holders[1]
        spans = [mask ^ everything if mask & 2 else mask | 1 << i for i, mask in enumerate(sets)]
        return cls(spans, [mask ^ trailers for mask in holders], everything ^ trailers)


Fixed = tuple[int, int]
"""The values of its block that stand before a value, and that value."""

Block = tuple[int, list[Fixed]]
"""Its values, and those of them that are fixed so far."""


def arrange(spans: Spans) -> tuple[list[int], list[Run]]:
    """The smallest order, starting with 1, and the runs of blocks that are free to move."""
    n = len(spans.of) - 1
    order = [1] * n
    free: list[list[int]] = []  # for each run, the positions of its blocks' borders
    gaps = [((1 << n + 1) - 4, 1)] if n > 1 else []
    for gap, position in gaps:
        blocks = _blocks(spans, gap)
        if len(blocks) > 1:
            free += _sort_as_forced(spans, gap, blocks, position)
        for values, fixed in blocks:
            loose = _cascade(spans, values, fixed)
            # What stands before one value is part of what stands before the next, so as
            # integers these masks sort from left to right.
            fixed.sort()
            for before, value in fixed:
                if inner := loose & before:
                    gaps.append((inner, position))
                    position += inner.bit_count()
                    loose ^= inner
                order[position] = value
                position += 1
            if loose:
                gaps.append((loose, position))
                position += loose.bit_count()
    # A run was found before the runs inside it, which settle the first values of its blocks.
    runs = []
    for borders in reversed(free):
        runs.append(sorted(order[a:b] for a, b in pairwise(borders)))
        order[borders[0] : borders[-1]] = chain(*runs[-1])
    return order, runs[::-1]


def _blocks(spans: Spans, gap: int) -> list[Block]:
    """Split a gap, growing each block from the largest span that is left."""
    blocks = []
    while gap:
        seed = _largest(spans, gap)
        values = spans.of[seed]
        if values & gap != values:
            raise Flaw(NOTHING_FITS)
        block = values, [(0 if spans.leaders >> seed & 1 else values ^ 1 << seed, seed)]
        blocks.append(block if values == gap else _grown(spans, gap, block))
        gap ^= blocks[-1][0]
    return blocks


def _largest(spans: Spans, owners: int) -> int:
    """The owner of the largest span: a leader i owns i values, and any other i owns n + 1 − i."""
    leading = owners & spans.leaders
    others = owners ^ leading
    highest, lowest = leading.bit_length() - 1, (others & -others).bit_length() - 1
    return lowest if others and highest + lowest < len(spans.of) else highest


def _grown(spans: Spans, gap: int, block: Block) -> Block:
    """Add overlapping spans to a gap's largest until none sticks out, and fix their owners.

    A span is too short to stick out on both sides. It sticks out to the left if its owner leads
    it from outside, or ends it inside. Either it is owned by a value outside, or it holds one.
    """
    values, fixed = block
    untried, grew = gap ^ values, False
    while untried:
        value = _largest(spans, untried)
        untried ^= 1 << value
        inside = spans.holding[value] & values
        owner = _largest(spans, inside) if inside else value
        if (span := spans.of[owner] & gap) & values:
            added, leads = span & ~values, spans.leaders >> owner & 1
            if leads != bool(inside):
                fixed = [(before | added, other) for before, other in fixed]
                through = span
            else:
                through = values | span
            fixed.append((through ^ (span if leads else 1 << owner), owner))
            values |= span
            untried, grew = untried & ~span, True
        if grew and not untried:
            untried, grew = gap ^ values, False
    return values, fixed


def _cascade(spans: Spans, values: int, fixed: list[Fixed]) -> int:
    """Add to `fixed` every value of the block that it pins. The result is the values left loose."""
    span, holding, leaders = spans
    loose = values
    for _, value in fixed:
        loose ^= 1 << value
    for before, value in fixed:
        pinned = holding[value] & loose
        while pinned:
            owner = pinned.bit_length() - 1
            bit = 1 << owner
            pinned ^= bit
            loose ^= bit
            # The span holds `value`, so the union is all that stands up to the span's end.
            fixed.append(((before | span[owner]) ^ (span[owner] if bit & leaders else bit), owner))
    return loose


def _sort_as_forced(spans: Spans, gap: int, blocks: list[Block], position: int) -> list[list[int]]:
    """Sort a gap's blocks by the spans that end inside it. Gives the borders of those left free.

    This costs O(n), but is needed O(log n) times: a block of m values holds only values within m
    of 1 or n, so there is room for few blocks that do not overlap.
    """
    # Such a span covers a start of the gap if its owner leads, and else an end.
    starts = {
        part if spans.leaders >> owner & 1 else gap ^ part
        for owner, span in enumerate(spans.of)
        if (part := span & gap) and part != gap and owner > 1 and not gap >> owner & 1
    }

    def starts_passed(block: Block) -> int:
        """Two for each start that the block lies beyond, and one for each that it straddles."""
        values = block[0]
        return sum((values & start != values) + (not values & start) for start in starts)

    blocks.sort(key=starts_passed)
    free = []
    for _, peers in groupby(blocks, starts_passed):
        borders = list(accumulate((values.bit_count() for values, _ in peers), initial=position))
        position = borders[-1]
        if len(borders) > 2:
            free.append(borders)
    return free
