"""Solve the cases of an input, and write cases back as text in the judge's exact format."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from solvers.errors import BrokenRule
from solvers.problem import Answer, AnyProblem, Case
from solvers.text.scan import Ints

_MIN_VALUES_FOR_A_TABLE = 1000


class Solved(NamedTuple):
    """A case and its answer. `number` counts from 1."""

    number: int
    case: Case
    answer: Answer


@dataclass(frozen=True)
class Solution:
    """What `solve` returns. Only `output`, `notes` and `doubts` are public."""

    problem: AnyProblem = field(repr=False)
    solved: Sequence[Solved] = field(repr=False)
    limit_notes: tuple[str, ...] = ()
    """A note for each of the judge's limits that the input exceeds."""
    cleanup_notes: tuple[str, ...] = ()
    """The notes on what we cleaned up or ignored in the paste."""

    @cached_property
    def doubts(self) -> tuple[str, ...]:
        """The notes on what the answer assumes, where the problem's statement is unclear."""
        doubts = (doubt for one in self.solved for doubt in self.problem.doubts(one.answer))
        return tuple(dict.fromkeys(doubts))

    @property
    def notes(self) -> tuple[str, ...]:
        return self.doubts + self.cleanup_notes + self.limit_notes

    @cached_property
    def output(self) -> str:
        """The answer to every case, exactly as a judge expects it."""
        return "".join(" ".join(line) + "\n" for one in self.solved for line in one.answer.lines())

    def with_cleanup_notes(self, cleanup_notes: Iterable[str]) -> "Solution":
        return replace(self, cleanup_notes=tuple(cleanup_notes))

    def write_input(self, max_length: int | None = None) -> str:
        """Return the input in the judge's format, cut to `max_length` characters if given."""
        pieces = []
        size = 0
        for piece in write(self.problem, len(self.solved), (one.case for one in self.solved)):
            pieces.append(piece)
            size += len(piece)
            if max_length is not None and size >= max_length:
                break
        return "".join(pieces)[:max_length]


BeforeSolving = Callable[[list[int]], None]
"""A hook that is given each case's n before any case is solved. It may raise to refuse the work."""


def solve_cases(
    problem: AnyProblem, cases: Sequence[Case], limit_notes: Iterable[str], before: BeforeSolving
) -> Solution:
    """Solve each case. The first case that has no answer raises BrokenRule."""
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
    """Yield the text of an input that has these `count` cases, in pieces."""
    if problem.cases:
        yield f"{count}\n"
    for case in cases:
        yield from case.write()


def write_rows(values: Ints, lengths: Iterable[int], batch: int = 1 << 16) -> Iterator[str]:
    """Yield the values as lines of these lengths. A long line comes `batch` values at a time."""
    to_strings = _number_formatter(values)
    for start, stop in pairwise(accumulate(lengths, initial=0)):
        for at in range(start, stop, batch):
            part = values[at : min(at + batch, stop)]
            ends_line = at + batch >= stop
            yield " ".join(to_strings(part)) + ("\n" if ends_line else " ")


def _number_formatter(values: Ints) -> Callable[[Ints], Iterable[str]]:
    """Return a function that turns a slice of the values into strings.

    If many values lie in a small range, a table of that range's strings is faster than `str`.
    """
    if len(values) > _MIN_VALUES_FOR_A_TABLE:
        low, high = int(values.min()), int(values.max())
        values_repeat_often = len(values) > 4 * (high - low)
        if values_repeat_often:
            strings = np.array([str(number) for number in range(low, high + 1)], object)
            return lambda part: strings[part - np.int64(low)].tolist()
    return lambda part: map(str, part.tolist())
