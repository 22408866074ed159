"""Grade one student's files: find the program among them, and score it."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from pastejudge.grading.listing import File
from pastejudge.grading.submissions import UnknownLanguage, read_submission
from pastejudge.programs import choosing
from pastejudge.programs.judged_run import JudgedRun, Rules, Status
from pastejudge.programs.languages import CannotRun, CompileError, MissingFile
from pastejudge.programs.program import open_program
from pastejudge.programs.scoring import Score, Scorer
from pastejudge.programs.sources import Sources, candidates, entry_points
from solvers.wording import plural


class PartOfProgram(CannotRun):
    """The entry is a single file that does not work by itself. Other entries may belong to it."""


class UnusedFile(NamedTuple):
    name: str
    status: Status | None = None
    """How the file did on the sample, if we ran the file."""


class Grade(NamedTuple):
    """What we found for one student."""

    outcome: Score | CompileError | CannotRun
    sources: Sources | None = None
    """The program that we graded, if we could choose one."""
    unused: Sequence[UnusedFile] = ()
    """The student's files that are not part of that program."""
    passing_files: Sequence[PurePath] = ()
    """The main files of all separate programs that pass the sample."""

    @property
    def failure(self) -> JudgedRun | None:
        return self.outcome.failure if isinstance(self.outcome, Score) else None

    @property
    def points(self) -> int | None:
        """The program's points, or None if we do not know whether it is right."""
        is_wrong_by_assumption = self.failure and self.failure.is_wrong_by_assumption
        if isinstance(self.outcome, CannotRun) or is_wrong_by_assumption:
            return None
        return self.outcome.points if isinstance(self.outcome, Score) else 0

    @property
    def status(self) -> Status:
        if isinstance(self.outcome, UnknownLanguage):
            return Status.UNKNOWN_LANGUAGE
        if isinstance(self.outcome, CompileError):
            return Status.COMPILE_ERROR
        if self.points is None:
            return Status.NOT_GRADED
        return self.failure.status if self.failure else Status.ACCEPTED


def grade_files(
    scorer: Scorer, rules: Rules, files: list[File], is_loose: bool, label: str
) -> Grade:
    """Grade one student's files.

    `is_loose` is true for a single file in a class, if its name matches no pattern. Such a file may
    be only part of a program. `label` starts each line of progress.
    """
    try:
        texts, other_files = read_submission(files)
        trials = choosing.run_trials(scorer.problem, candidates(texts), rules)
    except CannotRun as error:
        return Grade(error)
    chosen = choosing.worth_grading(trials)
    grades = [_grade_program(scorer, rules, trial.sources, label) for trial in chosen]

    points_by_file = {
        trial.sources.main: grade.points
        for trial, grade in zip(chosen, grades, strict=True)
        if trial.passes
    }
    passing_files = choosing.passing_programs(trials)
    if len(set(points_by_file.values())) > 1:
        return Grade(_points_differ(points_by_file), passing_files=passing_files)
    best = max(grades, key=_preference)
    does_nothing = _printed_nothing(best) or not entry_points(texts)
    if is_loose and best.points == 0 and does_nothing:
        reason = "This file has no main function, or prints nothing. It may be part of a program."
        return Grade(PartOfProgram(reason))
    if is_loose and isinstance(best.outcome, MissingFile):
        return Grade(PartOfProgram(*best.outcome.args))

    assert best.sources
    used = best.sources.used
    statuses = {trial.sources.main: trial.status for trial in trials}
    unused = [UnusedFile(str(path), statuses.get(path)) for path in texts if path not in used]
    unused += map(UnusedFile, other_files)
    return best._replace(unused=unused, passing_files=passing_files)


def _grade_program(scorer: Scorer, rules: Rules, sources: Sources, label: str) -> Grade:
    try:
        with open_program(sources, rules) as program:
            assert program.build
            sources = program.build.sources  # the build may have left out some files
            return Grade(scorer.score(program, label), sources)
    except (CompileError, CannotRun) as error:
        return Grade(error, sources)


def _preference(grade: Grade) -> int:
    """Rank the grades of one student's programs. The program with the highest rank counts."""
    if grade.status is Status.ACCEPTED:
        return 2
    return 1 if grade.points is None else 0  # a program that we could not grade may be right


def _printed_nothing(grade: Grade) -> bool:
    """Return whether the program ended normally on the first test, with no output."""
    if not (isinstance(grade.outcome, Score) and grade.failure and grade.failure.rejection):
        return False
    return grade.outcome.stats.runs == 1 and not grade.failure.run.output.strip()


def _points_differ(points: dict[PurePath, int | None]) -> CannotRun:
    each = [
        f"{path} ({'not graded' if earned is None else plural(earned, 'point')})"
        for path, earned in points.items()
    ]
    return CannotRun(
        f"Several programs pass the sample, and their points differ: {', '.join(each)}. "
        "We do not know which program to grade."
    )
