"""The store as a prefix in an S3 bucket. Every failure is an OSError."""

from __future__ import annotations

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from obstore import sign
from obstore.exceptions import BaseError
from obstore.store import S3Store

TIMEOUT_SECONDS = 10.0
"""How long to wait for S3 to send something. That covers the whole of an upload, and each pause
in a download. Someone is waiting, so a dead store must fail in seconds."""


class Bucket:
    def __init__(self, location: str) -> None:
        if os.environ.get("AWS_SESSION_TOKEN") == "":  # as in Lambda's emulator; it would be signed
            del os.environ["AWS_SESSION_TOKEN"]
        with _as_os_error():
            self._s3 = S3Store.from_url(
                location,
                client_options={
                    "allow_http": True,
                    "connect_timeout": "2s",
                    "read_timeout": timedelta(seconds=TIMEOUT_SECONDS),
                    "timeout": "1h",  # it cannot be turned off
                },
                # Only a call that fails quickly is made again.
                retry_config={"max_retries": 2, "retry_timeout": timedelta(seconds=2)},
            )

    def get(self, key: str) -> bytes:
        with _as_os_error():
            return bytes(self._s3.get(key).bytes())

    def put(self, key: str, data: bytes, headers: dict[str, str]) -> None:
        # An upload in several parts that breaks off would stay in the bucket, unseen and billed.
        with _as_os_error():
            self._s3.put(key, data, attributes=headers, use_multipart=False)

    def signed_url(self, key: str) -> str:
        with _as_os_error():
            return sign(self._s3, "GET", key, timedelta(minutes=10))


@contextmanager
def _as_os_error() -> Iterator[None]:
    """With a `strerror` that is fit for the log, as it names no object."""
    try:
        yield
    except BaseError as error:
        raise OSError(errno.EIO, type(error).__name__) from None
