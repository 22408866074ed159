"""Make and shrink random cases. Each function here makes the circle that a case hides.

arrange.py explains the words *span*, *owner* and *block*. A *cell* is a position on the circle,
counted from the value 1, which is in cell 0.
"""

from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from random import Random

from solvers.circle.format import CircleDraft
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
    """Return 1, n, 2, n − 1, and so on."""
    return [n - k // 2 if k % 2 else 1 + k // 2 for k in range(n)]


def _blocks(rng: Random, n: int) -> list[int]:
    """Make blocks that can be swapped: [1], [n], [2, n − 1], [4, 3, n − 2, n − 3], and so on."""
    order = [1, n][:n]
    done = 1  # The `done` smallest values and the `done` largest values are in the order.
    while 2 * (n - 4 * done) > n:
        order += [*range(2 * done, done, -1), *range(n - done, n - 2 * done, -1)]
        done *= 2
    middle = max(n // 2, done)
    return [*order, *range(middle, done, -1), *range(n - done, middle, -1)]


def _nested(rng: Random, n: int) -> list[int]:
    """Return 1 and then two descending lists, with v and n + 1 − v always in the same list.

    Each span lies inside the span before it, at its left or right end. This is the slowest
    shape for our solver that a hill-climbing search has found.
    """
    first = {v for low in range(2, n // 2 + 1) if rng.random() < 0.5 for v in (low, n + 1 - low)}
    return [1, *sorted(range(n, 1, -1), key=lambda value: value not in first)]


def _ordered_blocks(rng: Random, n: int) -> list[int]:
    """Put blocks side by side, and force their order with spans that end between the blocks."""
    blocks = _side_by_side(rng, range(1, n), rng.randint(n // 2, n * 3 // 4))
    order = _fill_cells(rng, n, blocks)
    outside = shuffled(rng, [cell for cell in range(1, n) if not any(cell in b for b in blocks)])
    for block in blocks[1:]:
        # The set of v ends just before the block if v stands v cells before the block.
        # Find a value outside the blocks that can be moved to such a cell.
        for cell in outside:
            target = (block.start - order[cell]) % n
            if target in outside:
                order[cell], order[target] = order[target], order[cell]
                outside.remove(target)
                break
    return order


def _layered(rng: Random, n: int) -> list[int]:
    """Put blocks side by side, then more blocks inside the largest block, and so on."""
    blocks = []
    room = range(1, n)
    for _ in range(rng.randint(1, 4)):
        spare_cells = rng.choice([0, 0, 1, 2, 3])
        row = _side_by_side(rng, room, len(room) - spare_cells)
        if row:
            blocks += row
            room = max(row, key=len)
    return _fill_cells(rng, n, blocks)


def _side_by_side(rng: Random, room: range, most: int) -> list[range]:
    """Choose the cells of neighbouring blocks. They lie in `room`, and use at most `most` cells.

    A block of m cells needs m spans, and there are only two spans of each length. The lengths
    from m / 2 to m are enough, so each block is about twice as large as the block before it.
    """
    sizes: list[int] = []
    size = rng.choice([1, 1, 1, 2, 3])
    while sum(sizes) + size <= most:
        sizes.append(size)
        size = 2 * size + rng.choice([0, 0, 1])
    start = room.start + rng.randint(0, len(room) - sum(sizes))
    return [range(a, b) for a, b in pairwise(accumulate(shuffled(rng, sizes), initial=start))]


def _fill_cells(rng: Random, n: int, blocks: list[range]) -> list[int]:
    """Return a random order in which each span stays inside its owner's block, where possible.

    The span of v is the v cells that start at v's cell, if the line has room for them. Otherwise
    it is the n + 1 − v cells that end at v's cell. `blocks` lists outer blocks before inner ones.
    """
    innermost = {cell: block for block in [range(1, n), *blocks] for cell in block}
    # The longest span that can end at each cell, and the longest that can start there.
    reach = {cell: (cell + 1 - block.start, block.stop - cell) for cell, block in innermost.items()}
    order = [1] * n
    free = shuffled(rng, range(2, n + 1))
    for cell in sorted(reach, key=lambda cell: max(reach[cell])):  # the least room first
        left, right = reach[cell]
        order[cell] = next((v for v in free if v <= right or n + 1 - v <= left), free[0])
        free.remove(order[cell])
    return order


def _family(
    catches: str, order: Callable[[Random, int], list[int]], size: int
) -> Family[CircleDraft]:
    return Family(catches, lambda rng, n: CircleDraft(order(rng, n), rng.getrandbits(32)), size)


FAMILIES = {
    "random": _family("finds common mistakes, such as printing the circle backwards", _random, 8),
    "ascending": _family("finds programs that expect only one right circle", _ascending, 8),
    "descending": _family(
        "finds programs that fail on sets inside sets, or recurse too deeply", _descending, 8
    ),
    "near-sorted": _family(
        "finds greedy programs, which take the first value that seems right", _near_sorted, 100
    ),
    "zigzag": _family("finds programs that mix up “before” and “after”", _zigzag, 8),
    "blocks": _family("finds slow backtracking, with many right circles", _blocks, 100),
    "ordered-blocks": _family(
        "finds programs that miss how one set decides the order of other values",
        _ordered_blocks,
        80,
    ),
    "layered": _family(
        "finds programs that order groups of values, but not the values in a group", _layered, 30
    ),
    "nested": _family(
        "finds programs that fail on sets inside sets, or search the sets too often", _nested, 12
    ),
    "largest": _family("finds programs that read 5 million numbers too slowly", _random, 1000),
}


def smaller(hidden: CircleDraft) -> Iterator[CircleDraft]:
    """Yield simpler drafts: with fewer values, and then with sorted sets."""
    for kept in shortened(hidden.order):
        renumbered = {value: new for new, value in enumerate(sorted(kept), 1)}
        yield hidden._replace(order=[renumbered[value] for value in kept])
    if hidden.shuffle is not None:
        yield hidden._replace(shuffle=None)
