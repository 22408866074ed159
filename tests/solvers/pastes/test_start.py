"""Finding the input among titles, labels, quotes and its own output."""

import pytest

import solvers
from tests.support import THREE_PROBLEMS, answer, sample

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
    "hey can u check this one\n{i}thanks!\nI get WA on test 2, why?\n",
    "li@pc:~/oj$ cat 1.in\n{i}li@pc:~/oj$",
    "/*\n{i}*/",
    "Sample Input 1\tSample Output 1\n{i}\n{o}Sample Input 2\tSample Output 2\n1\n1\n",
    "Round 2 (Div. 2), 2nd try, v2\n{i}",
]


@pytest.mark.parametrize("slug", THREE_PROBLEMS)
@pytest.mark.parametrize("wrapping", WRAPPINGS)
@pytest.mark.parametrize("flat", [False, True])
def test_text_that_is_copied_with_the_input_is_ignored_with_a_note(slug, wrapping, flat):
    input = " ".join(sample(slug).split()) + "\n" if flat else sample(slug)
    solution = solvers.solve(slug, wrapping.format(i=input, o=answer(slug)))
    assert solution.output == answer(slug)
    assert any("ignored" in note for note in solution.notes)


@pytest.mark.parametrize("slug", THREE_PROBLEMS)
@pytest.mark.parametrize("separator", [" ", ","])
def test_a_whole_example_on_one_line_is_answered(slug, separator):
    words = f"Sample Input 1 {sample(slug)} Sample Output 1 {answer(slug)}".split()
    assert solvers.solve(slug, separator.join(words)).output == answer(slug)


@pytest.mark.parametrize("slug", THREE_PROBLEMS)
def test_a_label_may_have_a_cell_of_its_own(slug):
    text = f"Input: {sample(slug)}Output: {answer(slug)}".replace(" ", ",")
    assert solvers.solve(slug, text).output == answer(slug)


@pytest.mark.parametrize("slug", THREE_PROBLEMS)
@pytest.mark.parametrize("quotes", ["```{}```", '"{}"\r\n', "Input: `{}`"])
def test_quotes_around_the_input_are_removed_with_a_note(slug, quotes):
    solution = solvers.solve(slug, quotes.format(sample(slug).strip()))
    assert solution.output == answer(slug)
    assert solution.cleanup_notes


@pytest.mark.parametrize("title", ["2 tests", "two test cases", "Tests: 2", "2 tests\nGood luck"])
def test_a_title_may_state_the_count(title):
    solution = solvers.solve("books", title + BOOKS[1:])
    assert solution.output == answer("books")
    assert f"“{title.splitlines()[0]}”" in solution.notes[0]


@pytest.mark.parametrize(
    "title", ["Sample Input 2", "Example 2", "输入 #2", "Set 2\nInput", "Set 5"]
)
def test_a_number_in_a_title_is_not_asked_about_if_it_cannot_be_t(title):
    assert solvers.solve("circle", f"{title}\n1\n3\n3\n1 2").output == "1 2 3\n"


@pytest.mark.parametrize("slug", THREE_PROBLEMS)
def test_the_sample_in_a_whole_problem_page_is_answered(slug):
    page = (
        "Home, Problems, Status\n1024\nB. A title, with 2 numbers\ntime limit per test\n1 second\n"
        "input\nstandard input\noutput\nstandard output\nThere are two parts, or 3, or 6.\n"
        "Input\nThe first line has\nT\n(\n1\n≤\nT\n≤\n10\n)\nOutput\nOne line for each case.\n"
        "Subtasks\n1\t13\t10\n2\t9\t20\nExample\nInputCopy\n{}OutputCopy\n{}Note\n1 comes first.\n"
    )
    assert solvers.solve(slug, page.format(sample(slug), answer(slug))).output == answer(slug)


@pytest.mark.parametrize("prose", ["T is at most 10.", "There are T cases, each of three parts."])
def test_a_number_in_prose_is_not_blamed_as_the_count(prose):
    assert solvers.solve("circle", f"{prose}\n1\n3\n3\n1 2").output == "1 2 3\n"
    with pytest.raises(solvers.InputError, match="book 1") as error:
        solvers.solve("books", f"{prose}\n1\n2\n1 2\n5\n3")
    assert error.value.line == 6


@pytest.mark.parametrize("n", [3, 5])
@pytest.mark.parametrize("separator", [" ", "\t", ","])
@pytest.mark.parametrize("label", ["\n", "Output: "])
def test_ballots_without_n_above_their_answer_are_answered(n, separator, label):
    text = solvers.generate("ranking", size=n)
    output = solvers.solve("ranking", text).output
    paste = text.partition("\n")[2] + label + output
    assert solvers.solve("ranking", paste.replace(" ", separator)).output == output
