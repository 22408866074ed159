"""The fixed tests: ties, extreme totals, and an n that goes up and down from case to case."""

from collections.abc import Iterator
from random import Random

from solvers.books.families import FAMILIES, Books
from solvers.books.format import PAGES, VALUE, N
from solvers.generating.drafts import shuffled
from solvers.problem import Test


def tests() -> Iterator[Test[Books]]:
    rng = Random("books")

    def generate(family: str, *sizes: int) -> list[Books]:
        return [FAMILIES[family].draft(rng, n) for n in sizes]

    fullest = [VALUE.high] * PAGES.high
    second_fullest = [*fullest[1:], VALUE.high - 1]
    # Totals just above and below 2**15 and 2**16, and the largest of all.
    overflowing = [[999] * 66, [999] * 33, [999] * 65, fullest, [500], [999] * 32]
    mixed = [*generate("random", 6, 1, 9), *generate("ties", N.high, 2, 5), overflowing]
    yield Test(
        "mixed", [*mixed, *generate("thin-but-heavy", 6), *generate("smallest", 3, 4)], quick=True
    )

    shelves = [
        *generate("ties", 30),
        [[1]],
        *generate("smallest", N.high, 17),
        *generate("ties", 64, 3),
    ]
    yield Test("many-books", [*shelves, [[7]] * 20, _rising(20), _rising(20)[::-1]], quick=True)

    thick = [
        [fullest, second_fullest, [1], fullest],
        [[1] * PAGES.high, [PAGES.high], [2, 1], [1, 2]],
    ]
    yield Test("many-pages", [*thick, [[1], fullest], [[2], [1]]], quick=True)

    # A student's own sort may fail on books that are already sorted, or almost sorted.
    rising = _rising(N.high)
    orders = [rising, rising[::-1], rising[::2] + rising[::-2], rising[:50] * 2, [[1]] * N.high]
    yield Test("presorted", [*orders, rising[1:] + rising[:1], rising[-1:] + rising[:-1]])

    # Large totals that are close together break a sort key that is packed into too few bits.
    heavy = [[*fullest[1:], rng.randint(VALUE.high - 20, VALUE.high)] for _ in range(N.high)]
    yield Test("heavy-ties", [[fullest] * N.high, [second_fullest], heavy])

    # Every book has the same total, but a different page count.
    splits = [[1] * ones + [PAGES.high - ones] for ones in range(PAGES.high)]
    yield Test("one-total", [shuffled(rng, splits), splits[:33], splits[::-1]])


def _rising(n: int) -> Books:
    return [[value] for value in range(1, n + 1)]
