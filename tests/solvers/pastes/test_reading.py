"""Kinds of paste that are cleaned up, and kinds that are refused."""

import pytest

import solvers
from tests.support import THREE_PROBLEMS, answer, sample

BOOKS = sample("books")
RANKING = sample("ranking")
CIRCLE = sample("circle")
ROWS = RANKING.partition("\n")[2]


@pytest.mark.parametrize("slug", THREE_PROBLEMS)
@pytest.mark.parametrize("separator", [",", ";", "\t", ", ", "，"])
@pytest.mark.parametrize("cell", ["{}", '"{}"'])
def test_an_input_saved_from_a_spreadsheet_is_answered(slug, separator, cell):
    if '"' in cell:
        separator = separator.strip(" ")
    rows = [["", *line.split()] for line in ["Results", "", *sample(slug).splitlines(), ""]]
    text = "".join(
        separator.join(map(cell.format, row + [""] * (12 - len(row)))) + "\r\n" for row in rows
    )
    assert solvers.solve(slug, text).output == answer(slug)


@pytest.mark.parametrize(
    ("slug", "text", "output", "note"),
    [
        ("ranking", ROWS + "Output\n" + answer("ranking"), answer("ranking"), "table"),
        ("ranking", ROWS, answer("ranking"), "table"),
        ("ranking", '1\n"a,b","O""Neil",c;d,007,1', '1 a,b O"Neil c;d 007\n', "table"),
        ("ranking", "a b c d 1 2\ne f g h 1 2", "1 a b c d\n2 e f g h\n", "table"),
        *[
            ("circle", f"{label}2\n1\n3\n3\n1 2", "1\n1 2 3\n", "ignored")
            for label in (
                "Input: ",
                "Input 1: ",
                "**Input:** ",
                "输入：",
                "T=",
                "T = ",
                "Copy",
                "InputCopy",
                "Input:",
                "输入 #1复制",
            )
        ],
        ("ranking", RANKING.replace(" ", ",,"), answer("ranking"), "table"),
        ("books", "Case #1: 1 0\n1\n2\n1 1\n5\n3", "1 0\n", "ignored"),
        ("circle", "Input 2 1\n3\n3\n1 2", "1 2 3\n", "“Input 2”"),
        ("books", "Mine 2\n1\n4\n2 2 1 1\n2 1\n2 2\n1\n1", "2 3 0 1\n", "“Mine 2”"),
        ("circle", "Input 1\n1\n1\nOutput 1\n1\nSample Input 2\n1\n2\n1", "1\n", "second input"),
        ("books", "2 tests" + BOOKS[1:], answer("books"), "T = 2"),
        ("books", "Tests: 2" + BOOKS[1:], answer("books"), "T = 2"),
        ("circle", "Ann wrote:\n> > 1\n> >\n> > 2\n> > 1", "1 2\n", "“>”"),
        ("circle", "```\n 9 | 1\n10 |\n11 | 2\n12 | 1\n```", "1 2\n", "line numbers"),
        ("books", "1\n2\n1 1\n3\n2\x1a", "1 0\n", "invisible"),
        ("circle", "1. Circles\n2 2 1 3 3 1 2", "1 2\n1 2 3\n", "ignored"),
        ("ranking", "T=1\n>1 a b c 1", "1 >1 a b c\n", "ignored"),
        ("circle", ">1\n>2\n>1", "1 2\n", "“>”"),
        ("circle", "Input: 1 3 3 1 2", "1 2 3\n", "“Input:”"),
        ("ranking", "Five " + " ".join(ROWS.split()), answer("ranking"), "in words"),
        ("ranking", f"1\n{'x' * 21} b c d 1", f"1 {'x' * 21} b c d\n", "name length ≤ 20"),
        ("ranking", "1\n\u200ba b c d\u200e 1", "1 a b c d\n", "invisible"),
        ("books", "one\ntwo\none two\n5\n1 1", "1 0\n", "in words"),
        ("books", f"1\n1\nthousand\n{'1 ' * 1000}", "0\n", "pages = 1,000"),
        ("books", "1\n2\n1 1\n3\n-7", "1 0\n", "value = -7"),
        ("books", "1\n2\n1 1\n1\u200b0\n9", "1 0\n", "invisible"),
        ("circle", "twenty-one\n" + "1\n" * 21, "1\n" * 21, "T ≤ 10"),
        ("circle", "one hundred and one\n" + "1\n" * 101, "1\n" * 101, "in words"),
        ("circle", f"Input 1 {' '.join(CIRCLE.split())} Output 1 1 2", answer("circle"), "ignored"),
    ],
)
def test_a_paste_with_one_meaning_is_answered_with_a_note(slug, text, output, note):
    solution = solvers.solve(slug, text)
    assert solution.output == output
    assert note in " ".join(solution.notes)


