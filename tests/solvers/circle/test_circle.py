"""`circle` against brute force and its statement, and the inputs that its seeds give."""

import re
import subprocess
import sys
from itertools import chain, combinations, permutations, product
from random import Random

import numpy as np
import pytest

import solvers
from solvers.circle import PROBLEM
from solvers.circle.format import Sets
from solvers.errors import BrokenRule
from solvers.generating import drafts, testset
from tests.solvers.circle.oracle import circle_text, circles, sets_of
from tests.support import as_text, generated_inputs, largest, numbers_in, seed_hashes


def solve(sets):
    return PROBLEM.solve(Sets(len(sets) + 1, np.fromiter(chain(*sets), int)))


def from_1(order):
    """Rotate a circle so that it starts with 1."""
    at = order.index(1)
    return order[at:] + order[:at]


@pytest.mark.parametrize(("n", "inputs"), list(enumerate([1, 1, 2, 5, 22, 105, 656, 4642], 1)))
def test_every_solvable_input_gives_the_smallest_circle_and_their_number(n, inputs):
    fitting = circles(n)
    assert len(fitting) == inputs
    solved = solvers.solve("circle", circle_text(*fitting)).solved
    assert [one.answer.order for one in solved] == [orders[0] for orders in fitting.values()]
    assert [one.answer.ways for one in solved] == [len(orders) for orders in fitting.values()]


def test_every_well_formed_input_of_six_is_solved_or_refused_rightly():
    fitting = circles(6)
    choices = [map(frozenset, combinations(set(range(1, 7)) - {i}, i - 1)) for i in range(2, 7)]
    for sets in product(*choices):
        if sets in fitting:
            assert solve(sets).order == fitting[sets][0]
        else:
            with pytest.raises(BrokenRule):
                solve(sets)


@pytest.mark.parametrize("family", PROBLEM.families)
@pytest.mark.parametrize("n", [999, 1000])
@pytest.mark.slow
def test_a_circle_of_each_family_is_solved_at_full_size(family, n):
    hidden = PROBLEM.families[family].draft(Random(0), n).order
    sets = sets_of(hidden)
    output = solvers.solve("circle", circle_text(sets)).output
    order = list(map(int, output.split()))
    assert sets_of(order) == sets
    assert order <= from_1(hidden)


@pytest.mark.parametrize(
    ("family", "ways"), [("blocks", 362_880), ("ascending", 2), ("descending", 1)]
)
def test_the_circles_are_counted_at_full_size(family, ways):
    text = solvers.generate("circle", family, 1000)
    assert solvers.solve("circle", text).solved[0].answer.ways == ways


@pytest.mark.slow
def test_nested_orders_with_small_changes_are_solved_and_their_free_blocks_really_move():
    """Brute force stops at n = 8. Here blocks sit inside gaps, among spans that end there."""
    rng = Random(0)
    moved = 0
    for _ in range(1500):
        family = rng.choice(["blocks", "nested", "descending", "ascending"])
        hidden = PROBLEM.families[family].draft(rng, rng.randint(9, 40)).order
        for _ in range(rng.randint(0, 2)):
            hidden.insert(rng.randrange(len(hidden)), hidden.pop(rng.randrange(len(hidden))))
        sets = sets_of(hidden)
        circle = solve(sets)
        assert circle.order <= from_1(hidden)
        for run in circle.swappable:
            start = circle.order.index(run[0][0])
            middle = [*chain(*rng.sample(run, len(run)))]
            order = circle.order[:start] + middle + circle.order[start + len(middle) :]
            assert sets_of(order) == sets
            moved += 1
    assert moved > 100


@pytest.mark.parametrize("n", range(1, 6))
@pytest.mark.slow
def test_check_accepts_exactly_the_permutations_that_fit(n):
    for sets, order in product(circles(n), permutations(range(1, n + 1))):
        verdict = solvers.check("circle", circle_text(sets), as_text([order]))
        assert verdict.accepted == (sets_of(order) == sets)


def test_an_order_that_does_not_fit_is_never_printed(monkeypatch):
    monkeypatch.setattr("solvers.circle.solve.arrange", lambda spans: ([1, 2, 3], []))
    with pytest.raises(BrokenRule):
        solve(sets_of([1, 3, 2]))


