"""Take in a request's body within the limits, however it is framed or compressed."""

from __future__ import annotations

from io import SEEK_END, BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO

from flask import Blueprint, g, request
from isal import igzip
from isal.igzip_lib import IsalError
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge, UnsupportedMediaType

from pastejudge.web.site import LARGE, release, reserve
from solvers.limits import MAX_BYTES, TOO_LARGE

MAX_FORM = 2 * MAX_BYTES + LARGE
"""Room for an input and an output, each of which is then held to its own limit."""
_MAX_ESCAPES = 6_000_000

blueprint = Blueprint("bodies", __name__)


@blueprint.teardown_app_request
def _clean_up(_: BaseException | None) -> None:
    release()
    if body := g.pop("body", None):
        body.close()


def spool(limit: int, too_large: str = TOO_LARGE) -> IO[bytes]:
    """The whole body as it was sent, in a file if it is large."""
    declared = request.content_length
    if declared and declared > limit:
        raise RequestEntityTooLarge(too_large)
    body = g.body = SpooledTemporaryFile(LARGE)  # noqa: SIM115 (closed in `_clean_up`)
    # Flask's own limit would cut a chunked body off silently.
    while piece := request.stream.read(1 << 16):
        body.write(piece)
        if body.tell() > limit:
            raise RequestEntityTooLarge(too_large)
    if declared and body.tell() < declared:
        raise BadRequest("The upload was cut short. Send it again.")
    body.seek(0)
    return body


def receive(limit: int) -> IO[bytes]:
    """The body, decompressed. A large one takes its slot only once it has all arrived."""
    encoding = request.headers.get("Content-Encoding", "identity").lower()
    if encoding not in ("identity", "gzip"):
        raise UnsupportedMediaType("The only Content-Encoding that is understood is gzip.")
    body = spool(limit)
    reserve(body.seek(0, SEEK_END))
    body.seek(0)
    return BytesIO(gunzip(body, limit)) if encoding == "gzip" else body


def receive_form() -> None:
    """Make `request.form` and `request.files` ready to read."""
    body = request.stream = receive(MAX_FORM)
    if request.mimetype == "application/x-www-form-urlencoded":
        # The standard library spends about 100 bytes of memory on each escape and each field.
        data = body.read()
        if data.count(b"%") + 4 * data.count(b"&") > _MAX_ESCAPES:
            raise RequestEntityTooLarge("Send a text of this size as multipart/form-data.")
        body.seek(0)


def gunzip(packed: IO[bytes], limit: int = MAX_BYTES) -> bytes:
    try:
        with igzip.IGzipFile(fileobj=packed, mode="rb") as file:  # type: ignore[no-untyped-call]
            data: bytes = file.read(LARGE + 1)
            reserve(len(data))
            data += file.read(max(limit + 1 - len(data), 0))
    except (OSError, EOFError, IsalError):  # type: ignore[misc]  # wrong in its stub
        raise BadRequest("The compressed upload is damaged or incomplete. Send it again.") from None
    if len(data) > limit:
        raise RequestEntityTooLarge(TOO_LARGE)
    return data
