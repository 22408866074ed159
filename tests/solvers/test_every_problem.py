"""What holds for any problem, whatever the shape of its input and its answer."""

import subprocess
import sys
from random import Random

import pytest

import solvers
from solvers.generating import drafts, testset
from solvers.judging.matching import accepts
from tests.support import SLUGS, answer, as_text, assert_legal, link_to, quick_inputs, sample

pytestmark = pytest.mark.parametrize("slug", SLUGS)


def reference_passes(slug, text):
    """Run the reference solution with only the standard library, and judge its output."""
    command = [sys.executable, "-I", "-S", solvers.PROBLEMS[slug].folder / "reference.py"]
    output = subprocess.check_output(command, input=text.encode())
    return solvers.check(slug, text, output).accepted


def test_the_sample_is_a_legal_input(slug):
    assert_legal(slug, sample(slug))


def test_the_problems_page_opens(slug, client):
    assert client.get(f"/p/{slug}").status_code == 200


def test_the_page_of_the_samples_verdict_opens(slug, client):
    assert "Accepted" in client.get(link_to(client, slug, sample(slug), answer(slug))).text


def test_the_reference_solution_passes_the_sample_and_the_quick_tests(slug):
    for text in [sample(slug), *quick_inputs(solvers.PROBLEMS[slug])]:
        assert reference_passes(slug, text), text


@pytest.mark.slow
def test_the_reference_solution_passes_the_small_tests_of_the_test_set(slug):
    problem = solvers.PROBLEMS[slug]
    for test in testset.tests(problem):
        if test.size <= problem.size.clamp(100):
            assert reference_passes(slug, drafts.to_text(problem, test.drafts)), test.name


def test_each_row_of_an_answers_table_has_a_cell_for_each_column(slug):
    solved = solvers.solve(slug, sample(slug)).solved
    widths = {len(row) for one in solved for row in one.answer.table()}
    assert widths == {len(solvers.PROBLEMS[slug].columns)}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_spacing_and_encoding_of_an_input_do_not_matter(slug, encoding):
    text = sample(slug).replace(" ", "  ").replace("\n", " \r\n\r\n").encode(encoding)
    assert solvers.solve(slug, text).output == answer(slug)


def test_an_input_between_labels_is_answered_with_a_note(slug):
    solution = solvers.solve(slug, f"Sample Input\n{sample(slug)}Sample Output\n{answer(slug)}")
    assert solution.output == answer(slug)
    assert solution.cleanup_notes


def test_an_input_above_its_bare_answer_is_answered_or_asked_about(slug):
    try:
        solutions = [solvers.solve(slug, sample(slug) + answer(slug))]
    except solvers.InputError as error:
        solutions = [reading.solution for reading in error.readings]
    assert sample(slug) in [solution.write_input() for solution in solutions]


def test_an_input_that_lacks_its_last_value_is_not_answered(slug):
    with pytest.raises(solvers.InputError):
        solvers.solve(slug, sample(slug).rsplit(maxsplit=1)[0])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_spacing_and_encoding_of_an_output_do_not_matter(slug, encoding):
    output = answer(slug).replace(" ", " \t").replace("\n", " \r\n\r\n").encode(encoding)
    verdict = solvers.check(slug, sample(slug), output)
    assert verdict.accepted
    assert verdict.notes == verdict.doubts


def test_an_output_with_a_value_too_few_too_many_or_wrong_is_rejected(slug):
    solution = solvers.solve(slug, sample(slug))
    right = solution.output.split()
    assert accepts(solution, right)
    for words in right[:-1], [*right, right[-1]], [*right[:-1], "oops"], []:
        assert not accepts(solution, words), words
        assert not solvers.check(slug, sample(slug), " ".join(words)).accepted, words


def test_a_right_output_in_a_console_window_is_seen_to_be_right(slug):
    for text in quick_inputs(solvers.PROBLEMS[slug]):
        window = f"$ ./a.out\n{text}{solvers.solve(slug, text).output}$ "
        verdict = solvers.check(slug, text, window)
        assert verdict.cases_are_right, window
        assert not verdict.accepted


def test_in_any_jumble_of_lines_the_cases_are_right_only_if_a_judge_agrees(slug):
    problem = solvers.PROBLEMS[slug]
    rng = Random(slug)
    seen_right = 0
    for seed in range(300):
        size = problem.size.clamp(rng.randint(1, 4))
        cases = min(rng.randint(1, 4), problem.max_cases)
        text = solvers.generate(slug, size=size, cases=cases, seed=seed)
        answers = solvers.solve(slug, text).output.splitlines()
        pool = [*answers * 4, *text.splitlines(), "", "", "x y", "\u200b", "1\u20282", "0\t1"]
        lines = text.splitlines() * rng.randrange(2) + rng.choices(pool, k=rng.randint(1, 7))
        output = rng.choice("\n\n\n ").join(lines)
        verdict = solvers.check(slug, text, output)
        if verdict.cases_are_right and not verdict.accepted:
            seen_right += 1
            assert verdict.extra_text, output
            values = as_text([piece.text] for piece in verdict.pieces if piece.kind == "values")
            assert solvers.check(slug, text, values).accepted, output
    assert seen_right >= 10
