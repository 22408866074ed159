import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import solvers
from solvers.books.solve import _sums
from tests import oracles


def shelves(values):
    return st.lists(
        st.lists(st.lists(values, min_size=1, max_size=4), min_size=1, max_size=25),
        min_size=1,
        max_size=3,
    )


@given(shelves(st.integers(1, 3)) | shelves(st.integers(1 - 10**12, 10**12 - 1)))
def test_agrees_with_brute_force(cases):
    rows = [row for shelf in cases for row in [[len(shelf)], map(len, shelf), *shelf]]
    output = solvers.solve("books", oracles.text([[len(cases)], *rows])).output
    assert output == oracles.text(map(oracles.books, cases))


def test_totals_are_wider_than_their_values():
    assert solvers.solve("books", f"1\n2\n100 1\n{'99 ' * 100}\n9899\n").output == "1 0\n"


@given(st.lists(st.lists(st.integers(0, 255), min_size=1), min_size=1), st.integers(1, 5))
def test_sums_are_the_same_wherever_the_batches_end(shelf, batch):
    starts = np.cumsum([0, *map(len, shelf[:-1])])
    assert list(_sums(np.concatenate(shelf).astype(np.uint8), starts, batch)) == list(
        map(sum, shelf)
    )
