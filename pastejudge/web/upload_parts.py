"""Join the parts of an upload that is too large for one request to Lambda.

The browser gzips a large text, and sends it in parts to routes/uploads.py. Each part goes to the
bucket, because the next request may reach another instance. The posted form then lists the parts'
names. The bucket deletes old parts by itself.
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
    """Return how many bytes a request may carry, or None on a server with a disk."""
    return None if isinstance(resources().store, Folder) else PART_SIZE


def join(listing: str) -> bytes:
    """Return the text of the parts that `listing` names. gzip detects a lost or changed part."""
    names = listing.split(",", 100)
    if len(names) > MAX_BYTES // PART_SIZE + 1:
        raise RequestEntityTooLarge(TOO_LARGE)
    reserve(len(names) * PART_SIZE)
    keys = [f"{PARTS}/{name}" for name in names if re.fullmatch("[0-9a-f]{32}", name)]
    found = [bucket().get(key) for key in keys]
    parts = [data for data in found if data]
    if len(parts) < len(names):
        raise BadRequest("A part of the upload is missing. Send the file again.")
    return gunzip(BytesIO(b"".join(parts)))


def bucket() -> Bucket:
    """Return the bucket for the parts. Raise 413 if the site has no bucket."""
    store = resources().store
    if isinstance(store, Bucket):
        return store
    raise RequestEntityTooLarge(
        f"The text is too large for this site. The limit is {PART_SIZE // 10**6} MB after "
        "compression. Use the pastejudge command on your own computer."
    )
