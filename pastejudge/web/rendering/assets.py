"""static/ as one stylesheet and one script, at addresses that change with their content.

So a first visit costs three requests, and every later page one. The scripts share one scope:
their top-level names must differ, and what uses another file's names starts from main.js.
"""

from __future__ import annotations

import hashlib
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from flask import Blueprint, Response, current_app, url_for

blueprint = Blueprint("assets", __name__)

_TYPES = {"css": "text/css", "js": "text/javascript"}
_ORDER = {"style.css": -1, "main.js": 1}  # the rest go between these, by name
_IMPORT = re.compile(r"^import .*;$", re.MULTILINE)


class Joined(NamedTuple):
    text: str
    digest: str


@blueprint.get("/static/<digest>/site.<any(css, js):kind>")
def joined(digest: str, kind: str) -> Response:
    """A page from before a deploy gets today's file, which is not to be kept under that address."""
    current = _joined(kind)
    caching = "public, max-age=31536000, immutable" if digest == current.digest else "no-store"
    return Response(current.text, headers={"Cache-Control": caching}, mimetype=_TYPES[kind])


@blueprint.app_template_global()
def asset_url(kind: str) -> str:
    return url_for("assets.joined", digest=_joined(kind).digest, kind=kind)


@blueprint.app_template_global()
@cache
def icon_url() -> str:
    return "data:image/svg+xml," + quote((_folder() / "icon.svg").read_bytes(), safe=" =/:")


def _joined(kind: str) -> Joined:
    if current_app.debug:  # so that an edit shows on the next reload
        _join.cache_clear()
    return _join(_folder(), kind)


@cache
def _join(folder: Path, kind: str) -> Joined:
    files = sorted(folder.glob(f"[!.]*.{kind}"), key=lambda f: (_ORDER.get(f.name, 0), f.name))
    text = "\n".join(f"/* {f.name} */\n{_IMPORT.sub('', f.read_text('utf-8'))}" for f in files)
    return Joined(text, hashlib.sha256(text.encode()).hexdigest()[:12])


def _folder() -> Path:
    return Path(current_app.root_path, "static")
