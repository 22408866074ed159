"""Copies of a console, from a real pseudo-terminal or put together as a window would show them."""

from random import Random

import pytest

import solvers
from solvers.generating.testset import quick_inputs
from tests.support import SLUGS
from tests.terminals import right_program, window

QUICK = [
    pytest.param(slug, text, id=f"{slug}-{number}")
    for slug in SLUGS
    for number, text in enumerate(quick_inputs(solvers.PROBLEMS[slug]), 1)
]
BOOKS = quick_inputs(solvers.PROBLEMS["books"])[0]


def marks(verdict):
    return {result.right for result in verdict.results}


def wrapped(text, width):
    lines = text.splitlines()
    pieces = (line[at : at + width] for line in lines for at in range(0, len(line), width))
    return "".join(piece.rstrip() + "\n" for piece in pieces)


def with_lag(slug, text, rng, wrong=None):
    """The echo, with each answer up to 60 characters after its case. One may be reversed."""
    solved = solvers.solve(slug, text).solved
    end, shown, copy = len(f"{len(solved)}\n"), 0, ""
    for k, one in enumerate(solved):
        end += len("".join(one.case.write()))
        (row,) = one.answer.lines()
        until = max(shown, end + rng.randrange(60))
        copy += text[shown:until] + " ".join(row[::-1] if k == wrong else row) + "\n"
        shown = until
    return copy


@pytest.mark.parametrize("piece", [None, 50], ids=["at once", "in pieces"])
@pytest.mark.parametrize(("slug", "text"), QUICK)
def test_no_window_of_a_right_program_gets_a_case_blamed(slug, text, piece):
    for _ in range(3):
        copy = window(right_program(slug), text, piece)
        verdict = solvers.check(slug, text, copy)
        assert verdict.case is None, copy
        # A terminal drops what it cannot echo in time, and then the window is mixed.
        assert marks(verdict) == ({None} if verdict.is_unclear else {True}), copy


@pytest.mark.parametrize("piece", [None, 50], ids=["at once", "in pieces"])
def test_nor_does_that_of_a_program_that_prompts(piece):
    copy = window(right_program("books", "Enter n: "), BOOKS, piece)
    verdict = solvers.check("books", BOOKS, copy)
    assert marks(verdict) == ({None} if verdict.is_unclear else {True}), copy


@pytest.mark.parametrize(("slug", "text"), [one for one in QUICK if one.values[0] != "ranking"])
def test_answers_that_fall_into_the_echo_are_parted_from_it(slug, text):
    rng, answers = Random(text), solvers.solve(slug, text).output.splitlines()
    for _ in range(10):
        wrong = rng.randrange(len(answers) + 1)
        output = "".join(
            " ".join(line.split()[:: -1 if k == wrong else 1]) + "\n"
            for k, line in enumerate(answers)
        )
        copy = with_lag(slug, text, rng, wrong)
        verdict = solvers.check(slug, text, copy)
        assert verdict.without_strays(copy).split() == output.split()
        assert verdict.case == solvers.check(slug, text, output).case


@pytest.mark.parametrize("width", [80, 120])
@pytest.mark.parametrize(("slug", "text"), QUICK)
def test_a_window_that_wraps_its_lines_blames_nobody(slug, text, width):
    output = "$ run\n" + solvers.solve(slug, text).output
    for copy in output, text + output:
        verdict = solvers.check(slug, text, wrapped(copy, width))
        is_wrapped = max(map(len, copy.splitlines())) > width
        assert marks(verdict) == {True} or (is_wrapped and verdict.is_unclear)


def test_a_mixed_window_is_told_the_line_that_avoids_it_on_each_system():
    output = solvers.solve("books", BOOKS).output
    for echo in wrapped(BOOKS, 80), BOOKS[1000:], BOOKS[:-3] + "n:\n" + BOOKS[-3:]:
        verdict = solvers.check("books", BOOKS, echo + output)
        assert (verdict.accepted, verdict.case, marks(verdict)) == (False, None, {None})
        assert "./a.out < input.txt" in verdict.message
        assert 'cmd /c "a.exe < input.txt"' in verdict.message


def test_prompts_before_the_echoed_lines_are_stray_as_on_windows():
    copy = "".join(f"Enter: {line}\n" for line in BOOKS.splitlines())
    output = solvers.solve("books", BOOKS).output
    verdict = solvers.check("books", BOOKS, copy + output)
    assert (marks(verdict), verdict.without_strays(copy + output)) == ({True}, output)


@pytest.mark.parametrize("echo", [True, False], ids=["pasted", "from a file"])
@pytest.mark.parametrize(("slug", "text"), QUICK)
def test_only_the_last_run_in_a_window_is_judged(slug, text, echo):
    right = solvers.solve(slug, text).output
    _, second, rest = right.split(" ", 2)
    wrong = f"{second} {second} {rest}"
    other = solvers.PROBLEMS[slug].sample, solvers.solve(slug, solvers.PROBLEMS[slug].sample).output

    def judged(*runs):
        copy = "".join(f"me@pc:~$ ./a.out\n{input * echo}{output}" for input, output in runs)
        return solvers.check(slug, text, copy)

    assert judged((text, right), (text, wrong)).case == judged(other, (text, wrong)).case == 1
    assert judged((text, wrong), (text, right)).cases_are_right
    assert judged(other, (text, right)).cases_are_right
