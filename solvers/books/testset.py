"""The tests that are particular to this problem: ties, extremes, and n that jumps about."""

from collections.abc import Iterator
from random import Random

from solvers.books.families import FAMILIES, Books
from solvers.books.format import PAGES, VALUE, N
from solvers.generating.drafts import shuffled
from solvers.problem import Test


def tests() -> Iterator[Test[Books]]:
    rng = Random("books")

    def draw(family: str, *sizes: int) -> list[Books]:
        return [FAMILIES[family].draft(rng, n) for n in sizes]

    fullest, nearly = [VALUE.high] * PAGES.high, [*[VALUE.high] * (PAGES.high - 1), VALUE.high - 1]
    # Totals just above and below 2**15 and 2**16, and the largest of all.
    wrapping = [[999] * 66, [999] * 33, [999] * 65, fullest, [500], [999] * 32]
    mixed = [*draw("random", 6, 1, 9), *draw("ties", N.high, 2, 5), wrapping]
    yield Test("mixed", [*mixed, *draw("thin-but-heavy", 6), *draw("smallest", 3, 4)], quick=True)

    shelves = [*draw("ties", 30), [[1]], *draw("smallest", N.high, 17), *draw("ties", 64, 3)]
    yield Test("many-books", [*shelves, [[7]] * 20, _rising(20), _rising(20)[::-1]], quick=True)

    thick = [[fullest, nearly, [1], fullest], [[1] * PAGES.high, [PAGES.high], [2, 1], [1, 2]]]
    yield Test("many-pages", [*thick, [[1], fullest], [[2], [1]]], quick=True)

    # Orders that trouble a home-made sort, and totals that a key packed into too few bits confuses.
    rising = _rising(N.high)
    orders = [rising, rising[::-1], rising[::2] + rising[::-2], rising[:50] * 2, [[1]] * N.high]
    yield Test("presorted", [*orders, rising[1:] + rising[:1], rising[-1:] + rising[:-1]])
    heavy = [[*fullest[1:], rng.randint(VALUE.high - 20, VALUE.high)] for _ in range(N.high)]
    yield Test("heavy-ties", [[fullest] * N.high, [nearly], heavy])
    splits = [[1] * ones + [PAGES.high - ones] for ones in range(PAGES.high)]
    yield Test("one-total", [shuffled(rng, splits), splits[:33], splits[::-1]])


def _rising(n: int) -> Books:
    return [[value] for value in range(1, n + 1)]
