"""A paste that may mean more than one thing is not answered. We ask which it means."""

import pytest

import solvers
from tests.support import THREE_PROBLEMS, answer, sample

BOOKS = sample("books")
ONE_CASE = "1\n3\n3\n1 2\n"
TWO_CASES = "2\n1\n3\n3\n1 2\n"


def question(slug, text):
    with pytest.raises(solvers.InputError) as error:
        solvers.solve(slug, text)
    return error.value


def offered(slug, text):
    return [one.solution.write_input() for one in question(slug, text).readings]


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
def test_a_title_whose_number_could_be_t_is_asked_about(title, cases):
    assert offered("circle", f"{title}\n{cases}") == [ONE_CASE, TWO_CASES]


def test_the_error_says_how_the_readings_differ():
    message = str(question("circle", f"Set 2\n{ONE_CASE}"))
    assert "1 case" in message
    assert "2 cases" in message


@pytest.mark.parametrize("title", ["Set 2", "Sample Input 2", "l", ""])
def test_cases_with_no_line_for_t_are_asked_about(title):
    assert offered("books", title + BOOKS[1:]) == [BOOKS]


@pytest.mark.parametrize("title", ["Week 2", ""])
def test_a_missing_t_is_asked_about_before_any_line_is_blamed(title):
    error = question("books", title + BOOKS[1:])
    assert error.line is None
    assert "number of cases" in error.cause


def test_the_question_about_a_missing_t_also_gives_the_error_for_a_t_that_is_there():
    error = question("books", "1\n1\n1\n")
    assert error.otherwise.line == 3
    assert "book 0" in str(error)


@pytest.mark.parametrize("slug", THREE_PROBLEMS)
@pytest.mark.parametrize(
    "remark",
    ["I get 2 1 0 but it should be 0 1 2", "Sent at 10:42", "Python 3.11", "I get 2, 1, 0"],
)
def test_a_remark_with_numbers_below_the_input_can_be_left_out(slug, remark):
    error = question(slug, sample(slug) + remark)
    assert error.line == sample(slug).count("\n") + 1
    assert "too small" in error.cause
    assert [reading.solution.output for reading in error.readings] == [answer(slug)]


@pytest.mark.parametrize("line", ["1)", "1:", "1."])
def test_a_first_line_that_numbers_the_input_is_a_title(line):
    assert solvers.solve("books", f"{line}\n{BOOKS}").output == answer("books")
    assert offered("books", f"{line}\n2\n1 1\n5\n3\n") == ["1\n2\n1 1\n5\n3\n"]
    assert solvers.solve("ranking", f"{line}\na b c d 1").output == "1 a b c d\n"


@pytest.mark.parametrize(
    ("input", "below"),
    [
        ("1\n2\n1\n", "1 2"),
        ("1\n1\n", "1"),
        ("2\n1\n1\n", "1\n1"),
        ("1\n6\n1\n2 1\n3 2 1\n4 3 2 1\n5 4 3 2 1\n", "6 5 4 3 2 1"),
    ],
)
def test_a_short_answer_below_the_input_may_be_more_input_and_is_asked_about(input, below):
    assert offered("circle", input + below)[0] == input
    assert solvers.solve("circle", f"{input}Output\n{below}").write_input() == input


@pytest.mark.parametrize("text", ["Input 2 1 3 3 1 2", "Input 2 1 3 3 1 2 Output 2 1 2 3"])
def test_a_labels_number_on_the_line_of_the_input_is_asked_about(text):
    assert offered("circle", text) == [TWO_CASES, ONE_CASE]


def test_an_input_above_the_labelled_one_is_asked_about():
    assert offered("circle", f"Mine\n{ONE_CASE}Sample Input\n{TWO_CASES}") == [TWO_CASES, ONE_CASE]


def test_wrapped_lines_are_asked_about():
    error = question("books", "1\n3\n6 5\n4 8 1 4 2 2\n889 672\n1 4 6 2 8\n0 2 1")
    assert error.line == 3
    assert [one.solution.write_input() for one in error.readings] == [
        "1\n3\n6 5 4\n8 1 4 2 2 889\n672 1 4 6 2\n8 0 2 1\n"
    ]


def test_a_line_of_the_wrong_length_in_the_judges_layout_is_not_offered_as_wrapped():
    assert offered("books", "1\n2\n2 2\n5\n1 1 3\n") == []


def test_another_problem_is_offered_for_an_input_that_reads_here_only_as_wrapped():
    text = "1\n8\n1\n1 2\n3 2 1\n3 7 6 4\n3 4 7 1 2\n3 4 8 5 2 1\n5 6 3 7 4 1 2\n"
    assert question("books", text).other_problem == "circle"


def test_doubts_are_only_what_no_question_can_settle():
    solution = solvers.solve("ranking", "Input\n2\na b c d 1 2\ne f g h 2 1")
    (doubt,) = solution.doubts
    assert "1, 1, 3" in doubt
    assert solution.notes[0] == doubt
    assert solvers.solve("books", "Input\n" + BOOKS).doubts == ()
