"""Divide a class among its students."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePath
from typing import NamedTuple

from pastejudge.programs.grading.files import MAX_DEPTH, File
from pastejudge.programs.languages import language_of

# How each system names an entry of its download. `who` becomes the name of the row. `file`
# is the name that the student gave, and of two with one name, the one with the later `time` counts.
_SYSTEMS = {
    # Ann One_101_assignsubmission_file/books.py
    "Moodle": r"(?P<who>.+?_\d+)_assignsubmission_[a-z]+_?(?P<file>.*)",
    # oneann_LATE_5001_9001_books.py
    "Canvas": r"(?P<who>[^_]*_(?:LATE_)?(?:\d+|anon_[^_]+))_"
    r"(?:(?P<time>\d+)_(?P<file>.+)|text\.html|link\.html)",
    # Lab 3_s101_attempt_2026-10-02-09-15-41_books.py
    "Blackboard": r"[^_]*_(?P<who>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)",
}
SENT_AGAIN = re.compile(r"-\d+(?=\.\w+$)")
"""What Canvas adds to the name of a file that it has had before, as in `Main-1.java`."""

Entries = dict[str, list[File]]
"""What lies at the top of a class, by name. The path of each file starts with that name."""


class Student(NamedTuple):
    name: str
    files: list[File]
    entries: list[str]
    """The names of their entries in the class. An older table may have a row for each."""


def unwrapped(files: Iterable[File]) -> tuple[Entries, list[str]]:
    """The entries from inside any folder that wraps the class, and the strays left outside it.

    A stray that may be a program stays an entry, in case it is a student's.
    """
    entries, strays = _entries(files), []
    for _ in range(MAX_DEPTH):
        folders = [name for name, files in entries.items() if len(files[0].parts) > 1]
        if len(folders) != 1 or re.fullmatch(_SYSTEMS["Moodle"], folders[0]):
            break
        inside = _entries(file._replace(parts=file.parts[1:]) for file in entries[folders[0]])
        beside = {name: files for name, files in entries.items() if name not in folders}
        programs = {
            name: files
            for name, files in beside.items()
            if files[0].is_zip or language_of(PurePath(name))
        }
        # `ada/` beside `bo.py` is a class of two, unless the folder is far more like a class.
        if not _names(inside) and (len(inside) < 5 * len(programs) or _names(beside)):
            break
        strays += [name for name in beside if name not in programs or name in inside]
        entries = programs | inside
    return dict(sorted(entries.items(), key=lambda entry: entry[0].casefold())), strays


def students(entries: Iterable[tuple[str, list[File]]]) -> list[Student]:
    """One for each entry, or for all the entries to which a system gave one student's name."""
    entries = list(entries)
    names = _names(files[0].parts[0] for _, files in entries)
    found: dict[str | int, list[tuple[str, list[File]]]] = defaultdict(list)
    for number, (label, files) in enumerate(entries):
        name = names.get(files[0].parts[0])
        found[name.who if name else number].append((label, files))
    return [
        Student(who, _with_own_names(own, names), [label for label, _ in own])
        if isinstance(who, str)
        else Student(*own[0], [])
        for who, own in found.items()
    ]


class _Name(NamedTuple):
    system: str
    who: str
    time: int
    file: str


def _names(entries: Iterable[str]) -> dict[str, _Name]:
    """What each entry's name says, if a system wrote it."""
    names = {}
    for entry in entries:
        for system, pattern in _SYSTEMS.items():
            if entry not in names and (found := re.fullmatch(pattern, entry)):
                time = int(found.groupdict("0").get("time", "0").replace("-", ""))
                who = found["who"].replace("_LATE_", "_")
                names[entry] = _Name(system, who, time, found["file"] or "")
    # Canvas's names have no word of their own, and `lab_3_2023001_ann.py` fits them. So where all
    # have one ID, and it could be a task's number or a year, they are not taken for Canvas's.
    ids = {name.who.split("_")[1].lstrip("0") for name in names.values() if name.system == "Canvas"}
    if len(ids) == 1 and re.fullmatch(r"\d{0,3}|20\d\d", ids.pop()):
        return {entry: name for entry, name in names.items() if name.system != "Canvas"}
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
        if file.parts[0]:
            entries[file.parts[0]].append(file)
    return entries
