"""Keep what arrives in memory while it is small, and beyond that in a temporary file."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO

from flask import g

from pastejudge.web.site import LARGE, reserve


def spooled(pieces: Iterator[bytes]) -> IO[bytes]:
    """All the pieces, readable until the request ends.

    If the disk is full they stay in memory, under a slot for large work, which bounds how much
    of that there can be at once.
    """
    batch = _batch(pieces)
    if len(batch) <= LARGE:
        return BytesIO(batch)
    files: ExitStack = g.setdefault("spools", ExitStack())
    file: IO[bytes] = BytesIO()
    try:
        file = files.enter_context(TemporaryFile(buffering=0))  # noqa: SIM115
        while batch:
            written = file.write(batch)  # less than all of it, when the disk fills up
            batch = batch[written:] or _batch(pieces)
    except OSError:
        reserve(LARGE + 1)
        with file as saved:
            saved.seek(0)
            file = files.enter_context(BytesIO())
            file.writelines([saved.read(), batch])
        file.writelines(pieces)
    file.seek(0)
    return file


def close_spools() -> None:
    if files := g.pop("spools", None):
        files.close()


def _batch(pieces: Iterator[bytes]) -> bytes:
    """The next pieces, up to the one that makes them large."""
    batch = BytesIO()
    for piece in pieces:
        batch.write(piece)
        if batch.tell() > LARGE:
            break
    return batch.getvalue()
