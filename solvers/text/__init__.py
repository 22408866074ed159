"""Bytes to text, and the lines of a text."""

import re

import webencodings

from solvers.errors import InputError, LimitError
from solvers.limits import MAX_BYTES, MAX_OUTPUT, TOO_LARGE

BREAKS = "\n\r\x85\u2028\u2029"
BREAK = re.compile(f"\r\n|[{BREAKS}]")
LINE = re.compile(rf"[^{BREAKS}]+")
CTRL_Z = "\x1a"
SPACES = f" \t\v\f{CTRL_Z}\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
ZERO_WIDTH = "\xad\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff"
"""The invisible characters that web pages and editors leave around a value."""
SAVE_AS_UTF8 = (
    "Paste the text itself, or save it as UTF-8. For a workbook, that is “CSV UTF-8” in Excel’s "
    "Save As. A zip must be unpacked first, and one input chosen from it."
)


def decode(data: str | bytes, errors: str = "strict") -> str:
    """The text without its byte-order mark. It is within MAX_BYTES as given and as UTF-8."""
    if len(data) > MAX_BYTES:
        raise LimitError(TOO_LARGE)
    try:
        text: str = data if isinstance(data, str) else webencodings.decode(data, "utf-8", errors)[0]
        # Bytes at most triple as UTF-8. A str may not be encodable at all.
        size = utf8_size(text, errors) if text is data or 3 * len(data) > MAX_BYTES else 0
    except UnicodeError as error:
        raise InputError(f"The text is not valid UTF-8. {SAVE_AS_UTF8}") from error
    if size > MAX_BYTES:
        raise LimitError(TOO_LARGE)
    return text.removeprefix("\ufeff")


def decode_output(data: str | bytes) -> str:
    """An output's text, cut one character past MAX_OUTPUT. What cannot be decoded is U+FFFD."""
    return with_lf(decode(data[: 5 * MAX_OUTPUT], "replace"))[: MAX_OUTPUT + 1]


def with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def utf8_size(text: str, errors: str = "strict") -> int:
    return len(text) if text.isascii() else len(text.encode("utf-8", errors))


def count_non_ascii(text: str) -> int:
    """UTF-8 bytes minus characters, plus each Ctrl-Z: 0 for plain ASCII."""
    return utf8_size(text, "surrogatepass") - len(text) + (CTRL_Z in text and text.count(CTRL_Z))


def line_number(text: str, offset: int) -> int:
    """The line that holds `text[offset]`."""
    used = [end for end in BREAKS if text.find(end, 0, offset) >= 0]  # far faster than counting
    ends = sum(text.count(end, 0, offset) for end in used)
    return 1 + ends - (text.count("\r\n", 0, offset) if "\r" in used else 0)
