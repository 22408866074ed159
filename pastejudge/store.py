"""Keep files in a folder or in an S3 bucket. Writes are atomic. Every failure is a StoreError."""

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
"""The folder for the texts of long links. They are kept for ever."""
# These two folders hold what is too large for one request to Lambda. The bucket expires them.
PARTS = "parts"
DOWNLOADS = "downloads"
S3_TIMEOUT = timedelta(seconds=10)
"""The limit on a whole upload, and on each pause in a download. A visitor is waiting for it."""

_log = logging.getLogger(__name__)
_importing = Lock()


class StoreError(Exception):
    """The store is full, read-only or unreachable."""


class Folder:
    """A store on the local disk."""

    def __init__(self, location: str, limit_mb: int | None = None) -> None:
        self.root = Path(location).expanduser().absolute()
        self.limit_mb = limit_mb
        self._sync_once = lru_cache(4096)(self._sync_with_folders)

    def check(self) -> None:
        """Log a warning if texts cannot be written. The folder is made with the first text."""
        texts = self.root / TEXTS
        # Path.exists would raise for a folder that we may not enter.
        nearest = next(path for path in (texts, *texts.parents) if os.path.exists(path))  # noqa: PTH110
        if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
            _log.warning("The store %s is unusable: cannot write in %s.", self.root, nearest)

    def get(self, key: str) -> bytes | None:
        with self._as_store_error("read"), suppress(FileNotFoundError):
            return (self.root / key).read_bytes()
        return None

    def put(self, key: str, data: bytes) -> None:
        """Write a file under a temporary name, and rename it once its bytes are on the disk."""
        path = self.root / key
        temporary = path.with_name(f"{path.name}#{os.urandom(8).hex()}")
        with self._as_store_error("write"):
            _make_folder(self.root, 0o700)
            _make_folder(path.parent)
            if not self._has_room(path, len(data)):
                raise OSError(errno.ENOSPC, "It has reached PASTEJUDGE_STORE_LIMIT_MB")
            try:
                with temporary.open("xb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
                temporary.replace(path)
            finally:
                temporary.unlink(missing_ok=True)

    def _has_room(self, path: Path, size: int) -> bool:
        return self.limit_mb is None or _size_of_other_files(path) + size <= self.limit_mb * 10**6

    def sync(self, key: str) -> None:
        """Make a file survive a power cut, whoever wrote it. A second call costs nothing."""
        path = self.root / key
        with self._as_store_error("sync"):
            status = path.stat()
            self._sync_once(path, (status.st_ino, status.st_ctime_ns))

    def _sync_with_folders(self, path: Path, _version: tuple[int, int]) -> None:
        """Sync a file and its folders. `_version` makes `_sync_once` sync a rewritten file."""
        for each in path, path.parent, self.root:
            _sync(each)

    @contextmanager
    def _as_store_error(self, action: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise _log_failure(action, self.root, error.strerror) from None


class Bucket:
    """A store in S3, at a location such as `s3://bucket/prefix`."""

    def __init__(self, location: str) -> None:
        self.location = location

    def check(self) -> None:
        """Log a warning if the bucket cannot be written to."""
        with suppress(StoreError):
            self.put(f"{PARTS}/check", b"")

    def get(self, key: str) -> bytes | None:
        with self._as_store_error("read"):
            try:
                return bytes(self._s3.get(key).bytes())
            except FileNotFoundError as error:
                # obstore raises this for every 404. Only S3's own error code tells them apart.
                if "NoSuchBucket" in str(error):
                    raise _log_failure("read", self.location, "the bucket does not exist") from None
                return None

    def put(self, key: str, data: bytes, headers: dict[str, str] | None = None) -> None:
        """Write an object. S3 sends `headers` with it when it is downloaded."""
        # An upload in several parts that breaks off would stay in the bucket, unseen and billed.
        with self._as_store_error("write"):
            self._s3.put(key, data, attributes=headers or {}, use_multipart=False)

    def sync(self, key: str) -> None:
        """Do nothing: an object that can be read from S3 already survives a power cut."""

    def signed_url(self, key: str) -> str:
        """Return an address from which anyone can fetch an object, for a few minutes."""
        with self._as_store_error("sign"):
            from obstore import sign

            return sign(self._s3, "GET", key, timedelta(minutes=10))

    @cached_property
    def _s3(self) -> S3Store:
        from obstore.store import S3Store

        # Lambda's emulator sets an empty token. obstore would send it, and S3 would refuse it.
        if os.environ.get("AWS_SESSION_TOKEN") == "":
            os.environ.pop("AWS_SESSION_TOKEN", None)
        return S3Store.from_url(
            self.location,
            client_options={
                "allow_http": True,
                "connect_timeout": "2s",
                "read_timeout": S3_TIMEOUT,
                "timeout": "1h",  # This limit cannot be turned off.
            },
            # Retry only a call that fails quickly.
            retry_config={"max_retries": 2, "retry_timeout": timedelta(seconds=2)},
        )

    @contextmanager
    def _as_store_error(self, action: str) -> Iterator[None]:
        # Imported on first use: most requests, and so most cold starts, never touch the store.
        with _importing:  # Two threads that import obstore together can see it half imported.
            from obstore.exceptions import BaseError
        try:
            yield
        except (BaseError, OSError) as error:
            raise _log_failure(action, self.location, type(error).__name__) from None


Store = Folder | Bucket


def open_store(location: str, limit_mb: int | None = None) -> Store:
    return Bucket(location) if location.startswith("s3://") else Folder(location, limit_mb)


def _log_failure(action: str, location: object, cause: str | None) -> StoreError:
    """Log a failure, and return the error to raise.

    Never pass an error's own text as `cause`: it names the object, and so gives away its link.
    """
    _log.warning("Could not %s in the store %s: %s.", action, location, cause or "no reason given")
    return StoreError()


def _size_of_other_files(path: Path) -> int:
    """Return the size in bytes of the other files in the folder of `path`."""
    size = 0
    for entry in list(os.scandir(path.parent)):
        with suppress(FileNotFoundError):  # Another writer has renamed its temporary file.
            size += entry.stat().st_size if entry.name != path.name else 0
    return size


def _make_folder(path: Path, mode: int = 0o777) -> None:
    """Make a folder and sync its parent. Only then is the new folder on the disk."""
    if not path.exists():
        _make_folder(path.parent)
        path.mkdir(mode, exist_ok=True)
        _sync(path.parent)


def _sync(path: Path) -> None:
    # Windows can sync only a file that is open for writing, and `put` has done that.
    if os.name == "nt":
        return
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.EROFS):  # These mean: nothing to sync.
            raise
    finally:
        os.close(descriptor)