@pytest.mark.parametrize(
    "names",
    [">1 a b c", "> d e f", '"1 b c 2"', 'a,b,c,d e,f,g,h "i" j;k', "a, b, c, d,", "a@b | c d"],
)
@pytest.mark.parametrize("label", ["", "Input\n"])
def test_names_with_punctuation_in_a_judges_input_are_not_altered(names, label):
    solution = solvers.solve("ranking", f"{label}2\n{names} 1 2\n{names} 1 2")
    assert solution.output == f"1 {names}\n2 {names}\n"


@pytest.mark.parametrize(
    ("slug", "text", "line", "case", "says"),
    [
        ("books", BOOKS.replace("4 5", "4 1,000"), 5, 1, "“1,000”"),
        ("books", "1\n1\n2\n1,000", 4, 1, "“1,000”"),
        ("books", "1\n1\n3\n1,000 5", 4, 1, "“1,000”"),
        ("books", BOOKS.replace("4 5", "4.5"), 5, 1, "“4.5”"),
        ("books", BOOKS.replace("4 5", "4-5"), 5, 1, "“4-5”"),
        ("books", BOOKS.replace("4 5", "4 5²"), 5, 1, "“5²”"),
        ("books", BOOKS.replace("4 5", "4 \x075"), 5, 1, "<U+0007>"),
        ("books", BOOKS.replace("3 2 4", "3 2"), 3, 1, "the page counts"),
        ("books", BOOKS.replace("3 2 4", "3 -2 4"), 3, 1, "-2"),
        ("books", BOOKS.replace("3 2 4", "3 999999999999 4"), 5, 1, "999,999,999,999 values"),
        ("books", BOOKS + "and then\n1\n1\n5", 11, None, "too small"),
        ("books", BOOKS + "Case 3: 1 1 5", 11, None, "too small"),
        ("ranking", "1\na b c d 1\ne f g h 1", 3, None, "too small"),
        ("circle", "1\n1\n2,4\n1,2,3", 3, None, "too small"),
        ("circle", "1\n1\n1\n2,4\n1,2,3", 3, None, "too small"),
        ("ranking", "> 2\n> a b c 1 2\n> d e f 2 1", 2, None, "6 values"),
        ("books", "0\n", 1, None, "at least 1"),
        ("books", "3" + BOOKS[1:], 10, 3, "ends early"),
        ("books", "Input\n" + BOOKS[:-2] + "\nOutput\n0 1 2\n1 0", 11, 2, "2 values"),
        ("books", BOOKS.replace("1 2 3", "1 2") + answer("books"), 4, 1, "3 values"),
        ("books", BOOKS + "0 1 2\n0 1\n", 11, None, "too small"),
        ("books", BOOKS.replace("\n", "\r\n\r\n").replace("4 5", "4"), 9, 1, "book 1"),
        ("books", " ".join(BOOKS.split()[:-1]), 1, 2, "2 values"),
        ("books", " ".join(BOOKS.split()[:-3]) + " …", 1, 2, "dots"),
        ("books", BOOKS[:-4] + "...\n", 10, 2, "dots"),
        ("books", "1\n1\n1\n10".encode("utf-16-le"), 1, None, "UTF-16"),
        ("books", "2\n2\n2 2\n5\n1 1 3\n2\n2 2\n5\n1 1 3\n", 4, 1, "2 values"),
        ("books", "1\n3\n6 5\n4 8 1 4 2 2\n889 672\n1 4 6 2 8\n\n0 2 1", 3, 1, "3 values"),
        ("books", "1\n1\n1\n\ud800", None, None, "UTF-8"),
        ("books", RANKING, 2, 1, "ranking"),
        ("circle", "1\n3\n4\n1 2", 3, 1, "1 to 3"),
        ("circle", "1\n3\n-1\n1 2", 3, 1, "has -1"),
        ("circle", "1\n3 1\n1\n1 2", 2, 1, "1 value"),
        ("circle", "1\n4\n3\n1 2 3", 4, 1, "S_3"),
        ("books", "Sample Input 1\n1\n2\n1 2\n5\n", 5, 1, "book 1"),
        ("books", BOOKS.replace("1 2 3\n", ""), 4, 1, "missing"),
        ("circle", CIRCLE.replace("4 2\n", "", 1), 12, 4, "missing"),
        ("books", "1\n1\n1\n1,5", 4, 1, "“1,5”"),
        ("books", "1\n2\n1 1\n1,5\n3", 4, 1, "“1,5”"),
        ("books", "1\n1\n1\n1\x1a2", 4, 1, "“1<U+001A>2”"),
        ("books", b"PK\x03\x04\x14\0\x08\0\xb5", None, None, "zip"),
        ("books", "2 tests" + BOOKS[1:].replace("4 5", "4"), 5, 1, "book 1"),
        ("books", "I failed 3 tests\n1\n2\n1 2\n5\n3", 6, 1, "book 1"),
        ("books", "1\n1\n1\n5\n---\nCase 2\n1\n1\n5", 6, None, "too small"),
        ("circle", "Mine 3\n1\n1 1", 3, 1, "1 value"),
        ("circle", "Input 1 2 1 3 3 1", 1, 2, "S_3"),
        ("ranking", "2 tests\n2\na b c 1 2\nd e f g 2 1", 3, None, "6 values"),
        ("circle", "Sample Input 1\n3\n1\nSample Output 1\n1\n1", 4, 2, "ends early"),
        ("circle", "1\n2\n2\nOutput\n1 2\nInput\n1\n1", 3, 1, "S_2"),
        ("circle", "> 1\n> 2\n> 2", 3, 1, "S_2"),
    ],
)
def test_a_bad_input_is_refused_at_its_line_and_case(slug, text, line, case, says):
    with pytest.raises(solvers.InputError) as error:
        solvers.solve(slug, text)
    assert type(error.value) is solvers.InputError
    assert says in str(error.value)
    assert error.value.line == line
    assert error.value.case == case


