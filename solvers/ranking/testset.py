"""The tests that are particular to this problem. An input is one case, so it takes many."""

from collections.abc import Iterator
from random import Random

from solvers.problem import Test
from solvers.ranking.families import FAMILIES, Groups
from solvers.ranking.format import MEMBERS, Group, N


def tests() -> Iterator[Test[Groups]]:
    # With these seeds, the ranks are 1, 1, 3, 4, 4, 4, 7, 8, 9, 9 and 1, 2, 2, 2, 5, 5, 7.
    tied_ends, tied_middle = _draw("ties", N.high, seed=5), _draw("ties", 7, seed=0)
    yield Test("tied-ends", [_named(tied_ends, "largest")], quick=True)
    yield Test("far-apart", [_named(_draw("unanimous", N.high), "odd-names")], quick=True)
    yield Test("tied-middle", [_named(tied_middle, "smallest")], quick=True)
    yield Test("one-tie", [_draw("all-tied", N.high)], quick=True)
    yield Test("alone", [_draw("random", 1)], quick=True)

    # Which ties a home-made sort turns round is a matter of luck, so there are many.
    for seed, n in enumerate([*range(2, N.high), *[N.high] * 8], 10):
        yield Test(f"some-ties-{n}", [_draw("ties", n, seed)])
    for n in 2, 3:
        yield Test(f"agreed-{n}", [_draw("unanimous", n)])
    numbers = list(range(1, N.high + 1))
    for name, ballot in ("in-order", numbers), ("reversed", numbers[::-1]):
        yield Test(name, [[group._replace(ballot=ballot) for group in tied_ends]])
    yield Test("namesakes", [[Group(["li"] * MEMBERS, ballot) for _, ballot in tied_middle]])


def _draw(family: str, n: int, seed: int = 0) -> Groups:
    return FAMILIES[family].draft(Random(f"{family} {seed}"), n)


def _named(groups: Groups, family: str) -> Groups:
    """The same ballots, with the names that another family gives."""
    others = _draw(family, len(groups))
    return [Group(other.names, group.ballot) for other, group in zip(others, groups, strict=True)]
