"""Named bytes in a folder or in S3, with atomic writes. Every failure is a StoreError."""

from __future__ import annotations

import errno
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import cached_property, lru_cache
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from obstore.store import S3Store

TEXTS = "texts"
"""The folder for what links point to, which is kept for ever."""
PARTS, DOWNLOADS = "parts", "downloads"
"""The folders for what is too large for one request to Lambda. The bucket expires them."""
S3_TIMEOUT = timedelta(seconds=10)
"""For the whole of an upload, and for each pause in a download. Someone is waiting."""

_log = logging.getLogger(__name__)
_importing = Lock()


class StoreError(Exception):
    """The store is full, read-only or unreachable."""


class Folder:
    def __init__(self, location: str, limit_mb: int | None = None) -> None:
        self.root, self.limit_mb = Path(location).expanduser().absolute(), limit_mb
        self._sync_once = lru_cache(4096)(self._sync_with_folders)

    def check(self) -> None:
        """Log a warning if texts cannot be written. The folder is made with the first text."""
        texts = self.root / TEXTS
        nearest = next(path for path in (texts, *texts.parents) if os.path.exists(path))  # noqa: PTH110, which may raise
        if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
            _log.warning("The store %s is unusable: cannot write in %s.", self.root, nearest)

    def get(self, key: str) -> bytes | None:
        with self._failing_as("read"), suppress(FileNotFoundError):
            return (self.root / key).read_bytes()
        return None

    def put(self, key: str, data: bytes) -> None:
        """Write under another name, and rename once the bytes are on the disk."""
        path = self.root / key
        draft = path.with_name(f"{path.name}#{os.urandom(8).hex()}")
        with self._failing_as("write"):
            _make_folder(self.root, 0o700)
            _make_folder(path.parent)
            if self.limit_mb is not None and _size_beside(path) + len(data) > self.limit_mb * 10**6:
                raise OSError(errno.ENOSPC, "It has reached PASTEJUDGE_STORE_LIMIT_MB")
            try:
                with draft.open("xb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)

    def sync(self, key: str) -> None:
        """See that a file would outlast a power cut, whoever wrote it. A repeat costs nothing."""
        path = self.root / key
        with self._failing_as("sync"):
            status = path.stat()
            self._sync_once(path, (status.st_ino, status.st_ctime_ns))

    def _sync_with_folders(self, path: Path, _version: tuple[int, int]) -> None:
        for each in path, path.parent, self.root:
            _sync(each)

    @contextmanager
    def _failing_as(self, action: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise _logged(action, self.root, error.strerror) from None


class Bucket:
    def __init__(self, location: str) -> None:
        self.location = location

    def check(self) -> None:
        """Log a warning if the bucket cannot be written to."""
        with suppress(StoreError):
            self.put(f"{PARTS}/check", b"")

    def get(self, key: str) -> bytes | None:
        with self._failing_as("read"):
            try:
                return bytes(self._s3.get(key).bytes())
            except FileNotFoundError as error:
                # obstore raises this for every 404. Only S3's own error code tells them apart.
                if "NoSuchBucket" in str(error):
                    raise _logged("read", self.location, "the bucket does not exist") from None
                return None

    def put(self, key: str, data: bytes, headers: dict[str, str] | None = None) -> None:
        """Write an object. S3 sends `headers` with it when it is downloaded."""
        # An upload in several parts that breaks off would stay in the bucket, unseen and billed.
        with self._failing_as("write"):
            self._s3.put(key, data, attributes=headers or {}, use_multipart=False)

    def sync(self, key: str) -> None:
        """Do nothing: an object that can be read from S3 already survives a power cut."""

    def signed_url(self, key: str) -> str:
        """Return an address from which anyone can fetch an object, for a few minutes."""
        with self._failing_as("sign"):
            from obstore import sign

            return sign(self._s3, "GET", key, timedelta(minutes=10))

    @cached_property
    def _s3(self) -> S3Store:
        from obstore.store import S3Store

        if os.environ.get("AWS_SESSION_TOKEN") == "":  # as in Lambda's emulator; it would be signed
            os.environ.pop("AWS_SESSION_TOKEN", None)
        return S3Store.from_url(
            self.location,
            client_options={
                "allow_http": True,
                "connect_timeout": "2s",
                "read_timeout": S3_TIMEOUT,
                "timeout": "1h",  # it cannot be turned off
            },
            # Only a call that fails quickly is made again.
            retry_config={"max_retries": 2, "retry_timeout": timedelta(seconds=2)},
        )

    @contextmanager
    def _failing_as(self, action: str) -> Iterator[None]:
        # Imported on first use: most requests, and so most cold starts, never touch the store.
        with _importing:  # two threads that import obstore together can see it half imported
            from obstore.exceptions import BaseError
        try:
            yield
        except (BaseError, OSError) as error:
            raise _logged(action, self.location, type(error).__name__) from None


Store = Folder | Bucket


def open_store(location: str, limit_mb: int | None = None) -> Store:
    return Bucket(location) if location.startswith("s3://") else Folder(location, limit_mb)


def _logged(action: str, location: object, cause: str | None) -> StoreError:
    """Log a failure, and return the error to raise.

    Never pass an error's own text as `cause`: it names the object, and so gives away its link.
    """
    _log.warning("Could not %s in the store %s: %s.", action, location, cause or "no reason given")
    return StoreError()


def _size_beside(path: Path) -> int:
    """Return the size in bytes of the other files in the folder of `path`."""
    size = 0
    for entry in list(os.scandir(path.parent)):
        with suppress(FileNotFoundError):  # another writer's draft
            size += entry.stat().st_size if entry.name != path.name else 0
    return size


def _make_folder(path: Path, mode: int = 0o777) -> None:
    """Make a folder and sync its parent. Only then is the new folder on the disk."""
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