@pytest.mark.parametrize(
    ("slug", "make", "most", "says"),
    [
        ("books", lambda k: f"1\n1\n1\n{'9' * k}", 12, "12 digits"),
        ("ranking", lambda k: f"1\n{'张' * k} b c d 1", 200, "200 characters"),
        ("circle", lambda k: f"{k}\n" + "1\n" * k, 10_000, "10,000"),
        (
            "ranking",
            lambda k: f"{k}\n" + f"a b c d {' '.join(map(str, range(1, k + 1)))}\n" * k,
            300,
            "300",
        ),
        (
            "books",
            lambda k: "3 " + "".join(f"{n} " + "1 " * 2 * n for n in (99_999, 99_999, k)),
            2,
            "200,000",
        ),
        ("circle", lambda k: "1\n1".ljust(k), 64 << 20, "64 MiB"),
    ],
)
@pytest.mark.slow
def test_a_hard_limit_can_be_reached_but_not_passed(slug, make, most, says):
    assert solvers.solve(slug, make(most)).output
    with pytest.raises(solvers.LimitError, match=says):
        solvers.solve(slug, make(most + 1))


def test_a_short_line_among_whole_ones_is_not_called_a_missing_line():
    with pytest.raises(solvers.InputError) as error:
        solvers.solve("books", BOOKS.replace("1 2 3", "1 2"))
    assert "missing" not in str(error.value)


