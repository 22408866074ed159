"""Tests for the circle problem. A draft is the hidden permutation, and the order of its sets."""

from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from random import Random

from solvers.circle.format import Hidden
from solvers.generating.drafts import shortened, shuffled
from solvers.problem import Family


def _random(rng: Random, n: int) -> list[int]:
    return shuffled(rng, range(1, n + 1))


def _ascending(rng: Random, n: int) -> list[int]:
    return list(range(1, n + 1))


def _descending(rng: Random, n: int) -> list[int]:
    return list(range(n, 0, -1))


def _near_sorted(rng: Random, n: int) -> list[int]:
    order = rng.choice([_ascending, _descending])(rng, n)
    for _ in range(1 + n // 20):
        at = rng.randrange(n)
        order[at - 1], order[at] = order[at], order[at - 1]
    return order


def _zigzag(rng: Random, n: int) -> list[int]:
    """1, n, 2, n − 1, …"""
    return [n - k // 2 if k % 2 else 1 + k // 2 for k in range(n)]


def _blocks(rng: Random, n: int) -> list[int]:
    """[1], [n], [2, n − 1], [4, 3, n − 2, n − 3], …: blocks whose sets stay inside them."""
    order, done = [1, n][:n], 1  # `done` values are used up at either end
    while 2 * (n - 4 * done) > n:
        order += [*range(2 * done, done, -1), *range(n - done, n - 2 * done, -1)]
        done *= 2
    middle = max(n // 2, done)
    return [*order, *range(middle, done, -1), *range(n - done, middle, -1)]


def _nested(rng: Random, n: int) -> list[int]:
    """1, then two descending runs, with v and n + 1 − v in the same one.

    Each value opens a new level of nesting, at one end or the other. Hill climbing on our
    solver's step count ends at this shape.
    """
    first = {v for low in range(2, n // 2 + 1) if rng.random() < 0.5 for v in (low, n + 1 - low)}
    return [1, *sorted(range(n, 1, -1), key=lambda value: value not in first)]


def _ordered_blocks(rng: Random, n: int) -> list[int]:
    """Blocks side by side, among random values whose spans end between them and so order them."""
    blocks = _side_by_side(rng, range(1, n), rng.randint(n // 2, n * 3 // 4))
    order = _around(rng, n, blocks)
    outside = shuffled(rng, [cell for cell in range(1, n) if not any(cell in b for b in blocks)])
    for block in blocks[1:]:
        # The set of v stops just before the block if v stands v cells before it. Move one there.
        for cell in outside:
            if (target := (block.start - order[cell]) % n) in outside:
                order[cell], order[target] = order[target], order[cell]
                outside.remove(target)
                break
    return order


def _layered(rng: Random, n: int) -> list[int]:
    """Blocks side by side, the largest of which holds blocks side by side, and so on."""
    blocks, room = [], range(1, n)
    for _ in range(rng.randint(1, 4)):
        if row := _side_by_side(rng, room, len(room) - rng.choice([0, 0, 1, 2, 3])):
            blocks += row
            room = max(row, key=len)
    return _around(rng, n, blocks)


def _side_by_side(rng: Random, room: range, most: int) -> list[range]:
    """The cells of neighbouring blocks, somewhere in the room and at most `most` in all.

    A block of m cells can do with the two spans of each length from m / 2 to m, and no length
    has more than two. So each block is about twice as large as the last.
    """
    sizes: list[int] = []
    size = rng.choice([1, 1, 1, 2, 3])
    while sum(sizes) + size <= most:
        sizes.append(size)
        size = 2 * size + rng.choice([0, 0, 1])
    start = room.start + rng.randint(0, len(room) - sum(sizes))
    return [range(a, b) for a, b in pairwise(accumulate(shuffled(rng, sizes), initial=start))]


def _around(rng: Random, n: int, blocks: list[range]) -> list[int]:
    """A random order in which no span leaves its owner's block, for as long as values last.

    With 1 in cell 0, the span of v is the v cells from its own on, if the line has room for them,
    and else the n + 1 − v cells up to its own. A block is listed before those inside it.
    """
    innermost = {cell: block for block in [range(1, n), *blocks] for cell in block}
    reach = {cell: (cell + 1 - block.start, block.stop - cell) for cell, block in innermost.items()}
    order, free = [1] * n, shuffled(rng, range(2, n + 1))
    for cell in sorted(reach, key=lambda cell: max(reach[cell])):  # the most cramped first
        left, right = reach[cell]
        order[cell] = next((v for v in free if v <= right or n + 1 - v <= left), free[0])
        free.remove(order[cell])
    return order


def _family(catches: str, order: Callable[[Random, int], list[int]], size: int) -> Family[Hidden]:
    return Family(catches, lambda rng, n: Hidden(order(rng, n), rng.getrandbits(32)), size)


FAMILIES = {
    "random": _family("general mistakes, such as the mirror image", _random, 8),
    "ascending": _family("assuming that only one circle fits", _ascending, 8),
    "descending": _family("mishandled nesting; at n = 1000, deep recursion", _descending, 8),
    "near-sorted": _family("greedy placement", _near_sorted, 100),
    "zigzag": _family("losing the sets’ direction", _zigzag, 8),
    "blocks": _family("backtracking, and blocks that can trade places", _blocks, 100),
    "ordered-blocks": _family("not ordering blocks by an outside set", _ordered_blocks, 80),
    "layered": _family("not looking inside a block for more", _layered, 30),
    "nested": _family("nesting at either end; at n = 1000, slow rescans", _nested, 12),
    "largest": _family("slow reading: 5 million numbers", _random, 1000),
}


def smaller(hidden: Hidden) -> Iterator[Hidden]:
    """Fewer values, renumbered in their order, then sets in increasing order."""
    for kept in shortened(hidden.order):
        rank = {value: new for new, value in enumerate(sorted(kept), 1)}
        yield hidden._replace(order=[rank[value] for value in kept])
    if hidden.shuffle is not None:
        yield hidden._replace(shuffle=None)
