"""Receive one part of a large upload. upload_parts.py says why, and joins the parts.

Only static/files.js uses this route. It is not a part of the public API.
"""

import hashlib

from flask import Blueprint
from werkzeug.exceptions import ServiceUnavailable

from pastejudge.store import PARTS, StoreError
from pastejudge.web.request_body import read_body
from pastejudge.web.upload_parts import PART_SIZE, bucket

blueprint = Blueprint("uploads", __name__)


@blueprint.post("/api/parts")
def part() -> dict[str, str]:
    """Store a part, and return its name. A part that is sent again takes no more room."""
    data = read_body(PART_SIZE)
    name = hashlib.sha256(data).hexdigest()[:32]
    try:
        bucket().put(f"{PARTS}/{name}", data)
    except StoreError:
        raise ServiceUnavailable(
            "We cannot take such a large text now, because the site’s storage is full or not "
            "working. Try again later."
        ) from None
    return {"part": name}
