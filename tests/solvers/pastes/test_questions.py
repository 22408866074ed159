"""A paste that may mean more than one thing gets no answer, but its readings."""

import pytest

import solvers
from tests.support import sample

BOOKS = sample("books")
ONE_CASE, TWO_CASES = "1\n3\n3\n1 2\n", "2\n1\n3\n3\n1 2\n"


def question(slug, text):
    with pytest.raises(solvers.InputError) as error:
        solvers.solve(slug, text)
    return error.value


def offered(slug, text):
    return [option.write(None) for option in question(slug, text).options]


TITLES = [
    "Set 2",
    "Ann, 2:14 PM",
    "Week 2\nDay 9",
    "Number of tests (2)",
    "T: 2.\nGood luck!",
    "2 sections",
    "2 //T",
    "[25/12/2026, 10:32] Bob: 2",
    "two testcases please",
    "Test 1: 2",
    "Input (2 tests)",
    "Homework 11, 12, 13, 14, 15, 16, 17, 18, 19, 20 and 2\nDue on 3, 4, 5, 6, 7, 8, 9 or 10 May",
]


@pytest.mark.parametrize("title", [*TITLES, "2 tests"])
@pytest.mark.parametrize("cases", [ONE_CASE, "1 3 3 1 2"])
def test_a_title_whose_number_would_serve_as_the_count(title, cases):
    assert offered("circle", f"{title}\n{cases}") == [ONE_CASE, TWO_CASES]


def test_the_error_names_the_readings_and_how_to_settle_it():
    message = str(question("circle", f"Set 2\n{ONE_CASE}"))
    assert "T = 1 from line 2, or the input with T = 2 from “Set 2”. To settle it" in message


@pytest.mark.parametrize("title", ["Set 2", "Sample Input 2", "l", ""])
def test_cases_whose_count_only_a_title_gives_or_nothing_does(title):
    assert offered("books", title + BOOKS[1:]) == [BOOKS]


@pytest.mark.parametrize("text", ["Input 2 1 3 3 1 2", "Input 2 1 3 3 1 2 Output 2 1 2 3"])
def test_a_labels_number_on_the_line_of_the_input(text):
    assert offered("circle", text) == [TWO_CASES, ONE_CASE]


def test_an_input_above_the_labelled_one():
    assert offered("circle", f"Mine\n{ONE_CASE}Sample Input\n{TWO_CASES}") == [TWO_CASES, ONE_CASE]


def test_lines_that_add_up_only_when_they_are_run_together():
    error = question("books", "1\n3\n6 5\n4 8 1 4 2 2\n889 672\n1 4 6 2 8\n0 2 1")
    assert str(error).startswith("Line 3 (case 1): the page counts should hold 3 values")
    assert [option.write(None) for option in error.options] == [
        "1\n3\n6 5 4\n8 1 4 2 2 889\n672 1 4 6 2\n8 0 2 1\n"
    ]


def test_a_line_that_is_off_in_the_judges_layout_is_not_offered_as_wrapped():
    assert offered("books", "1\n2\n2 2\n5\n1 1 3\n") == []


def test_another_problem_is_offered_for_an_input_that_reads_here_only_as_wrapped():
    text = "1\n8\n1\n1 2\n3 2 1\n3 7 6 4\n3 4 7 1 2\n3 4 8 5 2 1\n5 6 3 7 4 1 2\n"
    assert question("books", text).fits == "circle"


def test_doubts_are_only_what_no_question_can_settle():
    solution = solvers.solve("ranking", "Input\n2\na b c d 1 2\ne f g h 2 1")
    (doubt,) = solution.doubts
    assert ("1, 1, 3" in doubt, solution.notes[0], len(solution.notes)) == (True, doubt, 2)
    assert solvers.solve("books", "Input\n" + BOOKS).doubts == ()
