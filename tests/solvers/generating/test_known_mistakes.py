"""The families and the quick tests catch programs that have a known mistake."""

import io
import sys
from contextlib import redirect_stdout
from unittest.mock import patch

import pytest

import solvers
from tests.support import TESTS, THREE_PROBLEMS, quick_inputs

pytestmark = pytest.mark.slow

REFERENCE = {slug: solvers.PROBLEMS[slug].reference for slug in THREE_PROBLEMS}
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


# Each mistake, and the family that claims to catch it.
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
