"""What the test set holds. `make mutants` measures how much it catches."""

import dataclasses
import re
from functools import cache

import pytest

import solvers
from solvers.generating import drafts, testset
from tests.support import SLUGS, THREE_PROBLEMS, assert_legal, quick_inputs, sample

each_problem = pytest.mark.parametrize("slug", SLUGS)


@cache
def all_tests(slug):
    return testset.tests(solvers.PROBLEMS[slug])


def text_of(slug, test):
    return drafts.to_text(solvers.PROBLEMS[slug], test.drafts)


def sizes_in(slug, text):
    return [one.case.n for one in solvers.solve(slug, text).solved]


@pytest.mark.slow
@each_problem
def test_every_test_is_legal_and_of_the_size_that_it_claims(slug):
    for test in all_tests(slug):
        solution = solvers.solve(slug, text_of(slug, test))
        assert not solution.cleanup_notes, test.name
        assert not solution.limit_notes, test.name
        assert max(one.case.n for one in solution.solved) == test.size, test.name


@each_problem
def test_the_tests_go_from_the_smallest_n_to_the_largest(slug):
    sizes = [test.size for test in all_tests(slug)]
    assert sizes == sorted(sizes)
    assert sizes[0] == solvers.PROBLEMS[slug].size.low
    assert sizes[-1] == solvers.PROBLEMS[slug].size.high


@each_problem
def test_the_tests_have_file_names_that_sort_in_their_order(slug):
    names = [test.name for test in all_tests(slug)]
    assert names == sorted(set(names))
    assert [name for name in names if not re.fullmatch(r"[a-z0-9-]+", name)] == []


@each_problem
def test_the_test_set_has_the_sample_once(slug):
    assert [text_of(slug, test) for test in all_tests(slug) if not test.drafts] == [sample(slug)]


@each_problem
def test_the_test_set_is_the_same_each_time(slug):
    assert testset.tests(solvers.PROBLEMS[slug]) == all_tests(slug)


@each_problem
def test_quick_tests_are_few_small_and_part_of_the_test_set(slug):
    quick = quick_inputs(solvers.PROBLEMS[slug])
    assert 1 <= len(quick) <= 6
    largest_n = max(max(sizes_in(slug, text)) for text in quick)
    assert set(quick) <= {text_of(slug, test) for test in all_tests(slug) if test.size <= largest_n}
    for text in quick:
        assert_legal(slug, text)
        assert len(text.encode()) <= 4000
        assert max(map(len, text.splitlines())) <= 500  # macOS's terminal cuts a line at 1,024.


@each_problem
def test_no_quick_test_that_a_problem_chooses_is_left_out(slug):
    problem = solvers.PROBLEMS[slug]
    chosen = {text_of(slug, test) for test in problem.tests() if test.quick}
    assert chosen <= set(quick_inputs(problem))


@pytest.mark.parametrize("slug", THREE_PROBLEMS)
def test_a_problem_with_no_tests_of_its_own_gets_them_from_its_families(slug):
    plain = dataclasses.replace(solvers.PROBLEMS[slug], tests=tuple, subtasks=())
    tests = testset.tests(plain)
    assert len(tests) >= 10
    names = {re.sub(r"^\d+-|-\d+$", "", test.name) for test in tests}  # `07-ties-20` is `ties`
    assert names >= set(plain.families)
    quick = quick_inputs(plain)
    assert 3 <= len(quick) <= 6
    assert max(sizes_in(slug, quick[0])) > 1
    for text in quick:
        assert_legal(slug, text)
        assert len(text) <= 4000


def test_a_problem_with_no_small_case_still_gets_quick_tests():
    books = solvers.PROBLEMS["books"]
    plain = dataclasses.replace(books, tests=tuple, size=books.size._replace(low=12))
    assert {n for text in quick_inputs(plain) for n in sizes_in("books", text)} == {12}
