from hypothesis import given
from hypothesis import strategies as st

import solvers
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
