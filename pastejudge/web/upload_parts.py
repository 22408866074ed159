"""A large text, gzipped by the browser, reaches Lambda in parts that each fit in a request.

Each part goes to the bucket, so any instance can take it. The form then lists the parts' names.
The bucket expires them.
"""

import re
from io import BytesIO

from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from pastejudge.store import PARTS, Bucket, Folder
from pastejudge.web.request_body import gunzip
from pastejudge.web.resources import reserve, resources
from solvers.limits import MAX_BYTES, TOO_LARGE

PART_SIZE = 3_000_000


def part_size() -> int | None:
    """Return how many bytes a request may carry. A server with a disk has no such limit."""
    return None if isinstance(resources().store, Folder) else PART_SIZE


def join(listing: str) -> bytes:
    """Return the text in these parts. gzip's checksum catches a lost or changed part."""
    names = listing.split(",", 100)
    if len(names) > MAX_BYTES // PART_SIZE + 1:
        raise RequestEntityTooLarge(TOO_LARGE)
    reserve(len(names) * PART_SIZE)
    keys = [f"{PARTS}/{name}" for name in names if re.fullmatch("[0-9a-f]{32}", name)]
    parts = [data for key in keys if (data := bucket().get(key))]
    if len(parts) < len(names):
        raise BadRequest("A part of the upload is missing. Send the file again.")
    return gunzip(BytesIO(b"".join(parts)))


def bucket() -> Bucket:
    store = resources().store
    if isinstance(store, Bucket):
        return store
    raise RequestEntityTooLarge(
        f"The text is too large for this site. The limit is {PART_SIZE // 10**6} MB after "
        "compression. Use the pastejudge command on your own computer."
    )
