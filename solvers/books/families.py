"""Tests for the books problem. A draft is a list of books, each a list of page values."""

from collections.abc import Iterator
from random import Random

from solvers.books.format import PAGES, VALUE, N
from solvers.generating.drafts import replaced, shortened, shuffled
from solvers.problem import Family

Books = list[list[int]]


def _books(rng: Random, n: int, pages: tuple[int, int], values: tuple[int, int]) -> Books:
    choices = range(values[0], values[1] + 1)
    return [rng.choices(choices, k=rng.randint(*pages)) for _ in range(n)]


def _random(rng: Random, n: int) -> Books:
    return _books(rng, n, (1, min(n + 1, PAGES.high)), (1, VALUE.high))


def _smallest(rng: Random, n: int) -> Books:
    return _books(rng, n, (1, 1), (1, min(n, VALUE.high)))


def _ties(rng: Random, n: int) -> Books:
    return _books(rng, n, (1, 2), (1, 2))


def _thin_but_heavy(rng: Random, n: int) -> Books:
    thin = _books(rng, n // 2, (1, 2), (VALUE.high // 2, VALUE.high))
    return shuffled(rng, thin + _books(rng, n - n // 2, (3, 6), (1, 9)))


def _overflow(rng: Random, n: int) -> Books:
    fullest = [VALUE.high] * PAGES.high
    return shuffled(
        rng, [fullest, *_books(rng, n - 1, (1, PAGES.high), (VALUE.high - 9, VALUE.high))]
    )


def _largest(rng: Random, n: int) -> Books:
    return _books(rng, n, (PAGES.high, PAGES.high), (1, VALUE.high))


FAMILIES = {
    "random": Family("general mistakes", _random),
    "smallest": Family("off-by-one errors, with one page a book", _smallest),
    "ties": Family("an unstable sort", _ties, size=30),
    "thin-but-heavy": Family("sorting by page count", _thin_but_heavy),
    "overflow": Family("totals kept in 16 bits", _overflow),
    "largest": Family("small arrays and slow reading", _largest, size=N.high),
}


def _in_the_same_order(books: Books) -> Books:
    """Tiny books that compare as these do, both by page count and by total.

    A hundred 1s beside one 100 become [1, 1] and [2]. To change just one would undo their tie.
    """
    counts, totals = sorted({*map(len, books)}), sorted({*map(sum, books)})
    tiny = []
    for book in books:
        ones = counts.index(len(book))
        total = len(counts) + totals.index(sum(book))
        tiny.append([1] * ones + [total - ones])
    return tiny


def smaller(books: Books) -> Iterator[Books]:
    """Fewer books, then fewer pages, then smaller values."""
    yield from shortened(books)
    for simple in [book[:1] for book in books], [[1] * len(book) for book in books]:
        if simple != books:
            yield simple
    lightest = _in_the_same_order(books)
    if sum(map(sum, lightest)) < sum(map(sum, books)):
        yield lightest
    for index, book in enumerate(books):
        for pages in shortened(book):
            yield replaced(books, index, pages)
    for index, book in enumerate(books):
        for page, value in enumerate(book):
            for less in sorted(v for v in {1, 2, value // 10, value // 2} if 0 < v < value):
                yield replaced(books, index, replaced(book, page, less))
