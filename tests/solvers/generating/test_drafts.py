"""Inputs from a family and a seed, and shrinking."""

import pytest

import solvers
from solvers.generating import drafts
from tests.support import SLUGS, THREE_PROBLEMS, assert_legal, tried_while_shrinking


def each_family(slugs):
    families = [(slug, name) for slug in slugs for name in solvers.PROBLEMS[slug].sized_families]
    return pytest.mark.parametrize(("slug", "family"), families)


@each_family(SLUGS)
def test_a_generated_input_is_legal_and_of_the_size_asked_for(slug, family):
    problem = solvers.PROBLEMS[slug]
    cases = min(2, problem.max_cases)
    for size in {problem.size.clamp(n) for n in [*range(1, 11), 33, 100]}:
        text = solvers.generate(slug, family, size, cases, seed=size)
        assert_legal(slug, text)
        assert [one.case.n for one in solvers.solve(slug, text).solved] == [size] * cases


@pytest.mark.slow
@pytest.mark.parametrize("slug", SLUGS)
def test_the_largest_input_is_legal_and_has_the_largest_t_and_n(slug):
    problem = solvers.PROBLEMS[slug]
    solution = solvers.solve(slug, solvers.generate(slug, "largest"))
    assert not solution.limit_notes
    assert [one.case.n for one in solution.solved] == [problem.size.high] * problem.max_cases


def test_the_largest_input_ignores_the_size_and_the_number_of_cases():
    with_both = solvers.generate("ranking", "largest", size=10**6, cases=10**6)
    assert with_both == solvers.generate("ranking", "largest")


@each_family(SLUGS)
def test_the_same_seed_gives_the_same_input(slug, family):
    size = solvers.PROBLEMS[slug].families[family].size
    size = solvers.PROBLEMS[slug].size.clamp(size)
    first = solvers.generate(slug, family, size, seed=5)
    assert solvers.generate(slug, family, size, seed=5) == first


@each_family(THREE_PROBLEMS)
def test_a_seed_and_its_negative_give_different_inputs(slug, family):
    assert solvers.generate(slug, family, seed=5) != solvers.generate(slug, family, seed=-5)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"family": "x"}, "“x”"),
        ({"size": 0}, "size"),
        ({"size": 11}, "size"),
        ({"cases": 2}, "cases"),
    ],
)
def test_an_illegal_input_is_not_generated(arguments, named):
    with pytest.raises(solvers.InputError, match=named):
        solvers.generate("ranking", **arguments)


@each_family(SLUGS)
def test_shrinking_tries_only_legal_inputs_and_comes_to_an_end(slug, family):
    for text in tried_while_shrinking(solvers.PROBLEMS[slug], family):
        assert_legal(slug, text)


@pytest.mark.parametrize(
    ("slug", "n", "cases"),
    [("circle", 50, 1), ("books", 50, 1), ("books", 1, 2), ("ranking", 7, 1)],
)
def test_shrinking_keeps_just_what_the_bug_needs(slug, n, cases):
    problem = solvers.PROBLEMS[slug]

    def fails(candidate):
        return len(candidate) >= cases and problem.build(candidate[0]).n >= n

    start = drafts.from_seed(
        problem, "random", problem.size.clamp(130), min(5, problem.max_cases), 0
    )
    small = drafts.shrink(problem, start, fails)
    assert [problem.build(draft).n for draft in small] == [n] * cases
