"""Brute force for `circle`, which shares nothing with the solver. Several test files use it."""

from itertools import permutations

from tests.support import as_text


def sets_of(order):
    """Return the sets S_2 to S_n of a circle."""
    laps = [*order, *order]
    return tuple(frozenset(laps[laps.index(i) + 1 :][: i - 1]) for i in range(2, len(order) + 1))


def circles(n):
    """Map the sets of every solvable case of size n to its circles, in lexicographic order."""
    fitting = {}
    for rest in permutations(range(2, n + 1)):
        fitting.setdefault(sets_of([1, *rest]), []).append([1, *rest])
    return fitting


def circle_text(*cases):
    """Write the input that has a case for each of these tuples of sets."""
    rows = [[len(cases)]]
    for sets in cases:
        rows += [[len(sets) + 1], *sets]
    return as_text(rows)
