"""Kinds of paste that are mended, and kinds that are refused."""

import pytest

import solvers
from tests.support import SLUGS, answer, sample

BOOKS, RANKING, CIRCLE = map(sample, ["books", "ranking", "circle"])
ROWS = RANKING.partition("\n")[2]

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
]


@pytest.mark.parametrize("slug", SLUGS)
@pytest.mark.parametrize("wrapping", WRAPPINGS)
@pytest.mark.parametrize("flat", [False, True])
def test_what_is_copied_along_is_ignored_with_a_note(slug, wrapping, flat):
    input = " ".join(sample(slug).split()) + "\n" if flat else sample(slug)
    solution = solvers.solve(slug, wrapping.format(i=input, o=answer(slug)))
    assert solution.output == answer(slug)
    assert any("ignored" in note for note in solution.notes)


@pytest.mark.parametrize("slug", SLUGS)
@pytest.mark.parametrize("mark", [",", ";", "\t", ", ", "，"])
@pytest.mark.parametrize("cell", ["{}", '"{}"'])
def test_rows_from_a_spreadsheet(slug, mark, cell):
    if '"' in cell:
        mark = mark.strip(" ")
    rows = [["", *line.split()] for line in ["Results", "", *sample(slug).splitlines(), ""]]
    text = "".join(
        mark.join(map(cell.format, row + [""] * (12 - len(row)))) + "\r\n" for row in rows
    )
    assert solvers.solve(slug, text).output == answer(slug)


