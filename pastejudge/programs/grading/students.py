"""Divide a class among its students."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from pastejudge.programs.grading.files import MAX_DEPTH, File, in_zip, reading
from pastejudge.programs.grading.submissions import SENT_AGAIN, count_programs
from pastejudge.programs.languages import CannotRun, language_of

# How each system names an entry of its download. `who` becomes the name of the row. `file`
# is the name that the student gave, and of two with one name, the one with the later `time` counts.
_SYSTEMS = {
    # Ann One_101_assignsubmission_file/books.py
    "Moodle": r"(?P<who>.+?_\d+)_assignsubmission_[a-z]+_?(?P<file>.*)",
    # Lab 3_s101_attempt_2026-10-02-09-15-41_books.py
    "Blackboard": r"[^_]*_(?P<who>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)",
    # oneann_LATE_5001_9001_books.py
    "Canvas": r"(?P<who>[^_]*_(?:LATE_)?(?:\d+|anon_[^_]+))_"
    r"(?:(?P<time>\d+)_(?P<file>.+)|text\.html|link\.html)",
}

Entries = dict[str, list[File]]
"""What lies at the top of a class, by name. The path of each file starts with that name."""


class Student(NamedTuple):
    name: str
    files: list[File]
    system: str = ""
    """The one that named their entries, if any did."""
    entries: Sequence[str] = ()
    """The names that it gave. An older table may have a row for each."""


class _Name(NamedTuple):
    system: str
    who: str
    time: int
    file: str


def unwrapped(files: Iterable[File]) -> tuple[Entries, list[str], list[str]]:
    """The class's entries, the folders that wrapped them, and the names that are no student's."""
    entries, opened, strays = _entries(files), [], []
    for _ in range(MAX_DEPTH):
        leftovers = [name for name in entries if _is_leftover(entries[name], entries)]
        entries = {name: files for name, files in entries.items() if name not in leftovers}
        strays += leftovers
        packed = [name for name, (one, *_) in entries.items() if one.parts[1:] or one.is_archive]
        work = packed + [name for name in entries if language_of(PurePath(name))]
        for name in packed:
            others = [other for other in work if other not in (name, f"{name}.zip")]
            inside = _entries(file._replace(parts=file.parts[1:]) for file in entries[name])
            if inside and _wraps(name, inside, is_alone=not others):
                opened.append(name)
                strays += [other for other in entries if other not in (name, *others)]
                entries = {other: entries[other] for other in others}
                for other, own in inside.items():  # a student may be in two downloads
                    entries.setdefault(other, []).extend(own)
                break
        else:
            break
    return dict(sorted(entries.items(), key=lambda entry: entry[0].casefold())), opened, strays


def _is_leftover(files: list[File], beside: Entries) -> bool:
    """Whether this entry is an earlier run's marks, or a zip that was unpacked where it lies."""
    if files[0].is_zip and files[0].open:
        with suppress(CannotRun), reading(""), files[0].open() as opened:
            names = _entries(in_zip(opened, ()))
            return len(names) > 1 and names.keys() <= beside.keys()
    own = [file.parts[1] for file in files if len(file.parts) == 2]
    return "grades.csv" in own and any(name.endswith(".feedback.txt") for name in own)


def _wraps(folder: str, inside: Entries, is_alone: bool) -> bool:
    """Whether the folder holds a system's download, or is all there is and no single program."""
    if re.fullmatch(_SYSTEMS["Moodle"], folder):
        return False
    found = students(inside.items())
    downloaded = sum(bool(student.system) for student in found)
    if not is_alone:
        return downloaded > max(1, len(found) / 2)
    files = [file for own in inside.values() for file in own]
    is_one_folder = len(inside) == 1 and len(files[0].parts) > 1
    return bool(downloaded) or is_one_folder or count_programs(files) != 1


def students(
    entries: Iterable[tuple[str, list[File]]], systems: Iterable[str] = _SYSTEMS
) -> list[Student]:
    """One for each entry, or for all the entries to which a system gave one student's name."""
    entries = list(entries)
    names = _names([files[0].parts[0] for _, files in entries], systems)
    gathered: dict[tuple[str, str | int], list[tuple[str, list[File]]]] = defaultdict(list)
    for number, (label, files) in enumerate(entries):
        name = names.get(files[0].parts[0])
        gathered[(name.system, name.who) if name else ("", number)].append((label, files))
    found = [
        Student(str(who), _with_own_names(own, names), system, [label for label, _ in own])
        if system
        else Student(*own[0])
        for (system, who), own in gathered.items()
    ]
    canvas = [student for student in found if student.system == "Canvas"]
    if canvas and not _is_from_canvas(canvas, names.values()):
        return students(entries, ["Moodle", "Blackboard"])
    return found


def _is_from_canvas(found: list[Student], names: Iterable[_Name]) -> bool:
    """A class's own names, such as `CS_1010_2023001_ann.py`, fit Canvas's pattern too.

    In Canvas's, no ID repeats, and there are more names than any one student has programs.
    """
    people, user_ids = zip(*(student.name.split("_", 1) for student in found), strict=True)
    file_ids = [name.time for name in names if name.system == "Canvas" and name.file]
    if any(len(set(ids)) < len(ids) for ids in (user_ids, file_ids)):
        return False
    most = max(count_programs(student.files) for student in found)
    return most <= 1 or most < len(set(people))


def _names(entries: list[str], systems: Iterable[str]) -> dict[str, _Name]:
    """What each entry's name says, if one of these systems may have written it."""
    names = {}
    for system in systems:
        for entry in entries:
            if entry not in names and (found := re.fullmatch(_SYSTEMS[system], entry)):
                time = int(found.groupdict("0").get("time", "0").replace("-", ""))
                who = found["who"].replace("_LATE_", "_")
                names[entry] = _Name(system, who, time, found["file"] or "")
    return names


def _with_own_names(entries: list[tuple[str, list[File]]], names: dict[str, _Name]) -> list[File]:
    """One student's files, as they named them. A system's receipts and pages are left out."""
    named = [(names[file.parts[0]], file) for _, files in entries for file in files]
    taken: dict[tuple[str, ...], File] = {}
    for name, file in sorted(named, key=lambda pair: -pair[0].time):
        own = name.file
        if name.system == "Canvas" and (SENT_AGAIN.sub("", own),) not in taken:
            own = SENT_AGAIN.sub("", own)
        parts = (own, *file.parts[1:]) if own else file.parts[1:]
        taken.setdefault(parts, file._replace(parts=("", *parts)))
    return [file for parts, file in taken.items() if parts]


def _entries(files: Iterable[File]) -> Entries:
    entries = defaultdict(list)
    for file in files:
        if any(file.parts):
            entries[file.parts[0]].append(file)
    return entries
