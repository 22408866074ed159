"""Make and shrink random cases. A draft is a list of groups."""

from collections.abc import Callable, Iterator
from random import Random
from string import ascii_letters, ascii_lowercase

from solvers.generating.drafts import new_numbers, replaced, shortened, shuffled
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
    """Draw 30 sets of ballots, and keep the set with the most ties."""

    def count_different_sums(ballots: list[list[int]]) -> int:
        sums = {sum(ballot.index(group) for ballot in ballots) for group in ballots[0]}
        # If all groups tie, no rank follows the tie. Avoid that, unless n is too small to.
        all_tied = len(sums) == 1 and n >= 3
        return n if all_tied else len(sums)

    candidates = [_ballots(rng, n) for _ in range(30)]
    return _groups(rng, min(candidates, key=count_different_sums))


def _all_tied(rng: Random, n: int) -> Groups:
    order = shuffled(rng, range(1, n + 1))
    return _groups(rng, [order[turn:] + order[:turn] for turn in range(n)])


def _unanimous(rng: Random, n: int) -> Groups:
    """Give all groups the same ballot, which gives a wrong order if it is read as places.

    As a permutation, the ballot is one cycle of length n. For n > 2 it differs from its inverse.
    """
    cycle = shuffled(rng, range(1, n + 1))
    ballot = [cycle[cycle.index(group) - 1] for group in range(1, n + 1)]
    return _groups(rng, [ballot] * n)


def _odd_names(rng: Random, n: int) -> Groups:
    return _groups(rng, _ballots(rng, n), lambda rng: rng.choice(_ODD_NAMES))


def _largest(rng: Random, n: int) -> Groups:
    return _groups(
        rng, _ballots(rng, n), lambda rng: "".join(rng.choices(ascii_letters, k=NAME_LENGTH.high))
    )


FAMILIES = {
    "random": Family("finds common mistakes", _random),
    "smallest": Family(
        "has one-letter names, and finds loops that stop at the wrong time", _smallest
    ),
    "ties": Family("finds programs that give a wrong rank in or after a tie", _ties),
    "all-tied": Family("finds programs that print tied groups in the wrong order", _all_tied),
    "unanimous": Family("finds programs that read a ballot as places, not groups", _unanimous),
    "odd-names": Family("finds programs that fail on names such as 007 or a,b", _odd_names),
    "largest": Family("finds arrays and strings that are too small", _largest, size=N.high),
}


def smaller(groups: Groups) -> Iterator[Groups]:
    """Yield simpler drafts: with fewer groups, and then with shorter names."""
    numbers = range(1, len(groups) + 1)
    for kept in shortened(numbers):
        renumbered = new_numbers(kept)
        kept_groups = [groups[old - 1] for old in kept]
        yield [
            Group(names, [renumbered[g] for g in ballot if g in renumbered])
            for names, ballot in kept_groups
        ]
    for index, (names, ballot) in enumerate(groups):
        for member, name in enumerate(names):
            # The simplest name is one letter, which is different for each member of the class.
            letter = ascii_letters[index * MEMBERS + member]
            if name == letter:
                continue
            for short in [letter, *map("".join, shortened(name))]:
                yield replaced(groups, index, Group(replaced(names, member, short), ballot))
