"""A large text, gzipped by the browser, arrives in parts that are small enough for any platform.

Each part goes to the store, so any instance can take it. The form then lists the parts' names.
They stay until the store clears them away, since the browser posts again if the reply is lost.
"""

from __future__ import annotations

import hashlib
import re
from io import BytesIO

from werkzeug.exceptions import BadRequest, RequestEntityTooLarge, ServiceUnavailable

from pastejudge.store import PARTS, Store, StoreError
from pastejudge.web.intake.bodies import gunzip
from pastejudge.web.site import reserve, site
from solvers.limits import MAX_BYTES, TOO_LARGE

PART_SIZE = 3_000_000


def keep(data: bytes) -> str:
    """Store a part, and give its name. One that is sent again takes no more room."""
    name = hashlib.sha256(data).hexdigest()[:32]
    try:
        _store().put(f"{PARTS}/{name}", data)
    except StoreError:
        reason = "An input this large is sent through the site’s store, which is full or down."
        raise ServiceUnavailable(reason) from None
    return name


def join(listing: str) -> bytes:
    """The text in these parts. gzip's checksum catches one that is lost or altered."""
    names = listing.split(",", 100)
    if len(names) > MAX_BYTES // PART_SIZE + 1:
        raise RequestEntityTooLarge(TOO_LARGE)
    reserve(len(names) * PART_SIZE)
    keys = [f"{PARTS}/{name}" for name in names if re.fullmatch("[0-9a-f]{32}", name)]
    parts = [data for key in keys if (data := _store().get(key))]
    if len(parts) < len(names):
        raise BadRequest("A part of the upload is missing. Send it again.")
    return gunzip(BytesIO(b"".join(parts)))


def _store() -> Store:
    if store := site().store:
        return store
    raise RequestEntityTooLarge(
        f"This site has no store, and without one it cannot take more than {PART_SIZE // 10**6} MB "
        "of compressed text. Run `pastejudge solve` on your own machine instead."
    )
