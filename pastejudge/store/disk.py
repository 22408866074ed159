"""The store as a folder. Every failure is an OSError."""

from __future__ import annotations

import errno
import os
import secrets
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

TEXTS = "texts"
"""The folder for what links point to, which is kept for ever."""
PARTS = "parts"
"""The folder for pieces of uploads, which are kept for a while."""

_ABANDONED_SECONDS = 3600
_IDLE_SECONDS = 600


class Disk:
    def __init__(self, root: Path, limit_mb: int | None) -> None:
        self.root, self.limit_mb = root, limit_mb
        self._swept = 0.0
        self._sync_once = lru_cache(4096)(self._sync_with_folders)

    def get(self, key: str) -> bytes:
        return (self.root / key).read_bytes()

    def put(self, key: str, data: bytes) -> None:
        """Write under another name, and rename once the bytes are on the disk."""
        path = self.root / key
        self._sweep()
        if self.limit_mb is not None:
            self._make_room(path, len(data), self.limit_mb * 10**6)
        _make_folder(self.root, 0o700)
        _make_folder(path.parent)
        draft = path.with_name(f"{path.name}#{secrets.token_hex(8)}")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    def sync(self, key: str) -> None:
        """Costs nothing for a file that this process has synced, unless it was replaced since."""
        path = self.root / key
        status = path.stat()
        self._sync_once(path, (status.st_ino, status.st_ctime_ns))

    def _sync_with_folders(self, path: Path, _version: tuple[int, int]) -> None:
        for each in path, path.parent, self.root:
            _sync(each)

    def _sweep(self) -> None:
        """Delete abandoned parts, and the drafts of writes that were interrupted."""
        stale = time.time() - _ABANDONED_SECONDS
        leftovers = self._list(PARTS)
        if self._swept < stale:  # texts/ grows without end, so it is listed only once an hour
            self._swept = time.time()
            leftovers += self._list(TEXTS, containing="#")
        for written, _, name in leftovers:
            if written < stale:
                Path(name).unlink(missing_ok=True)

    def _make_room(self, path: Path, size: int, limit: int) -> None:
        """Hold to the limit, deleting the oldest parts if that is enough.

        Any part makes way for a text. For another part, only one whose upload seems to be over.
        """
        texts, parts = self._list(TEXTS), sorted(self._list(PARTS))
        excess = size - limit + sum(taken for _, taken, name in texts + parts if name != str(path))
        doomed = []
        for written, taken, name in parts:
            spare = path.parent.name == TEXTS or written < time.time() - _IDLE_SECONDS
            if excess > 0 and spare and name != str(path):
                doomed.append(name)
                excess -= taken
        if excess > 0:
            raise OSError(errno.ENOSPC, "It has reached PASTEJUDGE_STORE_LIMIT_MB")
        for name in doomed:
            Path(name).unlink(missing_ok=True)

    def _list(self, folder: str, containing: str = "") -> list[tuple[float, int, str]]:
        """When each file was written, its size and its path."""
        files, path = [], self.root / folder
        for entry in list(os.scandir(path)) if path.exists() else ():
            if containing in entry.name:
                with suppress(FileNotFoundError):  # another process may be sweeping too
                    files.append((entry.stat().st_mtime, entry.stat().st_size, entry.path))
        return files


def _make_folder(path: Path, mode: int = 0o777) -> None:
    """A new folder is on the disk only once the folder that lists it is synced."""
    if not path.exists():
        _make_folder(path.parent)
        path.mkdir(mode, exist_ok=True)
        _sync(path.parent)


def _sync(path: Path) -> None:
    if os.name == "nt":  # which can sync only a file that is open for writing, as `put` does
        return
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.EROFS):  # this file system has nothing to sync
            raise
    finally:
        os.close(descriptor)
