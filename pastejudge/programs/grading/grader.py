"""What `pastejudge grade` does."""

import shlex
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import click

from pastejudge.programs import finding, report
from pastejudge.programs.grading.files import File, in_class, on_disk
from pastejudge.programs.grading.marks import COLUMNS, Grade, open_marks
from pastejudge.programs.grading.students import Student, students, unwrapped
from pastejudge.programs.grading.submissions import UnknownLanguage, read_submission
from pastejudge.programs.languages import CannotRun, CompileError
from pastejudge.programs.linking import Linker, NoLink
from pastejudge.programs.program import open_program
from pastejudge.programs.sandbox import open_sandbox
from pastejudge.programs.scoring import Judge, Score
from pastejudge.programs.sources import Sources, candidates, count_attempts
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
        grader = _Grader(problem, progress, rules, linker)
        everyone = grader.students(paths, class_path, out.resolve() if out else None, stack)
        marks = stack.enter_context(open_marks(out)) if out else None
        echo(csv_text([["program", *columns]]))
        try:
            for number, student in enumerate(everyone, 1):
                name = _shown(student.name)
                result = grader.grade(student, f"{number} of {len(everyone)}, {name}: ")
                row = {"program": name} | {column: getattr(result, column) for column in columns}
                progress.clear()
                echo(csv_text([row.values()]))
                if marks:
                    marks.add(row, [*map(_shown, student.entries)], result)
                verdicts[result.verdict] += 1
        finally:
            progress.clear()
            for remark in *grader.remarks, *(marks.remarks() if marks else ()):
                _tell(remark)
            done = f"{verdicts.total()} of {plural(len(everyone), 'submission')}"
            counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
            saved = f" The grades are in {marks.file}, beside the feedback." if marks else ""
            _tell(f"{done} in {time.monotonic() - started:.0f} s: {counts or 'none yet'}.{saved}")
    return 1 if verdicts[NOT_GRADED] or (marks and marks.troubles) else 0


def _tell(text: str) -> None:
    click.echo(_shown(text), err=True)


def _shown(name: str) -> str:
    return visible(click.format_filename(name))


class _Grader:
    def __init__(
        self, problem: AnyProblem, progress: Progress, rules: Rules, linker: Linker | None
    ) -> None:
        self.problem, self.progress, self.rules, self.linker = problem, progress, rules, linker
        self.judge = Judge(problem, progress.show)
        self.remarks: set[str] = set()
        """For the teacher, at the end."""

    def students(
        self, paths: Sequence[Path], class_path: Path | None, marks: Path | None, stack: ExitStack
    ) -> list[Student]:
        """Says how we read the class, and asks if it can mean two things."""
        given = [path for path in paths if path.resolve() != marks]
        entries = [(str(path), list(on_disk(path, (path.name or "_",)))) for path in given]
        inside, opened, strays = unwrapped(in_class(class_path, marks, stack) if class_path else ())
        if not (everyone := students([*entries, *inside.items()])):
            raise CannotRun("There is no submission to grade.")
        if opened:
            _tell(f"We took what is in {listed(opened)} for the class.")
        if strays:
            _tell(f"We left out {listed(strays)}, as no student’s.")
        for system in {student.system for student in everyone} - {""}:
            counts = [len(student.entries) for student in everyone if student.system == system]
            _tell(f"Read as {system}’s download. Entries: {sum(counts)}. Students: {len(counts)}.")
        for name, files, *_ in everyone:
            if class_path and name in inside and _attempts_in(files) > len(everyone):
                raise _question(self.problem, class_path, Path(*opened, name))
        return everyone

    def grade(self, student: Student, label: str) -> Grade:
        """That of their best program, with a word on which files it is for."""
        self.progress.show(f"{label}building", at_once=True)
        try:
            texts, others = read_submission(student.files)
            trials = finding.trials(self.problem, candidates(texts), self.rules)
        except CannotRun as error:
            return _ungraded(error)
        built: list[tuple[Grade, Sources]] = []
        for sources in finding.finalists(trials):
            if not any(result.verdict == ACCEPTED for result, _ in built):
                built.append(self._of_program(sources, label))
        result, sources = max(built, key=lambda pair: pair[0].merit)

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
        if len(working := finding.working(trials)) > 1:
            several = _shown(f"Several of its programs pass the sample: {listed(working)}.")
            message += f" {several}"
            hint = "If they are different students’, give it to --class."
            self.remarks.add(f"{_shown(student.name)} has one row. {several} {hint}")
        feedback = f"{taken}{passed_over}\n\n{result.feedback}"
        return result._replace(message=message, feedback=feedback)

    def _of_program(self, sources: Sources, label: str) -> tuple[Grade, Sources]:
        try:
            with open_program(sources, self.rules) as program:
                assert program.build
                sources = program.build.sources  # which may have fewer units
                result = self._of_score(self.judge.score(program, label))
        except CompileError as error:
            said = str(error)
            result = Grade(COMPILE_ERROR, report.errors_in(said), report.compile_error(said), 0)
        except CannotRun as error:
            result = _ungraded(error)
        return result, sources

    def _of_score(self, score: Score) -> Grade:
        tally, feedback = score.tally, report.score(score, self.rules)
        seconds, memory_mib = round(tally.seconds, 3), round(tally.memory_mib, 1)
        result = Grade(ACCEPTED, " ".join(tally.notes), feedback, score.points, seconds, memory_mib)
        if not score.failure:
            return result

        name, failure = score.failure
        result = result._replace(verdict=failure.verdict, message=report.one_line(name, failure))
        if failure.assumed:
            result = result._replace(
                verdict=NOT_GRADED,
                points=None,
                message=f"{result.message} --lenient accepts it.",
                feedback=f"{report.describe(failure, NOT_GRADED)}Your teacher decides.\n",
            )
        if self.linker:
            try:
                link = self.linker.link(failure)
                feedback = result.feedback + report.link(link, failure)
                result = result._replace(link=link, feedback=feedback)
            except NoLink as error:
                self.remarks.add(f"Some links are missing: {error}.")
        return result._replace(failure=failure)


def _attempts_in(files: list[File]) -> int:
    try:
        return count_attempts(read_submission(files).texts)
    except CannotRun:
        return 0


def _question(problem: AnyProblem, class_path: Path, entry: Path) -> click.UsageError:
    root = class_path if class_path.is_dir() else class_path.with_suffix("")
    first = "" if class_path.is_dir() else f"Unpack {class_path} into {root}. "
    whole, around = (shlex.quote(_shown(str(root / path))) for path in (entry, entry.parent))
    return click.UsageError(
        f"{_shown(entry.name)} holds several programs, and may be a class. "
        f"{first}Run one of these, with your other options.\n"
        f"If it is a class:       pastejudge grade {problem.slug} --class {whole}\n"
        f"If it is one student’s: pastejudge grade {problem.slug} {around}/*"
    )


def _ungraded(error: CannotRun) -> Grade:
    verdict = "Unknown language" if isinstance(error, UnknownLanguage) else NOT_GRADED
    reason = visible(str(error))
    return Grade(verdict, reason, f"{verdict}. {reason}\n")
