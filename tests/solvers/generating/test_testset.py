"""What the test set holds. `make mutants` measures how much it catches."""

import dataclasses
import re
from functools import cache

import pytest

import solvers
from solvers.generating import drafts, testset
from tests import oracles
from tests.support import SLUGS, quick_inputs, sample

each_problem = pytest.mark.parametrize(
    "slug", [pytest.param(slug, marks=[pytest.mark.slow] * (slug == "circle")) for slug in SLUGS]
)


@cache
def inputs_of(slug):
    return testset.tests(solvers.PROBLEMS[slug])


def text_of(slug, test):
    return drafts.to_text(solvers.PROBLEMS[slug], test.drafts)


def sizes_in(slug, text):
    return [one.case.n for one in solvers.solve(slug, text).solved]


@pytest.mark.slow
@each_problem
def test_every_test_is_legal_and_of_the_size_that_it_claims(slug):
    for test in inputs_of(slug):
        if test.size <= 200:  # test_drafts.py checks each family at n = 1000, and `largest`
            text = text_of(slug, test)
            oracles.assert_legal(slug, text)
            assert max(sizes_in(slug, text)) == test.size
        else:
            assert len(test.drafts) <= 10
            assert max(len(draft.order) for draft in test.drafts) == test.size == 1000


@each_problem
def test_tests_come_smallest_first_under_names_that_sort_so(slug):
    tests = inputs_of(slug)
    names, sizes = [test.name for test in tests], [test.size for test in tests]
    assert (sizes, names) == (sorted(sizes), sorted(set(names)))
    assert (sizes[0], sizes[-1]) == (1, solvers.PROBLEMS[slug].size.high)
    assert all(re.fullmatch(r"[a-z0-9-]+", name) for name in names)
    assert [text_of(slug, test) for test in tests if not test.drafts] == [sample(slug)]
    assert [test.drafts for test in testset.tests(solvers.PROBLEMS[slug])] == [
        test.drafts for test in tests
    ]


def test_circle_has_every_solvable_input_up_to_six():
    orders = [d.order for test in inputs_of("circle") if test.size <= 6 for d in test.drafts]
    solvable = {sets for n in range(1, 7) for sets in oracles.circles(n)}
    assert set(map(oracles.sets_of, orders)) == solvable


def test_circle_has_every_family_at_the_limit_of_every_subtask():
    circle = solvers.PROBLEMS["circle"]
    found = {(re.sub(r"^\d+-|-\d+$", "", test.name), test.size) for test in inputs_of("circle")}
    assert found >= {(family, n) for family in circle.sized_families for n, _ in circle.subtasks}


def test_the_quick_tests_of_circle_go_by_subtask():
    tests = testset.quick_tests(solvers.PROBLEMS["circle"])
    assert [test.subtask for test in tests] == [1, 1, 1, 2, 2, 3]
    sizes = [max(sizes_in("circle", test.input)) for test in tests]
    assert max(sizes[:3]) == 10 < min(sizes[3:5]) <= max(sizes[3:5]) <= 20 < sizes[5] <= 50


def test_the_first_quick_test_of_ranking_has_a_tie_at_each_end_and_one_of_three():
    first = quick_inputs(solvers.PROBLEMS["ranking"])[0]
    ranks = solvers.solve("ranking", first).output.split()[::5]
    assert " ".join(ranks) == "1 1 3 4 4 4 7 8 9 9"


@each_problem
def test_quick_tests_are_few_small_and_part_of_the_set(slug):
    problem = solvers.PROBLEMS[slug]
    quick = quick_inputs(problem)
    assert 2 <= len(quick) == sum(test.quick for test in problem.tests()) <= 6
    assert set(quick) <= {text_of(slug, test) for test in inputs_of(slug) if test.size <= 100}
    for text in quick:
        oracles.assert_legal(slug, text)
        assert len(text.encode()) <= 4000
        assert max(map(len, text.splitlines())) <= 500  # macOS's terminal cuts a line at 1,024


@each_problem
def test_a_problem_with_no_tests_of_its_own_gets_them_from_its_families(slug):
    plain = dataclasses.replace(solvers.PROBLEMS[slug], tests=tuple, subtasks=())
    tests, quick = testset.tests(plain), quick_inputs(plain)
    assert len(tests) >= 10
    assert all(any(family in test.name for test in tests) for family in plain.families)
    assert 3 <= len(quick) <= 6
    assert max(sizes_in(slug, quick[0])) > 1
    for text in quick:
        oracles.assert_legal(slug, text)
        assert len(text) <= 4000
