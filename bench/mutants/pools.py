"""Many legal inputs, made without the families. A program that fails one is really wrong."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from random import Random

Rows = list[Sequence[object]]


def _text(rows: Rows) -> str:
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def _in_tens(cases: list[Rows]) -> Iterator[str]:
    for at in range(0, len(cases), 10):
        ten = cases[at : at + 10]
        yield _text([[len(ten)], *(row for case in ten for row in case)])


def _books(rng: Random) -> Iterator[str]:
    cases: list[Rows] = []
    for _ in range(3000):
        n, pages, value = (rng.choice([2, 4, 20, 100]) for _ in range(3))
        books = [
            [rng.randint(1, value * rng.choice([1, 10])) for _ in range(rng.randint(1, pages))]
            for _ in range(rng.randint(1, n))
        ]
        cases.append([[len(books)], [len(book) for book in books], *books])
    return _in_tens(cases)


def _ranking(rng: Random) -> Iterator[str]:
    for _ in range(3000):
        n = rng.randint(1, 10)
        ballots = [rng.sample(range(1, n + 1), n) for _ in range(rng.randint(1, n))]
        names = ["".join(rng.choices("abAB01", k=rng.randint(1, 20))) for _ in range(4 * n)]
        yield _text([[n], *([*names[g::n], *rng.choice(ballots)] for g in range(n))])


def _circle(rng: Random) -> Iterator[str]:
    """Make every solvable input up to n = 8, and then larger inputs that are partly sorted."""
    orders = [[1, *rest] for n in range(1, 9) for rest in permutations(range(2, n + 1))]
    for top in [16] * 4000 + [40] * 1500 + [100] * 100:
        n = rng.randint(9, top)
        order = sorted(range(1, n + 1), reverse=rng.random() < 0.7)
        for _ in range(rng.choice([1, 2, 4, n])):
            # Move a few neighbours elsewhere, and perhaps shuffle them on the way.
            at, count = rng.randrange(n), rng.randint(1, rng.choice([2, 6, n]))
            moved, order = order[at : at + count], order[:at] + order[at + count :]
            to = rng.choice([0, rng.randint(0, len(order))])
            order[to:to] = rng.choice([moved, rng.sample(moved, len(moved))])
        orders.append(order)
    inputs = dict.fromkeys(map(_sets, orders))
    return _in_tens([[[len(s) + 1], *(rng.sample(row, len(row)) for row in s)] for s in inputs])


def _sets(order: list[int]) -> tuple[tuple[int, ...], ...]:
    after = {value: (order * 2)[at + 1 : at + value] for at, value in enumerate(order)}
    return tuple(tuple(sorted(after[i])) for i in range(2, len(order) + 1))


POOLS: dict[str, Callable[[Random], Iterator[str]]] = {
    "books": _books,
    "ranking": _ranking,
    "circle": _circle,
}
