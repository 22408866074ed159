"""Group a class's entries by student, from the names that a learning system gave the entries."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import PurePath
from typing import NamedTuple

from pastejudge.grading.listing import File
from pastejudge.grading.submissions import count_programs

# How each system names an entry (a file, folder or zip at the top of its download). The groups
# are the fields of _ParsedName.

# Ann One_101_assignsubmission_file/books.py
MOODLE = r"(?P<student>.+?_\d+)_assignsubmission_[a-z]+_?(?P<file>.*)"
# Lab 3_s101_attempt_2026-10-02-09-15-41_books.py, with “attempt” in any language
_BLACKBOARD = r"""(?x)
    [^_]*_ (?P<student>.+?) _(?P<attempt_word>[^_\d]+) _(?P<version>\d{4}(?:-\d\d){5})
    (?: _(?P<file>.+) | \.txt )  # a student's file, or Blackboard's own receipt for the attempt"""
_CANVAS = r"""(?x)
    (?:LATE_)? (?P<student>
        anon_[^_]+  # anon_q4Tz8_8003_books.py
      | \D+\d+ (?=_question_\d)  # oneann5001_question_77_9001_books.py
      # oneann_LATE_5001_9001_books.py. In team_1_6001_8001_books.py, the 1 is part of the name.
      | (?P<person>.+?(?:_\d{1,3})*) _(?:LATE_)? (?P<user_id>\d+)
    )
    (?:_question_\d+)? _(?: (?P<version>\d+)_ | (?=(?:text|link)\.html$) ) (?P<file>.+)"""
_CANVAS_LONG_NAME = _CANVAS.replace(r"\d{1,3}", r"\d+")
"""Takes a number of any length as part of the name, as in class_2024_6001_8001_books.py."""
_RESUBMISSION_SUFFIX = re.compile(r"-(?:\d+|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?=\.\w+$)")
"""What Canvas adds to a file's name that it has seen before: a number, or a UUID."""

_Entry = tuple[str, list[File]]
"""The name of an entry's row if no pattern matches the entry, and the entry's files."""


class Student(NamedTuple):
    name: str
    files: list[File]
    system: str = ""
    """The system whose pattern matched the student's entries, if any. Or "--student"."""
    entry_count: int = 1


class _ParsedName(NamedTuple):
    """The parts of an entry's name."""

    system: str
    student: str
    """The name of the student's row."""
    file: str
    """The name that the student gave the file."""
    version: int = 0
    """Blackboard's date, or Canvas's file ID. A newer file has a larger number."""
    attempt_word: str = ""
    """Blackboard's word for “attempt”."""
    person: str = ""
    """Canvas's name of a person or group, without the user ID."""
    user_id: str = ""


_Names = dict[str, _ParsedName]
"""By the entry's whole name."""


def group_by_student(
    entries: Iterable[_Entry], pattern: re.Pattern[str] | None = None
) -> list[Student]:
    """Group the entries whose names show the same student. Any other entry is one student.

    The teacher's `pattern`, if there is one, replaces the patterns of all systems.
    """
    entries = list(entries)
    if pattern:
        return _group(entries, _parse_by_pattern(entries, pattern))
    names = _parse(entries, "Moodle", MOODLE)
    names |= _parse_blackboard(_unmatched(entries, names))
    names |= _parse_canvas(_unmatched(entries, names))
    return _group(entries, names)


def _unmatched(entries: list[_Entry], names: _Names) -> list[_Entry]:
    return [(label, files) for label, files in entries if files[0].parts[0] not in names]


def _parse(entries: list[_Entry], system: str, pattern: str) -> _Names:
    """Parse each entry's name that fits a system's pattern."""
    names = {}
    for _, files in entries:
        found = re.fullmatch(pattern, files[0].parts[0])
        if found:
            fields = found.groupdict("")
            student = fields.pop("student").replace("_LATE_", "_")
            version = int(fields.pop("version", "").replace("-", "") or 0)
            names[found.string] = _ParsedName(system, student, version=version, **fields)
    return names


