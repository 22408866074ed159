"""Read the code in one student's files."""

import io
from pathlib import PurePath
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipExtFile

from pastejudge.grading.listing import MAX_DEPTH, MAX_FILES, File, in_zip, reading, safe_name
from pastejudge.programs.languages import NAMES, CannotRun, is_code, language_of
from pastejudge.programs.sources import Texts, count_attempts, read_texts
from solvers.wording import listed

MAX_BYTES = 256 << 20
"""Of one submission's sources and inner zips, unpacked."""

_CMAKE_FOLDERS = {"CMakeFiles", "_deps"}
_HAND_IN = "Hand in the source files, or a zip of them. We open no other kind of archive."


class UnknownLanguage(CannotRun):
    """The submission is one file, and no source that we know."""


class Submission(NamedTuple):
    texts: Texts
    others: list[str]
    """The names of the files that are neither code nor a zip that opens."""


def read_submission(files: list[File]) -> Submission:
    """Raises CannotRun unless there is a source among the files."""
    search = _Search()
    search.visit(files)
    if any(map(language_of, search.code)):
        return Submission(read_texts(search.code.items()), search.others)
    found = listed([*search.others, *(path.name for path in search.code)]) or "no file"
    is_one_file = [len(file.parts) for file in files] == [1] and not files[0].is_zip
    error = UnknownLanguage if is_one_file and files[0].open else CannotRun
    raise error(f"We found {found}, and no source file in {NAMES}. {_HAND_IN}")


def count_programs(files: list[File]) -> int:
    """How many separate programs there seem to be, without running any. An archive is one."""
    archives = sum(file.is_archive for file in files)
    try:
        texts = read_submission([file for file in files if not file.is_archive]).texts
    except CannotRun:
        return archives
    return archives + count_attempts(texts)


class _Search:
    """Gathers the code in one submission, within the limits."""

    def __init__(self) -> None:
        self.code: dict[PurePath, bytes] = {}
        self.others: list[str] = []
        self._files = self._bytes = 0

    def visit(self, files: list[File]) -> None:
        self._files += len(files)
        if self._files > MAX_FILES:
            raise CannotRun(f"It holds more than {MAX_FILES:,} files.")
        venvs = {file.parts[:-1] for file in files if file.parts[-1] == "pyvenv.cfg"}
        for file in sorted(files, key=lambda file: file.parts):
            name, depth = file.parts[-1], len(file.parts)
            if depth > MAX_DEPTH:
                raise CannotRun(f"Its folders and zips nest more than {MAX_DEPTH} deep.")
            is_in_venv = any(file.parts[:end] in venvs for end in range(depth))
            if name and not is_in_venv and _CMAKE_FOLDERS.isdisjoint(file.parts):
                with reading(name):
                    self._visit_file(file, name)

    def _visit_file(self, file: File, name: str) -> None:
        if not file.open:
            self.others.append(f"{name} (a link, or no plain file)")
        elif file.is_zip:
            with file.open() as opened:
                # A zip on disk is not read whole, as it may hold a large video.
                whole = io.BytesIO(self._read(opened)) if isinstance(opened, ZipExtFile) else opened
                try:
                    inside = list(in_zip(whole, file.parts))
                except BadZipFile:
                    self.others.append(f"{name} (which is damaged or incomplete)")
                else:
                    self.visit(inside)
        elif is_code(PurePath(name)):
            with file.open() as opened:
                code = self._read(opened)
            if self.code.setdefault(PurePath(*map(safe_name, file.parts)), code) != code:
                raise CannotRun(
                    f"There are two different files named {name}. We do not know which is newer."
                )
        else:
            self.others.append(name)

    def _read(self, file: IO[bytes]) -> bytes:
        """In pieces, since one read up to the limit would allocate all of that."""
        pieces = []
        while piece := file.read(1 << 20):
            pieces.append(piece)
            self._bytes += len(piece)
            if self._bytes > MAX_BYTES:
                raise CannotRun(f"Its sources and inner zips come to over {MAX_BYTES >> 20} MiB.")
        return b"".join(pieces)
