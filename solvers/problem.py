"""The contract that every problem meets, and the words that the code uses.

input     2            T, for a problem that has several cases
case      3            a count: here the case's size, n
          3 2 4        a row: one line of the judge's layout, made of values
answer    what we print for a case        output    what the user's program printed
draft     what a case is made from, such as the hidden permutation: see Family
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from solvers.limits import Limit as Limit
from solvers.parsing.cursor import Cursor


class Case(Protocol):
    """One case of an input, as a type of the problem's own."""

    @property
    def n(self) -> int: ...

    def write(self) -> Iterable[str]:
        """Its text in the judge's exact layout, in pieces."""


class Answer(Protocol):
    """A solved case, with whatever its picture needs."""

    def lines(self) -> list[list[str]]:
        """The tokens of each line that a judge expects. No line is empty."""

    def table(self) -> Iterable[Sequence[int | str]]:
        """Rows for a spreadsheet, under the problem's `columns`."""


class Mistake(NamedTuple):
    """What is wrong with the output for one case. Positions count its tokens from 0."""

    reason: str
    at: Sequence[int] = ()
    """The positions in the output of the values that `reason` names."""
    ours: Sequence[int] = ()
    """Their positions in the answer."""
    drawable: bool = False
    """Whether the output has the form of an answer, so that the picture can show it instead."""
    assumed: bool = False
    """Whether it rests only on our reading of a point that the statement leaves open."""


C = TypeVar("C", bound=Case)
A = TypeVar("A", bound=Answer)
Draft = TypeVar("Draft")


@dataclass(frozen=True)
class Family(Generic[Draft]):
    """A kind of test. `draft(rng, n)` makes one case, within the judge's limits."""

    catches: str
    draft: Callable[[Random, int], Draft]
    size: int = 8
    """An n at which it catches that. The form offers it."""


class Test(NamedTuple, Generic[Draft]):
    """One input of a problem's test set, as a draft for each case. The sample has none."""

    name: str
    drafts: list[Draft]
    quick: bool = False
    """Whether it is one of the few small tests that the site leads through."""
    size: int = 0
    """The largest n in it, which decides its subtasks. The test set fills it in."""


class Table(NamedTuple, Generic[C]):
    """The one case that a table from a spreadsheet holds."""

    case: C
    cleanup_notes: list[str]
    """How the table was read, and what was ignored or changed."""
    limit_notes: list[str]


@dataclass(frozen=True)
class TableFormat(Generic[C]):
    read: Callable[[str, bool], Table[C] | None]
    """Reads a text that is a table, and returns None for any other text.

    The second argument says whether the text has the count that a judge's input starts with.
    Raises TableError for a table that it cannot use.
    """
    blank: Callable[[int], list[list[object]]]
    """Gives the rows of an empty table of size n, for a user to fill in."""


@dataclass(frozen=True, kw_only=True)
class Problem(Generic[C, A, Draft]):
    folder: Path
    """Its name is the problem's slug, and it holds `sample.txt` and `reference.py`."""
    title: str
    summary: str
    cases: Limit | None
    """The limit on T, or None where an input is one case with no T."""
    size: Limit
    """The limit on n."""
    other_limits: Sequence[Limit] = ()
    subtasks: Sequence[tuple[int, int]] = ()
    """The largest n of each subtask, and its points."""
    memory_mib: int | None = None
    """The judge's memory limit, where we know it."""

    read: Callable[[Cursor], C]
    """States the format of a case. It checks only hard limits, as the lines may yet be off."""
    tables: TableFormat[C] | None = None
    """For a problem whose input may also come as a table from a spreadsheet."""
    solve: Callable[[C], A]
    """Raises BrokenRule for a case that has no answer."""
    doubts: Callable[[A], Iterable[str]] = lambda answer: ()
    """What an answer assumes, where the statement leaves a point open."""
    columns: Sequence[str]

    judge: Callable[[A, list[str]], Mistake | None] | None = None
    """Judges tokens that are as many as the answer's, but differ. By default they are wrong."""
    guesses: Mapping[str, Callable[[A, list[str]], bool]] = field(default_factory=dict)
    """Typical bugs, each with a test of whether it would print these tokens for a case."""

    families: Mapping[str, Family[Draft]]
    """Every problem has `random`, and `largest`, which is at every limit at once."""
    build: Callable[[Draft], C]
    smaller: Callable[[Draft], Iterator[Draft]]
    """Legal drafts that are simpler than the given one, boldest first."""
    tests: Callable[[], Iterable[Test[Draft]]] = tuple
    """The tests that it adds to those that every problem gets from its families."""

    @property
    def slug(self) -> str:
        return self.folder.name

    @property
    def sample(self) -> str:
        return (self.folder / "sample.txt").read_text(encoding="utf-8")

    @property
    def reference(self) -> str:
        """The source of a plain solution, as a contestant would submit it."""
        return (self.folder / "reference.py").read_text(encoding="utf-8")

    @property
    def limits(self) -> list[Limit]:
        return [*([self.cases] if self.cases else []), self.size, *self.other_limits]

    @property
    def most_cases(self) -> int:
        return self.cases.high if self.cases else 1

    @property
    def sized_families(self) -> list[str]:
        """The families that come in any size."""
        return [name for name in self.families if name != "largest"]


AnyProblem = Problem[Any, Any, Any]
