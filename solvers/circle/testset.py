"""The fixed tests: every tiny input, and circles of rare shapes."""

from collections.abc import Iterable, Iterator
from itertools import permutations
from random import Random

from solvers.circle.families import FAMILIES
from solvers.circle.format import CircleDraft
from solvers.problem import Test

# Circles with shapes that a random circle almost never has (arrange.py explains the words):
# - a chain of spans, where each span sticks out of the span before it;
# - three blocks in a forced order;
# - blocks whose order is forced only by a span that ends inside a block, or only by an owner.
# Each circle was chosen for the mutants that it catches: see docs/tests.md.
# The quick tests use the first circles in the list.
_RARE = """
    1 8 9 2 12 4 3 13 10 7 5 6 11, 1 8 6 2 12 13 5 4 11 10 9 7 3, 1 3 2 10 11 8 5 4 9 7 6,
    1 3 8 2 4 7 6 5, 1 7 2 13 14 5 3 6 8 4 11 10 9 12, 1 7 6 8 5 4 3 10 9 12 11 2, 1 3 2 7 4 6 8 5,
    1 2 8 4 7 6 5 3, 1 2 7 5 8 3 4 6, 1 7 2 11 3 10 9 6 4 5 8, 1 8 5 7 4 3 6 2, 1 7 8 6 4 3 2 5,
    1 8 3 2 6 4 7 5, 1 13 3 5 4 11 2 12 6 9 8 7 10, 1 4 3 10 9 12 2 11 5 6 8 7,
    1 5 3 2 9 11 6 4 8 7 10, 1 6 7 4 3 2 5 8, 1 8 3 7 6 4 2 5, 1 11 10 3 2 9 6 4 5 8 7,
    1 4 2 3 5 7 8 6, 1 2 6 7 4 3 11 9 10 12 5 8, 1 8 5 6 3 7 4 2, 1 6 2 10 11 5 4 9 8 7 3,
    1 2 5 7 3 6 4, 1 6 2 9 10 3 4 5 7 8, 1 5 7 2 8 4 3 6, 1 8 7 3 2 6 4 5,
    1 8 6 4 3 11 10 12 2 5 7 9, 1 3 7 2 4 8 6 5, 1 7 6 8 12 4 3 10 9 11 5 2,
    1 10 11 7 9 14 13 3 2 12 6 4 8 5, 1 2 7 4 8 6 5 3, 1 2 6 5 8 3 7 4, 1 3 2 8 4 6 7 5,
    1 6 5 7 2 8 4 3, 1 13 12 4 2 11 10 9 7 5 6 8 3, 1 9 7 8 2 13 4 3 12 11 14 5 6 10,
    1 7 5 9 6 11 4 3 10 8 2 12 13
"""


def tests() -> Iterator[Test[CircleDraft]]:
    rng = Random("circle")

    def drafts_of(orders: Iterable[list[int]]) -> list[CircleDraft]:
        return [CircleDraft(order, shuffle_seed=rng.getrandbits(32)) for order in orders]

    def generate(families: Iterable[str], low: int, high: int) -> list[CircleDraft]:
        return [FAMILIES[family].draft(rng, rng.randint(low, high)) for family in families]

    rare = [list(map(int, order.split())) for order in _RARE.split(",")]
    small = [order for order in rare if len(order) <= 10]
    larger = [order for order in rare if len(order) > 10]
    flipped = [_flipped(order) for order in small + larger]
    sized = [family for family in FAMILIES if family != "largest"]
    # Three quick tests for the first subtask, two for the second and one for the third.
    yield Test("mixed", drafts_of([*small[:4], [1], *small[4:9]]), quick=True)
    yield Test("rare-flipped", drafts_of([*flipped[:9], [1, 2]]), quick=True)
    yield Test("each-family-tiny", generate(sized, 3, 10), quick=True)
    yield Test("rare-larger", drafts_of(larger[:10]), quick=True)
    yield Test("each-family", generate(sized, 12, 16), quick=True)
    yield Test("past-32-bits", generate(["ordered-blocks"], 50, 50), quick=True)

    yield from _in_tens("every-input", drafts_of(_each_input(max_n=6)))
    yield from _in_tens("rare", drafts_of(sorted(small[9:] + larger[10:] + flipped[9:], key=len)))
    blocks = ["layered", "ordered-blocks"] * 30
    yield from _in_tens("small-blocks", generate(blocks, 7, 10) + generate(blocks, 11, 20))


def _each_input(max_n: int) -> Iterator[list[int]]:
    """Yield one circle for each solvable case with n up to `max_n`."""
    for n in range(1, max_n + 1):
        by_sets = {}
        for rest in permutations(range(2, n + 1)):
            laps = [1, *rest] * 2
            sets = frozenset((v, frozenset(laps[at + 1 : at + v])) for at, v in enumerate(rest, 1))
            by_sets[sets] = laps[:n]
        yield from by_sets.values()


def _flipped(order: list[int]) -> list[int]:
    """Return the circle whose spans are mirrored, to catch a mistake made on only one side."""
    n = len(order)
    return [1, *(n if value == n else n + 1 - value for value in reversed(order[1:]))]


def _in_tens(name: str, drafts: list[CircleDraft]) -> Iterator[Test[CircleDraft]]:
    for at in range(0, len(drafts), 10):
        yield Test(name, drafts[at : at + 10])
