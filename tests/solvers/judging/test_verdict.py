"""What `check` says of an output: each case's result, the values named, and the likely cause."""

from dataclasses import replace
from itertools import permutations

import pytest

import solvers
from solvers.judging.matching import accepts
from solvers.judging.messages import FAULTS
from solvers.judging.mistakes import Fault
from tests.support import SLUGS, TESTS, answer, paste, sample

BOOKS, RANKING, CIRCLE = map(sample, ["books", "ranking", "circle"])
ONE_BOOK = "2 1 1 5 2 1 1 5 3"
TIE, TIE_ANSWER = paste("ranking-tie.txt"), paste("ranking-tie.ans").decode()


def tie(ranks, groups):
    return "".join(f"{rank} {g}1 {g}2 {g}3 {g}4\n" for rank, g in zip(ranks, groups, strict=True))


def edited(slug, **changes):
    """The sample's answer, with `line3="…"` in place of line 3, where `{}` is what it held."""
    lines = answer(slug).splitlines()
    return "\n".join(changes.get(f"line{k}", "{}").format(old) for k, old in enumerate(lines, 1))


def signs(verdict):
    return "".join({True: "✓", False: "✗", None: "?"}[one.right] for one in verdict.results)


def test_the_published_circle_output_is_accepted_with_a_note_on_its_layout():
    verdict = solvers.check("circle", CIRCLE, paste("circle-published.out"))
    assert verdict.accepted
    assert len(verdict.notes) == 1


