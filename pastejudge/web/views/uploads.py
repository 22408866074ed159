"""The route that takes one part of a large upload."""

from flask import Blueprint

from pastejudge.web.intake.bodies import pieces
from pastejudge.web.intake.parts import PART_SIZE, keep

blueprint = Blueprint("uploads", __name__)


@blueprint.post("/upload")
def part() -> dict[str, str]:
    data = b"".join(pieces(PART_SIZE, f"A part is at most {PART_SIZE:,} bytes."))
    return {"part": keep(data)}
