"""The cookie that holds the notes on a visitor's last pastes, by link.

A link holds only the input as we read it. The notes on what we cleaned up or ignored may quote
private text, so they go only to the browser that pasted it.

All links share one cookie of a fixed size, so no number of links makes a header too large. The
cookie is compressed, and notes repeat most of their words, so it has room for many links.
"""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence

from flask import request
from werkzeug import Response

from pastejudge.links import CHECKSUM_LENGTH
from solvers.wording import plural

_NAME = "paste_notes"
_SECONDS = 3600
_MAX_LENGTH = 1500
"""nginx allows 4 KB for a reply's headers. This cookie and the longest link fit in that."""
_MAX_UNPACKED = 100_000

NotesByLink = dict[str, Sequence[str]]
"""The notes for each link's key. The oldest link comes first."""


def notes_for(link: str) -> tuple[str, ...]:
    """Return this visitor's notes for a link. The link's token alone works too."""
    return tuple(_read().get(_key(link), ()))


def save_notes(reply: Response, link: str, notes: Sequence[str]) -> None:
    """Keep the notes for a link. If the cookie is full, forget the oldest links."""
    if not notes and not notes_for(link):
        return
    key = _key(link)
    by_link = _read()
    by_link.pop(key, None)
    by_link[key] = _shortened(key, notes)
    while len(_pack(by_link)) > _MAX_LENGTH:
        oldest = next(iter(by_link))
        del by_link[oldest]
    reply.set_cookie(
        _NAME,
        _pack(by_link),
        max_age=_SECONDS,
        path=f"{request.script_root}/",
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )


def _key(link: str) -> str:
    """Return the checksum at the end of a link."""
    return link[-CHECKSUM_LENGTH:]


def _shortened(key: str, notes: Sequence[str]) -> Sequence[str]:
    """Return as many whole notes as fit in the cookie, and a last note that counts the rest."""
    kept = notes
    count = len(notes)
    while len(_pack({key: kept})) > _MAX_LENGTH:
        count -= 1
        kept = [
            *notes[:count],
            f"We have no room to show {plural(len(notes) - count, 'more note')}.",
        ]
    return kept


def _pack(by_link: NotesByLink) -> str:
    """Write a paragraph for each link: its key, and then a line for each note."""
    text = "\n\n".join("\n".join([key, *notes]) for key, notes in by_link.items())
    return urlsafe_b64encode(zlib.compress(text.encode(), level=9)).decode()


def _read() -> NotesByLink:
    try:
        packed = urlsafe_b64decode(request.cookies.get(_NAME, ""))
        text = zlib.decompressobj().decompress(packed, _MAX_UNPACKED).decode()
    except (ValueError, zlib.error):
        return {}
    paragraphs = (paragraph.split("\n") for paragraph in text.split("\n\n") if paragraph)
    return {key: notes for key, *notes in paragraphs}
