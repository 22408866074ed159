"""`books` against brute force and its statement, and the inputs that its seeds give."""

from random import Random

import numpy as np
import pytest

import solvers
from solvers.books.solve import _sums
from tests.support import as_text, generated_inputs, numbers_in, seed_hashes


def oracle(shelf):
    """Take the lightest book that is left, the earliest of equals, again and again."""
    left = list(range(len(shelf)))
    order = []
    while left:
        lightest = left[0]
        for book in left:
            if sum(shelf[book]) < sum(shelf[lightest]):
                lightest = book
        left.remove(lightest)
        order.append(lightest)
    return order


def random_shelf(rng, low, high):
    page_counts = [rng.randint(1, 4) for _ in range(rng.randint(1, 25))]
    return [[rng.randint(low, high) for _ in range(pages)] for pages in page_counts]


@pytest.mark.parametrize(("low", "high"), [(1, 3), (-200, 200), (1 - 10**12, 10**12 - 1)])
def test_books_agrees_with_brute_force(low, high):
    rng = Random(0)
    for _ in range(100):
        cases = [random_shelf(rng, low, high) for _ in range(rng.randint(1, 3))]
        rows = [row for shelf in cases for row in [[len(shelf)], map(len, shelf), *shelf]]
        text = as_text([[len(cases)], *rows])
        assert solvers.solve("books", text).output == as_text(map(oracle, cases)), text


def test_a_total_may_need_more_bits_than_its_values():
    assert solvers.solve("books", f"1\n2\n100 1\n{'99 ' * 100}\n9899\n").output == "1 0\n"


@pytest.mark.parametrize("batch", range(1, 6))
def test_the_totals_are_the_same_wherever_the_batches_end(batch):
    rng = Random(batch)
    for _ in range(30):
        shelf = random_shelf(rng, 0, 255)
        starts = np.cumsum([0, *map(len, shelf[:-1])])
        values = np.concatenate(shelf).astype(np.uint8)
        assert list(_sums(values, starts, batch)) == list(map(sum, shelf))


def test_generated_inputs_of_books_follow_the_statement():
    for text in generated_inputs("books"):
        lines = iter(text.splitlines())
        (cases,) = numbers_in(next(lines), 1, 1, 10)
        for _ in range(cases):
            (n,) = numbers_in(next(lines), 1, 1, 100)
            for pages in numbers_in(next(lines), n, 1, 100):
                numbers_in(next(lines), pages, 1, 1000)
        assert list(lines) == []


def test_the_largest_input_of_books_is_at_every_limit():
    assert len(solvers.generate("books", "largest").split()) == 101_011


def test_each_seed_of_books_keeps_its_input():
    assert seed_hashes("books") == {
        "random": "e0d2f3ab41d1",
        "smallest": "6cef1f83d6b7",
        "ties": "ba2dafa3374d",
        "thin-but-heavy": "f9b7096c54dd",
        "overflow": "cb5e02695050",
        "largest": "bbbeb87d1cea",
    }
