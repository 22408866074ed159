from itertools import chain, combinations, permutations, product
from random import Random

import numpy as np
import pytest

import solvers
from solvers.circle import PROBLEM
from solvers.circle.format import Sets
from solvers.errors import BrokenRule
from tests import oracles


def solve(sets):
    return PROBLEM.solve(Sets(len(sets) + 1, np.fromiter(chain(*sets), int)))


@pytest.mark.parametrize(("n", "inputs"), list(enumerate([1, 1, 2, 5, 22, 105, 656, 4642], 1)))
def test_every_solvable_input_gives_the_smallest_circle_and_their_number(n, inputs):
    fitting = oracles.circles(n)
    assert len(fitting) == inputs
    solved = solvers.solve("circle", oracles.circle_text(*fitting)).solved
    assert [(one.answer.order, one.answer.ways) for one in solved] == [
        (orders[0], len(orders)) for orders in fitting.values()
    ]


def test_every_well_formed_input_of_six_is_solved_or_refused_rightly():
    fitting = oracles.circles(6)
    choices = [map(frozenset, combinations(set(range(1, 7)) - {i}, i - 1)) for i in range(2, 7)]
    for sets in product(*choices):
        if sets in fitting:
            assert solve(sets).order == fitting[sets][0]
        else:
            with pytest.raises(BrokenRule, match="no answer"):
                solve(sets)


@pytest.mark.parametrize("family", PROBLEM.families)
@pytest.mark.parametrize("n", [999, 1000])
@pytest.mark.slow
def test_each_family_at_full_size(family, n):
    hidden = PROBLEM.families[family].draft(Random(0), n).order
    sets = oracles.sets_of(hidden)
    output = solvers.solve("circle", oracles.circle_text(sets)).output
    order, one = list(map(int, output.split())), hidden.index(1)
    assert oracles.sets_of(order) == sets
    assert order <= hidden[one:] + hidden[:one]


@pytest.mark.parametrize(
    ("family", "ways"), [("blocks", 362_880), ("ascending", 2), ("descending", 1)]
)
def test_the_number_of_circles_at_full_size(family, ways):
    text = solvers.generate("circle", family, 1000)
    assert solvers.solve("circle", text).solved[0].answer.ways == ways


@pytest.mark.slow
def test_nested_orders_with_small_changes_are_solved_and_their_free_blocks_really_move():
    """Brute force stops at n = 8. Here blocks sit inside gaps, among spans that end there."""
    rng, moved = Random(0), 0
    for _ in range(1500):
        family = rng.choice(["blocks", "nested", "descending", "ascending"])
        hidden = PROBLEM.families[family].draft(rng, rng.randint(9, 40)).order
        for _ in range(rng.randint(0, 2)):
            hidden.insert(rng.randrange(len(hidden)), hidden.pop(rng.randrange(len(hidden))))
        sets, one = oracles.sets_of(hidden), hidden.index(1)
        circle = solve(sets)
        assert circle.order <= hidden[one:] + hidden[:one]
        for run in circle.free:
            start, middle = circle.order.index(run[0][0]), [*chain(*rng.sample(run, len(run)))]
            order = circle.order[:start] + middle + circle.order[start + len(middle) :]
            assert oracles.sets_of(order) == sets
            moved += 1
    assert moved > 100


@pytest.mark.parametrize("n", range(1, 6))
@pytest.mark.slow
def test_the_checker_accepts_exactly_the_permutations_that_fit(n):
    for sets, order in product(oracles.circles(n), permutations(range(1, n + 1))):
        verdict = solvers.check("circle", oracles.circle_text(sets), oracles.text([order]))
        assert verdict.accepted == (oracles.sets_of(order) == sets)


def test_an_order_that_does_not_fit_is_never_printed(monkeypatch):
    monkeypatch.setattr("solvers.circle.solve.arrange", lambda spans: ([1, 2, 3], []))
    with pytest.raises(BrokenRule):
        solve(oracles.sets_of([1, 3, 2]))


@pytest.mark.parametrize("n", [6, 12, 13, 300])
@pytest.mark.parametrize(
    ("value", "says"),
    [(0, "from 1 to"), (-1, "from 1 to"), (999, "from 1 to"), (5, "have 5"), (6, "twice")],
)
def test_a_bad_set_is_named_at_any_size(n, value, says):
    sets = [sorted(one) for one in oracles.sets_of(range(1, n + 1))]
    sets[3] = [6, *sets[3][1:3], value] if n > 6 else [1, 2, 6, value]
    with pytest.raises(solvers.InputError, match=f"S_5 .*{says}") as error:
        solvers.solve("circle", oracles.circle_text(sets))
    assert (error.value.line, error.value.column) == (6, 6)
