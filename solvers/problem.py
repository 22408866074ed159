"""What a problem must provide. The site, the commands and the tests all work from a `Problem`.

The code uses these words. The examples come from `books`.

    input     The whole text that a judge gives to a program. It starts with T, the number of
              cases, unless the problem always has one case.
    case      One part of the input that is solved alone, such as one shelf of books.
              Its size is called n.
    token     Characters with whitespace around them, such as `42` or `Ann`.
    row       The tokens that the judge's format puts on one line.
    answer    What we print for a case.
    output    What the user's program printed.
    paste     The text that a user gives us. It may have titles or other text around the input.
    note      A sentence that we show beside an answer, such as "We ignored line 1".
    doubt     A note on an assumption. Where a statement leaves a point open, such as the rank
              after a tie in `ranking`, we have to *assume* one rule.
    family    One way to generate cases, such as `ties`. Users know it as a "kind of test".
    draft     The plain data that a generated case is built from, such as a list of books.
    quick test
              A small input that the site asks the user to run by hand.
    slug      A problem's short name, such as `books`.

A case goes through a problem's functions like this:

    input ──────── read ───┐
                           ├─> case ── solve ─> answer ── judge(output) ─> a Mistake, or None
    family ─> draft ─ build┘

tests/contract/subarray/ is a small, complete example. CONTRIBUTING.md has the steps to add one.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from solvers.limits import Limit
from solvers.parsing.cursor import Cursor


class Case(Protocol):
    """One case of an input. Each problem defines its own class, with at least these members."""

    @property
    def n(self) -> int:
        """The size of the case."""

    def write(self) -> Iterable[str]:
        """Yield the case's text in the judge's exact format, in pieces of any length."""


class Answer(Protocol):
    """The answer to one case. A problem's own class may add whatever its picture needs."""

    def lines(self) -> list[list[str]]:
        """Return the tokens of each line that a judge expects. No line is empty."""

    def table(self) -> Iterable[Sequence[int | str]]:
        """Return the answer as rows for a spreadsheet, to go below the problem's `columns`."""


class Mistake(NamedTuple):
    """What is wrong with the output for one case. Positions count the case's tokens from 0."""

    reason: str
    """The text that follows `Case 2: ` in the verdict, so it starts with a small letter."""
    at: Sequence[int] = ()
    """The positions in the output of the values that `reason` names."""
    ours: Sequence[int] = ()
    """The positions in the answer of the values that `reason` names."""
    drawable: bool = False
    """Whether the output has the form of an answer, so that a picture can be drawn of it."""
    assumed: bool = False
    """Whether the output would be right if a point that the statement omits went the other way."""


C = TypeVar("C", bound=Case)
A = TypeVar("A", bound=Answer)
Draft = TypeVar("Draft")


@dataclass(frozen=True)
class Family(Generic[Draft]):
    """One way to generate cases. It is named after the mistake that it catches, or its shape."""

    catches: str
    """What the form shows after the family's name, such as `finds an unstable sort`."""
    draft: Callable[[Random, int], Draft]
    """`draft(rng, n)` returns the draft of one case of size n, within the judge's limits."""
    size: int = 8
    """An n that is large enough to catch the mistake. The form uses the nearest allowed size."""


class Test(NamedTuple, Generic[Draft]):
    """One input of a problem's test set."""

    name: str
    drafts: list[Draft]
    """A draft for each case. `drafts.SAMPLE` stands for the problem's sample."""
    quick: bool = False
    """Whether the test is one of the quick tests."""
    size: int = 0
    """The largest n in the input, which decides its subtasks. Shared code fills this in."""


class Table(NamedTuple, Generic[C]):
    """The one case that a table from a spreadsheet holds."""

    case: C
    cleanup_notes: list[str]
    """How the table was read, and what was ignored or changed."""
    limit_notes: list[str]
    """A note for each of the judge's limits that the case exceeds."""


