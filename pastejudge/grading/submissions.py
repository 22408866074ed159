"""Read the code in one student's files."""

import io
from pathlib import PurePath
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipExtFile

from pastejudge.grading.listing import (
    MAX_DEPTH,
    MAX_FILES,
    File,
    list_zip,
    report_read_errors,
    safe_name,
)
from pastejudge.programs.languages import LANGUAGE_NAMES, CannotRun, is_code, language_of
from pastejudge.programs.sources import Texts, count_solutions, read_texts
from solvers.wording import listed

MAX_SUBMISSION_BYTES = 256 << 20
"""The most that one submission's sources and inner zips may hold, unpacked."""

_CMAKE_FOLDERS = {"CMakeFiles", "_deps"}
_HAND_IN = "Hand in only the source files, or a .zip of them."


class UnknownLanguage(CannotRun):
    """The submission is one file, and that file is not a source in a language that we know."""


class Submission(NamedTuple):
    texts: Texts
    other_files: list[str]
    """The names of the other files. A symlink or a damaged zip has that fact after its name."""


def read_submission(files: list[File]) -> Submission:
    """Read the code among a student's files. Raise CannotRun if there is no source file."""
    reader = _CodeReader()
    reader.visit(files)
    if any(map(language_of, reader.code)):
        return Submission(read_texts(reader.code.items()), reader.other_files)

    found = listed([*reader.other_files, *(path.name for path in reader.code)]) or "no file"
    message = f"We found {found}. We need a source file in {LANGUAGE_NAMES}. {_HAND_IN}"
    is_one_file = len(files) == 1 and not files[0].is_in_folder
    if is_one_file and files[0].open and not files[0].is_zip:
        raise UnknownLanguage(message)
    raise CannotRun(message)


def count_programs(files: list[File]) -> int:
    """Estimate how many separate programs the files hold. Each archive counts as one."""
    archives = sum(file.is_archive for file in files)
    try:
        texts = read_submission([file for file in files if not file.is_archive]).texts
    except CannotRun:
        return archives
    return archives + count_solutions(texts)


class _CodeReader:
    """Collects the code of one submission, from inner zips too, and enforces the limits."""

    def __init__(self) -> None:
        self.code: dict[PurePath, bytes] = {}
        self.other_files: list[str] = []
        self._file_count = 0
        self._byte_count = 0

    def visit(self, files: list[File]) -> None:
        self._file_count += len(files)
        if self._file_count > MAX_FILES:
            raise CannotRun(f"There are more than {MAX_FILES:,} files. {_HAND_IN}")
        venvs = {file.parts[:-1] for file in files if file.parts[-1] == "pyvenv.cfg"}
        for file in sorted(files, key=lambda file: file.parts):
            name = file.parts[-1]
            depth = len(file.parts)
            if depth > MAX_DEPTH:
                raise CannotRun(f"The folders and zips are more than {MAX_DEPTH} deep. {_HAND_IN}")
            is_in_venv = any(file.parts[:end] in venvs for end in range(depth))
            is_from_cmake = not _CMAKE_FOLDERS.isdisjoint(file.parts)
            if name and not is_in_venv and not is_from_cmake:
                with report_read_errors(name):
                    self._visit_file(file, name)

    def _visit_file(self, file: File, name: str) -> None:
        if not file.open:
            self.other_files.append(f"{name} (a symbolic link or a special file)")
        elif file.is_zip:
            with file.open() as opened:
                # A zip on disk is not read whole, as it may hold a large video.
                whole = io.BytesIO(self._read(opened)) if isinstance(opened, ZipExtFile) else opened
                try:
                    inside = list(list_zip(whole, file.parts))
                except BadZipFile:
                    self.other_files.append(f"{name} (which is damaged or incomplete)")
                else:
                    self.visit(inside)
        elif is_code(PurePath(name)):
            with file.open() as opened:
                code = self._read(opened)
            path = PurePath(*map(safe_name, file.parts))
            if self.code.get(path, code) != code:
                raise CannotRun(
                    f"There are two different files named {name}. We do not know which is newer. "
                    "Delete the older file."
                )
            self.code[path] = code
        else:
            self.other_files.append(name)

    def _read(self, file: IO[bytes]) -> bytes:
        """Read a file in pieces. One read up to the limit would allocate the whole limit."""
        pieces = []
        for piece in iter(lambda: file.read(1 << 20), b""):
            pieces.append(piece)
            self._byte_count += len(piece)
            if self._byte_count > MAX_SUBMISSION_BYTES:
                max_mib = MAX_SUBMISSION_BYTES >> 20
                raise CannotRun(f"The sources and zips hold more than {max_mib} MiB. {_HAND_IN}")
        return b"".join(pieces)
