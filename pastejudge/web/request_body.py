"""Read a request's body within our limits, whether it is plain, chunked, gzipped or a form."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO
from urllib.parse import unquote_to_bytes

from flask import current_app, request
from isal import igzip
from isal.igzip_lib import IsalError
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.exceptions import (
    BadRequest,
    RequestEntityTooLarge,
    RequestTimeout,
    ServiceUnavailable,
    UnsupportedMediaType,
)
from werkzeug.formparser import FormDataParser

from pastejudge.web.resources import LARGE, take_slot_if_large
from solvers.limits import MAX_BYTES, TOO_LARGE

MAX_FORM = 2 * MAX_BYTES + LARGE
"""Room for an input and an output. Each of them is later checked against its own limit."""

_MAX_URLENCODED = 32 << 20
_MAX_ESCAPES = 6_000_000
"""Enough for the largest legal input, even if its 5 million spaces are written as %20."""
_INCOMPLETE = "The upload is incomplete or damaged. Send it again."
_GZIP_AS_TEXT = b"\x1f\x8b".decode(errors="replace").encode()
"""The first two bytes of gzip, after a gateway has decoded them as UTF-8 by mistake."""


def read_body(limit: int) -> bytes:
    """Return the whole body, decompressed. Raise 413 if it has more than `limit` bytes."""
    with _open_body(limit) as body:
        return body.read()


class FormParser(FormDataParser):
    """The parser behind `request.form` and `request.files`. It reads only a complete body."""

    def parse(
        self,
        stream: IO[bytes],
        mimetype: str,
        content_length: int | None,
        options: dict[str, str] | None = None,
    ) -> tuple[IO[bytes], MultiDict[str, str], MultiDict[str, FileStorage]]:
        # `_open_body` takes a slot for a large body, so the form's files can stay in memory.
        self.stream_factory = lambda *_, **__: BytesIO()
        self.silent = False
        with _open_body(MAX_FORM) as body:
            if mimetype == "application/x-www-form-urlencoded":
                return stream, _urlencoded(body.read(), self.max_form_parts or 0), MultiDict()
            try:
                _, form, files = super().parse(body, mimetype, None, options)
            except ValueError:
                raise BadRequest(_INCOMPLETE) from None
            except RequestEntityTooLarge:
                raise RequestEntityTooLarge(
                    f"The form is too large. Send at most {self.max_form_parts} fields, "
                    f"with at most {MAX_BYTES >> 20} MiB in each field."
                ) from None
        return stream, form, files


def free_form() -> None:
    """Drop the form's files and large fields, once read. One field can hold 256 MiB as text."""
    request.close()
    form: MultiDict[str, str] = request.form
    large_fields = [name for name, values in form.lists() if sum(map(len, values)) > LARGE]
    for name in large_fields:
        del form[name]


def _pieces(limit: int) -> Iterator[bytes]:
    """Yield the body as it was sent. Flask's own limit would silently cut a chunked body."""
    declared = request.content_length or 0
    received = 0
    if declared > limit:
        raise RequestEntityTooLarge(TOO_LARGE)
    while piece := _next_piece():
        received += len(piece)
        if received > limit:
            raise RequestEntityTooLarge(TOO_LARGE)
        yield piece
    if received < declared:
        raise BadRequest(_INCOMPLETE)


def gunzip(packed: IO[bytes], limit: int = MAX_BYTES) -> bytes:
    """Decompress a gzip file, and raise 413 as soon as the result is larger than `limit`."""
    start = packed.read(len(_GZIP_AS_TEXT))
    if not start:  # gzip would read an empty file as an empty text.
        raise BadRequest(_INCOMPLETE)
    if start == _GZIP_AS_TEXT:
        raise BadRequest(
            "The compressed upload is damaged, because it was sent as text. "
            "Send it with `Content-Type: application/octet-stream`."
        )
    packed.seek(0)
    try:
        with igzip.IGzipFile(fileobj=packed, mode="rb") as file:  # type: ignore[no-untyped-call]
            data: bytes = file.read(LARGE + 1)
            take_slot_if_large(len(data))
            data += file.read(max(limit + 1 - len(data), 0))
    except (OSError, EOFError, IsalError):  # type: ignore[misc]  # IsalError's stub is wrong
        raise BadRequest("The compressed upload is damaged or incomplete. Send it again.") from None
    if len(data) > limit:
        raise RequestEntityTooLarge(TOO_LARGE)
    return data


@contextmanager
def _open_body(limit: int) -> Iterator[IO[bytes]]:
    """Open the body, decompressed. A large body waits in a file until all of it has arrived."""
    encoding = request.headers.get("Content-Encoding", "identity").lower()
    if encoding not in ("identity", "gzip"):
        raise UnsupportedMediaType("We cannot read this Content-Encoding. Use gzip, or none.")
    try:
        with SpooledTemporaryFile(LARGE) as body:
            for piece in _pieces(limit):
                body.write(piece)
            take_slot_if_large(body.tell())
            body.seek(0)
            yield BytesIO(gunzip(body, limit)) if encoding == "gzip" else body
    except OSError as error:
        current_app.logger.warning("Could not write a temporary file: %s.", error.strerror)
        raise ServiceUnavailable(
            "The server cannot take a large upload now, because its temporary folder is full. "
            "Try again later."
        ) from None


def _urlencoded(body: bytes, max_fields: int) -> MultiDict[str, str]:
    """Parse a URL-encoded form. Werkzeug's parser needs 250 bytes of memory for each escape."""
    if body.count(b"&") >= max_fields:
        raise RequestEntityTooLarge(
            f"The form has more than {max_fields} fields. If your text has an &, write it as %26."
        )
    if len(body) > _MAX_URLENCODED or body.count(b"%") > _MAX_ESCAPES:
        raise RequestEntityTooLarge(
            "The text is too large for a URL-encoded form. Send it as multipart/form-data."
        )
    with_spaces = body.replace(b"+", b" ")
    fields = (field.partition(b"=") for field in with_spaces.split(b"&"))
    return MultiDict((_unquote(name), _unquote(value)) for name, _, value in fields)


def _unquote(text: bytes) -> str:
    """Decode the escapes in pieces. Each piece ends before a %, so that no escape is cut."""
    pieces = re.findall(rb"(?s).{1,65536}[^%]*", text)
    return b"".join(map(unquote_to_bytes, pieces)).decode(errors="replace")


def _next_piece() -> bytes:
    try:
        return request.stream.read(1 << 16)
    except (BlockingIOError, TimeoutError):  # server.py sets this timeout.
        raise RequestTimeout("We did not receive the end of the upload. Send it again.") from None
    except Exception:  # Each WSGI server has its own errors for a lost client or a bad chunk.
        raise BadRequest(_INCOMPLETE) from None
