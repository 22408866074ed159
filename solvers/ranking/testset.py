"""The fixed tests. An input has only one case, so this problem needs many tests."""

from collections.abc import Iterator
from random import Random

from solvers.problem import Test
from solvers.ranking.families import FAMILIES, Groups
from solvers.ranking.format import MEMBERS, Group, N


def tests() -> Iterator[Test[Groups]]:
    # With these seeds, the ranks are 1, 1, 3, 4, 4, 4, 7, 8, 9, 9 and 1, 2, 2, 2, 5, 5, 7.
    tied_ends = _generate("ties", N.high, seed=5)
    tied_middle = _generate("ties", 7, seed=0)
    yield Test("tied-ends", [_with_names_of(tied_ends, "largest")], quick=True)
    yield Test(
        "far-apart", [_with_names_of(_generate("unanimous", N.high), "odd-names")], quick=True
    )
    yield Test("tied-middle", [_with_names_of(tied_middle, "smallest")], quick=True)
    yield Test("one-tie", [_generate("all-tied", N.high)], quick=True)
    yield Test("alone", [_generate("random", 1)], quick=True)

    # An unstable sort swaps only some ties, so we try many inputs that have ties.
    for seed, n in enumerate([*range(2, N.high), *[N.high] * 8], 10):
        yield Test(f"some-ties-{n}", [_generate("ties", n, seed)])
    for n in 2, 3:
        yield Test(f"agreed-{n}", [_generate("unanimous", n)])
    numbers = list(range(1, N.high + 1))
    for name, ballot in ("in-order", numbers), ("reversed", numbers[::-1]):
        yield Test(name, [[group._replace(ballot=ballot) for group in tied_ends]])
    yield Test("namesakes", [[Group(["li"] * MEMBERS, ballot) for _, ballot in tied_middle]])


def _generate(family: str, n: int, seed: int = 0) -> Groups:
    return FAMILIES[family].draft(Random(f"{family} {seed}"), n)


def _with_names_of(groups: Groups, family: str) -> Groups:
    """Return groups with the same ballots, but with names from another family."""
    others = _generate(family, len(groups))
    return [Group(other.names, group.ballot) for other, group in zip(others, groups, strict=True)]
