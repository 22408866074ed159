"""Make and shrink random cases. A draft is a list of books, and a book is a list of values."""

from collections.abc import Iterator
from random import Random

from solvers.books.format import PAGES, VALUE, N
from solvers.generating.drafts import replaced, shortened, shuffled
from solvers.problem import Family

Books = list[list[int]]


def _books(rng: Random, n: int, pages: tuple[int, int], values: tuple[int, int]) -> Books:
    """Make n random books. `pages` and `values` each give the lowest and the highest allowed."""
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
    thick = _books(rng, n - n // 2, (3, 6), (1, 9))
    return shuffled(rng, thin + thick)


def _overflow(rng: Random, n: int) -> Books:
    fullest = [VALUE.high] * PAGES.high
    others = _books(rng, n - 1, (1, PAGES.high), (VALUE.high - 9, VALUE.high))
    return shuffled(rng, [fullest, *others])


def _largest(rng: Random, n: int) -> Books:
    return _books(rng, n, (PAGES.high, PAGES.high), (1, VALUE.high))


FAMILIES = {
    "random": Family("finds common mistakes", _random),
    "smallest": Family(
        "has one-page books, and finds loops that stop at the wrong time", _smallest
    ),
    "ties": Family("finds programs that put equal totals in the wrong order", _ties, size=30),
    "thin-but-heavy": Family("finds programs that sort by page count", _thin_but_heavy),
    "overflow": Family("finds programs that keep totals in 16 bits", _overflow),
    "largest": Family("finds arrays that are too small, and slow reading", _largest, size=N.high),
}


def _in_the_same_order(books: Books) -> Books:
    """Return tiny books that sort in the same way as `books`, by page count and by total.

    A book of a hundred 1s ties with the book [100]. They become [1, 1] and [2]. We must shrink
    both at once, because shrinking only one book would break the tie.
    """
    counts = sorted({len(book) for book in books})
    totals = sorted({sum(book) for book in books})
    tiny = []
    for book in books:
        ones = counts.index(len(book))
        total = len(counts) + totals.index(sum(book))
        tiny.append([1] * ones + [total - ones])
    return tiny


def smaller(books: Books) -> Iterator[Books]:
    """Yield simpler drafts: with fewer books, then with fewer pages, then with smaller values."""
    yield from shortened(books)
    first_pages = [book[:1] for book in books]
    all_ones = [[1] * len(book) for book in books]
    for simple in first_pages, all_ones:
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
            for new_value in sorted({1, 2, value // 10, value // 2}):
                if 0 < new_value < value:
                    yield replaced(books, index, replaced(book, page, new_value))
