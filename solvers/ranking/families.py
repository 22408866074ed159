"""Tests for the ranking problem. A draft is a list of groups."""

from collections.abc import Callable, Iterator
from random import Random
from string import ascii_letters, ascii_lowercase

from solvers.generating.drafts import replaced, shortened, shuffled
from solvers.problem import Family
from solvers.ranking.format import MEMBERS, NAME_LENGTH, Group, N

_ODD_NAMES = ["007", "five", "Input", "O'Neil", "a,b", "<b>", "=1+1", "-1", "0", "%s", '"x"', "\\n"]


Groups = list[Group]


def _plain_name(rng: Random) -> str:
    return "".join(rng.choices(ascii_lowercase, k=rng.randint(3, 7)))


def _groups(
    rng: Random, ballots: list[list[int]], name: Callable[[Random], str] = _plain_name
) -> Groups:
    return [Group([name(rng) for _ in range(MEMBERS)], ballot) for ballot in ballots]


def _ballots(rng: Random, n: int) -> list[list[int]]:
    return [shuffled(rng, range(1, n + 1)) for _ in range(n)]


def _random(rng: Random, n: int) -> Groups:
    return _groups(rng, _ballots(rng, n))


def _smallest(rng: Random, n: int) -> Groups:
    return _groups(rng, _ballots(rng, n), lambda rng: rng.choice(ascii_letters))


def _ties(rng: Random, n: int) -> Groups:
    """Random ballots, drawn again and again for the fewest different sums short of a single one."""

    def different_sums(ballots: list[list[int]]) -> int:
        sums = {sum(ballot.index(group) for ballot in ballots) for group in ballots[0]}
        return len(sums) if len(sums) > 1 or n < 3 else n

    return _groups(rng, min((_ballots(rng, n) for _ in range(30)), key=different_sums))


def _all_tied(rng: Random, n: int) -> Groups:
    order = shuffled(rng, range(1, n + 1))
    return _groups(rng, [order[turn:] + order[:turn] for turn in range(n)])


def _unanimous(rng: Random, n: int) -> Groups:
    """All agree on one long cycle, which for n > 2 is not its own inverse."""
    cycle = shuffled(rng, range(1, n + 1))
    return _groups(rng, [[cycle[cycle.index(group) - 1] for group in range(1, n + 1)]] * n)


def _odd_names(rng: Random, n: int) -> Groups:
    return _groups(rng, _ballots(rng, n), lambda rng: rng.choice(_ODD_NAMES))


def _largest(rng: Random, n: int) -> Groups:
    return _groups(
        rng, _ballots(rng, n), lambda rng: "".join(rng.choices(ascii_letters, k=NAME_LENGTH.high))
    )


FAMILIES = {
    "random": Family("general mistakes", _random),
    "smallest": Family("off-by-one errors, with names of one letter", _smallest),
    "ties": Family("a wrong rank on or after a tie", _ties),
    "all-tied": Family("ties in the wrong order", _all_tied),
    "unanimous": Family("reading a ballot as the groups’ places", _unanimous),
    "odd-names": Family("names that look like numbers or markup", _odd_names),
    "largest": Family("small arrays and name buffers", _largest, size=N.high),
}


def smaller(groups: Groups) -> Iterator[Groups]:
    """Fewer groups, then shorter names."""
    numbers = range(1, len(groups) + 1)
    for kept in shortened(numbers):
        renumbered = {old: new for new, old in enumerate(kept, 1)}
        yield [
            Group(names, [renumbered[g] for g in ballot if g in renumbered])
            for names, ballot in (groups[old - 1] for old in kept)
        ]
    for index, (names, ballot) in enumerate(groups):
        for member, name in enumerate(names):
            letter = ascii_letters[index * MEMBERS + member]
            for short in [] if name == letter else [letter, *map("".join, shortened(name))]:
                yield replaced(groups, index, Group(replaced(names, member, short), ballot))
