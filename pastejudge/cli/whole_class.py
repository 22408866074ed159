"""Run `pastejudge grade`: print and save each student's row, and tell the teacher the rest."""

import re
import shlex
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

import click

from pastejudge.cli import feedback, report
from pastejudge.cli.site_links import Linker, NoLink
from pastejudge.cli.terminal import echo, session, shown, tell
from pastejudge.grading.gradebook import Gradebook, open_gradebook
from pastejudge.grading.grader import Grade, grade_files
from pastejudge.grading.roster import Roster, read_roster
from pastejudge.programs.judged_run import NOT_GRADED, Rules
from pastejudge.programs.languages import CannotRun
from pastejudge.programs.sandbox import open_sandbox
from pastejudge.programs.scoring import Judge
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
    confined: bool,
) -> int:
    """Grade everyone, and return the exit status. Each row is printed and saved at once."""
    started, verdicts = time.monotonic(), Counter[str]()
    linker = Linker(site, problem.slug) if site else None
    remarks: list[str] = []
    with session() as progress, ExitStack() as stack:
        if confined:
            rules = rules._replace(sandbox=open_sandbox(filter(None, [*paths, class_path, out])))
        roster = read_roster(paths, class_path, pattern, out, stack)
        _announce(roster)
        if not roster.students:
            raise CannotRun("There is no submission to grade.")
        if class_path and roster.unclear:
            raise _class_or_student(problem, class_path, Path(*roster.opened, roster.unclear))
        gradebook = stack.enter_context(open_gradebook(out)) if out else None
        judge = Judge(problem, progress.show)
        echo(csv_text([[*feedback.COLUMNS, "link"] if linker else feedback.COLUMNS]))
        try:
            for number, student in enumerate(roster.students, 1):
                name = shown(student.name)
                label = f"{number} of {len(roster.students)}, {name}: "
                progress.show(f"{label}building", at_once=True)
                is_loose = student.name in roster.loose
                grade = grade_files(judge, rules, student.files, is_loose, label)
                row, text = feedback.row(name, grade), feedback.for_student(grade, rules)
                if linker:
                    row["link"], link_text = _link(linker, grade, remarks)
                    text += link_text
                progress.clear()
                echo(csv_text([row.values()]))
                if gradebook:
                    gradebook.add(row, text, grade.failure)
                verdicts[grade.verdict] += 1
                if len(grade.passing) > 1:
                    remarks.append(
                        f"{name} has several programs that pass the sample: "
                        f"{listed(grade.passing)}. If {name} is a class, give it to --class."
                    )
        finally:
            progress.clear()
            for remark in *dict.fromkeys(remarks), *(_changes(gradebook) if gradebook else ()):
                tell(remark)
            done = f"{verdicts.total()} of {plural(len(roster.students), 'submission')}"
            counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
            saved = f" The grades are in {gradebook.file}." if gradebook else ""
            tell(f"{done} in {time.monotonic() - started:.0f} s: {counts or 'none yet'}.{saved}")
    return 1 if verdicts[NOT_GRADED] or (gradebook and gradebook.write_errors) else 0


def _announce(roster: Roster) -> None:
    """Say how we read the class."""
    if roster.opened:
        tell(f"We found the class inside {listed(roster.opened)}.")
    if roster.left_out:
        names = ", ".join(roster.left_out)
        tell(f"We found no student for these entries, so we left them out: {names}.")
    for system in sorted({student.system for student in roster.students} - {""}):
        counts = [student.entry_count for student in roster.students if student.system == system]
        totals = f"Entries: {sum(counts)}. Students: {len(counts)}."
        tell(f"We read the names with the {system} pattern. {totals}")


def _link(linker: Linker, grade: Grade, remarks: list[str]) -> tuple[str, str]:
    """Return the link to a grade's failure, and its line for the feedback. Both may be empty."""
    if not grade.failure:
        return "", ""
    try:
        url = linker.link(grade.failure)
    except NoLink as error:
        remarks.append(f"Some links are missing: {error}.")
        return "", ""
    return url, report.link(url, grade.failure)


def _changes(gradebook: Gradebook) -> Iterator[str]:
    """Say what this run changed in an earlier table, and which of the teacher's points stay."""
    if gradebook.added:
        yield f"These rows are new in the table: {', '.join(gradebook.added)}."
    if gradebook.replaced:
        rows = [f"{name} from {old} to {new or 'none'}" for name, old, new in gradebook.replaced]
        yield f"We changed our earlier points: {', '.join(rows)}."
    if gradebook.kept:
        rows = [f"{name} ({kept}, ours: {ours or 'none'})" for name, kept, ours in gradebook.kept]
        yield f"We kept these points, although ours differ: {', '.join(rows)}."
        yield "To take our points for a row, clear its “points” cell and grade again."
    if gradebook.copies.exists():
        yield f"A copy of the earlier table and feedback is in {gradebook.copies}."
    yield from gradebook.write_errors


def _class_or_student(problem: AnyProblem, class_path: Path, entry: Path) -> click.UsageError:
    root = class_path if class_path.is_dir() else class_path.with_suffix("")
    first = "" if class_path.is_dir() else f"Unpack {class_path} into {root}. "
    whole, around = (shlex.quote(shown(str(root / path))) for path in (entry, entry.parent))
    return click.UsageError(
        f"{shown(entry.name)} holds several programs, so it may be a class. "
        f"{first}Run one of these commands, with your other options.\n"
        f"If it is a class:     pastejudge grade {problem.slug} --class {whole}\n"
        f"If it is one student: pastejudge grade {problem.slug} {around}/*"
    )
