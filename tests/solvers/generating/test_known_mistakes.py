"""The reference solutions are right, and the same programs with a known mistake are caught."""

import io
import subprocess
import sys
from contextlib import redirect_stdout
from unittest.mock import patch

import pytest

import solvers
from solvers.generating import drafts, testset
from tests import oracles
from tests.support import SLUGS, TESTS, need, quick_inputs

pytestmark = pytest.mark.slow

REFERENCE = {slug: solvers.PROBLEMS[slug].reference for slug in SLUGS}
BY_BLOCKS = (TESTS / "solutions/circle_by_blocks.py").read_text()


def output_of(source, input):
    with patch.object(sys, "stdin", io.StringIO(input)), redirect_stdout(io.StringIO()) as output:
        exec(source, {})
    return output.getvalue()


def passes(slug, source, input):
    return solvers.check(slug, input, output_of(source, input)).accepted


def edited(source, old, new):
    assert old in source
    return source.replace(old, new)


def mistaken(slug, mistake):
    return edited((TESTS / f"programs/{slug}.py").read_text(), "sys.argv[1]", repr(mistake))


def test_the_circle_reference_agrees_with_brute_force_on_every_input_up_to_eight():
    fitting = {sets: ways for n in range(1, 9) for sets, ways in oracles.circles(n).items()}
    lines = output_of(REFERENCE["circle"], oracles.circle_text(*fitting)).splitlines()
    for line, ways in zip(lines, fitting.values(), strict=True):
        assert list(map(int, line.split())) in ways


@pytest.mark.parametrize("slug", SLUGS)
def test_a_reference_passes_the_test_set(slug):
    tests = testset.tests(solvers.PROBLEMS[slug])
    for test in tests:
        if test.size <= 100 or test.name.endswith("layered-1000"):
            text = drafts.to_text(solvers.PROBLEMS[slug], test.drafts)
            assert passes(slug, REFERENCE[slug], text), test.name


@pytest.mark.parametrize("slug", SLUGS)
def test_a_reference_needs_only_the_standard_library(slug):
    problem = solvers.PROBLEMS[slug]
    command = [sys.executable, "-I", "-S", "-c", problem.reference]
    output = subprocess.check_output(command, input=problem.sample.encode())
    assert solvers.check(slug, problem.sample, output).accepted


# Each mistake, and the family that says it catches it.
MISTAKES = [
    ("books", "random", mistaken("books", "from-1")),
    ("books", "smallest", edited(REFERENCE["books"], "sorted(range(n)", "sorted(range(1, n)")),
    ("books", "ties", mistaken("books", "unstable")),
    ("books", "thin-but-heavy", mistaken("books", "page-count")),
    ("books", "overflow", mistaken("books", "16-bits")),
    ("ranking", "unanimous", mistaken("ranking", "ballot-as-places")),
    ("ranking", "ties", mistaken("ranking", "no-shared-rank")),
    ("ranking", "ties", mistaken("ranking", "dense-ranks")),
    ("ranking", "all-tied", mistaken("ranking", "tie-order")),
    (
        "ranking",
        "largest",
        edited(REFERENCE["ranking"], "words[:4]", "[w[:19] for w in words[:4]]"),
    ),
    (
        "ranking",
        "odd-names",
        edited(REFERENCE["ranking"], "words[:4]", "filter(str.isalpha, words)"),
    ),
    ("circle", "random", mistaken("circle", "mirror")),
    ("circle", "zigzag", mistaken("circle", "mirror")),
    ("circle", "near-sorted", mistaken("circle", "greedy")),
    ("circle", "ordered-blocks", edited(REFERENCE["circle"], "in start, end, left", "in left")),
    ("circle", "ordered-blocks", edited(BY_BLOCKS, "sorted(parts, key=lateness)", "parts")),
    ("circle", "ordered-blocks", edited(BY_BLOCKS, "sorted(parts, key=lateness)", "sorted(parts)")),
    ("circle", "layered", edited(BY_BLOCKS, "+= fill_gap(", "+= sorted(")),
]
each_mistake = pytest.mark.parametrize(
    ("slug", "family", "source"), MISTAKES, ids=[f"{slug}-{family}" for slug, family, _ in MISTAKES]
)


@each_mistake
def test_the_quick_tests_catch_a_known_mistake(slug, family, source):
    quick = quick_inputs(solvers.PROBLEMS[slug])
    assert not all(passes(slug, source, text) for text in quick)


@each_mistake
def test_a_family_catches_its_mistake_at_its_own_size(slug, family, source):
    size = solvers.PROBLEMS[slug].families[family].size
    texts = [solvers.generate(slug, family, size, seed=seed) for seed in range(10)]
    caught = [not passes(slug, source, text) for text in texts]
    assert caught[0]  # the form's own seed
    assert sum(caught) >= 7


@pytest.fixture(scope="module")
def cpp_passes(tmp_path_factory):
    program = tmp_path_factory.mktemp("books") / "a.out"
    compiler = need("g++", hint="install a C++ compiler")
    subprocess.run([compiler, TESTS / "programs/books_mistakes.cpp", "-o", program], check=True)

    def cpp_passes(mistake, input):
        run = subprocess.run([program, mistake], input=input.encode(), capture_output=True)
        return run.returncode == 0 and solvers.check("books", input, run.stdout).accepted

    return cpp_passes


def test_the_quick_tests_catch_the_mistakes_of_cpp(cpp_passes):
    quick = quick_inputs(solvers.PROBLEMS["books"])
    mistakes = ["std-sort", "short", "unsigned-short", "never-shrinks", "99-books", "99-pages"]
    assert [m for m in ["none", *mistakes] if all(cpp_passes(m, t) for t in quick)] == ["none"]


def test_ties_catches_std_sort_at_its_own_size(cpp_passes):
    size = solvers.PROBLEMS["books"].families["ties"].size
    texts = [solvers.generate("books", "ties", size, seed=seed) for seed in range(20)]
    assert not any(cpp_passes("std-sort", text) for text in texts)
