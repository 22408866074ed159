"""Problems that do not ship get the whole product, with no change to shared code."""

import subprocess
import sys

import pytest
from jinja2 import ChoiceLoader, DictLoader

import solvers
from pastejudge.settings import Settings
from pastejudge.web import create_app
from solvers.generating import drafts, testset
from tests.support import link_to, sample

ANSWERS = {"graph": "1 2 1\n0 0\n", "grid": "2\n0\n0\n", "subarray": "5\n-2\n"}
STATEMENT = "".join(
    f"{{% macro {part}() %}}{{% endmacro %}}" for part in ("task", "input", "output")
)
each_problem = pytest.mark.parametrize("slug", ANSWERS)


@pytest.fixture
def client(store):
    app = create_app(Settings(str(store)))
    files = {f"{slug}/statement.html": STATEMENT for slug in ANSWERS}
    app.jinja_loader = ChoiceLoader([app.jinja_loader, DictLoader(files)])
    return app.test_client()


@each_problem
@pytest.mark.parametrize("path", ["/", "/p/{}", "/p/{}?test=1", "/p/{}/tests.zip"])
def test_a_new_problem_has_its_pages(client, slug, path):
    assert client.get(path.format(slug)).status_code == 200


@each_problem
def test_a_new_problem_gets_a_verdict_and_downloads_from_a_paste(client, slug):
    paste = f"Input:\n{' '.join(sample(slug).split())}"
    link = link_to(client, slug, paste, ANSWERS[slug][:-2] + "9")
    assert "Wrong answer" in client.get(link).text
    assert client.get(f"{link}/output.txt").text == ANSWERS[slug]
    assert client.get(f"{link}/input.txt").text == sample(slug)
    assert client.get(f"{link}/table.csv").status_code == 200


def test_a_problem_that_does_not_allow_the_default_size_generates_the_nearest_size():
    (solved,) = solvers.solve("grid", solvers.generate("grid")).solved
    assert solved.case.n == solvers.PROBLEMS["grid"].size.high


@each_problem
def test_a_new_problems_form_refuses_a_bad_input(client, slug):
    assert client.post(f"/p/{slug}", data={"input": "x"}).status_code == 422


@pytest.mark.parametrize(
    ("slug", "text", "line", "case", "named"),
    [
        ("graph", "1\n3 2\n1 2\n2", 4, 1, "edge 2"),
        ("graph", "1\n3 2\n1 2\n2 4", 4, 1, "vertex 4"),
        ("graph", "1\n3 -1", 2, 1, "-1"),
        ("graph", "1\n3\n1 2", 2, 1, "n and m"),
        ("graph", "1\n3 999999999\n1 2", 2, 1, "999,999,999"),
        ("grid", "2 3\n#.#\n. .", 3, None, "row 2"),
        ("grid", "2 3\n#.#\n..", 3, None, "3 characters"),
        ("grid", "3 3\n#.#\n#..", 3, None, "row 3"),
        ("subarray", "1\n3\n- 1 2", 3, 1, "“-”"),
    ],
)
def test_a_new_problems_error_names_the_line_and_the_case(slug, text, line, case, named):
    with pytest.raises(solvers.InputError) as raised:
        solvers.solve(slug, text)
    error = raised.value.otherwise or raised.value  # We may first ask whether T is missing.
    assert error.line == line
    assert error.case == case
    assert named in error.reason


def test_a_count_may_be_0_if_its_limit_allows_that():
    assert solvers.solve("graph", "1\n2 0\n").output == "0 0\n"


@pytest.mark.parametrize(
    ("slug", "text", "named"),
    [("graph", "1\n21 0\n", "n = 21"), ("subarray", "1\n1\n-5000\n", "value = -5,000")],
)
def test_a_new_problem_gets_a_note_beyond_its_limits(slug, text, named):
    (note,) = solvers.solve(slug, text).notes
    assert named in note


@pytest.mark.parametrize(
    ("output", "results"),
    [
        ("5\n2", [True, False]),
        ("0 -2", [False, True]),
        ("5", [True, False]),
        ("Case #1: 5\nCase #2: -2", [True, True]),
        ("sum = 5\nsum = -2", [True, True]),
        # Among other text, nothing tells a wrong one-number answer from any other number.
        ("Case #1: 5\nCase #2: 2", [None, None]),
        ("Case #1: -5\nCase #2: -2", [None, None]),
    ],
)
def test_a_one_number_answer_is_judged_with_its_sign(output, results):
    verdict = solvers.check("subarray", sample("subarray"), output)
    assert [result.right for result in verdict.results] == results


def test_the_numbers_of_labels_are_not_taken_for_one_number_answers():
    assert solvers.check("subarray", "2\n1\n1\n1\n2\n", "Case #1:\n7\nCase #2:\n7").not_judged


@each_problem
def test_a_new_problems_reference_solution_passes_its_test_set(slug):
    problem = solvers.PROBLEMS[slug]
    for test in testset.tests(problem):
        command = [sys.executable, "-S", problem.folder / "reference.py"]
        text = drafts.to_text(problem, test.drafts)
        output = subprocess.check_output(command, input=text, text=True)
        verdict = solvers.check(slug, text, output)
        assert verdict.accepted, test.name
        assert not verdict.notes, test.name


@pytest.mark.parametrize(("slug", "smallest"), [("graph", "1\n1 1\n1 1\n"), ("grid", "1 1\n#\n")])
def test_a_new_problems_failing_input_shrinks_to_the_smallest(slug, smallest):
    problem = solvers.PROBLEMS[slug]

    def printing_zeros_fails(candidate):
        return set(solvers.solve(slug, drafts.to_text(problem, candidate)).output.split()) != {"0"}

    start = drafts.from_seed(problem, "largest")
    assert drafts.to_text(problem, drafts.shrink(problem, start, printing_zeros_fails)) == smallest