@pytest.mark.parametrize(
    ("slug", "text", "output", "note"),
    [
        ("ranking", ROWS + "Output\n" + answer("ranking"), answer("ranking"), "n = 5"),
        ("ranking", ROWS, answer("ranking"), "n = 5"),
        ("ranking", "Name1 Name2 Name3 Name4 1 2 3 4 5\n" + ROWS, answer("ranking"), "n = 5"),
        ("ranking", "5\nName Name Name Name Ballot\n" + ROWS, answer("ranking"), "n = 5"),
        ("ranking", "A,B,C,D,1st,2nd\na,b,c,d,1,2\ne,f,g,h,1,2", "1 a b c d\n2 e f g h\n", "n = 2"),
        ("ranking", '1\n"a,b","O""Neil",c;d,007,1', '1 a,b O"Neil c;d 007\n', "spreadsheet"),
        ("ranking", "a b c d 1 2\ne f g h 1 2", "1 a b c d\n2 e f g h\n", "n = 2"),
        ("ranking", "M1,M2,M3,M4,1st\n2021001,2,3,4,1", "1 2021001 2 3 4\n", "n = 1"),
        *[
            ("circle", f"{label}2\n1\n3\n3\n1 2", "1\n1 2 3\n", "")
            for label in (
                "Input: ",
                "Input 1: ",
                "**Input:** ",
                "输入：",
                "```",
                "T=",
                "T = ",
                "Copy",
            )
        ],
        ("circle", "Input 1\n1\n1\nOutput 1\n1\nSample Input 2\n1\n2\n1", "1\n", "Only the first"),
        ("circle", "Input: 1 3 3 1 2", "1 2 3\n", "from “Input:” on"),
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
def test_mends(slug, text, output, note):
    solution = solvers.solve(slug, text)
    assert solution.output == output
    assert note in " ".join(solution.notes)


def test_an_input_that_reads_as_it_stands_is_not_taken_for_a_sheet():
    solution = solvers.solve("ranking", '1\na,b,c,d e,f,g,h "i" j;k 1\n')
    assert (solution.output, solution.notes) == ('1 a,b,c,d e,f,g,h "i" j;k\n', ())


@pytest.mark.parametrize(
    ("slug", "text", "line", "case", "says"),
    [
        ("books", BOOKS.replace("4 5", "4 1,000"), 5, 1, "“1,000”"),
        ("books", "1\n1\n2\n1,000", 4, 1, "“1,000”"),
        ("books", "1\n1\n3\n1,000 5", 4, None, "holds a space"),
        ("books", BOOKS.replace("4 5", "4.5"), 5, 1, "digits alone"),
        ("books", BOOKS.replace("4 5", "4-5"), 5, 1, "“4-5”"),
        ("books", BOOKS.replace("4 5", "4 5²"), 5, 1, "“5²”"),
        ("books", BOOKS.replace("4 5", "4 \x075"), 5, 1, "<U+0007>"),
        ("books", BOOKS.replace("3 2 4", "3 2"), 3, 1, "the page counts should hold 3 values"),
        ("books", BOOKS.replace("3 2 4", "3 -2 4"), 3, 1, "at least 1, but found -2"),
        ("books", BOOKS.replace("3 2 4", "3 999999999999 4"), 5, 1, "999,999,999,999 values"),
        ("books", "l" + BOOKS[1:], 1, None, "for T, but found “l”"),
        ("books", "0\n", 1, None, "T should be at least 1"),
        ("books", "3" + BOOKS[1:], 10, 3, "ends before n"),
        ("books", "Input\n" + BOOKS[:-2] + "\nOutput\n0 1 2\n1 0", 11, 2, "should hold 2"),
        ("books", BOOKS.replace("1 2 3", "1 2") + answer("books"), 4, 1, "should hold 3"),
        ("books", BOOKS + "0 1 2\n0 1\n", 11, None, "should end here"),
        ("books", BOOKS.replace("\n", "\r\n\r\n").replace("4 5", "4"), 9, 1, "book 1"),
        ("books", " ".join(BOOKS.split()[:-1]), 1, 2, "after 1 of its 2 values"),
        ("books", " ".join(BOOKS.split()[:-3]) + " …", 1, 2, "cut off"),
        ("books", BOOKS[:-4] + "...\n", 10, 2, "cut off"),
        ("books", "1\n1\n1\n10".encode("utf-16-le"), 1, None, "UTF-16"),
        ("books", "2\n2\n2 2\n5\n1 1 3\n2\n2 2\n5\n1 1 3\n", 4, 1, "should hold 2"),
        ("books", "hello", 1, None, "“hello”"),
        ("books", "1\n1\n1\n\ud800", None, None, "UTF-8"),
        ("books", RANKING, 2, 1, "fits another problem: Course Design Ranking"),
        ("circle", "1\n3\n4\n1 2", 3, 1, "S_2 should hold values from 1 to 3"),
        ("circle", "1\n3\n-1\n1 2", 3, 1, "has -1"),
        ("circle", "1\n3 1\n1\n1 2", 2, 1, "n should stand alone"),
        ("circle", "1\n4\n3\n1 2 3", 4, 1, "S_3 should hold 2 values"),
        ("ranking", RANKING.replace("5 1 4", "5 1 9"), 3, 1, "9, which is no group"),
        ("ranking", "2\nAnn Lee b c d 1 2\ne f g h 1 2\ni j k l 2 1", 2, 1, "cannot hold a space"),
        pytest.param("ranking", f"1\na b c {'.' * 100_000}x", 2, 1, "should hold 5", id="dots"),
        ("books", "Sample Input 1\n1\n1\n1\n", 4, 1, "ends before book 0"),
        ("ranking", "4\n" + ROWS, 2, 1, "should hold 8 values"),
        ("ranking", RANKING + "Output b c d 1 2 3 4 5\n", 7, None, "n is 5"),
        ("ranking", "1\na\t\tc\td\t1", 2, 1, "Cell 2 is empty"),
        ("ranking", "1\nMary Ann\tBo\t\tCy\t1\t\t", 2, 1, "“Mary Ann” holds a space"),
        ("ranking", "1\nMary Ann,Bo,Cy,1", 2, None, "“Mary Ann” holds a space"),
        ("ranking", "a b c d 1 2\ne f g h 1 2\ni j k l 2 1", 1, 1, "No line holds n"),
        *[
            ("ranking", f"M1,M2,M3,M4,1st,2nd\n{row}\ne,f,g,h,1,2", 2, 1, says)
            for row, says in {
                "Ann Lee,b,c,d,1,2": "cannot hold a space",
                "a,b,c,d,l,2": "“l”",
                "a,b,c,,2,1": "Cell 4 is empty",
                "1,a,b,c,d,1,2": "should hold 6 values",
            }.items()
        ],
        ("circle", "2 //T\n1\n3\n3\n1 2", 1, None, "“//T”"),
        ("circle", "Sample Input 1\n2\n1\nSample Output 1\n1\n1", 4, 2, "“Sample”"),
        ("ranking", "1\n\ufffd\ufffd b c d 1", 2, 1, "wrong encoding"),
    ],
)
def test_refusals(slug, text, line, case, says):
    with pytest.raises(solvers.InputError) as error:
        solvers.solve(slug, text)
    assert type(error.value) is solvers.InputError
    assert says in str(error.value)
    assert (error.value.line, error.value.case) == (line, case)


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
def test_a_hard_limit_can_be_reached_but_not_passed(slug, make, most, says):
    assert solvers.solve(slug, make(most)).output
    with pytest.raises(solvers.LimitError, match=says):
        solvers.solve(slug, make(most + 1))
