import pytest

import solvers
from tests.support import SLUGS, answer, paste, sample

BOOKS, RANKING, CIRCLE = map(sample, ["books", "ranking", "circle"])
TIE, TIE_ANSWER = paste("ranking-tie.txt"), paste("ranking-tie.ans").decode()


def tie(ranks, groups):
    return "".join(f"{rank} {g}1 {g}2 {g}3 {g}4\n" for rank, g in zip(ranks, groups, strict=True))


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


@pytest.mark.parametrize(
    ("slug", "input", "output", "case", "says"),
    [
        ("books", BOOKS, "0 1 2\n0 1", 2, "book 0 (total 30) before book 1 (total 2)"),
        ("books", BOOKS, "1 2 3\n2 1", 1, "counts from 1"),
        ("books", "1 2 1 1 5 5", "1 0", 1, "unstable"),
        ("books", BOOKS, "1 0 2\n1 0", 1, "by page count"),
        ("books", BOOKS, "2 1 0\n1 0", 1, "decreasing"),
        ("books", "1 3 1 1 1 40000 2 1", "0 2 1", 1, "16 bits"),
        ("books", BOOKS, "0 1 1\n1 0", 1, "book 1 twice, and lacks 2"),
        ("books", BOOKS, "0 1\n1 0", 1, "has 3 tokens, but your output has 2"),
        ("books", BOOKS, "0 1 2\n", 2, "your output has 0"),
        ("books", BOOKS, "0 1 2\n1 0\n0", 2, "your output has 3"),
        ("books", BOOKS, "debug\n0 1 2\n1 0", 1, "“debug”"),
        ("books", BOOKS, "Output:\n0 1 2\n1 0", 1, "“Output:”"),
        ("books", BOOKS, "0,1,2\n1,0", 1, "“0,1,2”"),
        ("books", BOOKS, "0 01 2\n1 0", 1, "“01”"),
        ("books", BOOKS, "0 +1 2\n1 0", 1, "“+1”"),
        ("books", BOOKS, "0 １ 2\n1 0", 1, "“１”"),
        ("books", BOOKS, "", 1, "empty"),
        ("books", BOOKS, b"0 1 2\n1 0\xff", 2, "not valid UTF-8"),
        ("books", BOOKS, "0 1 2\n1 \ud800", 2, "<U+D800>"),
        pytest.param("books", BOOKS, "0" * 10**6, 1, "far longer", id="flood"),
        ("ranking", TIE, tie("1123", "bcad"), 1, "right but for ranking 1, 1, 2"),
        ("ranking", TIE, tie("1234", "bcad"), 1, "Group 3 (sum 6) has rank 1"),
        ("ranking", TIE, tie("0023", "bcad"), 1, "count from 0"),
        ("ranking", TIE, tie("1134", "cbad"), 1, "Tied groups go by increasing number"),
        ("ranking", TIE, tie("1134", "bcda"), 1, "group 1 (sum 13), but your output has group 4"),
        ("ranking", TIE, TIE_ANSWER.replace("c2", "C2"), 1, "“C2” where “c2” belongs"),
        ("circle", "1 3 3 1 2", "1 3 2", 1, "mirror image"),
        ("circle", "1 3 3 1 2", "0 1 2", 1, "counts from 0"),
        ("circle", CIRCLE, answer("circle").replace("3 5 7", "3 7 5"), 5, "values after 5"),
    ],
)
def test_a_wrong_answer_names_its_case_and_its_cause(slug, input, output, case, says):
    verdict = solvers.check(slug, input, output)
    assert (verdict.accepted, verdict.case) == (False, case)
    assert says in verdict.message


def test_only_dense_ranks_rest_on_our_assumption():
    assert solvers.check("ranking", TIE, tie("1123", "bcad")).assumed
    assert not solvers.check("ranking", TIE, tie("1123", "cbad")).assumed


def test_a_miscounted_line_does_not_spoil_the_cases_after_it():
    marks = solvers.check("books", BOOKS, "0 1\n1 0\n").marks
    assert [mark.fault is None for mark in marks] == [False, True]


def test_a_bad_input_is_never_a_wrong_answer():
    with pytest.raises(solvers.InputError):
        solvers.check("circle", paste("circle-impossible.txt"), b"\xff")
