"""Go through a class for `grade`: print and save each student's row, and sum up for the teacher."""

import re
import shlex
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

import click

from pastejudge.cli import exits, feedback, report
from pastejudge.cli.site_links import Linker, NoLink
from pastejudge.cli.terminal import echo, printable, running_programs, tell
from pastejudge.grading.gradebook import Gradebook, open_gradebook
from pastejudge.grading.grader import Grade, grade_files
from pastejudge.grading.roster import Roster, read_roster
from pastejudge.programs.judged_run import Rules, Status
from pastejudge.programs.languages import CannotRun
from pastejudge.programs.sandbox import open_sandbox
from pastejudge.programs.scoring import Scorer
from pastejudge.spreadsheet import csv_text
from solvers.problem import AnyProblem
from solvers.wording import listed, plural


def grade_class(
    problem: AnyProblem,
    paths: Sequence[Path],
    class_path: Path | None,
    pattern: re.Pattern[str] | None,
    rules: Rules,
    out: Path | None,
    site: str | None,
    use_sandbox: bool,
) -> int:
    """Grade everyone, and return the exit status. Each row is printed and saved at once."""
    with running_programs() as progress, ExitStack() as stack:
        if use_sandbox:
            private = [path for path in (*paths, class_path, out) if path]
            rules = rules._replace(sandbox=open_sandbox(private))
        roster = read_roster(paths, class_path, pattern, out, stack)
        _print_roster(roster)
        if not roster.students:
            raise CannotRun("We found no submission to grade. Check the path that you gave.")
        if class_path and roster.possible_class:
            entry = Path(*roster.wrappers, roster.possible_class)
            raise _ask_class_or_student(problem, class_path, entry)

        gradebook = stack.enter_context(open_gradebook(out)) if out else None
        results = _Results(gradebook, Linker(site, problem.slug) if site else None)
        scorer = Scorer(problem, progress.show)
        results.print_header()
        try:
            for number, student in enumerate(roster.students, 1):
                name = printable(student.name)
                label = f"{number} of {len(roster.students)}, {name}: "
                progress.show(f"{label}building", at_once=True)
                is_loose = student.name in roster.loose_files
                grade = grade_files(scorer, rules, student.files, is_loose, label)
                progress.clear()
                results.add(name, grade, rules)
        finally:  # after Ctrl-C too
            progress.clear()
            results.print_summary(len(roster.students))
    return 0 if results.is_complete else exits.FAILED


class _Results:
    """Prints and saves the rows, and collects what the teacher must know at the end."""

    def __init__(self, gradebook: Gradebook | None, linker: Linker | None) -> None:
        self._gradebook = gradebook
        self._linker = linker
        self._started = time.monotonic()
        self._statuses = Counter[Status]()
        self._notes: list[str] = []

    @property
    def is_complete(self) -> bool:
        has_write_errors = self._gradebook and self._gradebook.write_errors
        return not self._statuses[Status.NOT_GRADED] and not has_write_errors

    def print_header(self) -> None:
        columns = [*feedback.COLUMNS, "link"] if self._linker else feedback.COLUMNS
        echo(csv_text([columns]))

    def add(self, name: str, grade: Grade, rules: Rules) -> None:
        row = feedback.row(name, grade)
        text = feedback.for_student(grade, rules)
        if self._linker:
            row["link"] = ""
        if self._linker and grade.failure:
            try:
                url = self._linker.link(grade.failure)
            except NoLink as error:
                self._notes.append(
                    f"Some links are missing: {error}. Check the address after --site."
                )
            else:
                row["link"] = url
                text += report.link(url, grade.failure)

        echo(csv_text([row.values()]))
        if self._gradebook:
            self._gradebook.add(row, text, grade.failure)
        self._statuses[grade.status] += 1
        if len(grade.passing_files) > 1:
            self._notes.append(
                f"{name} has several programs that pass the sample: {listed(grade.passing_files)}. "
                f"If {name} is a whole class, grade it with --class."
            )

    def print_summary(self, student_count: int) -> None:
        for note in dict.fromkeys(self._notes):
            tell(note)
        if self._gradebook:
            for change in _describe_changes(self._gradebook):
                tell(change)
        done = f"{self._statuses.total()} of {plural(student_count, 'submission')}"
        seconds = time.monotonic() - self._started
        counts = ", ".join(f"{count} {status}" for status, count in self._statuses.most_common())
        saved = f" The grades are in {self._gradebook.file}." if self._gradebook else ""
        tell(f"We finished {done} in {seconds:.0f} s: {counts or 'no verdict yet'}.{saved}")


def _print_roster(roster: Roster) -> None:
    """Say how we read the class."""
    if roster.wrappers:
        tell(f"We found the class inside {listed(roster.wrappers)}.")
    if roster.left_out:
        names = ", ".join(roster.left_out)
        tell(f"We found no student for these files or folders, so we left them out: {names}.")
    for system in sorted({student.system for student in roster.students} - {""}):
        counts = [student.entry_count for student in roster.students if student.system == system]
        tell(
            f"We read {plural(sum(counts), 'name')} with the {system} pattern, "
            f"and found {plural(len(counts), 'student')}."
        )


def _describe_changes(gradebook: Gradebook) -> Iterator[str]:
    """Say what this run changed in an earlier table, and which of the teacher's points stay."""
    if gradebook.added:
        yield f"These rows are new in the table: {', '.join(gradebook.added)}."
    if gradebook.replaced:
        rows = [f"{name} from {old} to {new}" for name, old, new in gradebook.replaced]
        yield f"We changed our earlier points: {', '.join(rows)}."
    if gradebook.kept:
        rows = [f"{name} ({kept}, ours: {ours or 'none'})" for name, kept, ours in gradebook.kept]
        yield f"We kept these points in the table, but our points are different: {', '.join(rows)}."
        yield "To use our points for a row, clear its “points” cell and grade again."
    if gradebook.backup_folder.exists():
        yield f"A copy of the earlier table and feedback is in “{gradebook.backup_folder}”."
    yield from gradebook.write_errors


def _ask_class_or_student(problem: AnyProblem, class_path: Path, entry: Path) -> click.UsageError:
    """Return the error that asks if an entry of the class is itself a class, or one student."""
    root = class_path
    unpack_first = ""
    if not class_path.is_dir():
        root = class_path.with_suffix("")
        unpack_first = f"Unpack {class_path} into {root}. "
    inner = shlex.quote(printable(str(root / entry)))
    outer = shlex.quote(printable(str(root / entry.parent)))
    return click.UsageError(
        f"{printable(entry.name)} holds several programs, so it may be a whole class. "
        f"{unpack_first}Run one of these commands, with your other options.\n"
        f"If it is a class:     pastejudge grade {problem.slug} --class {inner}\n"
        f"If it is one student: pastejudge grade {problem.slug} {outer}/*"
    )
