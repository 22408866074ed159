"""A folder or a zip as one flat list of files. No zip is extracted, and no link is followed."""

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
"""In one zip, and in one submission."""
MAX_DEPTH = 30
"""Of folders and zips within each other."""

_LITTER = re.compile(r"\..*|__MACOSX|Thumbs\.db|desktop\.ini")


class File(NamedTuple):
    parts: tuple[str, ...]
    """Its path. A folder is listed too, with "" as its last part, since it may be empty."""
    open: Callable[[], IO[bytes]] | None = None
    """None for what we do not read: a folder, a link or a pipe."""

    @property
    def is_zip(self) -> bool:
        return bool(self.open) and self.parts[-1].lower().endswith(".zip")

    @property
    def is_archive(self) -> bool:
        return self.parts[-1].lower().endswith((".zip", ".rar", ".7z", ".tar", ".gz", ".tgz"))


def in_class(path: Path, skip: Path | None, stack: ExitStack) -> list[File]:
    if path.is_dir():
        return list(on_disk(path.resolve(), (), skip))
    if path.suffix.lower() != ".zip":
        raise CannotRun(f"{path.name} is not a zip. Unpack it, and give its folder.")
    with reading(path.name):
        return list(in_zip(stack.enter_context(path.open("rb")), ()))


def on_disk(path: Path, parts: tuple[str, ...], skip: Path | None = None) -> Iterator[File]:
    """That file, or all in that folder, as if its path were `parts`."""
    with suppress(OSError):  # what we cannot list shows as a folder with nothing in it
        mode = path.lstat().st_mode
        if not stat.S_ISDIR(mode):
            yield File(parts, (lambda: path.open("rb")) if stat.S_ISREG(mode) else None)
            return
        yield File((*parts, ""))
        for child in path.iterdir() if len(parts) <= 2 * MAX_DEPTH else ():
            if child != skip and not _LITTER.fullmatch(child.name):
                yield from on_disk(child, (*parts, child.name), skip)


def in_zip(file: IO[bytes], parts: tuple[str, ...]) -> Iterator[File]:
    """All in that zip, as if its path were `parts`. They can be read while it is open."""
    archive = _open_zip(file)
    if len(archive.infolist()) > MAX_FILES:
        raise CannotRun(f"The zip holds more than {MAX_FILES:,} files.")
    for info in archive.infolist():
        # A path may begin with `/`, `./` or `../`, and PowerShell has written `\` for `/`.
        path = re.sub(r"(?<![^/])\.{0,2}/", "", info.filename.replace("\\", "/")).split("/")
        is_read = path[-1] and not stat.S_ISLNK(info.external_attr >> 16)
        if path[0] and not any(map(_LITTER.fullmatch, path)):
            yield File((*parts, *path), partial(archive.open, info) if is_read else None)


@contextmanager
def reading(name: str) -> Iterator[None]:
    try:
        yield
    except CannotRun:
        raise
    except BadZipFile:
        raise CannotRun(f"{name} is damaged or incomplete.") from None
    except Exception as error:  # zipfile and its codecs raise a dozen other kinds
        reason = getattr(error, "strerror", None) or error
        raise CannotRun(f"Cannot read {name}: {reason}.") from None


def safe_name(name: str) -> str:
    """A name that any system takes as that of one file, inside the folder that it is meant for."""
    return re.sub(r'[\\/:*?"<>|\x00-\x1f\ud800-\udfff]|[. ]$', "_", name)


def _open_zip(file: IO[bytes]) -> ZipFile:
    """Where a zip names no encoding, macOS has used UTF-8, and Chinese Windows GBK."""
    for encoding in "utf-8", "gbk":
        with suppress(UnicodeDecodeError):
            return ZipFile(file, metadata_encoding=encoding)
    return ZipFile(file)
