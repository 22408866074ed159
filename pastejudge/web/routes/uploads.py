"""A large text, gzipped by the browser, reaches Lambda in parts that each fit in a request.

Each part goes to the bucket, so any instance can take it. The form then lists the parts' names.
The bucket expires them.
"""

import hashlib
import re
from io import BytesIO

from flask import Blueprint
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge, ServiceUnavailable

from pastejudge.store import PARTS, Bucket, Folder, StoreError
from pastejudge.web.bodies import gunzip, receive
from pastejudge.web.site import reserve, site
from solvers.limits import MAX_BYTES, TOO_LARGE

blueprint = Blueprint("uploads", __name__)

PART_SIZE = 3_000_000


def part_size() -> int | None:
    """Return how many bytes a request may carry. A server with a disk has no such limit."""
    return None if isinstance(site().store, Folder) else PART_SIZE


@blueprint.post("/api/parts")
def part() -> dict[str, str]:
    """Store a part, and return its name. A part that is sent again takes no more room."""
    data = receive(PART_SIZE)
    name = hashlib.sha256(data).hexdigest()[:32]
    try:
        _bucket().put(f"{PARTS}/{name}", data)
    except StoreError:
        raise ServiceUnavailable(
            "We cannot take such a large text now, because the site’s storage is full or not "
            "working. Try again later."
        ) from None
    return {"part": name}


def join(listing: str) -> bytes:
    """Return the text in these parts. gzip's checksum catches a lost or changed part."""
    names = listing.split(",", 100)
    if len(names) > MAX_BYTES // PART_SIZE + 1:
        raise RequestEntityTooLarge(TOO_LARGE)
    reserve(len(names) * PART_SIZE)
    keys = [f"{PARTS}/{name}" for name in names if re.fullmatch("[0-9a-f]{32}", name)]
    parts = [data for key in keys if (data := _bucket().get(key))]
    if len(parts) < len(names):
        raise BadRequest("A part of the upload is missing. Send the file again.")
    return gunzip(BytesIO(b"".join(parts)))


def _bucket() -> Bucket:
    store = site().store
    if isinstance(store, Bucket):
        return store
    raise RequestEntityTooLarge(
        f"The text is too large for this site. The limit is {PART_SIZE // 10**6} MB after "
        "compression. Use the pastejudge command on your own computer."
    )
