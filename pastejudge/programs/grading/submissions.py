"""Find the submissions in a class, and the sources in a submission.

Folders and zips are read through one type, `Entry`. No archive is extracted: its sources are read
into memory, and its other files are only listed.
"""

from __future__ import annotations

import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path, PurePath
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from pastejudge.programs.languages import NAMES, CannotRun, is_code, language_of
from pastejudge.programs.sources import Sources
from solvers.errors import listed

MAX_FILES = 200_000
"""In one zip, and in one submission."""
MAX_BYTES = 256 << 20
"""Of one submission's sources and inner zips, unpacked."""
MAX_DEPTH = 30
"""Of folders and zips within each other."""

_LITTER = "__MACOSX", "Thumbs.db", "desktop.ini"
_TOOL_MARKS = "pyvenv.cfg", "CMakeCache.txt"
"""A folder with one of these is a virtual environment or CMake's, and its code is no student's."""
_HAND_IN = "Hand in the source files, or a zip of them: we open no other kind of archive."


class UnknownLanguage(CannotRun):
    """The submission is one file, and no source that we know."""


class Entry(NamedTuple):
    """A file, which has `open`, or a folder, which has `inside`. It is on disk or in a zip."""

    name: str
    open: Callable[[], IO[bytes]] | None = None
    size: int = 0
    inside: Callable[[], list[Entry]] = list
    path: Path | None = None
    """Where it is, if on disk."""

    @property
    def is_zip(self) -> bool:
        return bool(self.open) and self.name.lower().endswith(".zip")


def on_disk(path: Path, name: str) -> Entry:
    def inside() -> list[Entry]:
        return [on_disk(child, child.name) for child in path.iterdir()]

    if path.is_dir():
        return Entry(name, inside=inside, path=path)
    if path.is_file():
        return Entry(name, lambda: path.open("rb"), path.stat().st_size, path=path)
    return Entry(name)  # a broken link or a pipe, which holds nothing for us


@contextmanager
def open_class(path: Path) -> Iterator[list[Entry]]:
    """The entries of a folder or a zip, from inside any single folder that wraps them all."""
    if not (path.is_dir() or path.suffix.lower() == ".zip"):
        raise CannotRun(f"{path.name} is not a zip. Unpack it, and give its folder as the class.")
    with _reading(path.name):
        archive = None if path.is_dir() else _open_zip(path)
        entries = _tidy(_in_zip(archive) if archive else on_disk(path, path.name).inside())
        for _ in range(MAX_DEPTH):
            if len(entries) == 1 and not entries[0].open:
                entries = _tidy(entries[0].inside())
    try:
        yield entries
    finally:
        if archive:
            archive.close()


def sources_of(submission: Entry) -> Sources:
    """Raises CannotRun unless it holds just one program."""
    if submission.open and not submission.is_zip:
        if not language_of(PurePath(submission.name)):
            raise UnknownLanguage(
                f"This is not a source file in one of our languages: {NAMES}. {_HAND_IN}"
            )
        if submission.path:
            return Sources.read([submission.path])
    search = _Search()
    search.visit(submission, PurePath(safe_name(submission.name)))
    if not any(map(language_of, search.code)):
        found = listed([*search.others, *(path.name for path in search.code)]) or "no file"
        raise CannotRun(f"We found {found}, and no source file in {NAMES}. {_HAND_IN}")
    return Sources.of(search.code.items())._replace(others=search.others)


class _Search:
    """Gathers the code in one submission, within the limits."""

    def __init__(self) -> None:
        self.code: dict[PurePath, bytes] = {}
        self.others: list[str] = []
        """The names of the files that are neither code nor a zip that opens."""
        self._entries = self._bytes = 0

    def visit(self, entry: Entry, path: PurePath) -> None:
        self._entries += 1
        if self._entries > MAX_FILES:
            raise CannotRun(f"It holds more than {MAX_FILES:,} files.")
        if len(path.parts) > MAX_DEPTH:
            raise CannotRun(f"Its folders and zips nest more than {MAX_DEPTH} deep.")
        with _reading(entry.name):
            if entry.is_zip:
                self._visit_zip(entry, path)
            elif not entry.open:
                self._visit_all(entry.inside(), path)
            elif is_code(path):
                self.code[path] = self._read(entry)
            else:
                self.others.append(entry.name)

    def _visit_zip(self, entry: Entry, path: PurePath) -> None:
        try:
            # A zip on disk is not read whole, as it may hold a large video.
            archive = _open_zip(entry.path or io.BytesIO(self._read(entry)))
        except BadZipFile:
            self.others.append(f"{entry.name} (which is damaged or incomplete)")
        else:
            with archive:
                self._visit_all(_in_zip(archive), path)

    def _visit_all(self, entries: list[Entry], parent: PurePath) -> None:
        is_a_tools = any(entry.name in _TOOL_MARKS for entry in entries)
        for entry in [] if is_a_tools else _tidy(entries):
            self.visit(entry, parent / safe_name(entry.name))

    def _read(self, entry: Entry) -> bytes:
        assert entry.open
        self._bytes += entry.size
        if self._bytes > MAX_BYTES:
            raise CannotRun(f"Its sources and inner zips come to over {MAX_BYTES >> 20} MiB.")
        with entry.open() as file:
            return file.read(entry.size)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except CannotRun:
        raise
    except BadZipFile:
        raise CannotRun(f"{name} is damaged or incomplete.") from None
    except Exception as error:  # zipfile and its codecs raise a dozen other kinds
        reason = getattr(error, "strerror", None) or error
        raise CannotRun(f"Cannot read {name}: {reason}.") from None


def _open_zip(file: Path | IO[bytes]) -> ZipFile:
    """Where a zip names no encoding, macOS has used UTF-8, and Chinese Windows GBK."""
    for encoding in "utf-8", "gbk":
        with suppress(UnicodeDecodeError):
            return ZipFile(file, metadata_encoding=encoding)
    return ZipFile(file)


def _in_zip(archive: ZipFile) -> list[Entry]:
    if len(archive.infolist()) > MAX_FILES:
        raise CannotRun(f"The zip holds more than {MAX_FILES:,} files.")

    def level(members: list[tuple[str, ZipInfo]]) -> list[Entry]:
        """Each member comes with its path from this level down."""
        files, folders = [], defaultdict(list)
        for path, info in members:
            name, slash, below = path.partition("/")
            if slash:
                folders[name].append((below, info))
            elif name:
                files.append(Entry(name, partial(archive.open, info), info.file_size))
        return files + [Entry(name, inside=partial(level, them)) for name, them in folders.items()]

    # A path may begin with `/`, `./` or `../`, and PowerShell has written `\` for `/`.
    paths = [(info.filename.replace("\\", "/"), info) for info in archive.infolist()]
    return level([(re.sub(r"(?<![^/])\.{0,2}/", "", path), info) for path, info in paths])


def _tidy(entries: list[Entry]) -> list[Entry]:
    """In order of name, without hidden entries and what archivers and desktops add."""
    kept = [one for one in entries if not one.name.startswith(".") and one.name not in _LITTER]
    return sorted(kept, key=lambda entry: entry.name.casefold())


def safe_name(name: str) -> str:
    """A name that any system takes as that of one file, inside the folder that it is meant for."""
    return re.sub(r'[\\/:*?"<>|\x00-\x1f\ud800-\udfff]|[. ]$', "_", name)
