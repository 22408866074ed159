"""The verdicts, the rules that a program is held to, and one judged run."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import solvers
from pastejudge.programs.defaults import DEFAULT_MEMORY_MIB
from pastejudge.programs.runner import Run
from pastejudge.programs.sandbox import Sandbox
from solvers.problem import AnyProblem
from solvers.solution import Solution

ACCEPTED, WRONG_ANSWER, COMPILE_ERROR = "Accepted", "Wrong answer", "Compile error"
CRASH, UNDEFINED = "Crash", "Undefined behaviour"
TIME_LIMIT, MEMORY_LIMIT, RESOURCE_LIMIT = "Time limit", "Memory limit", "Resource limit"
NOT_GRADED = "Not graded"
LIMITS = {TIME_LIMIT, MEMORY_LIMIT}


class Rules(NamedTuple):
    """What a program is held to."""

    seconds: float
    memory_mib: int
    memory_from: str
    """Whose limit that is, to follow “That is …”."""
    lenient: bool = False
    """Whether to accept an output that fails only on our assumption."""
    sandbox: Sandbox | None = None

    @classmethod
    def of(
        cls, problem: AnyProblem, seconds: float, memory_mib: int | None, lenient: bool = False
    ) -> Self:
        if memory_mib:
            return cls(seconds, memory_mib, "the limit chosen for this run", lenient)
        if problem.memory_mib:
            return cls(seconds, problem.memory_mib, "the judge’s limit", lenient)
        return cls(seconds, DEFAULT_MEMORY_MIB, "our limit, as we do not know the judge’s", lenient)


class SolvedInput(NamedTuple):
    """An input, with what is needed to judge an output for it."""

    input: bytes
    solution: Solution

    @classmethod
    def of(cls, problem: AnyProblem, text: str) -> Self:
        return cls(input := text.encode(), solvers.solve(problem.slug, input))

    @property
    def size(self) -> int:
        return max(one.case.n for one in self.solution.solved)


@dataclass(frozen=True)
class JudgedRun:
    """One run of the program, judged."""

    solved: SolvedInput
    run: Run
    verdict: str
    message: str = ""
    assumed: bool = False
    """Whether it fails only by our reading of a point that the statement leaves open."""
    printed_the_answer: bool = False
    """Whether its output was right, though it crashed."""
    notes: Sequence[str] = ()
    stderr: str = ""
    """The part that tells of a crash, or of a sanitizer's finding."""
    warnings: Sequence[str] = ()
    """The compiler's, where they may be the cause."""

    @property
    def failed(self) -> bool:
        return self.verdict != ACCEPTED

    def outranks(self, earlier: Self | None) -> bool:
        """Whether to report it instead. An assumed failure counts only if it is the first."""
        return self.failed and not (earlier and self.assumed)

    @property
    def has_whole_output(self) -> bool:
        """The site would call whatever a crash or a timeout left a wrong answer."""
        return self.verdict == WRONG_ANSWER and not self.run.exceeded

    @property
    def can_shrink(self) -> bool:
        """Not past a limit: each step would be slow, and the last input would only just fail."""
        return self.verdict not in LIMITS
