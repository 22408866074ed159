import pytest

import solvers
from solvers.judging.matching import accepts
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
    assert (verdict.accepted, verdict.case) == (True, None)
    assert "breaks its lines differently" in verdict.notes[0]


@pytest.mark.parametrize("slug", SLUGS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_spacing_line_ends_and_marks_do_not_matter(slug, encoding):
    output = answer(slug).replace(" ", " \t").replace("\n", " \r\n\r\n").encode(encoding)
    verdict = solvers.check(slug, sample(slug), output)
    assert (verdict.accepted, verdict.notes) == (True, ())


@pytest.mark.parametrize("space", ["\xa0", " \u200b", "\u3000", "\x1a"])
def test_a_forgiven_character_gets_a_note_but_a_foreign_name_does_not(space):
    input, output = paste("ranking-scripts.txt"), paste("ranking-scripts.ans").decode()
    assert solvers.check("ranking", input, output).notes == ()
    verdict = solvers.check("ranking", input, output.replace(" ", space, 1))
    assert verdict.accepted
    assert "a judge would refuse" in verdict.notes[0]


@pytest.mark.parametrize(
    ("slug", "input", "output", "marks", "says"),
    [
        ("books", BOOKS, "0 1 2\n0 1", "✓✗", "Case 2: your output has book 0 (total 30) before"),
        ("books", BOOKS, "0 1 2 0 1", "✓✗", "Case 2: your output has book 0"),
        ("books", BOOKS, "\n\n0 1 2\n\n0 1", "✓✗", "Case 2 (line 5):"),
        ("books", BOOKS, "1 2 3\n2 1", "✗✗", "counts from 1"),
        ("books", BOOKS, "2 1 0\n1 0", "✗✓", "decreasing"),
        ("books", BOOKS, "0 1 1\n1 0", "✗✓", "book 1 twice, and lacks 2"),
        ("books", BOOKS, "0 1\n1 0", "✗✓", "has 2 values, but should have 3. It lacks “2”"),
        ("books", BOOKS, "0 1 2\n", "✓✗", "ends too soon"),
        ("books", BOOKS, "0 1 2 1", "??", "Your output has 4 values, and the answer has 5."),
        ("books", BOOKS, "0 1 21 0", "??", "Some values run together"),
        ("books", BOOKS, "012\n10", "✗✗", "Some values run together"),
        ("books", BOOKS, "0 1 2\n1 0\n0", "✓✓", "extra text on line 3, “0”."),
        ("books", BOOKS, "Output:\n0 1 2\n1 0", "✓✓", "extra text on line 1, “Output:”"),
        ("books", BOOKS, "0,1,2\n1,0", "✗✗", "Case 1: your line has “,”. Print only the values"),
        ("books", BOOKS, "0, 1, 2\n1, 0", "✗✗", "Case 1: your line has “,”. Print only"),
        ("books", BOOKS, "[0, 1, 2]\n[1, 0]", "✗✗", "Case 1: your line has “[”, “,”, “]”. Print"),
        ("books", BOOKS, "[0 1 2]\n[1 0]", "✗✗", "Case 1: your line has “[”, “]”. Print"),
        ("books", BOOKS, "0 01 2\n1 0", "✗✓", "“01”"),
        ("books", BOOKS, "0 +1 2\n1 0", "✗✓", "“+1”"),
        ("books", BOOKS, "0 １ 2\n1 0", "✗✓", "“１”"),
        ("books", BOOKS, "", "✗?", "Your output is empty."),
        ("books", BOOKS, b"0 1 2\n1 \xff0", "✓✗", "not valid UTF-8"),
        ("books", BOOKS, "0 1 2\n1 \ud800", "✓✗", "<U+D800>"),
        pytest.param("books", BOOKS, "0" * 10**6, "??", "far longer", id="flood"),
        ("ranking", TIE, tie("1123", "bcad"), "✗", "right but for ranking 1, 1, 2"),
        ("ranking", TIE, tie("1234", "bcad"), "✗", "Line 2: group 3 (sum 6) has rank 1"),
        ("ranking", TIE, tie("0023", "bcad"), "✗", "count from 0"),
        ("ranking", TIE, tie("1134", "cbad"), "✗", "Tied groups go by increasing number"),
        ("ranking", TIE, tie("1134", "bcda"), "✗", "group 1 (sum 13), but your output has group 4"),
        (
            "ranking",
            TIE,
            "\n".join(str(row.split()) for row in TIE_ANSWER.splitlines()),
            "✗",
            "has “[”",
        ),
        (
            "ranking",
            TIE.replace(b"c2", b"c,2"),
            tie("1134", "cbad").replace("c2", "c,2"),
            "✗",
            "Tied",
        ),
        ("ranking", TIE, TIE_ANSWER.replace("c2", "C2"), "✗", "“C2” where “c2” belongs"),
        ("ranking", RANKING, answer("ranking").replace(" zhaomin", ""), "✗", "Line 3: your line"),
        ("circle", CIRCLE, edited("circle", line1="x\n{}", line6=""), "✓✓✓✓✓✗", "line 1, “x”"),
        ("circle", CIRCLE, edited("circle", line1="\n{}", line6=""), "✓✓✓✓✓✗", "ends too soon"),
        (
            "circle",
            CIRCLE,
            edited("circle", line4="").replace("\n\n", "\n") + "\nx",
            "✓✓✓✗✓✓",
            "has no line for it",
        ),
        (
            "ranking",
            TIE,
            tie("1134", "cbad") + "done",
            "✗",
            "line 1 is wrong: this should be group 2",
        ),
        (
            "books",
            "4" + " 2 1 1 5 3 2 1 1 3 5" * 2,
            "0 1\n1 0\n" * 2,
            "✗✗✗✗",
            "Case 1: your output",
        ),
        ("circle", "4" + " 2 1" * 4, "1 2\n1\n1 2\n1", "✓✗✓✗", "Case 2: your line has 1"),
        ("circle", "4" + " 2 1" * 4, "1 2\n", "????", "has 2 values, and the answer has 8"),
        ("circle", "3" + " 2 1" * 2 + " 3 3 1 2", "1 2\n1 2 3", "??✓", "are meant for cases 1, 2"),
        ("books", BOOKS, "hm\nno\n1 0", "✗✓", "case 1 is wrong: your output has no line"),
        ("books", BOOKS, "0 1 2\nhm\nno", "✓✗", "ends too soon"),
        ("books", BOOKS, "0 1 2\n-1", "✓✗", "Case 2: your line has 1 value"),
        ("books", BOOKS, "NO\n\nNO\n", "✗✗", "no line of your output looks like an answer"),
        ("books", BOOKS, "0 1 2\nBus error", "✓✗", "“Bus error”. Apart from that, case 2 is"),
        ("books", BOOKS, "0 1 2\nSegmentation fault (core dumped)", "✓✗", "with no line for it"),
        ("books", BOOKS, "0 1 2\nexit 0", "✓✗", "with no line for it"),
        ("books", BOOKS, "0 2\n1 0\nexit 0", "✗✓", "your line has 2 values, but should have 3"),
        ("books", BOOKS, "0 1 2\n1 0Program ended with exit code: 0", "✓✓", "“Program ended"),
        pytest.param(
            "books",
            "2 5 1 1 1 1 1 1 2 3 4 5 5 1 1 1 1 1 5 4 3 2 1",
            "4 3 2 1 0\n0 1 2 3 4",
            "✗✗",
            "decreasing total",
            id="each line is right for the other case",
        ),
        ("books", BOOKS, "n? 0 1 2\n请输入n：1 0", "✓✓", "on line 1, “n?”, and in 1 more place"),
        ("books", BOOKS, "Case #1: 0 1 2\nCase #2: 1 0li@pc:~$", "✓✓", "it is right"),
        ("books", BOOKS, "n: 0 1 2\nn: 0 1", "✓✗", "case 2 is wrong: your output has book 0"),
        ("books", BOOKS, "n: 1 2 3\nn: 2 1", "✗✗", "counts from 1"),
        ("books", BOOKS, "n: 0 1\nn: 1 0", "✗✓", "your line has 2 values, but should have 3"),
        ("books", BOOKS, "n: 2 0 1 2\nn: 1 0", "✗✓", "your line has 4 values"),
        ("books", BOOKS, "-0 1 2\n1 0", "✗✓", "“-0”"),
        ("books", BOOKS, "was: 2 1 0\n0 1 2\nwas: 0 1\n1 0", "??", "Remove any debug lines"),
        ("books", ONE_BOOK, "Answer is 0\nAnswer is 1 0", "✓✓", "Apart from that, it is right"),
        ("books", ONE_BOOK, "Answer is 1 0\nexit code 0", "✗✓", "case 1 is wrong"),
        ("books", "1 1 1 5", "Enter n: 0", "✓", "“Enter n:”. Apart from that, it is right"),
        ("books", "1 1 1 5", "Process finished with exit code 0", "✗", "no line of your output"),
        ("ranking", TIE, "Enter n: " + TIE_ANSWER, "✓", "“Enter n:”. Apart from that, it is right"),
        ("books", BOOKS, "Output\n0 1 2\n0 1\nAnswer\n0 1 2\n1 0", "??", "the expected answer"),
        ("books", BOOKS, "Your output\n0 1 2\nExpected output\n0 1 2\n1 0", "??", "expected"),
        ("books", BOOKS, "Output\n[0, 1, 2]\n[1, 0]\nAnswer\n0 1 2\n1 0", "??", "expected"),
        ("books", BOOKS, "Output: 0 1 2\n0 1\nAnswer: 0 1 2\n1 0", "??", "the expected answer"),
        ("books", BOOKS, "$ ./a < in\n0 1 2\n1 0\n$ ./a < in\nKilled", "??", "Line 4 repeats"),
        ("books", BOOKS, "0 1 2\n1 0\n$ ./a\n0 1 2\nKilled", "??", "two runs"),
        ("books", BOOKS, "0 1 2\n1 0\n0 1 2\n0 1", "??", "two runs"),
        ("books", BOOKS, "0 1 2\n1 05", "✓✗", "found “05”"),
        ("books", BOOKS, "0 1 2\n1 05li@pc:~$", "✓✗", "found “05li@pc:~$”"),
        ("books", BOOKS, "0 1 2\n1 0.0", "✓✗", "found “0.0”"),
        ("books", BOOKS, "0 1 2\n1 0 -1", "✓✗", "has 3 values"),
        ("ranking", TIE, TIE_ANSWER.rstrip() + "x", "✗", "“d4x” where “d4” belongs"),
        ("ranking", TIE, TIE_ANSWER.rstrip() + "-Ann", "✗", "“d4-Ann” where “d4” belongs"),
        ("ranking", TIE, tie("1123", "bcad").rstrip() + "%", "✗", "right but for ranking 1, 1, 2"),
        ("books", BOOKS, "0 1 2\n[Done] code=139 in 1 s", "✓✗", "ends too soon"),
        ("books", BOOKS, BOOKS, "✗✗", "no line of your output looks like an answer"),
        ("books", BOOKS, BOOKS.partition("2\n5 2")[0] + "0 1 2", "✓✗", "also holds the input"),
        ("books", BOOKS, BOOKS + "0 1 2 1 0\nbye", "✓✓", "“bye”. Apart from that, it is right."),
        ("books", BOOKS, "0\n1\n2\n1", "??", "has 4 values, and the answer has 5"),
        (
            "ranking",
            TIE,
            tie("134", "bad"),
            "✗",
            "has no line for “1 c1",
        ),
        ("circle", "3" + " 2 1" * 3, "1 2 x 1 2 1 2", "???", "has 7 values, and the answer has 6"),
        ("circle", "1 3 3 1 2", "1 3 2", "✗", "mirror image"),
        ("circle", "1 3 3 1 2", "0 1 2", "✗", "counts from 0"),
        ("circle", CIRCLE, answer("circle").replace("3 5 7", "3 7 5"), "✓✓✓✓✗✓", "values after 5"),
        ("circle", "2\n1\n3\n1\n1 2", "\n1 3 2", "✗✓", "Case 1: your line is empty"),
        ("circle", CIRCLE, edited("circle", line3=""), "✓✓✗✓✓✓", "Case 3: your line is empty"),
        ("circle", CIRCLE, edited("circle", line2="{} 4", line5="1 8 2 6 4 3 5"), "✓✗✓✓✗✓", "“4”"),
        ("circle", CIRCLE, edited("circle", line4="4\n{}"), "✓✓✓✓✓✓", "line 4, “4”"),
    ],
)
def test_a_wrong_answer_names_its_place_and_its_cause(slug, input, output, marks, says):
    verdict = solvers.check(slug, input, output)
    assert (verdict.accepted, signs(verdict)) == (False, marks)
    assert verdict.case == (marks.find("✗") + 1 or None)
    assert says in verdict.message


def test_a_value_that_is_left_out_of_a_long_line_is_named():
    text = solvers.generate("circle", size=300)
    words = solvers.solve("circle", text).output.split()
    lacking = words.pop(200)
    assert f"lacks “{lacking}”" in solvers.check("circle", text, " ".join(words)).message


def test_an_output_of_endless_lines_blames_no_case():
    verdict = solvers.check("books", BOOKS, "0 1 2\n1 0\n" + "9\n" * 10**6)
    assert (verdict.accepted, signs(verdict), verdict.case) == (False, "??", None)


@pytest.mark.parametrize("slug", SLUGS)
def test_accepts_agrees_with_the_verdict(slug):
    solution = solvers.solve(slug, sample(slug))
    right = solution.output.split()
    outputs = [right, right[:-1], [*right, "1"], [*right[:-2], right[-1], right[-2]], []]
    assert [accepts(solution, words) for words in outputs] == [True, False, False, False, False]


@pytest.mark.parametrize(
    ("name", "marks", "says"),
    [
        ("blank-ends", "✗✓✗", "Case 1: your line is empty"),
        ("spaced-then-dies", "✓✓✗", "Case 3: your output ends too soon"),
        ("console-right", "✓✓✓", "as a console shows it. Apart from that, it is right."),
        ("console-wrong", "✓✗✓", "shows it. Apart from that, case 2 (line 14) is wrong: your"),
        ("console-mixed", "???", "Input and output are mixed"),
        ("console-two-runs", "✓✗✓", "case 2 (line 35) is wrong"),
        ("prompts-inline", "✓✓✓", "“Enter T: Enter n:”, and in 2 more places. Apart from that, it"),
        ("footer-right", "✓✓✓", "extra text on line 5"),
        ("banner-wrong", "✓✗✓", "case 2 (line 3) is wrong: your output has book 2 (total 8) bef"),
    ],
)
def test_a_copy_of_a_console_is_explained(name, marks, says):
    folder = TESTS / "outputs"
    texts = [(folder / file).read_bytes() for file in ("books.in", f"{name}.out")]
    verdict = solvers.check("books", *texts)
    assert (verdict.accepted, signs(verdict)) == (False, marks)
    assert says in verdict.message


@pytest.mark.parametrize(
    ("slug", "input", "output", "guess"),
    [
        ("books", "1 2 1 1 5 5", "1 0", "an unstable sort"),
        ("books", "1 2 2 1 2 3 5", "1 0", "breaking ties by page count"),
        ("books", BOOKS, "1 0 2\n1 0", "sorting by page count"),
        ("books", "1 3 1 1 1 40000 2 1", "0 2 1", "totals that overflow 16 bits"),
        ("books", "2 2 1 2 9 1 1 2 1 2 9 1 1", "0 1\n1 0", None),  # case 2 speaks against it
        ("ranking", TIE, tie("1134", "cbad"), "an unstable sort"),
        ("ranking", TIE, tie("1134", "ccad"), None),
        (
            "ranking",
            paste("ranking-markdown.txt"),
            "1 Ian Jo Kim Lee\n2 Eve Fay Gus Hal\n3 Ann Bob Cy Dee",
            "taking a ballot",
        ),
    ],
)
def test_a_bug_is_guessed_only_if_the_whole_output_agrees(slug, input, output, guess):
    _, _, guessed = solvers.check(slug, input, output).message.partition("This may come of ")
    assert guessed.startswith(guess) if guess else not guessed


def test_only_dense_ranks_rest_on_our_assumption():
    assert solvers.check("ranking", TIE, tie("1123", "bcad")).assumed
    assert not solvers.check("ranking", TIE, tie("1123", "cbad")).assumed
    assert not solvers.check("ranking", TIE, tie("1123", "bcad") + "done").assumed


def test_a_bad_input_is_never_a_wrong_answer():
    with pytest.raises(solvers.InputError):
        solvers.check("circle", paste("circle-impossible.txt"), b"\xff")


@pytest.mark.parametrize("label", ["", "totals: "])
@pytest.mark.parametrize(("last", "case"), [("1 0", None), ("0 1", 2)])
def test_totals_between_the_answers_are_debug_lines(label, last, case):
    output = f"{label}6 9 12\n0 1 2\n{label}30 2\n{last}\n"
    verdict = solvers.check("books", sample("books"), output)
    assert (verdict.case, "extra text on line 1" in verdict.message) == (case, True)


TWO_SHELVES = "2\n3\n2 1 2\n5 5\n3\n4 3\n2\n1 1\n9\n4\n"


@pytest.mark.parametrize("printed", ["", "~ no response on stdout ~", "-1", "120\n10"])
@pytest.mark.parametrize("heading", ["Expected Output\n", "Expected: ", "预期输出：\n"])
def test_a_judges_own_answer_is_not_taken_for_the_programs(printed, heading):
    report = f"Runtime Error\nYour Output\n{printed}\n{heading}1 2 0\n1 0\n"
    verdict = solvers.check("books", TWO_SHELVES, report)
    assert [result.right for result in verdict.results] == [None, None]


@pytest.mark.parametrize("label", ["Enter n: ", "Case 1: ", "order="])
def test_a_list_after_a_prompt_has_its_brackets_named(label):
    verdict = solvers.check("books", TWO_SHELVES, f"{label}[1, 2, 0]\n{label}[1, 0]\n")
    assert (verdict.case, "your line has “[”" in verdict.message) == (1, True)
    debugged = solvers.check("books", TWO_SHELVES, f"{label}[1, 2, 0]\n1 2 0\n{label}[1, 0]\n1 0\n")
    assert debugged.case is None


def test_a_labelled_list_beside_right_answers_is_extra_text():
    verdict = solvers.check("books", TWO_SHELVES, "order=[1, 2, 0]\n1 2 0\norder=[1, 0]\n1 0\n")
    assert verdict.cases_are_right
