"""Find the students to grade, among the paths and the class that the teacher gave."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from pastejudge.grading.listing import File, in_class, on_disk
from pastejudge.grading.students import Student, students, unwrapped
from pastejudge.grading.submissions import read_submission
from pastejudge.programs.languages import CannotRun
from pastejudge.programs.sources import count_attempts


class Roster(NamedTuple):
    students: list[Student]
    opened: list[str]
    """The folders that wrapped the class, outermost first."""
    left_out: list[str]
    """The entries that belong to no student."""
    loose: set[str]
    """The entries of the class that are one file, with no student's name that we can read."""
    unclear: str | None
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
    entries = [(str(path), list(on_disk(path, (path.name or "_",)))) for path in given]
    class_files = in_class(class_path, out, stack) if class_path else []
    inside, opened, left_out = unwrapped(class_files, pattern)
    everyone = students([*entries, *inside.items()], pattern)
    if pattern:
        left_out += [student.name for student in everyone if not student.system]
        everyone = [student for student in everyone if student.system]

    plain = {one.name: one.files for one in everyone if one.name in inside and not one.system}
    loose = {name for name, (first, *_) in plain.items() if not (first.parts[1:] or first.is_zip)}
    crowded = (name for name, files in plain.items() if _attempts_in(files) > len(everyone))
    return Roster(everyone, opened, left_out, loose, next(crowded, None))


def _attempts_in(files: list[File]) -> int:
    try:
        return count_attempts(read_submission(files).texts)
    except CannotRun:
        return 0
