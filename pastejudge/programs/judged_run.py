"""The limits and options for a program, and the result of one run."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from typing import NamedTuple, Self

import solvers
from pastejudge.programs.defaults import DEFAULT_MEMORY_MIB
from pastejudge.programs.runner import Run
from pastejudge.programs.sandbox import Sandbox
from solvers.judging.verdict import Verdict
from solvers.problem import AnyProblem
from solvers.solution import Solution


class Status(StrEnum):
    """How a program did, in a word or two. Users know these as the names of the verdicts."""

    ACCEPTED = "Accepted"
    WRONG_ANSWER = "Wrong answer"
    COMPILE_ERROR = "Compile error"
    CRASH = "Crash"
    UNDEFINED = "Undefined behaviour"
    TIME_LIMIT = "Time limit"
    MEMORY_LIMIT = "Memory limit"
    RESOURCE_LIMIT = "Resource limit"
    NOT_GRADED = "Not graded"
    UNKNOWN_LANGUAGE = "Unknown language"


class Rules(NamedTuple):
    """The limits and options under which a program runs."""

    seconds: float
    memory_mib: int
    memory_description: str
    """A phrase that says who set the memory limit, such as “the judge’s limit”."""
    lenient: bool = False
    """Whether to accept an output that is wrong only by our assumption. See Severity.ASSUMED."""
    sandbox: Sandbox | None = None

    @classmethod
    def of(
        cls, problem: AnyProblem, seconds: float, memory_mib: int | None, lenient: bool = False
    ) -> Self:
        if memory_mib:
            return cls(seconds, memory_mib, "the limit chosen for this run", lenient)
        if problem.memory_mib:
            return cls(seconds, problem.memory_mib, "the judge’s limit", lenient)
        return cls(seconds, DEFAULT_MEMORY_MIB, "our limit", lenient)


class SolvedInput(NamedTuple):
    """An input, with what is needed to judge an output for it."""

    input: bytes
    solution: Solution

    @classmethod
    def of(cls, problem: AnyProblem, text: str) -> Self:
        data = text.encode()
        return cls(data, solvers.solve(problem.slug, data))

    @property
    def size(self) -> int:
        """The largest n in the input."""
        return max(solved.case.n for solved in self.solution.solved)


class Severity(IntEnum):
    """How bad a run's result is. Testing goes on after any result below FAILURE."""

    NONE = 0
    ASSUMED = 1
    """The output is wrong only by our assumption on a point that the statement omits.

    For example, we assume that the ranks after a tie are 1, 1, 3, and the output has 1, 1, 2.
    """
    EXTRA_TEXT = 2
    """The answers are right, but the output has other text too."""
    FAILURE = 3


@dataclass(frozen=True)
class JudgedRun:
    """One run of the program, and how it went."""

    solved: SolvedInput
    run: Run
    status: Status
    reason: str = ""
    """Why the run failed, for a crash or a limit. A wrong output has `rejection` instead."""
    rejection: Verdict | None = None
    """What is wrong with the output, if the program ended normally and we rejected its output.

    After a crash or a timeout this is None, because the output is not complete.
    """
    printed_the_answer: bool = False
    """Whether the output was right, although the program crashed."""
    follow_ups: Sequence[str] = ()
    """Sentences that end the message. They say what we learned later, from other runs."""
    notes: Sequence[str] = ()
    """Notes on an accepted run, such as whitespace that a stricter judge may reject."""
    stderr: str = ""
    """The part of stderr that describes a crash, or a sanitizer's report."""
    compiler_warnings: Sequence[str] = ()
    """The warnings on the user's own files that can explain a failure."""

    @property
    def failed(self) -> bool:
        return self.status is not Status.ACCEPTED

    @property
    def message(self) -> str:
        reason = self.rejection.message if self.rejection else self.reason
        return " ".join([reason, *self.follow_ups])

    @property
    def severity(self) -> Severity:
        if self.rejection and self.rejection.assumed:
            return Severity.ASSUMED
        if self.rejection and self.rejection.cases_are_right and self.first_extra_text:
            return Severity.EXTRA_TEXT
        return Severity.FAILURE if self.failed else Severity.NONE

    @property
    def is_wrong_by_assumption(self) -> bool:
        return self.severity is Severity.ASSUMED

    @property
    def first_extra_text(self) -> str:
        """The first text that the program printed beside its answers, if we found the answers."""
        rejection = self.rejection
        if rejection and rejection.extra_text and not rejection.not_judged:
            return rejection.extra_text[0].text
        return ""

    @property
    def printed_no_answer(self) -> bool:
        """Whether the program crashed or ended without printing any part of an answer."""
        has_digit = re.search(rb"\d", self.run.output)  # every answer has numbers
        return not has_digit and self.status in (Status.CRASH, Status.WRONG_ANSWER)

    @property
    def can_shrink(self) -> bool:
        """Whether to look for a smaller failing input.

        After a time or memory limit, shrinking would be slow. It would also end at an input that
        barely exceeds the limit, and so may pass next time.
        """
        return self.status not in (Status.TIME_LIMIT, Status.MEMORY_LIMIT)

    def is_worse_than(self, other: Self | None) -> bool:
        return self.severity > (other.severity if other else Severity.NONE)

    def with_follow_up(self, sentence: str) -> Self:
        return replace(self, follow_ups=[*self.follow_ups, sentence])

    def with_cause_of(self, other: Self) -> Self:
        """Return this run with the likely cause that was found for another run."""
        if not (self.rejection and other.rejection):
            return self
        rejection = replace(self.rejection, likely_cause=other.rejection.likely_cause)
        return replace(self, rejection=rejection)
