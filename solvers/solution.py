"""A solved input, and cases written out in the judge's exact layout."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from solvers.problem import Answer, AnyProblem, Case
from solvers.text.scan import Ints

_SPELT = np.array([str(number) for number in range(1001)], object)


class Solved(NamedTuple):
    number: int
    case: Case
    answer: Answer


@dataclass(frozen=True)
class Solution:
    """What `solve` returns. Only `output`, `notes` and `doubts` are public."""

    problem: AnyProblem = field(repr=False)
    solved: Sequence[Solved] = field(repr=False)
    notes: tuple[str, ...]
    doubts: tuple[str, ...] = ()
    """The first of the notes: those that say what else the input may mean."""
    is_mended: bool = field(default=False, repr=False)
    """Whether the paste had to be mended or guessed at, so that a page shows what was read."""
    is_sheet: bool = field(default=False, repr=False)
    """Whether the paste is a table of ballots, about whose columns the site can ask."""
    fits: str | None = field(default=None, repr=False)
    """The slug of another problem that the input would suit better."""

    @cached_property
    def output(self) -> str:
        """Exactly what a judge expects."""
        return "".join(" ".join(line) + "\n" for one in self.solved for line in one.answer.lines())

    def write_input(self, most: int | None = None) -> str:
        """The input in the judge's layout: all of it, or its first `most` characters."""
        pieces, size = [], 0
        for piece in write(self.problem, len(self.solved), (one.case for one in self.solved)):
            pieces.append(piece)
            size += len(piece)
            if most is not None and size >= most:
                break
        return "".join(pieces)[:most]


def write(problem: AnyProblem, count: int, cases: Iterable[Case]) -> Iterator[str]:
    """The input that holds these `count` cases, in pieces."""
    if problem.cases:
        yield f"{count}\n"
    for case in cases:
        yield from case.write()


def write_rows(values: Ints, lengths: Iterable[int], batch: int = 1 << 16) -> Iterator[str]:
    """The lines that `Cursor.rows` would read these values from, a batch of them at a time."""
    small = len(values) and values.min() >= 0 and values.max() < len(_SPELT)
    for start, stop in pairwise(accumulate(lengths, initial=0)):
        for at in range(start, stop, batch):
            part = values[at : min(at + batch, stop)]
            words = _SPELT[part].tolist() if small else map(str, part.tolist())
            yield " ".join(words) + ("\n" if at + batch >= stop else " ")