def test_a_row_of_a_sheet_may_be_longer_than_any_token():
    assert solvers.solve("books", "1\n1\n200000\n" + "1," * 200_000).output == "0\n"


def test_an_error_points_at_its_value():
    line = "1 " * 900 + "x" + " 1" * 99
    with pytest.raises(solvers.InputError) as error:
        solvers.solve("books", f"1\r\n1\r\n1000\r\n{line}")
    assert error.value.line == 4
    assert error.value.column == line.index("x")


@pytest.mark.slow
def test_another_problem_is_offered_for_a_large_input():
    text = solvers.generate("circle", size=800)
    with pytest.raises(solvers.InputError) as error:
        solvers.solve("books", text)
    assert len(text) > 10**6
    assert error.value.other_problem == "circle"


@pytest.mark.parametrize(
    ("text", "line", "column"), [("1\n2\n2 3\n10 10\n1 2", 5, 3), ("1\n2\n3 3\n10 10\n1 2 3", 4, 5)]
)
def test_an_error_points_at_the_end_of_a_line_that_lacks_a_value(text, line, column):
    with pytest.raises(solvers.InputError) as error:
        solvers.solve("books", text)
    assert error.value.line == line
    assert error.value.column == column


@pytest.mark.parametrize("slug", THREE_PROBLEMS)
@pytest.mark.parametrize("label", ["Sample Output", "Output 1", "输出样例：", "```"])
@pytest.mark.parametrize("count", [1, 2])
def test_a_sample_that_lacks_its_last_lines_ends_early(slug, label, count):
    lines = sample(slug).splitlines()[:-count]
    with pytest.raises(solvers.InputError, match="the input ends early") as error:
        solvers.solve(slug, "\n".join(["Sample Input", *lines, label, answer(slug)]))
    assert error.value.line == len(lines) + 2


@pytest.mark.parametrize("slug", THREE_PROBLEMS)
@pytest.mark.parametrize(
    "text",
    [
        "hello",
        "Dear Ann,\nthe program fails, and I do not know why.\nBob",
        "200 GET /index.html ok\n" * 50,
        "#include <cstdio>\nint main() {\n\tint n, m;\n\treturn 0;\n}\n",
        "import sys\n\nfor line in sys.stdin:\n    print(line, 1)\n",
        '{\n  "a": 1,\n  "b": [2, 3]\n}',
        "<html>\n<body><p>Hello, world</p></body>\n</html>",
    ],
)
def test_a_text_that_is_not_an_input_blames_no_line(slug, text):
    with pytest.raises(solvers.InputError, match="did not find an input") as error:
        solvers.solve(slug, text)
    assert error.value.line is None


@pytest.mark.parametrize(
    ("text", "ignored"),
    [
        ("2 # number of tests\n3 # books\n3 2 4\n1 2 3\n", "lines 1 and 2"),
        ("\nSample Input\n1\n1\n2\n5\n", "line 2"),
        ("Week 9\n\nMy test\nT=1\n1\n2\n5\n", "lines 1 to 3"),
    ],
)
def test_an_error_names_the_lines_that_were_skipped(text, ignored):
    with pytest.raises(solvers.InputError) as error:
        solvers.solve("books", text)
    assert error.value.ignored_lines.startswith(ignored)
    assert ignored in str(error.value)
