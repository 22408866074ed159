"""What `pastejudge grade` does."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import click

from pastejudge.programs import report
from pastejudge.programs.grading.marks import Grade, Marks
from pastejudge.programs.grading.submissions import (
    Entry,
    UnknownLanguage,
    on_disk,
    open_class,
    sources_of,
)
from pastejudge.programs.languages import CannotRun, CompileError
from pastejudge.programs.linking import Linker, NoLink
from pastejudge.programs.program import ACCEPTED, COMPILE_ERROR, NOT_GRADED, Program, Rules
from pastejudge.programs.runner import Runner
from pastejudge.programs.scoring import Judge
from pastejudge.programs.sources import SeveralPrograms, Sources
from pastejudge.programs.terminal import Progress, echo, session
from pastejudge.spreadsheet import csv_text
from solvers.errors import listed, plural, visible
from solvers.problem import AnyProblem

_COLUMNS = "verdict", "points", "seconds", "memory_mib", "message"
"""After `program`. Each is a field of Grade."""


def grade(
    problem: AnyProblem,
    paths: Sequence[Path],
    class_path: Path | None,
    rules: Rules,
    out: Path | None,
    address: str | None,
) -> int:
    """Gives the exit status. Each row is printed and saved as soon as it is known."""
    started, verdicts = time.monotonic(), Counter[str]()
    linker = Linker(address, problem.slug) if address else None
    columns = [*_COLUMNS, "link"] if linker else _COLUMNS
    with session() as (runner, progress), ExitStack() as stack:
        submissions = [on_disk(path, click.format_filename(path)) for path in paths]
        if class_path:
            submissions += stack.enter_context(open_class(class_path))
        if out:  # an earlier run's folder may lie among them
            submissions = [
                s for s in submissions if not s.path or s.path.resolve() != out.resolve()
            ]
        if not submissions:
            raise CannotRun("There is no submission to grade.")
        grader = _Grader(problem, runner, progress, rules, linker)
        header = ["program", *columns]
        marks = Marks(out, header) if out else None
        echo(csv_text([header]))
        try:
            for number, submission in enumerate(submissions, 1):
                name = visible(click.format_filename(submission.name))
                result = grader.grade(submission, f"{number} of {len(submissions)}, {name}: ")
                row = csv_text([[name, *(getattr(result, column) for column in columns)]])
                if marks:
                    marks.add(row, result)
                progress.clear()
                echo(row)
                verdicts[result.verdict] += 1
        finally:
            progress.clear()
            for remark in grader.remarks:
                click.echo(remark, err=True)
            click.echo(_summary(verdicts, len(submissions), started, marks), err=True)
    return 1 if verdicts[NOT_GRADED] else 0


def _summary(verdicts: Counter[str], total: int, started: float, marks: Marks | None) -> str:
    done = f"{verdicts.total()} of {plural(total, 'submission')}"
    counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    saved = f" The grades are in {marks.table}, with the feedback beside them." if marks else ""
    return f"{done} in {time.monotonic() - started:.0f} s: {counts or 'no verdict yet'}.{saved}"


class _Grader:
    def __init__(
        self,
        problem: AnyProblem,
        runner: Runner,
        progress: Progress,
        rules: Rules,
        linker: Linker | None,
    ) -> None:
        self.runner, self.progress, self.rules, self.linker = runner, progress, rules, linker
        self.judge = Judge(problem, progress.show)
        self.remarks: set[str] = set()
        """For the teacher, at the end."""

    def grade(self, submission: Entry, label: str) -> Grade:
        self.progress.show(f"{label}building", at_once=True)
        try:
            return self._of_sources(sources_of(submission), label)
        except CannotRun as error:
            if isinstance(error, SeveralPrograms):
                self.remarks.add("If a row with several programs is a class, give it to --class.")
            verdict = "Unknown language" if isinstance(error, UnknownLanguage) else NOT_GRADED
            reason = visible(str(error))
            return Grade(verdict, reason, f"{verdict}. {reason}\n")

    def _of_sources(self, sources: Sources, label: str) -> Grade:
        """The grade, with a word on which files it is for."""
        try:
            program = Program.from_sources(self.runner, sources, self.rules)
        except CompileError as error:
            said = str(error)
            result = Grade(COMPILE_ERROR, report.errors_in(said), report.compile_error(said), 0)
        else:
            assert program.build
            result, sources = self._scored(program, label), program.build.sources
        taken = f"We took {visible(listed(sources.units))} as the program."
        if passed_over := sources.passed_over:
            taken += f" We passed over {visible(listed(passed_over))}."
            if result.verdict != ACCEPTED:
                result = result._replace(message=f"{taken} {result.message}")
        return result._replace(feedback=f"{taken}\n\n{result.feedback}")

    def _scored(self, program: Program, label: str) -> Grade:
        score = self.judge.score(program, label)
        result = Grade(
            ACCEPTED,
            " ".join(score.tally.notes),
            report.score(score, self.rules),
            score.points,
            round(score.tally.seconds, 3),
            round(score.tally.memory_mib, 1),
        )
        if not score.failure:
            return result

        name, failure = score.failure
        if failure.assumed:
            self.remarks.add("Some fail only on our assumption. --lenient accepts them.")
        link = None
        try:
            link = self.linker.link(failure) if self.linker else None
        except NoLink as error:
            self.remarks.add(f"Some links are missing. {error}")
        return result._replace(
            verdict=failure.verdict,
            message=report.one_line(name, failure),
            feedback=result.feedback + (report.link(link, failure) if link else ""),
            link=link,
            files={
                "failing.in": failure.solved.input,
                "output.txt": failure.run.output,
                "answer.txt": failure.solved.solution.output.encode(),
            },
        )
