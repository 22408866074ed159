"""A solved input, and cases written out in the judge's exact layout."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from solvers.errors import BrokenRule
from solvers.problem import Answer, AnyProblem, Case
from solvers.text.scan import Ints


class Solved(NamedTuple):
    number: int
    case: Case
    answer: Answer


@dataclass(frozen=True)
class Solution:
    """What `solve` returns. Only `output`, `notes` and `doubts` are public."""

    problem: AnyProblem = field(repr=False)
    solved: Sequence[Solved] = field(repr=False)
    limit_notes: tuple[str, ...] = ()
    """A note for each of the judge's limits that the input passes."""
    cleanup_notes: tuple[str, ...] = ()
    """The notes on what was mended or ignored. A paste that was read as it stands has none."""

    @cached_property
    def doubts(self) -> tuple[str, ...]:
        """The notes on what the answer assumes, and no question can settle."""
        doubts = (doubt for one in self.solved for doubt in self.problem.doubts(one.answer))
        return tuple(dict.fromkeys(doubts))

    @property
    def notes(self) -> tuple[str, ...]:
        return self.doubts + self.cleanup_notes + self.limit_notes

    @cached_property
    def output(self) -> str:
        """Exactly what a judge expects."""
        return "".join(" ".join(line) + "\n" for one in self.solved for line in one.answer.lines())

    def with_cleanup_notes(self, cleanup_notes: Iterable[str]) -> "Solution":
        return replace(self, cleanup_notes=tuple(cleanup_notes))

    def write_input(self, most: int | None = None) -> str:
        """The input in the judge's layout: all of it, or its first `most` characters."""
        pieces, size = [], 0
        for piece in write(self.problem, len(self.solved), (one.case for one in self.solved)):
            pieces.append(piece)
            size += len(piece)
            if most is not None and size >= most:
                break
        return "".join(pieces)[:most]


BeforeSolving = Callable[[list[int]], None]
"""A hook that is given each case's n before any case is solved. It may raise to refuse the work."""


def solve_cases(
    problem: AnyProblem, cases: Sequence[Case], limit_notes: Iterable[str], before: BeforeSolving
) -> Solution:
    """Solve each case. Raises BrokenRule for the first case that has no answer."""
    before([case.n for case in cases])
    solved: list[Solved] = []
    try:
        for number, case in enumerate(cases, 1):
            solved.append(Solved(number, case, problem.solve(case)))
    except BrokenRule as rule:
        rule.case_index = len(solved)
        raise
    return Solution(problem, solved, tuple(limit_notes))


def write(problem: AnyProblem, count: int, cases: Iterable[Case]) -> Iterator[str]:
    """The input that holds these `count` cases, in pieces."""
    if problem.cases:
        yield f"{count}\n"
    for case in cases:
        yield from case.write()


def write_rows(values: Ints, lengths: Iterable[int], batch: int = 1 << 16) -> Iterator[str]:
    """The lines that `Cursor.rows` would read these values from, a batch of them at a time."""
    spell = _speller(values)
    for start, stop in pairwise(accumulate(lengths, initial=0)):
        for at in range(start, stop, batch):
            part = values[at : min(at + batch, stop)]
            yield " ".join(spell(part)) + ("\n" if at + batch >= stop else " ")


def _speller(values: Ints) -> Callable[[Ints], Iterable[str]]:
    """What spells some of these values. If a few stand many times, each is spelt only once."""
    if len(values) > 1000:
        low, high = int(values.min()), int(values.max())
        if 4 * (high - low) < len(values):
            spelt = np.array([str(number) for number in range(low, high + 1)], object)
            return lambda part: spelt[part - np.int64(low)].tolist()
    return lambda part: map(str, part.tolist())