def _parse_blackboard(entries: list[_Entry]) -> _Names:
    """Parse Blackboard's names. A real download has only one word for “attempt”."""
    names = _parse(entries, "Blackboard", _BLACKBOARD)
    attempt_words = {name.attempt_word for name in names.values()}
    return names if len(attempt_words) == 1 else {}


def _parse_canvas(entries: list[_Entry]) -> _Names:
    """Parse Canvas's names, unless the students chose names such as `CS_1010_2023001_ann.py`.

    In a real download no ID repeats, and there are more people than any student has programs.
    """
    names = _parse(entries, "Canvas", _CANVAS)
    # If an ID repeats, we may have taken the end of a group's name for an ID.
    long_names = _parse(entries, "Canvas", _CANVAS_LONG_NAME)
    names |= {entry: long_names[entry] for entry in _with_repeated_id(names)}
    if _with_repeated_id(names):
        return {}

    with_person = {entry: name for entry, name in names.items() if name.person}
    students = [student for student in _group(entries, with_person) if student.system]
    max_programs = max((count_programs(student.files) for student in students), default=0)
    people = {name.person for name in with_person.values()}
    is_real_download = max_programs <= 1 or max_programs < len(people)
    return names if is_real_download else {}


def _with_repeated_id(names: _Names) -> list[str]:
    """Return the Canvas entries whose file ID is not unique, or whose user ID has two names."""
    with_person = {entry: name for entry, name in names.items() if name.person}
    user_ids = Counter({name.student: name.user_id for name in with_person.values()}.values())
    file_ids = Counter(name.version for name in with_person.values() if name.version)
    return [
        entry
        for entry, name in with_person.items()
        if user_ids[name.user_id] > 1 or file_ids[name.version] > 1
    ]


def _parse_by_pattern(entries: list[_Entry], pattern: re.Pattern[str]) -> _Names:
    """Parse each entry's name in which the teacher's pattern finds a student."""
    names = {}
    for _, (first, *_) in entries:
        entry = first.parts[0]
        found = pattern.search(entry)
        if found and found[1]:
            rest = entry[found.end() :]
            # A file keeps its whole name if the rest is not a file name, such as `.py`.
            file = rest if first.is_in_folder or PurePath(rest).suffix else entry
            names[entry] = _ParsedName("--student", found[1], file)
    return names


def _group(entries: list[_Entry], names: _Names) -> list[Student]:
    """Return the students, in the order of their first entries."""
    groups: dict[tuple[str, str] | int, list[_Entry]] = defaultdict(list)
    for position, (label, files) in enumerate(entries):
        name = names.get(files[0].parts[0])
        key = (name.system, name.student) if name else position
        groups[key].append((label, files))

    students = []
    for key, own_entries in groups.items():
        if isinstance(key, int):
            students.append(Student(*own_entries[0]))
        else:
            system, student = key
            files = _restore_names(own_entries, names)
            students.append(Student(student, files, system, len(own_entries)))
    return students


def _restore_names(entries: list[_Entry], names: _Names) -> list[File]:
    """Give one student's files their own names back. Leave out receipts and older versions."""
    files = [file for _, own_files in entries for file in own_files]
    newest_first = sorted(files, key=lambda file: -names[file.parts[0]].version)
    newest_version: dict[tuple[str, ...], int] = {}
    kept = []
    for file in newest_first:
        name = names[file.parts[0]]
        own_name = name.file
        # `lab-1.py` and `lab-2.py` may be two files, so only the newer one loses its suffix.
        without_suffix = _RESUBMISSION_SUFFIX.sub("", own_name)
        if name.system == "Canvas" and (without_suffix,) not in newest_version:
            own_name = without_suffix

        path = (own_name, *file.parts[1:]) if own_name else file.parts[1:]
        if not path:  # a receipt
            continue
        newest_version.setdefault(path, name.version)
        if name.version == newest_version[path]:
            kept.append(file._replace(parts=("", *path)))  # "" stands for the student's folder
    return kept
