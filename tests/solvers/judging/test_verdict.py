"""What `check` says of an output: each case's result, its line, and the values named."""

import pytest

import solvers
from solvers.judging.messages import FAULTS
from solvers.judging.mistakes import Fault
from tests.solvers.judging.samples import (
    BOOKS,
    CIRCLE,
    RANKING,
    TIE,
    TIE_ANSWER,
    edited_answer,
    ranking_output,
    signs,
)
from tests.support import answer, paste


def test_the_published_circle_output_is_accepted_with_a_note_on_its_layout():
    verdict = solvers.check("circle", CIRCLE, paste("circle-published.out"))
    assert verdict.accepted
    assert len(verdict.notes) == 1


@pytest.mark.parametrize("space", ["\xa0", " \u200b", "\u3000", "\x1a"])
def test_an_unusual_space_gets_a_note_but_a_foreign_name_does_not(space):
    input, output = paste("ranking-scripts.txt"), paste("ranking-scripts.ans").decode()
    assert solvers.check("ranking", input, output).notes == ()
    verdict = solvers.check("ranking", input, output.replace(" ", space, 1))
    assert verdict.accepted
    assert len(verdict.notes) == 1


def named(verdict):
    """Return the values of the output that the first mistake points at."""
    result = verdict.results[verdict.case - 1]
    return " ".join(result.text.split()[at] for at in result.mistake.at if result.text.split())


@pytest.mark.parametrize(
    ("slug", "input", "output", "results", "line", "values"),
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
        ("ranking", TIE, ranking_output("1234", "bcad"), "✗", 2, "2"),
        ("ranking", TIE, ranking_output("1134", "cbad"), "✗", 1, "c1 c2 c3 c4"),
        ("ranking", TIE, ranking_output("1134", "bcda"), "✗", 3, "d1 d2 d3 d4"),
        ("ranking", TIE, ranking_output("134", "bad"), "✗", None, ""),
        ("ranking", TIE, TIE_ANSWER.replace("c2", "d2"), "✗", 2, "d2"),
        ("ranking", TIE, TIE_ANSWER.replace("c2", "'c2',"), "✗", 2, "1"),
        ("ranking", RANKING, answer("ranking").replace(" zhaomin", ""), "✗", 3, ""),
        ("circle", CIRCLE, edited_answer("circle", line1="\n{}", line6=""), "✓✓✓✓✓✗", None, ""),
        ("circle", CIRCLE, edited_answer("circle", line3=""), "✓✓✗✓✓✓", 3, ""),
        ("circle", CIRCLE, edited_answer("circle", line2="{} 4", line5="1 8 2"), "✓✗✓✓✗✓", 2, "4"),
        ("circle", "4" + " 2 1" * 4, "1 2\n1\n1 2\n1", "✓✗✓✗", 2, ""),
        ("circle", "2\n1\n3\n1\n1 2", "\n1 3 2", "✗✓", 1, ""),
        # Among other text:
        ("books", BOOKS, "n: 0 1 2\nn: 0 1", "✓✗", 2, "0 1"),
        ("books", BOOKS, "Case 1 0 2 1.\nCase 2 1 0.", "✗✓", 1, "2 1"),
        ("books", BOOKS, "6 9 12\n0 1 2\n30 2\n0 1", "✓✗", 4, "0 1"),
        ("ranking", TIE, "Result\n" + ranking_output("1134", "cbad"), "✗", 2, "c1 c2 c3 c4"),
        ("ranking", TIE, ranking_output(["1.", "2.", "3.", "4."], "bcad"), "✗", 2, "2"),
    ],
)
def test_a_wrong_answer_names_its_case_line_and_values(slug, input, output, results, line, values):
    verdict = solvers.check(slug, input, output)
    assert not verdict.accepted
    assert signs(verdict) == results
    assert verdict.case == results.find("✗") + 1
    assert verdict.results[verdict.case - 1].line == line
    assert named(verdict) == values


