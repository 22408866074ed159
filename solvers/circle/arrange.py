"""Put the values 2..n on a line so that every span is unbroken and has its owner at the right end.

Cut the circle at 1, which has no set. What S_i says of the line that remains is a *span*, a set
of values that stand side by side, with its owner i at one end:

    1 not in S_i    the span is i and S_i, and i stands first (i *leads*)    i values
    1 in S_i        the span is all but S_i, and i stands last               n + 1 − i values

The key fact: **a span's length is i or n + 1 − i**, so no length occurs more than twice. A stretch
of m values that holds their m spans thus has one of at least m / 2, and finding it is one look at
the highest leader and the lowest other owner.

A value is *fixed* once we know which values stand before it. Fixing v pins every span that holds
v, which fixes that span's owner in turn. When that dies out, the values between two fixed ones
form a *gap*. No span reaches out of a gap from an owner inside it, or it would hold a fixed value.
A gap falls into *blocks*: the unions of its overlapping spans. In each block one owner can be
fixed, which starts the next cascade.

An example, with S_2 = {5}, S_3 = {2, 5}, S_4 = {2, 3, 5}, S_5 = {1, 3, 4, 6}, S_6 = all but 6:

    spans     2 leads {2, 5}, 3 leads {3, 2, 5}, 4 leads {4, 3, 2, 5}; 5 ends {2, 5}, 6 ends {6}
    gap       {2, 3, 4, 5, 6} has the blocks {2, 3, 4, 5} and {6}; the largest span fixes 4 first
    cascade   4 lies in no other span, so {2, 3, 5} is a gap. There 3 is fixed, and then 2 and 5
    result    1, and then the blocks 4 3 2 5 and 6 in either order: 1 4 3 2 5 6 is the smaller

Why there is no other freedom: a span cannot be turned round, as its owner marks one end, and two
that overlap cannot slide, as their common values lie in both. So every position in a block is
forced, but for the gaps in it, which are the same problem again. Blocks share no span, so only a
span from outside that ends inside their gap can tell them apart. Those that none does may trade
places.

Each value is fixed once, by a constant number of mask operations. On sets that nothing fits, this
raises BrokenRule or gives an order that the caller's check refuses.
"""

from __future__ import annotations

from itertools import accumulate, chain, groupby, pairwise
from typing import NamedTuple

from solvers.circle.format import NOTHING_FITS
from solvers.errors import BrokenRule

SwappableBlocks = list[list[int]]
"""Neighbouring blocks that may stand in any order. Each block is a list of its values."""


class Spans(NamedTuple):
    """The spans of one case. Every set of values is a bit mask."""

    of: list[int]
    """of[i] is the span that i owns."""
    holding: list[int]
    """holding[v] is the mask of the owners whose spans hold v. It may leave out v itself."""
    leaders: int
    """The mask of the owners that stand first in their spans."""

    @classmethod
    def cut_at_1(cls, sets: list[int], holders: list[int]) -> Spans:
        """Turn the sets into spans.

        sets[i] is S_i, and holders[v] is the mask of every i whose S_i holds v.
        """
        everything = (1 << len(sets)) - 2  # the values 1 to n
        trailers = holders[1]  # the owners that stand last in their spans
        # `mask & 2` tests for the value 1.
        spans = [mask ^ everything if mask & 2 else mask | 1 << i for i, mask in enumerate(sets)]
        # A trailer's span holds exactly the values that its set does not hold.
        holding = [mask ^ trailers for mask in holders]
        return cls(spans, holding, everything ^ trailers)


Fixed = tuple[int, int]
"""A fixed value, as (before, value). `before` is the mask of its block's values on its left."""

Block = tuple[int, list[Fixed]]
"""A block, as the mask of all its values and the list of the values that are fixed so far."""


def arrange(spans: Spans) -> tuple[list[int], list[SwappableBlocks]]:
    """Return the lexicographically smallest order, and the runs of blocks that can be swapped."""
    n = len(spans.of) - 1
    order = [1] * n
    swappable: list[list[int]] = []  # the borders of each run of swappable blocks
    whole_line = (1 << n + 1) - 4  # the values 2 to n
    # Each gap is its values and its first position. The loop appends the gaps inside a gap.
    gaps = [(whole_line, 1)] if n > 1 else []
    for gap, position in gaps:
        if gap.bit_count() == 1:
            order[position] = gap.bit_length() - 1
            continue
        blocks = _blocks(spans, gap)
        if len(blocks) > 1:
            swappable += _sort_as_forced(spans, gap, blocks, position)
        for values, fixed in blocks:
            loose = _cascade(spans, values, fixed)
            # What stands before one value is part of what stands before the next, so as
            # integers these masks sort from left to right.
            fixed.sort()
            for before, value in fixed:
                inner = loose & before
                if inner:
                    gaps.append((inner, position))
                    position += inner.bit_count()
                    loose ^= inner
                order[position] = value
                position += 1
            if loose:
                gaps.append((loose, position))
                position += loose.bit_count()
    # Sort each run's blocks, to get the smallest order. Inner runs were found last, and must be
    # sorted first, because they can change how an outer block starts.
    runs = []
    for borders in reversed(swappable):
        runs.append(sorted(order[a:b] for a, b in pairwise(borders)))
        order[borders[0] : borders[-1]] = chain(*runs[-1])
    return order, runs[::-1]


