"""Run a program on a problem's test set, and give it a judge's score."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pastejudge.programs.judged_run import JudgedRun, Severity, SolvedInput, Status
from pastejudge.programs.program import Program
from solvers.generating import drafts, testset
from solvers.problem import AnyProblem, Test
from solvers.wording import plural, quote

_MAX_NOTES = 3
"""A note may name a line or a case, so one cause could give hundreds of notes."""


@dataclass
class RunStats:
    """What several runs showed. `size`, `seconds` and `memory_mib` are the largest seen."""

    runs: int = 0
    size: int = 0
    seconds: float = 0
    memory_mib: float = 0
    notes: list[str] = field(default_factory=list)
    severities: set[Severity] = field(default_factory=set)
    with_extra_text: JudgedRun | None = None
    """The first run that printed extra text."""

    def add(self, result: JudgedRun) -> None:
        self.runs += 1
        self.size = max(self.size, result.solved.size)
        self.seconds = max(self.seconds, result.run.seconds)
        self.memory_mib = max(self.memory_mib, result.run.memory_mib)
        self.severities.add(result.severity)
        if result.first_extra_text and not self.with_extra_text:
            self.with_extra_text = result
        distinct_notes = list(dict.fromkeys([*self.notes, *result.notes]))
        self.notes = distinct_notes[:_MAX_NOTES]

    def add_follow_ups(self, worst: JudgedRun) -> JudgedRun:
        """Return the worst run, with sentences on what the other runs showed."""
        other = self.with_extra_text
        if other and not worst.first_extra_text:
            return worst.with_follow_up(
                f"On another input, with n = {other.solved.size}, your program printed "
                f"{quote(other.first_extra_text.strip())} as well as its answers. "
                "Print only the answers."
            )
        other_mistakes = self.severities - {Severity.NONE, worst.severity}
        if worst.severity is Severity.FAILURE or other_mistakes:
            return worst
        worst = worst.with_follow_up(f"We found no other mistake in {plural(self.runs, 'test')}.")
        if worst.is_wrong_by_assumption:
            return worst.with_follow_up("So your program may be right.")
        return worst


@dataclass
class Subtask:
    """The tests whose n is at most `size`. A program must pass them all to get the points."""

    size: int
    max_points: int
    test_count: int
    passed: int = 0
    status: Status = Status.ACCEPTED
    stats: RunStats = field(default_factory=RunStats)

    def add(self, result: JudgedRun) -> None:
        self.stats.add(result)
        if result.failed:
            self.status = result.status
        else:
            self.passed += 1

    @property
    def points(self) -> int:
        return self.max_points if self.passed == self.test_count else 0


class Score(NamedTuple):
    subtasks: list[Subtask]
    failure: JudgedRun | None
    """The failure with the highest severity. Of several, the first."""
    failed_test: str
    """The name of the test of `failure`, if there is a failure."""

    @property
    def points(self) -> int:
        return sum(subtask.points for subtask in self.subtasks)

    @property
    def stats(self) -> RunStats:
        return self.subtasks[-1].stats  # the last subtask holds every test


class Scorer:
    """Scores programs. It makes and solves each test once, when a program first needs it."""

    def __init__(self, problem: AnyProblem, show_progress: Callable[[str], None]) -> None:
        self.problem = problem
        self.show_progress = show_progress
        self.tests = testset.tests(problem)
        self._solved: dict[str, SolvedInput] = {}

    def score(self, program: Program, label: str = "") -> Score:
        """Run the tests in order of size, and stop at the first failure that is not minor.

        The later tests cannot change the score. After a minor failure, such as extra text, we go
        on, because a worse failure may follow. `label` starts each line of progress.
        """
        subtasks = [
            Subtask(size, max_points, sum(test.size <= size for test in self.tests))
            for size, max_points in self.problem.scored_subtasks
        ]
        failure = None
        failed_test = ""
        for number, test in enumerate(self.tests, 1):
            self.show_progress(f"{label}test {number} of {len(self.tests)}: {test.name}")
            result = program.run_on(self._solve(test))
            for subtask in subtasks:
                if test.size <= subtask.size:
                    subtask.add(result)
            if result.is_worse_than(failure):
                failure = result
                failed_test = test.name
            if result.severity is Severity.FAILURE:
                break
        if failure:
            self.show_progress(f"{label}running {failed_test} again")
            failure = subtasks[-1].stats.add_follow_ups(program.investigate(failure))
        return Score(subtasks, failure, failed_test)

    def _solve(self, test: Test[Any]) -> SolvedInput:
        if test.name not in self._solved:
            text = drafts.to_text(self.problem, test.drafts)
            self._solved[test.name] = SolvedInput.of(self.problem, text)
        return self._solved[test.name]
