"""Accept any order that matches every set. For a wrong order, name the first unmatched set."""

from solvers.circle.format import first_unmatched, members
from solvers.circle.solve import Circle
from solvers.judging.mistakes import MIN_SIZE_FOR_A_CAUSE, not_a_permutation
from solvers.problem import Mistake
from solvers.wording import listed

_MAX_SHOWN = 12
"""The most values of one set that a message lists."""


def judge(circle: Circle, tokens: list[str]) -> Mistake | None:
    """Find the first set S_i that is not matched. The mistake's first position is that of i."""
    mistake = not_a_permutation(tokens, circle.order, "value")
    if mistake:
        return mistake
    order = list(map(int, tokens))
    i = first_unmatched(circle.set_masks, order)
    if i is None:
        return None
    at = order.index(i)
    wanted = set(members(circle.set_masks[i]))
    found = set((order * 2)[at + 1 : at + i])
    extra = sorted(found - wanted)
    missing = sorted(wanted - found)
    if i == 2:
        reason = (
            f"the set S_2 is {{{min(wanted)}}}, so {min(wanted)} must come after 2. "
            f"Your output has {min(found)} there."
        )
    elif len(wanted) <= _MAX_SHOWN:
        reason = (
            f"the {i - 1} values after {i} should be the set S_{i} = {{{listed(sorted(wanted))}}}. "
            f"In your output they are {{{listed(sorted(found))}}}."
        )
    else:
        reason = (
            f"the {i - 1} values after {i} should be the set S_{i}. "
            f"Your output has {listed(extra)} there, instead of {listed(missing)}."
        )
    is_right_backwards = first_unmatched(circle.set_masks, order[::-1]) is None
    if is_right_backwards and len(order) >= MIN_SIZE_FOR_A_CAUSE:
        reason += " Your circle is a mirror image. Print its values in the opposite order."
    named = [i, *extra[:_MAX_SHOWN], *missing[:_MAX_SHOWN]]
    yours = [order.index(value) for value in named]
    ours = [circle.order.index(value) for value in named]
    return Mistake(reason, at=yours, ours=ours, drawable=True)