def _blocks(spans: Spans, gap: int) -> list[Block]:
    """Split a gap into blocks. Each block grows from the largest span that is left."""
    blocks = []
    while gap:
        owner = _largest(spans, gap)
        values = spans.of[owner]
        if values & gap != values:
            raise BrokenRule(NOTHING_FITS)
        leads = spans.leaders >> owner & 1
        before = 0 if leads else values ^ 1 << owner
        block = values, [(before, owner)]
        blocks.append(block if values == gap else _grow_block(spans, gap, block))
        gap ^= blocks[-1][0]
    return blocks


def _largest(spans: Spans, owners: int) -> int:
    """Return the one of `owners` that has the largest span.

    A leader i owns i values, and any other i owns n + 1 − i values. So only the highest leader
    and the lowest other owner can have the largest span.
    """
    leading = owners & spans.leaders
    others = owners ^ leading
    highest = leading.bit_length() - 1
    lowest = (others & -others).bit_length() - 1
    return lowest if others and highest + lowest < len(spans.of) else highest


def _grow_block(spans: Spans, gap: int, block: Block) -> Block:
    """Add overlapping spans to a block until no span sticks out, and fix their owners.

    The block starts as the gap's largest span, so no span can stick out on both sides. A span's
    owner stands at one of its ends. The owner is either inside the block so far, or it is the
    outside value that we are trying. That tells on which side the span sticks out:

        owner    leads    so the span             what it adds stands
        inside   yes      runs right, out         after the block
        inside   no       runs left, out          before it
        outside  yes      runs right, in          before it
        outside  no       runs left, in           after it
    """
    values, fixed = block
    untried = gap ^ values
    grew = False
    while untried:
        value = _largest(spans, untried)
        untried ^= 1 << value
        inside = spans.holding[value] & values
        owner = _largest(spans, inside) if inside else value
        span = spans.of[owner] & gap
        if span & values:
            added = span & ~values
            leads = spans.leaders >> owner & 1
            sticks_out_left = leads != bool(inside)
            if sticks_out_left:
                fixed = [(before | added, other) for before, other in fixed]
                up_to_end = span
            else:
                up_to_end = values | span
            fixed.append((up_to_end ^ (span if leads else 1 << owner), owner))
            values |= span
            untried &= ~span
            grew = True
        if grew and not untried:
            # The larger block may now overlap a span that we tried before.
            untried = gap ^ values
            grew = False
    return values, fixed


def _cascade(spans: Spans, values: int, fixed: list[Fixed]) -> int:
    """Fix the owner of every span that holds a fixed value, and append those owners to `fixed`.

    `values` is the block. Return the mask of its values that are still not fixed.
    """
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
            up_to_end = before | span[owner]
            fixed.append((up_to_end ^ (span[owner] if bit & leaders else bit), owner))
    return loose


def _sort_as_forced(spans: Spans, gap: int, blocks: list[Block], position: int) -> list[list[int]]:
    """Sort a gap's blocks, in place, into the order that the spans from outside the gap force.

    `position` is where the gap starts. Return the borders of each run of swappable blocks.

    This costs O(n), but is needed O(log n) times: a block of m values holds only values within m
    of 1 or n, so there is room for few blocks that do not overlap.
    """
    # A span that ends inside the gap splits it in two. The span covers the left part if its owner
    # leads, and the right part otherwise.
    left_parts = set()
    for owner, span in enumerate(spans.of):
        part = span & gap
        splits_gap = part and part != gap
        if splits_gap and owner > 1 and not gap >> owner & 1:
            left_parts.add(part if spans.leaders >> owner & 1 else gap ^ part)

    def sort_key(values: int) -> int:
        """Count 2 for each split that is left of a block, and 1 for each split inside the block."""
        return sum((values & left != values) + (not values & left) for left in left_parts)

    keys = {values: sort_key(values) for values, _ in blocks}
    blocks.sort(key=lambda block: keys[block[0]])
    swappable = []
    for _, run in groupby(blocks, lambda block: keys[block[0]]):
        borders = list(accumulate((values.bit_count() for values, _ in run), initial=position))
        position = borders[-1]
        if len(borders) > 2:
            swappable.append(borders)
    return swappable
