from hashlib import sha256
from random import Random

import pytest

import solvers
from solvers.generating import drafts
from tests import oracles
from tests.support import SLUGS, largest

FAMILIES = [
    (slug, name) for slug in SLUGS for name in solvers.PROBLEMS[slug].families if name != "largest"
]


@pytest.mark.parametrize(
    ("slug", "family"),
    [pytest.param(*key, marks=[pytest.mark.slow] * (key[0] == "circle")) for key in FAMILIES],
)
def test_every_generated_input_is_legal_solvable_and_of_the_size_asked_for(slug, family):
    problem = solvers.PROBLEMS[slug]
    for size in {*range(1, 11), min(33, problem.size.high), problem.size.high}:
        cases = 2 if problem.cases and size < 100 else 1
        text = solvers.generate(slug, family, size, cases, seed=size)
        oracles.assert_legal(slug, text)
        assert [one.case.n for one in solvers.solve(slug, text).solved] == [size] * cases


@pytest.mark.parametrize(("slug", "family"), FAMILIES)
def test_the_seed_decides_the_input(slug, family):
    first, again, other = (solvers.generate(slug, family, seed=seed) for seed in (5, 5, -5))
    assert first == again != other


@pytest.mark.slow
@pytest.mark.parametrize(
    ("slug", "tokens"), [("books", 101_011), ("ranking", 141), ("circle", 4_995_011)]
)
def test_the_largest_input_is_at_every_limit(slug, tokens):
    text = largest()[0] if slug == "circle" else solvers.generate(slug, "largest")
    oracles.assert_legal(slug, text)
    assert text.count(" ") + text.count("\n") == tokens


def test_circle_sets_come_shuffled():
    last = list(map(int, solvers.generate("circle", "ascending", 30).splitlines()[-1].split()))
    assert last != sorted(last) == list(range(1, 30))


@pytest.mark.parametrize("arguments", [{"family": "x"}, {"size": 0}, {"size": 11}, {"cases": 2}])
def test_an_illegal_input_is_not_generated(arguments):
    with pytest.raises(solvers.InputError, match=next(iter(arguments))):
        solvers.generate("ranking", **arguments)


@pytest.mark.parametrize(("slug", "family"), FAMILIES)
def test_shrinking_tries_only_legal_inputs_and_comes_to_an_end(slug, family):
    problem, rng = solvers.PROBLEMS[slug], Random(0)

    def fails(candidate):
        oracles.assert_legal(slug, drafts.to_text(problem, candidate))
        return rng.random() < 0.3

    drafts.shrink(problem, drafts.draw(problem, family, 6, 2 if problem.cases else 1, 0), fails)


@pytest.mark.parametrize(
    ("slug", "n", "cases"),
    [("circle", 50, 1), ("books", 50, 1), ("books", 1, 2), ("ranking", 7, 1)],
)
def test_shrinking_keeps_just_what_the_bug_needs(slug, n, cases):
    problem = solvers.PROBLEMS[slug]
    start = drafts.draw(
        problem, "random", min(problem.size.high, 130), 5 if problem.cases else 1, 0
    )
    small = drafts.shrink(problem, start, lambda c: len(c) >= cases and problem.build(c[0]).n >= n)
    assert [problem.build(draft).n for draft in small] == [n] * cases


RELEASED = {
    ("books", "random"): "e0d2f3ab41d1",
    ("books", "smallest"): "6cef1f83d6b7",
    ("books", "ties"): "ba2dafa3374d",
    ("books", "thin-but-heavy"): "f9b7096c54dd",
    ("books", "overflow"): "cb5e02695050",
    ("books", "largest"): "bbbeb87d1cea",
    ("ranking", "random"): "3fcc8d1936c8",
    ("ranking", "smallest"): "60efac624bad",
    ("ranking", "ties"): "5177639675bd",
    ("ranking", "all-tied"): "ceefc4aa80e6",
    ("ranking", "unanimous"): "e62e1c6d0723",
    ("ranking", "odd-names"): "a61615a7b2c6",
    ("ranking", "largest"): "0904d88c1633",
    ("circle", "random"): "d6c1fc236d71",
    ("circle", "ascending"): "80673019072b",
    ("circle", "descending"): "181e6e4ba269",
    ("circle", "near-sorted"): "246402f6db3e",
    ("circle", "zigzag"): "4189a0a39270",
    ("circle", "blocks"): "7ef42ef83bbe",
    ("circle", "ordered-blocks"): "958c31584ac2",
    ("circle", "layered"): "6a3cb3d70657",
    ("circle", "nested"): "a0b597083b2a",
    ("circle", "largest"): "7d9bdc3d4c96",
}


@pytest.mark.parametrize(
    ("slug", "family"),
    [
        pytest.param(slug, family, marks=[pytest.mark.slow] * (family == "largest"))
        for slug, problem in solvers.PROBLEMS.items()
        for family in problem.families
    ],
)
def test_a_seed_keeps_its_test(slug, family):
    """The hashes are of what each family first generated. People share tests by their seeds."""
    problem = solvers.PROBLEMS[slug]
    asked = [(8, 1, 0), (1, 1, 1), (problem.size.high // 10 + 7, problem.most_cases, -5)]
    texts = [solvers.generate(slug, family, *a) for a in asked[: 1 if family == "largest" else 3]]
    assert sha256("".join(texts).encode()).hexdigest()[:12] == RELEASED[slug, family]