@pytest.mark.parametrize("slug", SLUGS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_spacing_line_ends_and_marks_do_not_matter(slug, encoding):
    output = answer(slug).replace(" ", " \t").replace("\n", " \r\n\r\n").encode(encoding)
    verdict = solvers.check(slug, sample(slug), output)
    assert verdict.accepted
    assert not verdict.notes


@pytest.mark.parametrize("space", ["\xa0", " \u200b", "\u3000", "\x1a"])
def test_an_unusual_space_gets_a_note_but_a_foreign_name_does_not(space):
    input, output = paste("ranking-scripts.txt"), paste("ranking-scripts.ans").decode()
    assert solvers.check("ranking", input, output).notes == ()
    verdict = solvers.check("ranking", input, output.replace(" ", space, 1))
    assert verdict.accepted
    assert len(verdict.notes) == 1


def named(verdict):
    """The values of the output that the first mistake points at."""
    result = verdict.results[verdict.case - 1]
    return " ".join(result.text.split()[at] for at in result.mistake.at if result.text.split())


@pytest.mark.parametrize(
    ("slug", "input", "output", "marks", "line", "values"),
    [
        ("books", BOOKS, "0 1 2\n0 1", "✓✗", 2, "0 1"),
        ("books", BOOKS, "0 1 2 0 1", "✓✗", None, "0 1"),
        ("books", BOOKS, "0\n1\n2\n0\n1", "✓✗", None, "0 1"),
        ("books", BOOKS, "\n\n0 1 2\n\n0 1", "✓✗", 5, "0 1"),
        ("books", BOOKS, "0 1 1\n1 0", "✗✓", 1, "1 1"),
        ("books", BOOKS, "0 1\n1 0", "✗✓", 1, ""),
        ("books", BOOKS, "0 1 2\n", "✓✗", None, ""),
        ("books", BOOKS, "0,1,2\n1,0", "✗✗", 1, "0,1,2"),
        ("books", BOOKS, "[0, 1, 2]\n[1, 0]", "✗✗", 1, "[0,"),
        ("books", BOOKS, "[0 1 2]\n[1 0]", "✗✗", 1, "[0"),
        ("books", BOOKS, "0 01 2\n1 0", "✗✓", 1, "01"),
        ("books", BOOKS, "0 +1 2\n1 0", "✗✓", 1, "+1"),
        ("books", BOOKS, "-0 1 2\n1 0", "✗✓", 1, "-0"),
        ("books", BOOKS, "0 １ 2\n1 0", "✗✓", 1, "１"),
        ("books", BOOKS, "0 1 2\n1 0.0", "✓✗", 2, "0.0"),
        ("books", BOOKS, "0 1 2\n-1", "✓✗", 2, "-1"),
        ("books", BOOKS, "0 1 2\n1 0 -1", "✓✗", 2, "-1"),
        ("books", "4" + " 2 1 1 5 3 2 1 1 3 5" * 2, "0 1\n1 0\n" * 2, "✗✗✗✗", 1, "0 1"),
        ("ranking", TIE, tie("1234", "bcad"), "✗", 2, "2"),
        ("ranking", TIE, tie("1134", "cbad"), "✗", 1, "c1 c2 c3 c4"),
        ("ranking", TIE, tie("1134", "bcda"), "✗", 3, "d1 d2 d3 d4"),
        ("ranking", TIE, tie("134", "bad"), "✗", None, ""),
        ("ranking", TIE, TIE_ANSWER.replace("c2", "d2"), "✗", 2, "d2"),
        ("ranking", TIE, TIE_ANSWER.replace("c2", "'c2',"), "✗", 2, "1"),
        ("ranking", RANKING, answer("ranking").replace(" zhaomin", ""), "✗", 3, ""),
        ("circle", CIRCLE, edited("circle", line1="\n{}", line6=""), "✓✓✓✓✓✗", None, ""),
        ("circle", CIRCLE, edited("circle", line3=""), "✓✓✗✓✓✓", 3, ""),
        ("circle", CIRCLE, edited("circle", line2="{} 4", line5="1 8 2"), "✓✗✓✓✗✓", 2, "4"),
        ("circle", "4" + " 2 1" * 4, "1 2\n1\n1 2\n1", "✓✗✓✗", 2, ""),
        ("circle", "2\n1\n3\n1\n1 2", "\n1 3 2", "✗✓", 1, ""),
        # Among other text:
        ("books", BOOKS, "n: 0 1 2\nn: 0 1", "✓✗", 2, "0 1"),
        ("books", BOOKS, "Case 1 0 2 1.\nCase 2 1 0.", "✗✓", 1, "2 1"),
        ("books", BOOKS, "6 9 12\n0 1 2\n30 2\n0 1", "✓✗", 4, "0 1"),
        ("ranking", TIE, "Result\n" + tie("1134", "cbad"), "✗", 2, "c1 c2 c3 c4"),
        ("ranking", TIE, tie(["1.", "2.", "3.", "4."], "bcad"), "✗", 2, "2"),
    ],
)
def test_a_wrong_answer_names_its_case_line_and_values(slug, input, output, marks, line, values):
    verdict = solvers.check(slug, input, output)
    assert not verdict.accepted
    assert signs(verdict) == marks
    assert verdict.case == marks.find("✗") + 1
    assert verdict.results[verdict.case - 1].line == line
    assert named(verdict) == values


@pytest.mark.parametrize(
    ("slug", "input", "output", "facts"),
    [
        ("books", BOOKS, "0 1 2\n0 1", ["Case 2", "book 0", "30", "book 1"]),
        ("books", BOOKS, "\n\n0 1 2\n\n0 1", ["Case 2", "line 5"]),
        ("books", BOOKS, "1 2 3\n2 1", ["from 1"]),
        ("books", "1 2 1 1 5 5", "1 0", ["total, 5", "stable sort"]),
        ("ranking", TIE, tie("1134", "cbad"), ["group 2", "group 3", "stable sort"]),
        ("books", BOOKS, "2 1 0\n1 0", ["decreasing"]),
        ("books", BOOKS, "0, 1, 2\n1, 0", ["“,”"]),
        ("books", BOOKS, "0 1 2\n", ["“1 0”"]),
        ("books", BOOKS, "0 1 2 1", ["4 values", "5"]),
        ("books", BOOKS, "0 1 2\nbye\n1 0", ["Line 2", "“bye”"]),
        ("ranking", TIE, tie("1123", "bcad"), ["1, 1, 2", "1, 1, 3"]),
        ("ranking", TIE, tie("1234", "bcad"), ["Line 2", "group 3", "sum 6", "rank 1"]),
        ("ranking", TIE, tie("0023", "bcad"), ["from 0"]),
        ("ranking", TIE, tie("1134", "bcda"), ["group 1", "sum 13", "group 4"]),
        ("circle", "1 3 3 1 2", "1 3 2", ["mirror image"]),
        ("circle", "1 3 3 1 2", "0 1 2", ["from 0"]),
        ("circle", CIRCLE, answer("circle").replace("3 5 7", "3 7 5"), ["Case 5", "S_5"]),
    ],
)
def test_the_message_states_the_facts_of_the_mistake(slug, input, output, facts):
    message = solvers.check(slug, input, output).message
    assert [fact for fact in facts if fact not in message] == []


@pytest.mark.parametrize(
    ("slug", "input", "output", "marks"),
    [
        ("books", BOOKS, "0 1 2 1", "??"),
        ("books", BOOKS, "0\n1\n2\n1", "??"),
        ("circle", "4" + " 2 1" * 4, "1 2\n", "????"),
        ("circle", "3" + " 2 1" * 2 + " 3 3 1 2", "1 2\n1 2 3", "??✓"),
    ],
)
def test_a_missing_value_that_could_be_any_cases_blames_no_case(slug, input, output, marks):
    verdict = solvers.check(slug, input, output)
    assert signs(verdict) == marks
    assert verdict.case is None


@pytest.mark.parametrize(
    ("output", "fault"),
    [
        ("", Fault.EMPTY),
        ("0 1 21 0", Fault.NO_SPACES),
        ("012\n10", Fault.NO_SPACES),
        (b"0 1 2\n1 \xff0", Fault.NOT_UTF8),
        pytest.param("0" * 10**6, Fault.TOO_LONG, id="one huge token"),
        pytest.param("0 1 2\n1 0\n" + "9\n" * 10**6, Fault.TOO_MANY_LINES, id="endless lines"),
    ],
)
def test_a_fault_of_the_whole_output_is_named(output, fault):
    verdict = solvers.check("books", BOOKS, output)
    assert verdict.fault == fault
    assert FAULTS[fault] in verdict.message


SIGNS = TIE.decode().replace("b1", "O'Neil").replace("c4", "007").replace("a2", "a,b")
SIGNS = SIGNS.replace("d4", "C++").replace("a1", "<b>").replace("d1", "1.5x")
SIGNS_ANSWER = solvers.solve("ranking", SIGNS).output
NUMBERS = "2\n11 12 13 14 2 1\n21 22 23 24 2 1\n"


@pytest.mark.parametrize(
    ("slug", "input", "output", "line", "text"),
    [
        ("books", BOOKS, "0 1 2\n1 0\n0", 3, "0"),
        ("books", BOOKS, "Output:\n0 1 2\n1 0", 1, "Output:"),
        ("books", BOOKS, "0 1 2\n1 0Program ended", 2, "Program ended"),
        ("books", BOOKS, "n? 0 1 2\n请输入n：1 0", 1, "n?"),
        ("books", BOOKS, "Case #1: 0 1 2\nCase #2: 1 0li@pc:~$", 1, "Case #1:"),
        ("books", BOOKS, "Case 1 0 1 2\nCase 2 1 0", 1, "Case 1"),
        ("books", BOOKS, "Case 1:0 1 2. Case 2:1 0.", 1, "Case 1:"),
        ("books", BOOKS, "6 9 12\n0 1 2\n30 2\n1 0", 1, "6 9 12"),
        ("books", BOOKS, "0\n0 1\n0 1 2\n0\n1 0", 1, "0"),
        ("books", BOOKS, "was: 2 1 0\n0 1 2\nwas: 0 1\n1 0", 1, "was: 2 1 0"),
        ("books", BOOKS, "order=[0, 1, 2]\n0 1 2\norder=[1, 0]\n1 0", 1, "order=[0, 1, 2]"),
        ("books", ONE_BOOK, "Answer is 0\nAnswer is 1 0", 1, "Answer is"),
        ("books", "1 1 1 5", "Enter n: 0", 1, "Enter n:"),
        ("books", "1 1 1 5", "0\nexit code 0", 2, "exit code 0"),
        ("books", "1 1 1 5", "0\nexited with code=0", 2, "exited with code=0"),
        ("circle", CIRCLE, edited("circle", line4="4\n{}"), 4, "4"),
        ("ranking", TIE, "Enter n: " + TIE_ANSWER, 1, "Enter n:"),
        ("ranking", TIE, TIE_ANSWER.rstrip() + "%", 4, "%"),
        ("ranking", TIE, tie([f"Rank {r}:" for r in "1134"], "bcad"), 1, "Rank"),
        ("ranking", TIE, tie([f"{r}." for r in "1134"], "bcad"), 1, "."),
        ("ranking", TIE, tie([f"{r}." for r in "1134"], "bcad").replace(". ", "."), 1, "."),
        ("ranking", TIE, tie([f"No.{r}" for r in "1134"], "bcad"), 1, "No."),
        ("ranking", SIGNS, "$ ./a\n" + SIGNS + SIGNS_ANSWER, 1, "$ ./a"),
        ("ranking", SIGNS, "No." + SIGNS_ANSWER.replace("\n", "\nNo."), 1, "No."),
        ("ranking", NUMBERS, "#1: 21 22 23 24\n#2: 11 12 13 14", 1, "#"),
    ],
)
def test_right_answers_are_found_among_other_text(slug, input, output, line, text):
    verdict = solvers.check(slug, input, output)
    assert not verdict.accepted
    assert verdict.cases_are_right
    assert verdict.extra_text[0].line == line
    assert verdict.extra_text[0].text.strip(" ") == text


@pytest.mark.parametrize(
    ("slug", "input", "output", "mismatch"),
    [
        ("books", BOOKS, "NO\n\nNO\n", (1, "NO", "0 1 2")),
        ("books", BOOKS, "0 1 2\nBus error", (2, "Bus error", "1 0")),
        ("books", BOOKS, "0 1 2\n1 \ud800", (2, "1 \ud800", "1 0")),
        ("books", BOOKS, "Case 1: 0 2\nCase 2: 1 0", (1, "Case 1: 0 2", "0 1 2")),
        ("books", BOOKS, "n: 0 1 2 9\nn: 1 0", (1, "n: 0 1 2 9", "0 1 2")),
        ("books", BOOKS, "n: 9 9 0 1 2\nn: 1 0", (1, "n: 9 9 0 1 2", "0 1 2")),
        ("books", BOOKS, "n: [0, 1, 2]\nn: [1, 0]", (1, "n: [0, 1, 2]", "0 1 2")),
        ("books", BOOKS, "0 1 2\n1 05li@pc:~$", (2, "1 05li@pc:~$", "1 0")),
        ("books", BOOKS, "0 1 2\n1 0\n0 1 2\n0 1", (3, "0 1 2", "")),
        ("books", BOOKS, "0 1 2\n1 0\nwas: 0 1", (3, "was: 0 1", "")),
        ("books", BOOKS, BOOKS + "0 1 2\n", (12, "", "1 0")),
        ("books", "1 1 1 5", "exit code 0", (1, "exit code 0", "0")),
        ("circle", "1 1", "Case #1: no", (1, "Case #1: no", "1")),
        ("ranking", TIE, TIE_ANSWER.replace("c2", "C2"), (2, "1 c1 C2 c3 c4", "1 c1 c2 c3 c4")),
        ("ranking", TIE, TIE_ANSWER.rstrip() + "x", (4, "4 d1 d2 d3 d4x", "4 d1 d2 d3 d4")),
        ("ranking", TIE, TIE.decode() + tie("1134", "bbad"), (7, "1 b1 b2 b3 b4", "1 c1 c2 c3 c4")),
    ],
)
def test_an_output_that_is_not_judged_shows_its_first_odd_line(slug, input, output, mismatch):
    verdict = solvers.check(slug, input, output)
    assert verdict.not_judged == mismatch
    assert set(signs(verdict)) == {"?"}
    assert not any(word in verdict.message for word in ("console", "copy", " run"))


def test_a_flood_of_answers_is_not_judged():
    assert solvers.check("books", "1 1 1 5", "n: 0 " * 100_000).not_judged


def test_a_name_that_overflows_into_the_next_is_quoted_whole():
    names = [letter * 20 for letter in "abcd"]
    printed = f"1 {names[0]} {names[1]} {names[2]}{names[3]} {names[3]}"
    verdict = solvers.check("ranking", f"1\n{' '.join(names)} 1\n", printed)
    assert names[2] + names[3] in verdict.message


def test_a_value_that_is_left_out_of_a_long_line_is_named():
    text = solvers.generate("circle", size=300)
    words = solvers.solve("circle", text).output.split()
    lacking = words.pop(200)
    assert f"“{lacking}”" in solvers.check("circle", text, " ".join(words)).message


@pytest.mark.parametrize("slug", SLUGS)
def test_accepts_agrees_with_the_verdict(slug):
    solution = solvers.solve(slug, sample(slug))
    right = solution.output.split()
    outputs = [right, right[:-1], [*right, "1"], [*right[:-2], right[-1], right[-2]], []]
    assert [accepts(solution, words) for words in outputs] == [True, False, False, False, False]


@pytest.mark.parametrize(
    ("name", "marks"),
    [
        ("blank-ends", "✗✓✗"),
        ("spaced-then-dies", "✓✓✗"),
        ("console-right", "✓✓✓"),
        ("console-wrong", "✓✗✓"),
        ("console-mixed", "???"),
        ("console-two-runs", "✓✗✓"),
        ("prompts-inline", "✓✓✓"),
        ("footer-right", "✓✓✓"),
        ("banner-wrong", "✓✗✓"),
        ("label-then-prompt", "✓✓✓"),
        ("numbered-labels", "✓✓✓"),
        ("reused-window", "✓✓✓"),
        ("totals-behind-labels", "???"),
    ],
)
def test_each_case_in_a_saved_output_gets_its_result(name, marks):
    folder = TESTS / "outputs"
    texts = [(folder / file).read_bytes() for file in ("books.in", f"{name}.out")]
    verdict = solvers.check("books", *texts)
    assert not verdict.accepted
    assert signs(verdict) == marks


def shelf(*books):
    """An input of one case, from the values on each book's pages."""
    rows = [[1], [len(books)], map(len, books), *books]
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


FIVE = shelf([3, 3, 3], [7], [1, 1], [2, 2, 2, 1], [1, 1, 1, 1, 1])
FIVE_TWICE = "2" + FIVE[1:] * 2
FIVE_TIED = "5\n" + "".join(
    f"{g}1 {g}2 {g}3 {g}4 {ballot}\n"
    for g, ballot in zip(
        "abcde", ["1 2 3 4 5", "2 3 4 5 1", "3 4 5 1 2", "4 5 1 2 3", "5 1 2 3 4"], strict=True
    )
)
FIVE_AGREED = "5\n" + "".join(f"{g}1 {g}2 {g}3 {g}4 2 3 4 5 1\n" for g in "abcde")


@pytest.mark.parametrize(
    ("slug", "input", "output", "cause"),
    [
        ("books", FIVE, "2 4 3 1 0", "unstable"),
        ("books", FIVE, "Case 1: 2 4 3 1 0", "unstable"),
        ("books", FIVE, "1 2 0 3 4", "page count"),
        ("books", FIVE, "0 1 3 4 2", "largest"),
        ("books", FIVE, "0 1 2 3 4", "without sorting"),
        ("books", shelf([40000], [4], [3], [2], [1]), "0 4 3 2 1", "16-bit"),
        ("books", shelf([65539], [4], [8], [2], [1]), "4 3 0 1 2", "16-bit"),
        ("ranking", FIVE_TIED, tie("11111", "edcba"), "unstable"),
        ("ranking", FIVE_AGREED, tie("12345", "eabcd"), "ballot"),
    ],
)
def test_the_one_bug_that_fits_a_large_case_is_the_likely_cause(slug, input, output, cause):
    verdict = solvers.check(slug, input, output)
    assert cause in verdict.likely_cause
    assert verdict.likely_cause in verdict.message
    assert verdict.likely_cause not in replace(verdict, likely_cause=None).message


def test_no_cause_is_offered_if_two_bugs_fit():
    one_page_each = shelf([3], [5], [1], [4], [2])
    assert solvers.check("books", one_page_each, "0 1 2 3 4").likely_cause is None


def test_no_cause_is_offered_if_another_case_speaks_against_it():
    assert solvers.check("books", FIVE_TWICE, "1 2 0 3 4\n2 4 1 3 0").likely_cause is None


def test_no_order_of_a_small_case_gets_a_cause():
    four = shelf([3, 3, 3], [7], [1, 1], [2, 2, 2, 1])
    verdicts = [solvers.check("books", four, " ".join(order)) for order in permutations("0123")]
    assert {verdict.likely_cause for verdict in verdicts} == {None}


def test_only_dense_ranks_rest_on_our_assumption():
    assert solvers.check("ranking", TIE, tie("1123", "bcad")).assumed
    assert not solvers.check("ranking", TIE, tie("1123", "cbad")).assumed


def test_dense_ranks_in_a_console_are_assumed_but_the_other_text_is_not():
    verdict = solvers.check("ranking", TIE, f"$ ./a\n{TIE.decode()}{tie('1123', 'bcad')}$ ")
    assert verdict.mistakes_are_assumed
    assert not verdict.assumed


def test_a_bad_input_is_never_a_wrong_answer():
    with pytest.raises(solvers.InputError):
        solvers.check("circle", paste("circle-impossible.txt"), b"\xff")
