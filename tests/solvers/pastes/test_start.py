"""Finding the input among titles, labels, marks and its own output."""

import pytest

import solvers
from tests.support import SLUGS, answer, sample

BOOKS = sample("books")

WRAPPINGS = [
    "Sample Input 1\n{i}Sample Output 1\n{o}",
    "Input\nCopy\n{i}Output\nCopy\n{o}Note\nIn the first case, 2 is next.\n",
    "inputCopy\n{i}outputCopy\n{o}",
    "输入样例：\n{i}输出样例：\n{o}",
    "输入 #1复制\n{i}输出 #1复制\n{o}",
    "【样例输入1】\n{i}【样例输出1】\n{o}",
    "## Example 1\n**Input:**\n```text\n{i}```\n**Expected output:**\n```\n{o}```\n",
    "7-3 课程设计排名 (25分)\n2024 spring contest, round two of many\n{i}",
    "```\n{i}```\n```\n{o}```\n",
    "Input: {i}Output: {o}",
    "输入：{i}你的输出：{o}",
    "A\n7-1\n{i}Participant's output\n{o}",
    "Source: 2019 regional\nInput: the first line has 1 count\nSample\n{i}",
    "{i}\n{o}",
    "{i}^Z\n",
    "Пример ввода\n{i}Пример вывода\n{o}Пояснение\n",
    "Subtasks\n1 13 10\n2 9 20\nInput\n1 ≤ n ≤ 10\nOutput\nOne line.\nSample Input\n{i}",
    "Problem 2\n{i}",
    "Sample Input 1\nSample Output 1\n{i}",
    "Sample Input 1\tSample Output 1\n{i}",
    "2. Sorting\n{i}",
    "Sample 2/3\n{i}",
    "Version 2.0\n{i}",
    "{i}Output\n{o}Input\n1\n1\n",
    "Input 1 {i}Output 1 {o}",
    "Example 1: Input: {i}Output: {o}",
    "Test 1 input: {i}",
    "```\n{i}```\nWhy is this wrong?",
    "Round 2 (Div. 2), 2nd try, v2\n{i}",
]


@pytest.mark.parametrize("slug", SLUGS)
@pytest.mark.parametrize("wrapping", WRAPPINGS)
@pytest.mark.parametrize("flat", [False, True])
def test_what_is_copied_along_is_ignored_with_a_note(slug, wrapping, flat):
    input = " ".join(sample(slug).split()) + "\n" if flat else sample(slug)
    solution = solvers.solve(slug, wrapping.format(i=input, o=answer(slug)))
    assert solution.output == answer(slug)
    assert any("ignored" in note for note in solution.notes)
    assert not solution.doubts


@pytest.mark.parametrize("slug", SLUGS)
@pytest.mark.parametrize("mark", [" ", ","])
def test_a_whole_example_on_one_line(slug, mark):
    words = f"Sample Input 1 {sample(slug)} Sample Output 1 {answer(slug)}".split()
    assert solvers.solve(slug, mark.join(words)).output == answer(slug)


@pytest.mark.parametrize("slug", SLUGS)
def test_a_label_may_have_a_cell_of_its_own(slug):
    text = f"Input: {sample(slug)}Output: {answer(slug)}".replace(" ", ",")
    assert solvers.solve(slug, text).output == answer(slug)


@pytest.mark.parametrize(
    "title",
    [
        "two tests",
        "Number of tests (2)",
        "T: 2.",
        "2 sections",
        "# of test: 2",
        "2 tests\nGood luck",
        "[25/12/2026, 10:32] Bob: 2",
        "2 tests\nTime limit: 1 second",
        "two testcases",
        "here is the input: 2",
        "failing test: 2",
        "Test 1: 2",
        "Input: Input: 2",
    ],
)
def test_a_count_in_a_title_is_read_or_doubted(title):
    assert solvers.solve("books", title + BOOKS[1:]).output == answer("books")
    for cases in "1\n3\n3\n1 2", "1 3 3 1 2":  # one case with n = 3, or two with n = 1 and 3
        assert "also reads with T = " in solvers.solve("circle", f"{title}\n{cases}").doubts[0]


@pytest.mark.parametrize(
    ("title", "output"),
    [
        *[(title, "1 2 3\n") for title in ("Set 2", "Attempt 2", "Ann, 2:14 PM", "Week 2\nDay 9")],
        *[(title, "1\n1 2 3\n") for title in ("2 tests", "Tests: 2", "two test cases")],
    ],
)
def test_a_title_whose_number_would_serve_as_the_count_is_doubted(title, output):
    solution = solvers.solve("circle", f"{title}\n1\n3\n3\n1 2")
    (doubt,) = solution.doubts
    assert (solution.output, solution.notes[0]) == (output, doubt)
    assert f"T = 2 from “{title.splitlines()[0]}” on line 1" in doubt


@pytest.mark.parametrize(
    "title", ["Sample Input 2", "Example 2", "输入 #2", "Set 2\nInput", "Set 5"]
)
def test_a_label_or_a_number_that_is_no_count_is_not_doubted(title):
    solution = solvers.solve("circle", f"{title}\n1\n3\n3\n1 2")
    assert (solution.output, solution.doubts) == ("1 2 3\n", ())


def test_only_a_title_that_does_not_say_so_is_doubted_as_the_count():
    assert not solvers.solve("books", "2 tests" + BOOKS[1:]).doubts
    assert "If that is a title" in solvers.solve("books", "Set 2" + BOOKS[1:]).doubts[0]


@pytest.mark.parametrize("text", ["Input 2 1 3 3 1 2", "Input 2 1 3 3 1 2 Output 2 1 2 3"])
def test_a_labels_number_on_the_line_of_the_input_may_be_the_count(text):
    solution = solvers.solve("circle", text)
    assert (solution.output, "reads with T = 1" in solution.doubts[0]) == ("1\n1 2 3\n", True)


@pytest.mark.parametrize("slug", SLUGS)
@pytest.mark.parametrize("marks", ["```{}```", '"{}"\r\n', "Input: `{}`"])
def test_marks_around_the_input(slug, marks):
    solution = solvers.solve(slug, marks.format(sample(slug).strip()))
    assert (solution.output, "were taken off" in solution.notes[0]) == (answer(slug), True)


def test_the_note_names_the_line_that_gave_the_count():
    notes = solvers.solve("books", "Books\ntwo tests\nGood luck" + BOOKS[1:]).notes
    assert "from other text on line 2." in notes[0]


@pytest.mark.parametrize("prose", ["T is at most 10.", "There are T cases, each of two parts."])
def test_a_number_in_prose_is_not_blamed_as_the_count(prose):
    assert solvers.solve("circle", f"{prose}\n1\n3\n3\n1 2").output == "1 2 3\n"
    with pytest.raises(solvers.InputError, match=r"Line 6 \(case 1\): book 1 should hold 2"):
        solvers.solve("books", f"{prose}\n1\n2\n1 2\n5\n3")


@pytest.mark.parametrize("n", [1, 2, 3])
@pytest.mark.parametrize("mark", [" ", "\t", ","])
@pytest.mark.parametrize("label", ["\n", "Output: "])
def test_rows_without_their_count_above_their_answer(n, mark, label):
    text = solvers.generate("ranking", size=n)
    output = solvers.solve("ranking", text).output
    paste = text.partition("\n")[2] + label + output
    assert solvers.solve("ranking", paste.replace(" ", mark)).output == output