@dataclass(frozen=True)
class TableFormat(Generic[C]):
    """How a problem reads its input from a spreadsheet."""

    read: Callable[[str, bool], Table[C] | None]
    """`read(text, has_count)` returns the table, or None if the text is not a table.

    `has_count` says whether the text has the count that a judge's input starts with.
    A table that cannot be used raises TableError.
    """
    blank: Callable[[int], list[list[object]]]
    """`blank(n)` returns the rows of an empty table of size n, for a user to fill in."""


@dataclass(frozen=True, kw_only=True)
class Problem(Generic[C, A, Draft]):
    """One problem. `C` is its type of case, `A` its type of answer, and `Draft` its type of draft.

    The fields that have a default are optional.
    """

    folder: Path
    """The folder that holds `sample.txt` and `reference.py`. Its name is the problem's slug."""
    title: str
    summary: str
    """One sentence for the home page."""
    cases: Limit | None
    """The limit on T, or None if an input is always one case, with no T."""
    size: Limit
    """The limit on n. limits.py describes a `Limit`."""
    other_limits: Sequence[Limit] = ()
    """The judge's other limits, for the statement. `read` is what checks them."""
    subtasks: Sequence[tuple[int, int]] = ()
    """The largest n of each subtask, and its points."""
    memory_mib: int | None = None
    """The judge's memory limit, if we know it."""

    # Reading and solving

    read: Callable[[Cursor], C]
    """`read(cursor)` reads one case, by calling the cursor's methods.

    Leave rules such as "no value appears twice" to `solve`. `read` also runs on an input that
    lacks a value, where every later value is in the wrong place and would be blamed falsely.
    """
    tables: TableFormat[C] | None = None
    """For a problem whose input may also come as a table from a spreadsheet."""
    solve: Callable[[C], A]
    """`solve(case)` returns the answer. It raises BrokenRule if the case has no answer."""
    doubts: Callable[[A], Iterable[str]] = lambda answer: ()
    """`doubts(answer)` returns a note for each assumption that the statement forced us to make."""
    columns: Sequence[str]
    """The headings for the rows of `Answer.table`."""

    # Judging

    judge: Callable[[A, list[str]], Mistake | None] | None = None
    """`judge(answer, tokens)` returns the mistake in one case's output, or None if it is right.

    It is called only if the output has as many tokens as the answer, and some of them differ.
    Without this function, the first token that differs is the mistake.
    """
    guesses: Mapping[str, Callable[[A, list[str]], bool]] = field(default_factory=dict)
    """Typical bugs, for a verdict's "Likely cause". A key describes the bug to the user.

    Its function takes `(answer, tokens)`, and returns whether the bug would print those tokens.
    """

    # Generating

    families: Mapping[str, Family[Draft]]
    """The families, by name. Every problem needs `random`, and `largest` for its largest input."""
    build: Callable[[Draft], C]
    """`build(draft)` returns the case."""
    smaller: Callable[[Draft], Iterator[Draft]]
    """`smaller(draft)` yields simpler drafts, to shrink an input that a program fails on.

    The biggest simplifications come first. Each draft must be within the judge's limits, and
    strictly simpler, or shrinking never ends.
    """
    tests: Callable[[], Iterable[Test[Draft]]] = tuple
    """`tests()` yields tests chosen by hand. They join the tests made from the families."""

    @property
    def slug(self) -> str:
        return self.folder.name

    @property
    def sample(self) -> str:
        return (self.folder / "sample.txt").read_text(encoding="utf-8")

    @property
    def reference(self) -> str:
        """The source of a plain solution, as a student would submit it."""
        return (self.folder / "reference.py").read_text(encoding="utf-8")

    @property
    def limits(self) -> list[Limit]:
        limits = [self.size, *self.other_limits]
        return [self.cases, *limits] if self.cases else limits

    @property
    def max_cases(self) -> int:
        return self.cases.high if self.cases else 1

    @property
    def scored_subtasks(self) -> Sequence[tuple[int, int]]:
        """The subtasks. A problem with none is scored as one subtask of 100 points."""
        return self.subtasks or [(self.size.high, 100)]

    @property
    def sized_families(self) -> list[str]:
        """The names of the families that can be generated at any size."""
        return [name for name in self.families if name != "largest"]


AnyProblem = Problem[Any, Any, Any]
