"""A link's token holds an input and an output, or says where in the store it is.

    a BASE64 CRC                   self-contained: the texts themselves, deflated
    b HASH SIZE [HASH SIZE] CRC    stored: the input, and the output if there is one

docs/links.md defines both. A link must open in every later release, so never change these two
formats. For a new format, add a new letter.
"""

from __future__ import annotations

import hashlib
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from typing import NamedTuple

from isal import isal_zlib
from isal.igzip_lib import IsalError

from pastejudge.store import TEXTS, Store, StoreError
from solvers.limits import MAX_BYTES
from solvers.text import decode, decode_output, with_lf

MAX_URL = 1800
_SEPARATOR = b"\xff"
"""The byte between the input and the output. It never occurs in UTF-8."""
# zlib's `wbits` for raw deflate and for gzip.
_RAW = -15
_GZIP = 31
_MAX_DEFLATE_RATIO = 1032
"""deflate never makes a text more than this many times smaller."""
CHECKSUM_LENGTH = 8
_REFERENCE = "([0-9a-f]{40})([0-9a-f]{8})"
"""The hash and the size of one stored text."""


class Paste(NamedTuple):
    """An input, and the output of the user's program if they gave one."""

    input: str
    output: str | None = None

    @classmethod
    def of(cls, input: str | bytes, output: str | bytes | None = None) -> Paste:
        """Decode the texts and use LF line ends, so that the same text gives the same link."""
        return cls(with_lf(decode(input)), None if output is None else decode_output(output))


class LinkError(Exception):
    """A token that does not open."""


class Mangled(LinkError):
    """A part of the token is missing or was changed."""


class Unknown(LinkError):
    """The token is whole, but this site has no text for it."""


class Damaged(LinkError):
    """The stored text no longer matches the token's hash."""


def make(paste: Paste, prefix: str, store: Store | None) -> str | None:
    """Return `prefix` and a token. Return None if the texts need a store, and none takes them."""
    texts = [text.encode() for text in paste if text is not None]
    token = _self_contained_token(texts, MAX_URL - len(prefix))
    if token:
        return prefix + token
    # Cleaning up an input can add a last line break, and so take it past the limit.
    if store is None or len(texts[0]) > MAX_BYTES:
        return None
    try:
        references = [_store_text(store, text) for text in texts]
    except StoreError:
        return None
    return prefix + _with_checksum("b" + "".join(references))


def open_token(token: str, store: Store | None, before_reading: Callable[[int], None]) -> Paste:
    """Return a token's texts, or raise LinkError or StoreError.

    `before_reading` is called with the texts' size before any large work is done.
    """
    body = token[:-CHECKSUM_LENGTH]
    is_intact = len(token) <= MAX_URL and token.isascii() and _with_checksum(body) == token
    if not is_intact:
        raise Mangled if token[:1] in "ab" else Unknown
    if body[:1] == "a":
        try:
            data = zlib.decompress(urlsafe_b64decode(body[1:] + "=="), _RAW)  # at most 1.4 MB
        except (ValueError, zlib.error):
            raise Mangled from None
        before_reading(len(data))
        texts = data.split(_SEPARATOR, 1)
    elif store and re.fullmatch(f"b(?:{_REFERENCE}){{1,2}}", body):
        references = [(name, int(size, 16)) for name, size in re.findall(_REFERENCE, body[1:])]
        if any(size > MAX_BYTES for _, size in references):
            raise Unknown
        before_reading(sum(size for _, size in references))
        texts = [_fetch(store, name, size) for name, size in references]
    else:
        raise Unknown
    try:
        return Paste(*(text.decode() for text in texts))
    except UnicodeDecodeError:
        raise Mangled from None


def gzip(data: bytes) -> bytes:
    return isal_zlib.compress(data, level=1, wbits=_GZIP)


def _with_checksum(body: str) -> str:
    return f"{body}{zlib.crc32(body.encode()):08x}"


def _self_contained_token(texts: list[bytes], room: int) -> str | None:
    """Return a token that holds the texts, or None if it needs more than `room` characters."""
    if sum(map(len, texts)) > _MAX_DEFLATE_RATIO * room:
        return None
    data = _SEPARATOR.join(texts)
    deflater = zlib.compressobj(zlib.Z_BEST_COMPRESSION, wbits=_RAW)
    packed = b""
    # Compress in pieces, to give up early on a long text.
    piece_size = 1 << 14
    for start in range(0, len(data), piece_size):
        packed += deflater.compress(data[start : start + piece_size])
        if len(packed) > room:
            return None
    body = urlsafe_b64encode(packed + deflater.flush()).decode().rstrip("=")
    token = _with_checksum("a" + body)
    return token if len(token) <= room else None


def _hash(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()[:40]


def _key(name: str) -> str:
    return f"{TEXTS}/{name}.gz"


def _store_text(store: Store, text: bytes) -> str:
    """Store a text unless a good copy is there, and return its hash and size for the token."""
    name = _hash(text)
    try:
        _fetch(store, name, len(text))
    except LinkError:  # So pasting a text again repairs a damaged copy.
        store.put(_key(name), gzip(text))
    # Sync even a copy that was there, because its writer may not have synced it yet.
    store.sync(_key(name))
    return f"{name}{len(text):08x}"


def _fetch(store: Store, name: str, size: int) -> bytes:
    packed = store.get(_key(name))
    if packed is None:
        raise Unknown
    try:
        text = isal_zlib.decompressobj(_GZIP).decompress(packed, size + 1)
    except IsalError:  # type: ignore[misc]  # IsalError's stub is wrong
        raise Damaged from None
    if _hash(text) != name:
        raise Damaged
    return text
