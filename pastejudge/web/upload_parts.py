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
from pastejudge.web.resources import resources, take_slot_if_large
from solvers.limits import MAX_BYTES, TOO_LARGE

PART_SIZE = 3_000_000
_MAX_PARTS = MAX_BYTES // PART_SIZE + 1


def part_size() -> int | None:
    """Return the size of a part, or None if the browser can send any upload in one request.

    A site whose store is a folder is not on Lambda, so its requests can be large. A site with no
    store may be on Lambda. Its first part is refused, with a clearer message than Lambda's own.
    """
    return None if isinstance(resources().store, Folder) else PART_SIZE


def join(comma_separated_names: str) -> bytes:
    """Join and decompress the named parts. gzip's checksum detects a lost or changed part."""
    names = comma_separated_names.split(",", _MAX_PARTS)
    if len(names) > _MAX_PARTS:
        raise RequestEntityTooLarge(TOO_LARGE)
    take_slot_if_large(len(names) * PART_SIZE)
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
