"""Two problems that do not ship get the whole product, with no change to shared code."""

import subprocess
import sys

import pytest
from jinja2 import ChoiceLoader, DictLoader

import solvers
from pastejudge.settings import Settings
from pastejudge.web import create_app
from solvers.generating import drafts, testset
from solvers.limits import Limit
from solvers.parsing.cursor import Cursor
from solvers.text.tokens import Tokens
from tests.contract import graph, grid
from tests.support import link_to

ANSWERS = {"graph": "1 2 1\n0 0\n", "grid": "2\n0\n0\n"}
STATEMENT = "".join(
    f"{{% macro {part}() %}}{{% endmacro %}}" for part in ("task", "input", "output")
)
each_problem = pytest.mark.parametrize("slug", ANSWERS)


@pytest.fixture(autouse=True)
def _added(monkeypatch):
    for problem in graph.PROBLEM, grid.PROBLEM:
        monkeypatch.setitem(solvers.PROBLEMS, problem.slug, problem)


@pytest.fixture
def client(store):
    app = create_app(Settings(str(store)))
    files = {f"{slug}/statement.html": STATEMENT for slug in ANSWERS}
    app.jinja_loader = ChoiceLoader([app.jinja_loader, DictLoader(files)])
    return app.test_client()


@each_problem
def test_its_form_link_verdict_and_downloads(client, slug):
    sample = solvers.PROBLEMS[slug].sample
    for path in "/", f"/p/{slug}", f"/p/{slug}?test=1", f"/p/{slug}/tests.zip":
        assert client.get(path).status_code == 200
    link = link_to(client, slug, f"Input:\n{' '.join(sample.split())}", ANSWERS[slug][:-2] + "9")
    assert "expected “0”, but found “9”" in client.get(link).text
    assert client.get(f"{link}/output.txt").text == ANSWERS[slug]
    assert client.get(f"{link}/input.txt").text == sample
    assert client.get(f"{link}/table.csv").status_code == 200
    assert client.post(f"/p/{slug}", data={"input": "x"}).status_code == 422


@pytest.mark.parametrize(
    ("slug", "text", "says"),
    [
        ("graph", "1\n3 2\n1 2\n2", "2 values, for edge 2"),
        ("graph", "1\n3 2\n1 2\n2 4", "Line 4 (case 1): there is no vertex 4"),
        ("graph", "1\n3 -1", "Line 2 (case 1): m should be at least 0"),
        ("graph", "1\n3\n1 2", "2 values, for n and m"),
        ("graph", "1\n3 999999999\n1 2", "999,999,999"),
        ("grid", "2 3\n#.#\n. .", "1 value, for row 2"),
        ("grid", "2 3\n#.#\n..", "Line 3: row 2 should have 3 characters"),
        ("grid", "3 3\n#.#\n#..", "ends early, before row 3"),
    ],
)
def test_its_errors(slug, text, says):
    with pytest.raises(solvers.InputError) as error:
        solvers.solve(slug, text)
    assert says in str(error.value)


def test_its_limits_and_an_input_with_no_edge():
    solution = solvers.solve("graph", "1\n21 0\n")
    assert solution.output == " ".join("0" * 21) + "\n"
    assert "n = 21" in solution.notes[0]


def read_lists(text):
    """Two rows, each of which opens with its own length."""
    cursor, limits = Cursor(Tokens(text)), (Limit("k", 0, 3, hard=9), Limit("value", 1, 9))
    lists = [cursor.counted_row(f"list {number}", *limits).tolist() for number in (1, 2)]
    faults = [one.error(cursor.tokens) for one in (cursor.mismatch, cursor.bad_value) if one]
    return lists, " ".join(map(str, [*faults, *cursor.limit_notes.values()]))


@pytest.mark.parametrize(
    ("text", "lists", "says"),
    [
        ("2 7 8\n0", [[7, 8], []], ""),
        ("4 1 1 1 1\n1 5", [[1, 1, 1, 1], [5]], "k = 4"),
        ("1 50\n1 5", [[50], [5]], "value = 50"),
        ("1 7 1\n5", [[7], [5]], "2 values, for list 1"),
        ("1 7\nx", [[7], []], "“x”"),
    ],
)
def test_a_row_may_open_with_its_own_length(text, lists, says):
    found, said = read_lists(text)
    assert (found, says in said, bool(said)) == (lists, True, bool(says))


@pytest.mark.parametrize(
    ("text", "says"), [("1 7\n-1", "at least 0"), ("1 7\n2 5", "list 2"), ("1 7", "before")]
)
def test_a_row_whose_own_length_cannot_be_followed(text, says):
    with pytest.raises(solvers.InputError, match=says):
        read_lists(text)


@each_problem
def test_its_test_set_agrees_with_its_reference(slug):
    problem = solvers.PROBLEMS[slug]
    for test in testset.tests(problem):
        command = [sys.executable, "-S", problem.folder / "reference.py"]
        text = drafts.to_text(problem, test.drafts)
        output = subprocess.check_output(command, input=text, text=True)
        verdict = solvers.check(slug, text, output)
        assert (verdict.accepted, verdict.notes) == (True, ())


@pytest.mark.parametrize(("slug", "smallest"), [("graph", "1\n1 1\n1 1\n"), ("grid", "1 1\n#\n")])
def test_its_inputs_shrink(slug, smallest):
    problem = solvers.PROBLEMS[slug]

    def printing_zeros_fails(candidate):
        return set(solvers.solve(slug, drafts.to_text(problem, candidate)).output.split()) != {"0"}

    start = drafts.draw(problem, "largest", 1, 1, 0)
    assert drafts.to_text(problem, drafts.shrink(problem, start, printing_zeros_fails)) == smallest
