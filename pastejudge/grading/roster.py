"""Find the students to grade, among the paths and the class that the teacher gave."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from pastejudge.grading.listing import File, list_class, list_path
from pastejudge.grading.students import Student, group_by_student
from pastejudge.grading.submissions import read_submission
from pastejudge.grading.unwrapping import unwrap
from pastejudge.programs.languages import CannotRun
from pastejudge.programs.sources import count_solutions


class Roster(NamedTuple):
    students: list[Student]
    wrappers: list[str]
    """The folders that wrapped the class, outermost first."""
    left_out: list[str]
    """The entries that belong to no student."""
    loose_files: set[str]
    """The entries that are one file and match no pattern. Each may be only part of a program."""
    possible_class: str | None
    """An entry with so many programs that it may be the whole class."""


def read_roster(
    paths: Sequence[Path],
    class_path: Path | None,
    pattern: re.Pattern[str] | None,
    out: Path | None,
    stack: ExitStack,
) -> Roster:
    """List the students. `out` is never one of them, and `stack` keeps a class's zip open."""
    out = out.resolve() if out else None
    given = [path for path in paths if path.resolve() != out]
    entries = [(str(path), list(list_path(path, (path.name or "_",)))) for path in given]
    class_files = list_class(class_path, out, stack) if class_path else []
    in_class, wrappers, left_out = unwrap(class_files, pattern)
    students = group_by_student([*entries, *in_class.items()], pattern)
    if pattern:
        left_out += [student.name for student in students if not student.system]
        students = [student for student in students if student.system]

    unmatched = [student for student in students if student.name in in_class and not student.system]
    loose_files = {student.name for student in unmatched if _is_single_file(student.files)}
    possible_classes = (
        student.name for student in unmatched if _count_solutions(student.files) > len(students)
    )
    return Roster(students, wrappers, left_out, loose_files, next(possible_classes, None))


def _is_single_file(files: list[File]) -> bool:
    return not files[0].is_in_folder and not files[0].is_zip


def _count_solutions(files: list[File]) -> int:
    try:
        return count_solutions(read_submission(files).texts)
    except CannotRun:
        return 0
