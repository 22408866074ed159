"""Bytes to text, and the lines of a text."""

import re
from itertools import islice

import webencodings

from solvers.errors import InputError, LimitError
from solvers.limits import MAX_BYTES, MAX_OUTPUT, TOO_LARGE

BREAKS = "\n\r\x85\u2028\u2029"
BREAK = re.compile(f"\r\n|[{BREAKS}]")
SAVE_AS_UTF8 = "Paste its text, or save it as UTF-8: that is “CSV UTF-8” in Excel’s Save As."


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


def foreignness(text: str) -> int:
    """A measure that adds up over a text's characters, and is 0 just for the ASCII ones."""
    return utf8_size(text, "surrogatepass") - len(text)


def line_number(text: str, offset: int) -> int:
    """The line that holds `text[offset]`."""
    ends = sum(text.count(end, 0, offset) for end in BREAKS if end in text)
    return 1 + ends - (text.count("\r\n", 0, offset) if "\r" in text else 0)


def line_start(text: str, line: int) -> int:
    """The offset at which a line starts. Costs O(len(text)), however many lines there are."""
    start, step = 0, 1 << 16
    while start + step < len(text):
        stop = start + step + text.startswith("\r\n", start + step - 1)
        passed = line_number(text[start:stop], stop - start) - 1
        if passed >= line - 1:
            break
        start, line = stop, line - passed
    ends = [end.end() for end in islice(BREAK.finditer(text, start), line - 1)]
    return ends[-1] if ends else start


def line_from(text: str, offset: int, most: int = 200) -> str:
    """The rest of the line from an offset on, cut after `most` characters."""
    return BREAK.split(text[offset : offset + most], maxsplit=1)[0]
