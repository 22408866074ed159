"""Turn bytes into tokens that know their lines. Inputs and outputs both start here.

This file decodes the bytes, and says what a space and a line break are. tokens.py cuts the text
into chunks, and has scan.py find the tokens and numbers in each chunk. numerals.py reads a count
that is written in words.
"""

import re

import webencodings

from solvers.errors import InputError, LimitError
from solvers.limits import MAX_BYTES, MAX_OUTPUT, TOO_LARGE

BREAKS = "\n\r\x85\u2028\u2029"
BREAK = re.compile(f"\r\n|[{BREAKS}]")
LINE = re.compile(rf"[^{BREAKS}]+")
CTRL_Z = "\x1a"
"""Ends the input in a Windows console, and is often copied with it."""
SPACES = f" \t\v\f{CTRL_Z}\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
ZERO_WIDTH = "\xad\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff"
"""The invisible characters that web pages and editors leave around a value."""
SAVE_AS_UTF8 = (
    "Paste the text itself, or save the file as UTF-8. In Excel, choose Save As and then "
    "“CSV UTF-8”. If the file is a zip, unpack it and choose one input."
)


def decode(data: str | bytes, errors: str = "strict") -> str:
    """Decode UTF-8, or UTF-16 that starts with a byte-order mark (BOM), and drop the BOM.

    The text must fit in MAX_BYTES, both as it was given and as UTF-8.
    """
    if len(data) > MAX_BYTES:
        raise LimitError(TOO_LARGE)
    try:
        text: str = data if isinstance(data, str) else webencodings.decode(data, "utf-8", errors)[0]
        # Decoded bytes grow at most threefold as UTF-8, so a short text needs no measuring.
        # A str is always measured, because that also finds characters that UTF-8 cannot hold.
        must_measure = isinstance(data, str) or 3 * len(data) > MAX_BYTES
        size = utf8_size(text, errors) if must_measure else 0
    except UnicodeError as error:
        raise InputError(f"The text is not valid UTF-8. {SAVE_AS_UTF8}") from error
    if size > MAX_BYTES:
        raise LimitError(TOO_LARGE)
    return text.removeprefix("\ufeff")


def decode_output(data: str | bytes) -> str:
    """Decode an output, and cut it one character past MAX_OUTPUT. Bad bytes become U+FFFD."""
    return with_lf(decode(data[: 5 * MAX_OUTPUT], "replace"))[: MAX_OUTPUT + 1]


def with_lf(text: str) -> str:
    """Replace each CRLF or CR with LF."""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def utf8_size(text: str, errors: str = "strict") -> int:
    return len(text) if text.isascii() else len(text.encode("utf-8", errors))


def count_non_ascii(text: str) -> int:
    """Measure how far a text is from plain ASCII, which gives 0.

    Each character counts its UTF-8 bytes beyond the first. Each Ctrl-Z counts 1.
    """
    extra_bytes = utf8_size(text, "surrogatepass") - len(text)
    ctrl_zs = text.count(CTRL_Z) if CTRL_Z in text else 0  # `in` is far faster than `count`.
    return extra_bytes + ctrl_zs


def line_number(text: str, offset: int, start: int = 0) -> int:
    """Return the number of the line that holds `text[offset]`. Line 1 holds `text[start]`."""
    # `find` is far faster than `count`, and most texts use only one kind of line break.
    breaks_used = [end for end in BREAKS if text.find(end, start, offset) >= 0]
    breaks = sum(text.count(end, start, offset) for end in breaks_used)
    counted_twice = text.count("\r\n", start, offset) if "\r" in breaks_used else 0
    return 1 + breaks - counted_twice
