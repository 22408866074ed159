"""Named bytes on a disk or in S3, with atomic writes. Every failure is a StoreError."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from pastejudge.store.disk import PARTS, TEXTS, Disk

if TYPE_CHECKING:
    from pastejudge.store.s3 import Bucket

__all__ = ["DOWNLOADS", "PARTS", "TEXTS", "Store", "StoreError"]

DOWNLOADS = "downloads"
"""The folder for large downloads, in S3 only. The bucket expires them."""

_log = logging.getLogger(__name__)
_first_use = Lock()


class StoreError(Exception):
    """The store is full, read-only or unreachable."""


class Store:
    def __init__(self, location: str, limit_mb: int | None = None) -> None:
        self.location = location
        self.is_s3 = location.startswith("s3://")
        self._disk = None if self.is_s3 else Disk(Path(location).expanduser(), limit_mb)

    def get(self, key: str) -> bytes | None:
        with _failing_as("read"):
            try:
                return (self._disk or self._bucket).get(key)
            except FileNotFoundError:
                return None

    def put(self, key: str, data: bytes, headers: dict[str, str] | None = None) -> None:
        """`headers` are for S3 to send with the object."""
        with _failing_as("write"):
            if self._disk:
                self._disk.put(key, data)
            else:
                self._bucket.put(key, data, headers or {})

    def sync(self, key: str) -> None:
        """See that an object would outlast a power cut. In S3, any that can be read does."""
        if self._disk:
            with _failing_as("sync"):
                self._disk.sync(key)

    def signed_url(self, key: str) -> str:
        """An address from which anyone can fetch an object in S3, for a few minutes."""
        with _failing_as("sign"):
            return self._bucket.signed_url(key)

    @cached_property
    def _bucket(self) -> Bucket:
        """Made on first use: most requests, and so most cold starts, never touch the store."""
        with _first_use:  # two threads that import obstore together can see it half imported
            from pastejudge.store.s3 import Bucket

            return Bucket(self.location)


@contextmanager
def _failing_as(action: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # The error's own text names the object, from which its link could be rebuilt.
        _log.warning("Could not %s in the store: %s.", action, error.strerror or "no reason given")
        raise StoreError from None
