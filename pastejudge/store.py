"""Named bytes on a disk or in S3, with atomic writes. Every failure is a StoreError.

    texts/       what links point to; kept for ever
    parts/       pieces of uploads in progress; swept when abandoned
    downloads/   large downloads, in S3 only; the bucket expires them

obstore is imported on first use: most requests, and so most cold starts, never touch the store.
"""

from __future__ import annotations

import logging
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from obstore.store import LocalStore, S3Store

TEXTS, PARTS, DOWNLOADS = "texts", "parts", "downloads"
ABANDONED_AFTER = timedelta(hours=1)

_log = logging.getLogger(__name__)


class StoreError(Exception):
    """The store is full, read-only or unreachable."""


class Store:
    def __init__(self, location: str, limit_mb: int | None = None) -> None:
        self.location, self.limit_mb = location, limit_mb
        self.is_s3 = location.startswith("s3://")
        self._swept = 0.0

    def get(self, key: str) -> bytes | None:
        with _failing_as("read"):
            backend = self._backend
            try:
                return bytes(backend.get(key).bytes())
            except FileNotFoundError:
                return None

    def put(self, key: str, data: bytes, headers: dict[str, str] | None = None) -> None:
        """`headers` are for S3 to send with the object."""
        with _failing_as("write"):
            backend = self._backend
            if not self.is_s3:
                self._make_room(len(data))
            backend.put(key, data, attributes=headers, use_multipart=False)

    def discard(self, keys: list[str]) -> None:
        """Delete what can be deleted now. The rest is swept or expires."""
        with suppress(StoreError), _failing_as("delete"):
            self._backend.delete(keys)

    def signed_url(self, key: str) -> str:
        """An address from which anyone can fetch an object in S3, for a few minutes."""
        from obstore import sign
        from obstore.store import S3Store

        with _failing_as("sign"):
            assert isinstance(self._backend, S3Store)
            return sign(self._backend, "GET", key, timedelta(minutes=10))

    @cached_property
    def _backend(self) -> LocalStore | S3Store:
        from obstore.store import LocalStore, S3Store

        if not self.is_s3:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            return LocalStore(self._folder)
        if os.environ.get("AWS_SESSION_TOKEN") == "":  # as in Lambda's emulator; it would be signed
            del os.environ["AWS_SESSION_TOKEN"]
        # The defaults retry for minutes. Someone is waiting, so a dead store must fail in seconds.
        return S3Store.from_url(
            self.location,
            client_options={"allow_http": True, "connect_timeout": "2s", "timeout": "5s"},
            retry_config={"max_retries": 2, "retry_timeout": timedelta(seconds=2)},
        )

    @property
    def _folder(self) -> Path:
        return Path(self.location).expanduser()

    def _make_room(self, size: int) -> None:
        """Sweep abandoned parts and interrupted writes (`NAME#1`), then hold to the limit."""
        stale = time.time() - ABANDONED_AFTER.total_seconds()
        # texts/ grows without end, so it is listed on every write only if it must be measured.
        whole = self.limit_mb is not None or self._swept < stale
        self._swept = time.time() if whole else self._swept
        for folder in (TEXTS, PARTS) if whole else (PARTS,):
            path = self._folder / folder
            for entry in list(os.scandir(path)) if path.exists() else ():
                with suppress(FileNotFoundError):  # another process may be sweeping too
                    if (folder == PARTS or "#" in entry.name) and entry.stat().st_mtime < stale:
                        Path(entry).unlink()
                    elif self.limit_mb is not None:
                        size += entry.stat().st_size
        if self.limit_mb is not None and size > self.limit_mb * 10**6:
            _log.warning("The store has reached PASTEJUDGE_STORE_LIMIT_MB.")
            raise StoreError


@contextmanager
def _failing_as(action: str) -> Iterator[None]:
    from obstore.exceptions import BaseError

    try:
        yield
    except (BaseError, OSError) as error:
        # The error's own text names the object, from which its link could be rebuilt.
        _log.warning("Could not %s in the store: %s.", action, type(error).__name__)
        raise StoreError from None
