"""Run a program on a problem's test set, and give it a judge's score."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from pastejudge.programs.program import Program
from pastejudge.programs.verdicts import ACCEPTED, JudgedRun, SolvedInput
from solvers.generating import drafts, testset
from solvers.problem import AnyProblem


@dataclass
class Tally:
    """What several attempts come to."""

    runs: int = 0
    size: int = 0
    seconds: float = 0
    memory_mib: float = 0
    notes: list[str] = field(default_factory=list)

    def add(self, attempt: JudgedRun) -> None:
        self.runs += 1
        self.size = max(self.size, attempt.solved.size)
        self.seconds = max(self.seconds, attempt.run.seconds)
        self.memory_mib = max(self.memory_mib, attempt.run.memory_mib)
        # A note may name a line or a case, so that one habit could give hundreds: keep the first.
        self.notes = list(dict.fromkeys([*self.notes, *attempt.notes]))[:3]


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
    """The name of the smallest failing test, and what happened on it."""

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
        """Stop at the first failure: tests grow, so each later one is in subtasks that it lost.

        Only a failure that rests on our assumption is passed over, as a certain one may follow.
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
            if attempt.outranks(failure[1] if failure else None):
                failure = test.name, attempt
                if not attempt.assumed:
                    break
        if failure:
            self.progress(f"{label}looking into {failure[0]}")
            failure = failure[0], program.explained(failure[1])
        return Score(subtasks, failure)
