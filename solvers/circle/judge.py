"""Accept any permutation that matches every set. For a wrong one, name the first set it misses."""

from solvers.circle.format import first_unmet, members
from solvers.circle.solve import Circle
from solvers.judging.mistakes import not_a_permutation
from solvers.problem import Mistake
from solvers.wording import listed

_SHOWN = 12


def judge(circle: Circle, words: list[str]) -> Mistake | None:
    """Find the first set that is not matched. The mistake's first position is that set's value."""
    if mistake := not_a_permutation(words, circle.order, "value"):
        return mistake
    order = list(map(int, words))
    i = first_unmet(circle.sets, order)
    if i is None:
        return None
    at = order.index(i)
    wanted, found = set(members(circle.sets[i])), set((order * 2)[at + 1 : at + i])
    extra, missing = sorted(found - wanted), sorted(wanted - found)
    if i == 2:
        reason = (
            f"the value after 2 should be {min(wanted)} (S_2). In your output it is {min(found)}."
        )
    elif len(wanted) <= _SHOWN:
        reason = (
            f"the {i - 1} values after {i} should be S_{i} = {{{listed(sorted(wanted))}}}. "
            f"In your output they are {{{listed(sorted(found))}}}."
        )
    else:
        reason = (
            f"the {i - 1} values after {i} should be S_{i}. In your output they include "
            f"{listed(extra)} instead of {listed(missing)}."
        )
    if first_unmet(circle.sets, order[::-1]) is None:
        reason += " Your circle is a mirror image: it matches every set when we read it backwards."
    named = [i, *extra[:_SHOWN], *missing[:_SHOWN]]
    yours, ours = ([ring.index(value) for value in named] for ring in (order, circle.order))
    return Mistake(reason, yours, ours, drawable=True)
