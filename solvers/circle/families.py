"""Make and shrink random cases. A family returns a circle, from which `build` makes the sets.

arrange.py explains the words *span*, *owner* and *block*. A *cell* is a position on the circle,
counted from the value 1, which is in cell 0.
"""

from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from random import Random

from solvers.circle.format import CircleDraft
from solvers.generating.drafts import new_numbers, shortened, shuffled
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
    while 8 * done < n:  # Stop before the values that are left would be half of n or fewer.
        order += [*range(2 * done, done, -1), *range(n - done, n - 2 * done, -1)]
        done *= 2
    middle = max(n // 2, done)
    return [*order, *range(middle, done, -1), *range(n - done, middle, -1)]


def _nested(rng: Random, n: int) -> list[int]:
    """Return 1 and then two descending lists, with v and n + 1 − v always in the same list.

    Each span lies inside the span before it, at its left or right end. This is the slowest
    shape for our solver that a hill-climbing search has found.
    """
    lows = [low for low in range(2, n // 2 + 1) if rng.random() < 0.5]
    first = {*lows, *(n + 1 - low for low in lows)}
    second = set(range(2, n + 1)) - first
    return [1, *sorted(first, reverse=True), *sorted(second, reverse=True)]


def _ordered_blocks(rng: Random, n: int) -> list[int]:
    """Put blocks side by side, and force their order with spans that end between the blocks."""
    blocks = _side_by_side(rng, range(1, n), rng.randint(n // 2, n * 3 // 4))
    order = _fill_cells(rng, n, blocks)
    inside = {cell for block in blocks for cell in block}
    outside = shuffled(rng, [cell for cell in range(1, n) if cell not in inside])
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


def _side_by_side(rng: Random, room: range, max_cells: int) -> list[range]:
    """Choose the cells of neighbouring blocks. They use at most `max_cells` cells of `room`.

    A block of m cells needs m spans, and there are only two spans of each length. The lengths
    from m / 2 to m are enough, so each block is about twice as large as the block before it.
    """
    sizes: list[int] = []
    size = rng.choice([1, 1, 1, 2, 3])
    while sum(sizes) + size <= max_cells:
        sizes.append(size)
        size = 2 * size + rng.choice([0, 0, 1])
    start = room.start + rng.randint(0, len(room) - sum(sizes))
    edges = accumulate(shuffled(rng, sizes), initial=start)
    return [range(left, right) for left, right in pairwise(edges)]


def _fill_cells(rng: Random, n: int, blocks: list[range]) -> list[int]:
    """Return a random order in which each span stays inside its owner's block, where possible.

    The span of v is the v cells that start at v's cell, if the line has room for them. Otherwise
    it is the n + 1 − v cells that end at v's cell. `blocks` lists outer blocks before inner ones.
    """
    innermost = {cell: block for block in [range(1, n), *blocks] for cell in block}
    # The longest span that can end at each cell, and the longest that can start there.
    room_left = {cell: cell + 1 - block.start for cell, block in innermost.items()}
    room_right = {cell: block.stop - cell for cell, block in innermost.items()}
    order = [1] * n
    unused = shuffled(rng, range(2, n + 1))
    # The cells that have the least room choose first.
    for cell in sorted(innermost, key=lambda cell: max(room_left[cell], room_right[cell])):
        fitting = (v for v in unused if v <= room_right[cell] or n + 1 - v <= room_left[cell])
        order[cell] = next(fitting, unused[0])  # If no value fits, take any.
        unused.remove(order[cell])
    return order


def _family(
    catches: str, order: Callable[[Random, int], list[int]], size: int
) -> Family[CircleDraft]:
    def draft(rng: Random, n: int) -> CircleDraft:
        return CircleDraft(order(rng, n), shuffle_seed=rng.getrandbits(32))

    return Family(catches, draft, size)


FAMILIES = {
    "random": _family("finds common mistakes, such as a circle in reverse order", _random, size=8),
    "ascending": _family("finds programs that expect only one right circle", _ascending, size=8),
    "descending": _family("has sets inside sets, and finds deep recursion", _descending, size=8),
    "near-sorted": _family(
        "finds greedy programs, which take the first value that seems right", _near_sorted, size=100
    ),
    "zigzag": _family("finds programs that mix up “before” and “after”", _zigzag, size=8),
    "blocks": _family("has many right answers, and finds slow backtracking", _blocks, size=100),
    "ordered-blocks": _family(
        "finds programs that put two parts of the circle in the wrong order",
        _ordered_blocks,
        size=80,
    ),
    "layered": _family(
        "finds a wrong order inside a small part of the circle",
        _layered,
        size=30,
    ),
    "nested": _family("has sets inside sets, and finds slow programs", _nested, size=12),
    "largest": _family("finds programs that read 5 million numbers too slowly", _random, size=1000),
}


def smaller(draft: CircleDraft) -> Iterator[CircleDraft]:
    """Yield simpler drafts: with fewer values, and then with sorted sets."""
    for kept in shortened(draft.order):
        renumbered = new_numbers(kept)
        yield draft._replace(order=[renumbered[value] for value in kept])
    if draft.shuffle_seed is not None:
        yield draft._replace(shuffle_seed=None)
