"""Split a form into its fields, without altering one that is not UTF-8.

Werkzeug's own parsers would turn such bytes into `%D5%C5` or U+FFFD, and fail on a full disk.
Here that field comes out as a file, so that it is decoded, or refused, as any file is.
"""

from __future__ import annotations

from collections.abc import Iterator
from io import BytesIO
from typing import IO
from urllib.parse import parse_qsl

from werkzeug.datastructures import FileStorage
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge
from werkzeug.formparser import MultiPartParser
from werkzeug.sansio.multipart import Data, Epilogue, Event, Field, File, MultipartDecoder, NeedData

from pastejudge.web.intake.spool import spooled

Fields = Iterator[tuple[str, str | FileStorage]]

_MAX_FIELDS = 32
_MAX_ESCAPES = 6_000_000


def urlencoded(body: IO[bytes]) -> Fields:
    text = body.read().decode("latin-1")  # which has one character for each byte
    if text.count("&") >= _MAX_FIELDS:
        raise RequestEntityTooLarge(f"A form has at most {_MAX_FIELDS} fields. Write & as %26.")
    # The standard library spends about 100 bytes of memory on each escape.
    if text.count("%") > _MAX_ESCAPES:
        raise RequestEntityTooLarge("Send a text of this size as multipart/form-data.")
    for name, value in parse_qsl(text, keep_blank_values=True, encoding="latin-1"):
        yield name, _text_or_file(name, value.encode("latin-1"), "utf-8")


def multipart(body: IO[bytes], boundary: str) -> Fields:
    events = _events(body, boundary)
    for part in events:
        if isinstance(part, File):
            yield part.name, FileStorage(spooled(_data(events)), part.filename)
        elif isinstance(part, Field):
            charset = MultiPartParser().get_part_charset(part.headers)
            yield part.name, _text_or_file(part.name, b"".join(_data(events)), charset)


def _text_or_file(name: str, value: bytes, charset: str) -> str | FileStorage:
    try:
        return value.decode(charset)
    except UnicodeDecodeError:
        return FileStorage(BytesIO(value), name)


def _events(body: IO[bytes], boundary: str) -> Iterator[Event]:
    try:
        decoder = MultipartDecoder(boundary.encode("ascii"), max_parts=_MAX_FIELDS)
        while not isinstance(event := decoder.next_event(), Epilogue):
            if isinstance(event, NeedData):
                decoder.receive_data(body.read(1 << 16) or None)
            else:
                yield event
    except ValueError:
        raise BadRequest("The form was cut short, or is malformed. Send it again.") from None


def _data(events: Iterator[Event]) -> Iterator[bytes]:
    """The content of the part that has just begun."""
    for event in events:
        assert isinstance(event, Data)
        yield event.data
        if not event.more_data:
            return
