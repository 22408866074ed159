"""Copies of a console, from a real pseudo-terminal or put together as a window would show them."""

from random import Random

import pytest

import solvers
from tests.support import SLUGS, quick_inputs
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


def with_lag(slug, text, rng):
    """The echo, with each answer up to 60 characters after its case."""
    solved = solvers.solve(slug, text).solved
    end, shown, copy = len(f"{len(solved)}\n"), 0, ""
    for one in solved:
        end += len("".join(one.case.write()))
        (row,) = one.answer.lines()
        until = max(shown, end + rng.randrange(60))
        copy += text[shown:until] + " ".join(row) + "\n"
        shown = until
    return copy


@pytest.mark.parametrize("piece", [None, 50], ids=["at once", "in pieces"])
@pytest.mark.parametrize(("slug", "text"), QUICK)
def test_no_window_of_a_right_program_gets_a_case_blamed(slug, text, piece):
    for _ in range(3):
        copy = window(right_program(slug), text, piece)
        verdict = solvers.check(slug, text, copy)
        assert verdict.case is None, copy
        assert marks(verdict) == ({None} if verdict.is_unclear else {True}), copy


@pytest.mark.parametrize("piece", [None, 50], ids=["at once", "in pieces"])
def test_nor_does_that_of_a_program_that_prompts(piece):
    copy = window(right_program("books", "Enter n: "), BOOKS, piece)
    verdict = solvers.check("books", BOOKS, copy)
    assert marks(verdict) == ({None} if verdict.is_unclear else {True}), copy


@pytest.mark.parametrize(("slug", "text"), [one for one in QUICK if one.values[0] != "ranking"])
def test_answers_that_fall_into_the_echo_blame_nobody(slug, text):
    rng = Random(text)
    for _ in range(20):
        copy = with_lag(slug, text, rng)
        verdict = solvers.check(slug, text, copy)
        assert marks(verdict) == ({None} if verdict.is_unclear else {True}), copy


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
    assert (marks(verdict), verdict.without_strays()) == ({True}, output)


def runs_of(slug, text):
    """A right output, a wrong one, and the input and output of a run on the sample."""
    right, sample = solvers.solve(slug, text).output, solvers.PROBLEMS[slug].sample
    _, second, rest = right.split(" ", 2)
    return right, f"{second} {second} {rest}", (sample, solvers.solve(slug, sample).output)


@pytest.mark.parametrize(("slug", "text"), QUICK)
def test_two_runs_with_no_echo_are_told_as_two(slug, text):
    right, wrong, _ = runs_of(slug, text)
    for runs in (right, wrong), (wrong, right), (right, "Segmentation fault\n"):
        verdict = solvers.check(slug, text, "".join(f"$ ./a < in\n{run}" for run in runs))
        assert (marks(verdict), "two runs" in verdict.message) == ({None}, True), runs


@pytest.mark.parametrize(("slug", "text"), QUICK)
def test_of_runs_with_an_echo_only_the_last_is_judged(slug, text):
    right, wrong, other = runs_of(slug, text)

    def judged(*runs):
        copy = "".join(f"me@pc:~$ ./a.out\n{input}{output}" for input, output in runs)
        return solvers.check(slug, text, copy)

    assert judged((text, right), (text, wrong)).case == judged(other, (text, wrong)).case == 1
    assert judged((text, wrong), (text, right)).cases_are_right
    assert judged(other, (text, right)).cases_are_right