@pytest.mark.parametrize(
    ("slug", "input", "output", "facts"),
    [
        ("books", BOOKS, "0 1 2\n0 1", ["Case 2", "book 0", "30", "book 1"]),
        ("books", BOOKS, "\n\n0 1 2\n\n0 1", ["Case 2", "line 5"]),
        ("books", BOOKS, "1 2 3\n2 1", ["from 1"]),
        ("books", "1 2 1 1 5 5", "1 0", ["total, 5", "stable sort"]),
        ("ranking", TIE, ranking_output("1134", "cbad"), ["group 2", "group 3", "stable sort"]),
        ("books", BOOKS, "2 1 0\n1 0", ["decreasing"]),
        ("books", BOOKS, "0, 1, 2\n1, 0", ["“,”"]),
        ("books", BOOKS, "0 1 2\n", ["“1 0”"]),
        ("books", BOOKS, "0 1 2 1", ["4 values", "5"]),
        ("books", BOOKS, "0 1\n0 1\n0 2\n1 0", ["4 lines", "has 2"]),
        ("books", BOOKS, "0 0 2\n1 0", ["book number 0", "book number 1"]),
        ("books", BOOKS, "0 1 2\nbye\n1 0", ["Line 2", "“bye”"]),
        ("ranking", TIE, ranking_output("1123", "bcad"), ["1, 1, 2", "1, 1, 3"]),
        ("ranking", TIE, ranking_output("1234", "bcad"), ["Line 2", "group 3", "sum 6", "rank 1"]),
        ("ranking", TIE, ranking_output("0023", "bcad"), ["from 0"]),
        ("ranking", TIE, ranking_output("1134", "bcda"), ["group 1", "sum 13", "group 4"]),
        ("circle", "1 5 3 4 5 5 1 2 1 2 3 4", "5 4 3 2 1", ["mirror image"]),
        ("circle", "1 3 3 1 2", "0 1 2", ["from 0"]),
        ("circle", CIRCLE, answer("circle").replace("3 5 7", "3 7 5"), ["Case 5", "S_5"]),
    ],
)
def test_the_message_states_the_facts_of_the_mistake(slug, input, output, facts):
    message = solvers.check(slug, input, output).message
    assert [fact for fact in facts if fact not in message] == []


@pytest.mark.parametrize(
    ("slug", "input", "output", "results"),
    [
        ("books", BOOKS, "0 1 2 1", "??"),
        ("books", BOOKS, "0\n1\n2\n1", "??"),
        ("circle", "4" + " 2 1" * 4, "1 2\n", "????"),
        ("circle", "3" + " 2 1" * 2 + " 3 3 1 2", "1 2\n1 2 3", "??✓"),
    ],
)
def test_no_case_is_blamed_for_a_value_that_any_case_could_lack(slug, input, output, results):
    verdict = solvers.check(slug, input, output)
    assert signs(verdict) == results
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


def test_only_dense_ranks_rest_on_our_assumption():
    assert solvers.check("ranking", TIE, ranking_output("1123", "bcad")).assumed
    assert not solvers.check("ranking", TIE, ranking_output("1123", "cbad")).assumed


def test_dense_ranks_in_a_console_are_assumed_but_the_other_text_is_not():
    verdict = solvers.check(
        "ranking", TIE, f"$ ./a\n{TIE.decode()}{ranking_output('1123', 'bcad')}$ "
    )
    assert verdict.mistakes_are_assumed
    assert not verdict.assumed


def test_a_bad_input_is_never_a_wrong_answer():
    with pytest.raises(solvers.InputError):
        solvers.check("circle", paste("circle-impossible.txt"), b"\xff")


def test_a_small_circle_is_not_called_a_mirror_image():
    # With n = 3, every wrong circle is the right circle backwards.
    assert "mirror" not in solvers.check("circle", "1\n3\n3\n1 2", "1 3 2").message