@pytest.mark.parametrize("n", [6, 12, 13, 300])
@pytest.mark.parametrize(
    ("value", "says"),
    [(0, "from 1 to"), (-1, "from 1 to"), (999, "from 1 to"), (5, "have 5"), (6, "twice")],
)
def test_a_bad_set_is_named_at_any_size(n, value, says):
    sets = [sorted(one) for one in sets_of(range(1, n + 1))]
    sets[3] = [6, *sets[3][1:3], value] if n > 6 else [1, 2, 6, value]
    with pytest.raises(solvers.InputError, match=f"S_5 .*{says}") as error:
        solvers.solve("circle", circle_text(sets))
    assert error.value.line == 6
    assert error.value.column == 6


def reference_output(text):
    command = [sys.executable, PROBLEM.folder / "reference.py"]
    return subprocess.check_output(command, input=text, text=True)


@pytest.mark.slow
def test_the_circle_reference_agrees_with_brute_force_on_every_input_up_to_eight():
    fitting = {sets: orders for n in range(1, 9) for sets, orders in circles(n).items()}
    lines = reference_output(circle_text(*fitting)).splitlines()
    for line, orders in zip(lines, fitting.values(), strict=True):
        assert list(map(int, line.split())) in orders


@pytest.mark.slow
def test_the_circle_reference_passes_a_test_of_full_size():
    (test,) = [test for test in testset.tests(PROBLEM) if test.name.endswith("layered-1000")]
    text = drafts.to_text(PROBLEM, test.drafts)
    assert solvers.check("circle", text, reference_output(text)).accepted


@pytest.mark.slow
def test_generated_inputs_of_circle_follow_the_statement():
    for text in generated_inputs("circle"):
        lines = iter(text.splitlines())
        (cases,) = numbers_in(next(lines), 1, 1, 10)
        for _ in range(cases):
            (n,) = numbers_in(next(lines), 1, 1, 1000)
            for i in range(2, n + 1):
                assert len(set(numbers_in(next(lines), i - 1, 1, n)) - {i}) == i - 1
        assert list(lines) == []


@pytest.mark.slow
def test_the_largest_input_of_circle_is_at_every_limit():
    text, _ = largest()
    assert text.count(" ") + text.count("\n") == 4_995_011


def test_the_values_of_a_generated_set_are_shuffled():
    last = list(map(int, solvers.generate("circle", "ascending", 30).splitlines()[-1].split()))
    assert sorted(last) == list(range(1, 30))
    assert last != sorted(last)


def test_the_test_set_of_circle_has_every_solvable_input_up_to_six():
    small = [test for test in testset.tests(PROBLEM) if test.size <= 6]
    found = {sets_of(draft.order) for test in small for draft in test.drafts}
    assert found == {sets for n in range(1, 7) for sets in circles(n)}


def test_the_test_set_of_circle_has_every_family_at_the_limit_of_every_subtask():
    found = {(re.sub(r"^\d+-|-\d+$", "", test.name), test.size) for test in testset.tests(PROBLEM)}
    assert found >= {(family, n) for family in PROBLEM.sized_families for n, _ in PROBLEM.subtasks}


def test_the_quick_tests_of_circle_go_by_subtask():
    tests = testset.quick_tests(PROBLEM)
    assert [test.subtask for test in tests] == [1, 1, 1, 2, 2, 3]
    sizes = [max(one.case.n for one in solvers.solve("circle", t.input).solved) for t in tests]
    assert max(sizes[:3]) == 10
    assert all(10 < size <= 20 for size in sizes[3:5])
    assert 20 < sizes[5] <= 50


@pytest.mark.slow
def test_each_seed_of_circle_keeps_its_input():
    assert seed_hashes("circle") == {
        "random": "d6c1fc236d71",
        "ascending": "80673019072b",
        "descending": "181e6e4ba269",
        "near-sorted": "246402f6db3e",
        "zigzag": "4189a0a39270",
        "blocks": "7ef42ef83bbe",
        "ordered-blocks": "958c31584ac2",
        "layered": "6a3cb3d70657",
        "nested": "a0b597083b2a",
        "largest": "7d9bdc3d4c96",
    }
