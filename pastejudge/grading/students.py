"""Divide a class among its students."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from pastejudge.grading.listing import MAX_DEPTH, File, in_zip, reading
from pastejudge.grading.submissions import count_programs
from pastejudge.programs.languages import CannotRun, language_of

# How each system names an entry of its download. `who` becomes the name of the row. `file` is
# the name that the student gave. Of two files with one name, the one with the later `time` counts.
_SYSTEMS = {
    # Ann One_101_assignsubmission_file/books.py
    "Moodle": r"(?P<who>.+?_\d+)_assignsubmission_[a-z]+_?(?P<file>.*)",
    # Lab 3_s101_attempt_2026-10-02-09-15-41_books.py, with “attempt” in any language
    "Blackboard": r"""(?x)
        [^_]*_ (?P<who>.+?) _(?P<attempt>[^_\d]+) _(?P<time>\d{4}(?:-\d\d){5})
        (?: _(?P<file>.+) | \.txt )  # a file, or a receipt""",
    "Canvas": r"""(?x)
        (?:LATE_)? (?P<who>
            anon_[^_]+  # anon_q4Tz8_8003_books.py
          | \D+\d+ (?=_question_\d)  # oneann5001_question_77_9001_books.py
          # oneann_LATE_5001_9001_books.py. In team_1_6001_8001_books.py, the 1 is part of the name.
          | (?P<person>.+?(?:_\d{1,3})*) _(?:LATE_)? (?P<user_id>\d+)
        )
        (?:_question_\d+)? _(?: (?P<time>\d+)_ | (?=(?:text|link)\.html$) ) (?P<file>.+)""",
}
_SENT_AGAIN = re.compile(r"-(?:\d+|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?=\.\w+$)")
"""What Canvas adds to a file's name that it has seen before: a number, or a UUID."""
_OWN_PATTERN = "--student"
"""Stands in place of a system's name, where the teacher's pattern finds the students."""

Entries = dict[str, list[File]]
"""What lies at the top of a class, by name. The path of each file starts with that name."""
_Labelled = list[tuple[str, list[File]]]
"""Entries, each with the name that its row has if no system named the entry."""


class Student(NamedTuple):
    name: str
    files: list[File]
    system: str = ""
    """The system that named the student's entries, if any did."""
    entry_count: int = 1


class _Name(NamedTuple):
    """What an entry's name says."""

    system: str
    who: str
    time: int
    file: str
    groups: Mapping[str, str]
    """All named groups of the system's pattern."""


def unwrapped(
    files: Iterable[File], pattern: re.Pattern[str] | None = None
) -> tuple[Entries, list[str], list[str]]:
    """Return the class's entries, the folders that wrapped them, and the names left out."""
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
            if inside and _wraps(name, inside, pattern, is_alone=not others):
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


def _wraps(folder: str, inside: Entries, pattern: re.Pattern[str] | None, is_alone: bool) -> bool:
    """Return whether the folder holds a download, or is the only entry and not one program."""
    if re.fullmatch(_SYSTEMS["Moodle"], folder):
        return False
    found = students(inside.items(), pattern)
    downloaded = sum(bool(student.system) for student in found)
    if pattern and pattern.search(folder):  # a loose pattern also matches a name such as `Lab 3`
        return is_alone and downloaded > 1
    if not is_alone:
        return downloaded > max(1, len(found) / 2)
    files = [file for own in inside.values() for file in own]
    is_one_folder = len(inside) == 1 and len(files[0].parts) > 1
    return bool(downloaded) or is_one_folder or count_programs(files) != 1


def students(
    entries: Iterable[tuple[str, list[File]]], pattern: re.Pattern[str] | None = None
) -> list[Student]:
    """Gather the entries whose names show the same student. Any other entry is a student itself.

    The teacher's `pattern`, if there is one, replaces the patterns of all systems.
    """
    entries = list(entries)
    if pattern:
        return _gather(entries, _names_by_pattern(entries, pattern))
    names: dict[str, _Name] = {}
    for system in _SYSTEMS:
        unread = [(label, files) for label, files in entries if files[0].parts[0] not in names]
        found = _names_by_system(unread, system)
        if _is_download(system, found, unread):
            names |= found
    return _gather(entries, names)


def _names_by_pattern(entries: _Labelled, pattern: re.Pattern[str]) -> dict[str, _Name]:
    names = {}
    for _, (first, *_) in entries:
        entry, *inner_path = first.parts
        found = pattern.search(entry)
        if found and found[1]:
            rest = entry[found.end() :]
            # A file keeps its whole name if the rest is no file name, such as `.py`.
            own = rest if inner_path or PurePath(rest).suffix else entry
            names[entry] = _Name(_OWN_PATTERN, found[1], 0, own, {})
    return names


def _names_by_system(entries: _Labelled, system: str) -> dict[str, _Name]:
    names = {}
    for _, files in entries:
        found = re.fullmatch(_SYSTEMS[system], files[0].parts[0])
        if found:
            groups = found.groupdict("")
            who = groups["who"].replace("_LATE_", "_")
            time = int(groups.get("time", "").replace("-", "") or 0)
            names[found.string] = _Name(system, who, time, groups["file"], groups)
    return names


def _is_download(system: str, names: dict[str, _Name], entries: _Labelled) -> bool:
    """Return whether the system wrote these names. Students' own names can fit its pattern too."""
    if system == "Blackboard":  # it has one word for “attempt” in the whole download
        return len({name.groups["attempt"] for name in names.values()}) == 1
    # `CS_1010_2023001_ann.py` fits Canvas. But in a real download, no ID repeats, and there are
    # more people than any one student has programs.
    doubtful = {entry: name for entry, name in names.items() if name.groups.get("person")}
    if not doubtful:
        return True
    user_ids = list({name.who: name.groups["user_id"] for name in doubtful.values()}.values())
    file_ids = [name.time for name in doubtful.values() if name.time]
    if any(len(set(ids)) < len(ids) for ids in (user_ids, file_ids)):
        return False
    most = max(count_programs(one.files) for one in _gather(entries, doubtful) if one.system)
    return most <= 1 or most < len({name.groups["person"] for name in doubtful.values()})


def _gather(entries: _Labelled, names: dict[str, _Name]) -> list[Student]:
    gathered: dict[tuple[str, str | int], _Labelled] = defaultdict(list)
    for number, (label, files) in enumerate(entries):
        name = names.get(files[0].parts[0])
        gathered[(name.system, name.who) if name else ("", number)].append((label, files))
    return [
        Student(str(who), _with_own_names(own, names), system, len(own))
        if system
        else Student(*own[0])
        for (system, who), own in gathered.items()
    ]


def _with_own_names(entries: _Labelled, names: dict[str, _Name]) -> list[File]:
    """Give one student's files their own names back. Leave out receipts and older versions."""
    named = [(names[file.parts[0]], file) for _, files in entries for file in files]
    newest: dict[tuple[str, ...], int] = {}
    kept = []
    for name, file in sorted(named, key=lambda pair: -pair[0].time):
        own = name.file
        if name.system == "Canvas" and (_SENT_AGAIN.sub("", own),) not in newest:
            own = _SENT_AGAIN.sub("", own)
        parts = (own, *file.parts[1:]) if own else file.parts[1:]
        if parts and newest.setdefault(parts, name.time) == name.time:
            kept.append(file._replace(parts=("", *parts)))
    return kept


def _entries(files: Iterable[File]) -> Entries:
    entries = defaultdict(list)
    for file in files:
        if any(file.parts):
            entries[file.parts[0]].append(file)
    return entries
