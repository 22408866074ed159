"""Answers among other text are found, or else no case is judged."""

import pytest

import solvers
from tests.solvers.judging.samples import (
    BOOKS,
    CIRCLE,
    TIE,
    TIE_ANSWER,
    edited_answer,
    ranking_output,
    signs,
)
from tests.support import TESTS

ODD_NAMES = TIE.decode().replace("b1", "O'Neil").replace("c4", "007").replace("a2", "a,b")
ODD_NAMES = ODD_NAMES.replace("d4", "C++").replace("a1", "<b>").replace("d1", "1.5x")
ODD_NAMES_ANSWER = solvers.solve("ranking", ODD_NAMES).output
NUMBERS_AS_NAMES = "2\n11 12 13 14 2 1\n21 22 23 24 2 1\n"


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
        ("books", "2 1 1 5 2 1 1 5 3", "Answer is 0\nAnswer is 1 0", 1, "Answer is"),
        ("books", "1 1 1 5", "Enter n: 0", 1, "Enter n:"),
        ("books", "1 1 1 5", "0\nexit code 0", 2, "exit code 0"),
        ("books", "1 1 1 5", "0\nexited with code=0", 2, "exited with code=0"),
        ("circle", CIRCLE, edited_answer("circle", line4="4\n{}"), 4, "4"),
        ("ranking", TIE, "Enter n: " + TIE_ANSWER, 1, "Enter n:"),
        ("ranking", TIE, TIE_ANSWER.rstrip() + "%", 4, "%"),
        ("ranking", TIE, ranking_output([f"Rank {r}:" for r in "1134"], "bcad"), 1, "Rank"),
        ("ranking", TIE, ranking_output([f"{r}." for r in "1134"], "bcad"), 1, "."),
        (
            "ranking",
            TIE,
            ranking_output([f"{r}." for r in "1134"], "bcad").replace(". ", "."),
            1,
            ".",
        ),
        ("ranking", TIE, ranking_output([f"No.{r}" for r in "1134"], "bcad"), 1, "No."),
        ("ranking", ODD_NAMES, "$ ./a\n" + ODD_NAMES + ODD_NAMES_ANSWER, 1, "$ ./a"),
        ("ranking", ODD_NAMES, "No." + ODD_NAMES_ANSWER.replace("\n", "\nNo."), 1, "No."),
        ("ranking", NUMBERS_AS_NAMES, "#1: 21 22 23 24\n#2: 11 12 13 14", 1, "#"),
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
        (
            "ranking",
            TIE,
            TIE.decode() + ranking_output("1134", "bbad"),
            (7, "1 b1 b2 b3 b4", "1 c1 c2 c3 c4"),
        ),
    ],
)
def test_an_output_that_is_not_judged_shows_its_first_line_that_is_not_an_answer(
    slug, input, output, mismatch
):
    verdict = solvers.check(slug, input, output)
    assert verdict.first_mismatch == mismatch
    assert set(signs(verdict)) == {"?"}
    assert not any(word in verdict.message for word in ("console", "copy", " run"))


@pytest.mark.parametrize("label", ["Rank {rank}: Group {group}", "{rank} (sum 1{group})"])
def test_a_right_rank_is_not_blamed_when_another_number_stands_before_the_names(label):
    ranks_and_groups = zip("1134", "2314", strict=True)
    labels = [label.format(rank=rank, group=group) for rank, group in ranks_and_groups]
    assert solvers.check("ranking", TIE, ranking_output(labels, "bcad")).not_judged


def test_a_right_rank_is_found_although_its_line_has_another_number():
    assert solvers.check("ranking", TIE, "Group 1: Group 2: " + TIE_ANSWER).cases_are_right


@pytest.mark.parametrize("last_run", ["1 2 3\n2 1\n", "0 1 2\n2 1\n", "6\n9\n12\n"])
def test_an_older_right_run_does_not_hide_a_wrong_last_run(last_run):
    window = f"$ ./a.out <in\n0 1 2\n1 0\n$ g++ a.cpp\n$ ./a.out <in\n{last_run}$"
    assert solvers.check("books", BOOKS, window).not_judged


@pytest.mark.parametrize(
    ("input", "output"),
    [("1 1 1 5", "n: 1 0"), (BOOKS, "n: 3 0 1 2\nn: 2 1 0")],
)
def test_an_extra_value_after_a_prompt_is_not_taken_for_the_number_of_a_label(input, output):
    assert solvers.check("books", input, output).not_judged


def test_a_flood_of_answers_is_not_judged():
    assert solvers.check("books", "1 1 1 5", "n: 0 " * 100_000).not_judged


@pytest.mark.parametrize(
    ("name", "results"),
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
def test_each_case_in_a_saved_output_gets_its_result(name, results):
    folder = TESTS / "outputs"
    texts = [(folder / file).read_bytes() for file in ("books.in", f"{name}.out")]
    verdict = solvers.check("books", *texts)
    assert not verdict.accepted
    assert signs(verdict) == results
