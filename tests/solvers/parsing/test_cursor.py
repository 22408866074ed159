"""`Cursor.counted_row`, which is there for new problems. Pastes test the other methods."""

import pytest

import solvers
from solvers.limits import Limit
from solvers.parsing.cursor import Cursor
from solvers.text.tokens import Tokens

LENGTH = Limit("k", 0, 3, hard=9)
VALUE = Limit("value", 1, 9)


def read_two_rows(text):
    """Read two rows that each start with their own length. Return them, and the cursor."""
    cursor = Cursor(Tokens(text))
    rows = [cursor.counted_row(f"list {number}", LENGTH, VALUE).tolist() for number in (1, 2)]
    return rows, cursor


@pytest.mark.parametrize(
    ("text", "expected", "exceeded"),
    [
        ("2 7 8\n0", [[7, 8], []], []),
        ("4 1 1 1 1\n1 5", [[1, 1, 1, 1], [5]], [LENGTH]),
        ("1 50\n1 5", [[50], [5]], [VALUE]),
    ],
)
def test_a_counted_row_is_read_with_a_note_on_each_limit_exceeded(text, expected, exceeded):
    rows, cursor = read_two_rows(text)
    assert rows == expected
    assert list(cursor.limit_notes) == exceeded
    assert cursor.mismatch is None
    assert cursor.bad_value is None


def test_a_counted_row_on_a_line_of_another_length_is_a_mismatch():
    rows, cursor = read_two_rows("1 7 1\n5")
    assert rows == [[7], [5]]
    assert cursor.mismatch.name == "list 1"
    assert cursor.mismatch.length == 2


def test_a_word_in_place_of_a_rows_length_is_a_bad_value():
    _, cursor = read_two_rows("1 7\nx")
    assert cursor.tokens.word(cursor.bad_value.start) == "x"


@pytest.mark.parametrize(
    ("text", "named"), [("1 7\n-1", "-1"), ("1 7\n2 5", "list 2"), ("1 7", "list 2")]
)
def test_a_counted_row_with_a_negative_length_or_too_few_values_is_refused(text, named):
    with pytest.raises(solvers.InputError, match=named):
        read_two_rows(text)
