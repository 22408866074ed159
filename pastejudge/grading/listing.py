"""List the files of a folder or a zip. No zip is extracted, and no symlink is followed."""

import re
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile

from pastejudge.programs.languages import CannotRun

MAX_FILES = 200_000
"""The most files in one zip, and in one submission."""
MAX_DEPTH = 30
"""How deep folders and zips may be nested."""

_HIDDEN = re.compile(r"\..*|__MACOSX|Thumbs\.db|desktop\.ini")
_EMPTY_OR_DOT_FOLDER = re.compile(r"(?<![^/])\.{0,2}/")
"""A part of a path that is `/`, `./` or `../`. We drop it, so that no path leads outside."""


class File(NamedTuple):
    parts: tuple[str, ...]
    """The file's path. A folder may be empty, so it is listed too, with "" as its last part."""
    open: Callable[[], IO[bytes]] | None = None
    """Opens the file. It is None for what we do not read: a folder, a symlink or a pipe."""

    @property
    def is_in_folder(self) -> bool:
        return len(self.parts) > 1

    @property
    def is_zip(self) -> bool:
        return bool(self.open) and self.parts[-1].lower().endswith(".zip")

    @property
    def is_archive(self) -> bool:
        return self.parts[-1].lower().endswith((".zip", ".rar", ".7z", ".tar", ".gz", ".tgz"))


def list_class(path: Path, skip: Path | None, stack: ExitStack) -> list[File]:
    """List a class's folder or zip, without the folder `skip`. `stack` keeps a zip open."""
    if path.is_dir():
        return list(list_path(path.resolve(), (), skip))
    if path.suffix.lower() != ".zip":
        raise CannotRun(f"{path.name} is not a zip. Unpack it, and give its folder to --class.")
    with report_read_errors(path.name):
        return list(list_zip(stack.enter_context(path.open("rb")), ()))


def list_path(path: Path, parts: tuple[str, ...], skip: Path | None = None) -> Iterator[File]:
    """Yield a file, or a folder and everything in it. `parts` stands in place of `path`."""
    with suppress(OSError):  # a folder that we cannot list shows as empty
        mode = path.lstat().st_mode
        if not stat.S_ISDIR(mode):
            yield File(parts, (lambda: path.open("rb")) if stat.S_ISREG(mode) else None)
            return
        yield File((*parts, ""))
        if len(parts) > 2 * MAX_DEPTH:  # MAX_DEPTH around the class, and again inside a submission
            return
        for child in path.iterdir():
            if child != skip and not _HIDDEN.fullmatch(child.name):
                yield from list_path(child, (*parts, child.name), skip)


def list_zip(file: IO[bytes], parts: tuple[str, ...]) -> Iterator[File]:
    """Yield the files of a zip, below the path `parts`. They can be read while `file` is open."""
    archive = _open_zip(file)
    if len(archive.infolist()) > MAX_FILES:
        raise CannotRun(f"The zip has more than {MAX_FILES:,} files. Zip only the source files.")
    for info in archive.infolist():
        name = info.filename.replace("\\", "/")  # PowerShell has written `\` for `/`
        path = _EMPTY_OR_DOT_FOLDER.sub("", name).split("/")
        if not path[0] or any(map(_HIDDEN.fullmatch, path)):
            continue
        is_folder = not path[-1]
        is_symlink = stat.S_ISLNK(info.external_attr >> 16)  # the high bits are the Unix mode
        opener = None if is_folder or is_symlink else partial(archive.open, info)
        yield File((*parts, *path), opener)


@contextmanager
def report_read_errors(name: str) -> Iterator[None]:
    """Turn any error from reading the named file into CannotRun."""
    try:
        yield
    except CannotRun:
        raise
    except BadZipFile:
        raise CannotRun(f"{name} is damaged or incomplete. We need a new copy of it.") from None
    except Exception as error:  # zipfile and its codecs raise a dozen other kinds
        reason = getattr(error, "strerror", None) or error
        raise CannotRun(f"We cannot read {name}: {reason}.") from None


def safe_name(name: str) -> str:
    """Replace each character that some system forbids in a file's name, or reads as a path."""
    return re.sub(r'[\\/:*?"<>|\x00-\x1f\ud800-\udfff]|[. ]$', "_", name)


def _open_zip(file: IO[bytes]) -> ZipFile:
    """Open a zip. If it states no encoding, try UTF-8 (macOS) and GBK (Chinese Windows)."""
    for encoding in "utf-8", "gbk":
        with suppress(UnicodeDecodeError):
            return ZipFile(file, metadata_encoding=encoding)
    return ZipFile(file)
