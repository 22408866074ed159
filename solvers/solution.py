"""A solved input, and cases written out in the judge's exact layout."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from solvers.problem import Answer, AnyProblem, Case, Ints

_BATCH = 1 << 16


class Solved(NamedTuple):
    number: int
    case: Case
    answer: Answer


@dataclass(frozen=True)
class Solution:
    """What `solve` returns. Only `output` and `notes` are public."""

    problem: AnyProblem = field(repr=False)
    solved: Sequence[Solved] = field(repr=False)
    notes: tuple[str, ...]
    wrapped: bool = field(default=False, repr=False)
    """Whether the input starts in the judge's layout and then leaves it."""

    @cached_property
    def output(self) -> str:
        """Exactly what a judge expects."""
        return "".join(" ".join(line) + "\n" for one in self.solved for line in one.answer.lines())


def write(problem: AnyProblem, count: int, cases: Iterable[Case]) -> Iterator[str]:
    """The input that holds these `count` cases, in pieces of bounded size."""
    small = np.array([str(number) for number in range(problem.size.high + 1)], object)

    def spell(numbers: Ints) -> str:
        if numbers.min() >= 0 and numbers.max() < len(small):
            return " ".join(small[numbers].tolist())
        return " ".join(map(str, numbers.tolist()))

    if problem.cases:
        yield f"{count}\n"
    for case in cases:
        yield f"{case.n}\n"
        starts = case.starts
        for row, stop in enumerate(starts[1:]):
            if case.names:
                yield " ".join(case.names[row]) + " "
            for start in range(starts[row] + problem.names, stop, _BATCH):
                end = min(start + _BATCH, stop)
                yield spell(case.values[start:end]) + ("\n" if end == stop else " ")
