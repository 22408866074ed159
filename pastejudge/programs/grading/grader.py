"""What `pastejudge grade` does."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import click

from pastejudge.programs import finding, report
from pastejudge.programs.grading.files import in_zip, on_disk, reading
from pastejudge.programs.grading.marks import COLUMNS, Grade, Marks, open_marks
from pastejudge.programs.grading.students import Student, students, unwrapped
from pastejudge.programs.grading.submissions import UnknownLanguage, read_submission
from pastejudge.programs.languages import CannotRun, CompileError
from pastejudge.programs.linking import Linker, NoLink
from pastejudge.programs.program import open_program
from pastejudge.programs.sandbox import open_sandbox
from pastejudge.programs.scoring import Judge, Score
from pastejudge.programs.sources import Sources
from pastejudge.programs.terminal import Progress, echo, session
from pastejudge.programs.verdicts import ACCEPTED, COMPILE_ERROR, NOT_GRADED, Rules
from pastejudge.spreadsheet import csv_text
from solvers.errors import listed, plural, visible
from solvers.problem import AnyProblem


def grade(
    problem: AnyProblem,
    paths: Sequence[Path],
    class_path: Path | None,
    rules: Rules,
    out: Path | None,
    address: str | None,
    confined: bool,
) -> int:
    """Gives the exit status. Each row is printed and saved as soon as it is known."""
    started, verdicts = time.monotonic(), Counter[str]()
    linker = Linker(address, problem.slug) if address else None
    columns = [*COLUMNS, "link"] if linker else COLUMNS
    with session() as progress, ExitStack() as stack:
        if confined:
            rules = rules._replace(sandbox=open_sandbox(filter(None, [*paths, class_path, out])))
        everyone = _students(paths, class_path, out, stack)
        grader = _Grader(problem, progress, rules, linker, hints_at_class=len(everyone) == 1)
        header = ["program", *columns]
        marks = stack.enter_context(open_marks(out, header)) if out else None
        echo(csv_text([header]))
        try:
            for number, student in enumerate(everyone, 1):
                name = _shown(student.name)
                result = grader.grade(student, f"{number} of {len(everyone)}, {name}: ")
                row = csv_text([[name, *(getattr(result, column) for column in columns)]])
                progress.clear()
                echo(row)
                if marks:
                    marks.add(row, [*map(_shown, student.entries)], result)
                verdicts[result.verdict] += 1
        finally:
            progress.clear()
            for remark in *grader.remarks, *(marks.remarks() if marks else ()):
                click.echo(remark, err=True)
            click.echo(_summary(verdicts, len(everyone), started, marks), err=True)
    return 1 if verdicts[NOT_GRADED] or (marks and marks.troubles) else 0


def _students(
    paths: Sequence[Path], class_path: Path | None, out: Path | None, stack: ExitStack
) -> list[Student]:
    marks = out.resolve() if out else None  # an earlier run's folder may lie among them
    entries = [
        (str(path), list(on_disk(path, (path.name or "_",))))
        for path in paths
        if path.resolve() != marks
    ]
    if class_path:
        if class_path.is_dir():
            folder = class_path.resolve()
            skipped = marks.relative_to(folder).parts if marks and folder in marks.parents else None
            files = [
                file for file in on_disk(folder, ()) if file.parts[: len(skipped or ())] != skipped
            ]
        elif class_path.suffix.lower() == ".zip":
            with reading(class_path.name):
                files = list(in_zip(stack.enter_context(class_path.open("rb")), ()))
        else:
            raise CannotRun(f"{class_path.name} is not a zip. Unpack it, and give its folder.")
        inside, strays = unwrapped(files)
        entries += inside.items()
        if strays:
            click.echo(
                f"We left out {_shown(listed(strays))}, beside the class’s folder.", err=True
            )
    if not entries:
        raise CannotRun("There is no submission to grade.")
    return students(entries)


def _shown(name: str) -> str:
    return visible(click.format_filename(name))


def _summary(verdicts: Counter[str], total: int, started: float, marks: Marks | None) -> str:
    done = f"{verdicts.total()} of {plural(total, 'submission')}"
    counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    saved = f" The grades are in {marks.file}, with the feedback beside them." if marks else ""
    return f"{done} in {time.monotonic() - started:.0f} s: {counts or 'no verdict yet'}.{saved}"


class _Grader:
    def __init__(
        self,
        problem: AnyProblem,
        progress: Progress,
        rules: Rules,
        linker: Linker | None,
        hints_at_class: bool,
    ) -> None:
        self.problem, self.progress, self.rules, self.linker = problem, progress, rules, linker
        self.judge, self.hints_at_class = Judge(problem, progress.show), hints_at_class
        self.remarks: set[str] = set()
        """For the teacher, at the end."""

    def grade(self, student: Student, label: str) -> Grade:
        """That of their best program, with a word on which files it is for."""
        self.progress.show(f"{label}building", at_once=True)
        try:
            texts, others = read_submission(student.files)
            trials = finding.trials(self.problem, texts, self.rules)
        except CannotRun as error:
            return _ungraded(error)
        results = []
        for sources in finding.finalists(trials):
            results.append(self._of_program(sources, label))
            if results[-1][0].verdict == ACCEPTED:
                break
        # One that we could not grade may be right, so only full points come before it.
        result, sources = max(
            results, key=lambda pair: 99.5 if pair[0].points is None else pair[0].points
        )

        used = sources.used
        tried = {trial.sources.units[0]: f" ({trial.verdict} on the sample)" for trial in trials}
        spare = [f"{path}{tried.get(path, '')}" for path in texts if path not in used] + others
        taken = f"We took {_shown(listed(sources.units))} as the program."
        passed_over = f" We passed over {_shown(listed(spare))}." if spare else ""
        message = result.message
        if spare and result.verdict != ACCEPTED:
            message = f"{taken}{passed_over} {message}"
        elif len(trials) > 1:
            message = f"{taken} {message}".strip()
        if self.hints_at_class and len(trials) > 1 and not student.entries:
            self.remarks.add("If this row’s programs are a whole class’s, give it to --class.")
        return result._replace(
            message=message, feedback=f"{taken}{passed_over}\n\n{result.feedback}"
        )

    def _of_program(self, sources: Sources, label: str) -> tuple[Grade, Sources]:
        """The grade, and the sources as they were built."""
        try:
            with open_program(sources, self.rules) as program:
                assert program.build
                return self._of_score(self.judge.score(program, label)), program.build.sources
        except CompileError as error:
            said = str(error)
            if header := sources.lacked_header(said):  # it may well build where that is
                return _ungraded(
                    CannotRun(f"It includes {header}, which is not among its files.")
                ), sources
            return Grade(
                COMPILE_ERROR, report.errors_in(said), report.compile_error(said), 0
            ), sources
        except CannotRun as error:
            return _ungraded(error), sources

    def _of_score(self, score: Score) -> Grade:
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
        result = result._replace(verdict=failure.verdict, message=report.one_line(name, failure))
        if failure.assumed:
            result = result._replace(
                verdict=NOT_GRADED,
                points=None,
                message=f"{result.message} --lenient accepts it.",
                feedback=f"{NOT_GRADED}: your teacher decides.\n\n{report.describe(failure)}",
            )
        link = None
        try:
            link = self.linker.link(failure) if self.linker else None
        except NoLink as error:
            self.remarks.add(f"Some links are missing. {error}")
        return result._replace(
            feedback=result.feedback + (report.link(link, failure) if link else ""),
            link=link,
            files={
                "failing.in": failure.solved.input,
                "output.txt": failure.run.output,
                "answer.txt": failure.solved.solution.output.encode(),
            },
        )


def _ungraded(error: CannotRun) -> Grade:
    verdict = "Unknown language" if isinstance(error, UnknownLanguage) else NOT_GRADED
    reason = visible(str(error))
    return Grade(verdict, reason, f"{verdict}. {reason}\n")
