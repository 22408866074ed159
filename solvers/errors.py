"""The errors that a bad input raises."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from solvers.pastes.readings import Reading


class InputError(ValueError):
    """An input that cannot be read, or that has no answer. `line` and `case` count from 1."""

    column: int | None = None
    """How many characters of the line stand before the wrong value."""
    ignored_lines: str | None = None
    """The lines around the input that we skipped, such as `lines 1 and 2 (“Week 3” …)`."""
    readings: Sequence[Reading] = ()
    """What an unclear paste may mean. The site lets the user choose one."""
    otherwise: InputError | None = None
    """If we ask whether T is missing: the error that the input has if T is not missing."""
    is_empty = False
    """Whether the input has no text at all."""
    other_problem: str | None = None
    """The slug of another problem, if the text is a valid input for that problem."""

    def __init__(self, reason: str, line: int | None = None, case: int | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.line = line
        self.case = case

    @property
    def cause(self) -> str:
        """What is wrong, and where."""
        case = f" (case {self.case})" if self.case else ""
        place = f"Line {self.line}{case}: " if self.line else ""
        ignored = f" We ignored {self.ignored_lines}." if self.ignored_lines else ""
        return place + self.reason + ignored

    @property
    def advice(self) -> list[str]:
        """Sentences on what to try. A page offers the same things with buttons instead."""
        sentences = []
        if len(self.readings) == 1:
            sentences.append(f"The site would offer this choice: “{self.readings[0].summary}”")
        elif self.readings:
            sentences.append("The site would offer these choices:")
            sentences += [f"({k}) {reading.summary}" for k, reading in enumerate(self.readings, 1)]
        if self.readings:
            sentences.append("Here, change the input yourself, and then try again.")
        if self.otherwise:
            sentences.append(f"If T is not missing, there is an error. {self.otherwise.cause}")
        if self.other_problem:
            sentences.append(
                f"This text is a valid input for another problem: {self.other_problem}."
            )
        return sentences

    def __str__(self) -> str:
        return " ".join([self.cause, *self.advice])

    def detached(self) -> Self:
        """Return the error without its traceback, which would keep a large text in memory."""
        self.__context__ = None
        return self.with_traceback(None)


class LimitError(InputError):
    """An input beyond one of the hard limits."""


class TableError(InputError):
    """A table from a spreadsheet that we cannot use. `layouts` says which tables we can use."""

    layouts = ""

    @property
    def advice(self) -> list[str]:
        return super().advice if self.other_problem else [self.layouts]


class BrokenRule(Exception):
    """Raised by a problem's `solve` for a case that has no answer.

    `offset` is the wrong token, counted from the first token of the case. Shared code finds that
    token's line, and raises an InputError.
    """

    case_index = 0
    """The position of the case in the input. Shared code fills it in."""

    def __init__(self, reason: str, offset: int = 0) -> None:
        self.reason = reason
        self.offset = offset
