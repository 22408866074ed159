"""Copies of a console, from a real pseudo-terminal or put together as a window would show them."""

from random import Random

import pytest

import solvers
from tests.support import THREE_PROBLEMS, answer, quick_inputs, sample
from tests.terminals import after_the_paste, right_program, window

INPUTS = {slug: quick_inputs(solvers.PROBLEMS[slug]) for slug in THREE_PROBLEMS}
QUICK = [
    pytest.param(slug, text, id=f"{slug}-{number}")
    for slug in THREE_PROBLEMS
    for number, text in enumerate(INPUTS[slug], 1)
]
BOOKS = INPUTS["books"][0]


def count_right(slug, text, copies):
    """Assert that no window of a right program is blamed, and count those seen to be right."""
    verdicts = [solvers.check(slug, text, copy) for copy in copies]
    for verdict, copy in zip(verdicts, copies, strict=True):
        assert verdict.case is None, copy
    return sum(verdict.cases_are_right for verdict in verdicts)


def wrapped(text, width):
    lines = text.splitlines()
    pieces = (line[at : at + width] for line in lines for at in range(0, len(line), width))
    return "".join(piece.rstrip() + "\n" for piece in pieces)


def with_lag(slug, text, rng, most=60):
    """Return the echo of an input, with each answer up to `most` characters after its case."""
    solved = solvers.solve(slug, text).solved
    end = len(f"{len(solved)}\n")  # where the case ends in the input
    shown = 0
    copy = ""
    for one in solved:
        end += len("".join(one.case.write()))
        (row,) = one.answer.lines()
        until = max(shown, end + rng.randrange(most))
        copy += text[shown:until] + " ".join(row) + "\n"
        shown = until
    return copy + text[shown:]


@pytest.mark.parametrize(
    ("slug", "prompt"), [*((slug, "") for slug in THREE_PROBLEMS), ("books", "Enter n: ")]
)
def test_real_windows_of_a_right_program_are_right_unless_they_are_mixed(slug, prompt):
    command = right_program(slug, prompt)
    for text in INPUTS[slug]:
        unmixed = window(after_the_paste(command, text), text, piece=50)
        assert solvers.check(slug, text, unmixed).cases_are_right, unmixed
        for piece in None, None, 50:  # Timing decides whether an answer lands inside the echo.
            copy = window(command, text, piece)
            assert solvers.check(slug, text, copy).case is None, copy


@pytest.mark.parametrize("slug", THREE_PROBLEMS)
def test_a_reused_real_window_is_right_for_each_test_in_turn(slug, tmp_path):
    shown = ""
    for text in INPUTS[slug]:
        (tmp_path / "in").write_text(text)
        from_file = ["sh", "-c", 'exec "$@" < "$0"', tmp_path / "in", *right_program(slug)]
        shown += window(from_file, "")
        assert solvers.check(slug, text, shown).cases_are_right, shown


@pytest.mark.parametrize("slug", ["books", "circle"])
def test_answers_that_fall_into_the_echo_blame_no_case(slug):
    rng = Random(slug)
    for text in INPUTS[slug]:
        for _ in range(20):
            copy = with_lag(slug, text, rng)
            assert solvers.check(slug, text, copy).case is None, copy


@pytest.mark.parametrize("slug", ["books", "circle"])
def test_tiny_mixed_windows_below_an_earlier_run_blame_no_case(slug):
    """Lines of a tiny input, and answers to the input before it, often have an answer's form."""
    rng = Random(slug)
    right = 0
    earlier = ""
    for seed in range(300):
        text = solvers.generate(slug, size=rng.randint(2, 4), cases=rng.randint(1, 3), seed=seed)
        copy = "$ run\n" + with_lag(slug, text, rng, most=12)
        right += count_right(slug, text, [copy, earlier + copy])
        earlier = copy
    assert right >= 200


@pytest.mark.parametrize("width", [40, 80, 120])
@pytest.mark.parametrize(("slug", "text"), QUICK)
def test_a_wrapped_window_is_right_unless_an_answer_is_wrapped(slug, text, width):
    output = solvers.solve(slug, text).output
    copies = [wrapped(above + output, width) for above in ("", "$ run\n", text)]
    right = count_right(slug, text, copies)
    assert right == len(copies) or max(map(len, output.splitlines())) > width


def test_prompts_before_the_echoed_lines_are_extra_text():
    copy = "".join(f"Enter: {line}\n" for line in BOOKS.splitlines())
    verdict = solvers.check("books", BOOKS, copy + solvers.solve("books", BOOKS).output)
    assert verdict.cases_are_right
    assert {piece.text for piece in verdict.pieces if piece.kind == "extra"} == {"Enter: "}


def runs_of(slug):
    """Return an input, its right output, and that output with its last two values swapped."""
    text = solvers.generate(slug, size=9, cases=min(3, solvers.PROBLEMS[slug].max_cases))
    right = solvers.solve(slug, text).output
    *others, last_but_one, last = right.split(" ")
    return text, right, " ".join([*others, last.strip(), last_but_one]) + "\n"


@pytest.mark.parametrize("slug", THREE_PROBLEMS)
def test_of_two_runs_with_no_echo_only_a_right_last_run_is_judged(slug):
    text, right, wrong = runs_of(slug)
    assert solvers.check(slug, text, f"$ ./a < in\n{wrong}$ ./a < in\n{right}").cases_are_right
    assert solvers.check(slug, text, f"$ ./a < in\n{right}$ ./a < in\n{wrong}").not_judged


@pytest.mark.parametrize("slug", THREE_PROBLEMS)
def test_of_runs_with_an_echo_only_the_last_is_judged(slug):
    text, right, wrong = runs_of(slug)
    other = sample(slug), answer(slug)
    last_case = len(solvers.solve(slug, text).solved)

    def judged(*runs):
        copy = "".join(f"me@pc:~$ ./a.out\n{input}{output}" for input, output in runs)
        return solvers.check(slug, text, copy)

    assert judged((text, right), (text, wrong)).case == last_case
    assert judged(other, (text, wrong)).case == last_case
    assert judged((text, right), (text, "Killed\n")).not_judged
    assert judged((text, wrong), (text, right)).cases_are_right
    assert judged(other, (text, right)).cases_are_right
