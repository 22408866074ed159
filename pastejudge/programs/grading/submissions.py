"""Read the code in one student's files."""

import io
import re
from pathlib import PurePath
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipExtFile

from pastejudge.programs.grading.files import MAX_DEPTH, MAX_FILES, File, in_zip, reading, safe_name
from pastejudge.programs.languages import JAVA, NAMES, PYTHON, CannotRun, is_code, language_of
from pastejudge.programs.sources import INCLUDE, Texts, count_attempts, nearest_first, read_texts
from solvers.errors import listed

MAX_BYTES = 256 << 20
"""Of one submission's sources and inner zips, unpacked."""

SENT_AGAIN = re.compile(r"-\d+(?=\.\w+$)")
"""What Canvas adds to the name of a file that it has had before, as in `Main-1.java`."""

_CMAKE_FOLDERS = {"CMakeFiles", "_deps"}
# scanf_s takes a size after each string. scanf ignores that only if it is the last argument.
_SAME_AS_SCANF = re.compile(r'\bscanf_s(?=\s*\(\s*"(?![^"]*%\d*[cs[][^"]*%))')
_HAND_IN = "Hand in the source files, or a zip of them: we open no other kind of archive."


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
        texts = read_texts(search.code.items())
        return Submission({path: _as_on_windows(path, texts) for path in texts}, search.others)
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
                self.code[PurePath(*map(safe_name, file.parts))] = self._read(opened)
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


def _as_on_windows(path: PurePath, texts: Texts) -> str:
    """C or C++ as it is spelt here. In an #include, Windows minds neither case nor a backslash."""
    if language_of(path) in (JAVA, PYTHON):
        return texts[path]

    def key(name: str) -> str:
        return SENT_AGAIN.sub("", PurePath(name).name).casefold()

    def respelt(found: re.Match[str]) -> str:
        start, mark, name = found[1], found[2], found[3].replace("\\", "/")
        namesakes = [other for other in texts if key(other.name) == key(name) and other != path]
        if any(other.parts[-name.count("/") - 1 :] == PurePath(name).parts for other in namesakes):
            return start + name
        if mark == "<" or not namesakes:
            return start + name.lower()  # as the name of every standard header is
        return start + nearest_first(path, namesakes)[0].as_posix()

    return INCLUDE.sub(respelt, _SAME_AS_SCANF.sub("scanf", texts[path]))
