"""Find a class's entries, inside any folders that only wrap the class."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from pastejudge.grading.listing import MAX_DEPTH, File, list_zip, report_read_errors
from pastejudge.grading.students import MOODLE, group_by_student
from pastejudge.grading.submissions import count_programs
from pastejudge.programs.languages import CannotRun, language_of

Entries = dict[str, list[File]]
"""The files of each entry, by the entry's name. The path of each file starts with that name."""


class Unwrapped(NamedTuple):
    entries: Entries
    wrappers: list[str]
    """The folders that wrapped the class, outermost first."""
    left_out: list[str]
    """The entries that are no student's work."""


def unwrap(files: Iterable[File], pattern: re.Pattern[str] | None = None) -> Unwrapped:
    """Replace each folder that wraps the class with its contents. `pattern` is --student."""
    entries = _group_by_entry(files)
    wrappers: list[str] = []
    left_out: list[str] = []
    for _ in range(MAX_DEPTH):
        leftovers = [name for name in entries if _is_leftover(entries[name], entries)]
        entries = {name: files for name, files in entries.items() if name not in leftovers}
        left_out += leftovers

        wrapper = _find_wrapper(entries, pattern)
        if wrapper is None:
            break
        wrappers.append(wrapper)
        inside = _entries_inside(entries[wrapper])
        beside = _work_beside(wrapper, entries)
        left_out += [name for name in entries if name != wrapper and name not in beside]
        entries = {name: entries[name] for name in beside}
        for name, own_files in inside.items():  # a student may be in two downloads
            entries.setdefault(name, []).extend(own_files)
    in_order = {name: entries[name] for name in sorted(entries, key=str.casefold)}
    return Unwrapped(in_order, wrappers, left_out)


def _is_leftover(files: list[File], entries: Entries) -> bool:
    """Return whether an entry is an earlier --out folder, or a zip of the entries beside it."""
    first = files[0]
    if first.is_zip and first.open:
        with suppress(CannotRun), report_read_errors(""), first.open() as opened:
            zipped = _group_by_entry(list_zip(opened, ()))
            return len(zipped) > 1 and zipped.keys() <= entries.keys()
    names = [file.parts[1] for file in files if len(file.parts) == 2]
    return "grades.csv" in names and any(name.endswith(".feedback.txt") for name in names)


def _find_wrapper(entries: Entries, pattern: re.Pattern[str] | None) -> str | None:
    for name, files in entries.items():
        inside = _entries_inside(files)
        if inside and _is_wrapper(name, inside, pattern, is_alone=not _work_beside(name, entries)):
            return name
    return None


def _is_wrapper(
    folder: str, inside: Entries, pattern: re.Pattern[str] | None, is_alone: bool
) -> bool:
    """Return whether the folder holds a download, or is the only entry and not one program."""
    if re.fullmatch(MOODLE, folder):  # one student's folder
        return False
    students = group_by_student(inside.items(), pattern)
    matched_count = sum(bool(student.system) for student in students)
    if pattern and pattern.search(folder):  # a broad pattern also matches a name such as `Lab 3`
        return is_alone and matched_count > 1
    if not is_alone:
        return matched_count > 1 and matched_count > len(students) / 2
    files = [file for own_files in inside.values() for file in own_files]
    holds_one_folder = len(inside) == 1 and files[0].is_in_folder
    return matched_count > 0 or holds_one_folder or count_programs(files) != 1


def _work_beside(folder: str, entries: Entries) -> list[str]:
    """Return the other entries that may be a student's work: folders, archives and sources."""
    return [
        name
        for name, (first, *_) in entries.items()
        if name not in (folder, f"{folder}.zip")
        and (first.is_in_folder or first.is_archive or language_of(PurePath(name)))
    ]


def _entries_inside(folder: list[File]) -> Entries:
    return _group_by_entry(file._replace(parts=file.parts[1:]) for file in folder)


def _group_by_entry(files: Iterable[File]) -> Entries:
    entries = defaultdict(list)
    for file in files:
        if any(file.parts):  # not the top folder itself
            entries[file.parts[0]].append(file)
    return entries
