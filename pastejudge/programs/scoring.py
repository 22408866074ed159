"""Run a program on a problem's test set, and give it a judge's score."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from pastejudge.programs.judged_run import ACCEPTED, JudgedRun, Severity, SolvedInput
from pastejudge.programs.program import Program
from solvers.generating import drafts, testset
from solvers.problem import AnyProblem
from solvers.wording import plural, quote


@dataclass
class Tally:
    """The totals of several runs."""

    runs: int = 0
    size: int = 0
    seconds: float = 0
    memory_mib: float = 0
    notes: list[str] = field(default_factory=list)
    severities: set[Severity] = field(default_factory=set)
    extra_text: str = ""
    """The first extra text that any run printed."""

    def add(self, attempt: JudgedRun) -> None:
        self.runs += 1
        self.size = max(self.size, attempt.solved.size)
        self.seconds = max(self.seconds, attempt.run.seconds)
        self.memory_mib = max(self.memory_mib, attempt.run.memory_mib)
        self.severities.add(attempt.severity)
        self.extra_text = self.extra_text or attempt.extra_text
        # A note may name a line or a case, so that one habit could give hundreds: keep the first.
        self.notes = list(dict.fromkeys([*self.notes, *attempt.notes]))[:3]

    def summed_up(self, worst: JudgedRun) -> JudgedRun:
        """Add what the other runs showed to the message of the worst run."""
        if self.extra_text and not worst.extra_text:
            return worst.with_message(
                f"On another input, your program also printed extra text: "
                f"{quote(self.extra_text.strip())}. A judge rejects extra text."
            )
        has_other_mistakes = self.severities - {Severity.NONE, worst.severity}
        if worst.severity is Severity.FAILURE or has_other_mistakes:
            return worst
        worst = worst.with_message(f"We found no other mistake in {plural(self.runs, 'test')}.")
        return worst.with_message("So your program may be right.") if worst.assumed else worst


@dataclass
class Subtask:
    """The tests whose n is at most `size`. Its points need them all."""

    size: int
    worth: int
    tests: int
    passed: int = 0
    verdict: str = ACCEPTED
    tally: Tally = field(default_factory=Tally)

    @property
    def points(self) -> int:
        return self.worth if self.passed == self.tests else 0


class Score(NamedTuple):
    subtasks: list[Subtask]
    failure: tuple[str, JudgedRun] | None
    """The name of the first test with the worst failure, and what happened on that test."""

    @property
    def points(self) -> int:
        return sum(subtask.points for subtask in self.subtasks)

    @property
    def tally(self) -> Tally:
        return self.subtasks[-1].tally  # the last subtask holds every test


class Judge:
    """Makes and solves each test once, when a program first gets that far."""

    def __init__(self, problem: AnyProblem, progress: Callable[[str], None]) -> None:
        self.problem, self.progress = problem, progress
        self.tests = testset.tests(problem)
        self._solved: dict[str, SolvedInput] = {}

    def score(self, program: Program, label: str = "") -> Score:
        """Run the tests in order of size, and stop at the first failure that is not minor.

        Each later test is in subtasks that are lost already. After a minor failure, such as extra
        text, we go on, because a worse failure may follow.
        """
        subtasks = [
            Subtask(size, worth, sum(test.size <= size for test in self.tests))
            for size, worth in self.problem.subtasks or [(self.problem.size.high, 100)]
        ]
        failure = None
        for number, test in enumerate(self.tests, 1):
            self.progress(f"{label}test {number} of {len(self.tests)}: {test.name}")
            if test.name not in self._solved:
                text = drafts.to_text(self.problem, test.drafts)
                self._solved[test.name] = SolvedInput.of(self.problem, text)
            attempt = program.attempt(self._solved[test.name])
            for subtask in subtasks:
                if test.size <= subtask.size:
                    subtask.tally.add(attempt)
                    subtask.passed += not attempt.failed
                    if attempt.failed:
                        subtask.verdict = attempt.verdict
            if attempt.is_worse_than(failure[1] if failure else None):
                failure = test.name, attempt
            if attempt.severity is Severity.FAILURE:
                break
        if failure:
            name, worst = failure
            self.progress(f"{label}running {name} again")
            failure = name, subtasks[-1].tally.summed_up(program.explained(worst))
        return Score(subtasks, failure)
