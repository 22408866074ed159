"""Take in a request's body within the limits, however it is framed or compressed."""

from __future__ import annotations

from collections.abc import Iterator
from io import SEEK_END, BytesIO
from typing import IO

from flask import Blueprint, request
from isal import igzip
from isal.igzip_lib import IsalError
from werkzeug.datastructures import ImmutableMultiDict
from werkzeug.exceptions import (
    BadRequest,
    RequestEntityTooLarge,
    RequestTimeout,
    UnsupportedMediaType,
)

from pastejudge.web.intake import fields
from pastejudge.web.intake.spool import close_spools, spooled
from pastejudge.web.site import LARGE, release, reserve
from solvers.limits import MAX_BYTES, TOO_LARGE

MAX_FORM = 2 * MAX_BYTES + LARGE
"""Room for an input and an output, each of which is then held to its own limit."""

_CUT_SHORT = "The upload was cut short, or is malformed. Send it again."
_GZIP_AS_TEXT = b"\x1f\x8b".decode(errors="replace").encode()
"""What becomes of gzip's first two bytes when they are taken for UTF-8."""

blueprint = Blueprint("bodies", __name__)


@blueprint.teardown_app_request
def _clean_up(_: BaseException | None) -> None:
    close_spools()
    release()


def spool(limit: int, too_large: str = TOO_LARGE) -> IO[bytes]:
    """The whole body as it was sent, in a file if it is large."""
    return spooled(_pieces(limit, too_large))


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
    found = []
    with receive(MAX_FORM) as body:
        if request.mimetype == "multipart/form-data":
            found = list(fields.multipart(body, request.mimetype_params.get("boundary", "")))
        elif request.mimetype == "application/x-www-form-urlencoded":
            found = list(fields.urlencoded(body))
    request.form = ImmutableMultiDict((k, v) for k, v in found if isinstance(v, str))
    request.files = ImmutableMultiDict((k, v) for k, v in found if not isinstance(v, str))


def gunzip(packed: IO[bytes], limit: int = MAX_BYTES) -> bytes:
    if packed.read(len(_GZIP_AS_TEXT)) == _GZIP_AS_TEXT:
        raise BadRequest(
            "The compressed upload was treated as text on its way here, which damaged it. "
            "Send it with `Content-Type: application/octet-stream`."
        )
    packed.seek(0)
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


def _pieces(limit: int, too_large: str) -> Iterator[bytes]:
    """Flask's own limit would cut a chunked body off silently."""
    declared, received = request.content_length or 0, 0
    if declared > limit:
        raise RequestEntityTooLarge(too_large)
    while piece := _next_piece():
        received += len(piece)
        if received > limit:
            raise RequestEntityTooLarge(too_large)
        yield piece
    if received < declared:
        raise BadRequest(_CUT_SHORT)


def _next_piece() -> bytes:
    try:
        return request.stream.read(1 << 16)
    except (BlockingIOError, TimeoutError):  # see server.py
        raise RequestTimeout("Nothing more of the upload arrived. Send it again.") from None
    except Exception:  # each server has errors of its own for a lost client and for a bad chunk
        raise BadRequest(_CUT_SHORT) from None
