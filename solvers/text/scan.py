"""Split one chunk of text into tokens and read its numbers, with no Python loop over either.

A token is a run of characters between spaces. It is a *number* if it is an optional sign and
then digits, at most MAX_DIGITS of them after leading zeros, and otherwise a *word*. Each step
below is one NumPy pass over a chunk that is small enough to stay in the processor's cache.

A trace of ` 1234 `. Each step doubles how many digits a position looks back over:

    text                1     2     3     4
    one digit           1     2     3     4
    up to two           1    12    23    34     + 10 × what stood one to the left
    up to four          1    12   123  1234     + 100 × what stood two to the left

The token's number is then the one under its last character.
"""

import unicodedata
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.limits import MAX_DIGITS
from solvers.text import BREAKS, CTRL_Z, SPACES

Ints = NDArray[np.integer[Any]]
"""Integers of any width. Widen them before arithmetic."""
Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]

_INVISIBLE = 0xFF
"""The code that stands for an invisible character, until that character is dropped."""
_MARGIN = " " * 16
"""Goes before each chunk, so that looking back over 16 digits never leaves the array."""

# glibc returns freed memory to the system until it has seen a larger block freed, of up to 32 MiB.
# We free such a block here. Otherwise page faults add about a tenth to a large input's time.
np.empty(30 << 20, np.uint8)


class Scan(NamedTuple):
    values: Ints
    """Each token's number, in the narrowest type that fits. For a word, the value means nothing."""
    is_word: Flags
    line_ends: Ints
    """For each line break, how many tokens come before it."""


def scan(chunk: str) -> Scan:
    """Find the numbers, the words and the line breaks in a chunk."""
    codes, _ = _to_ascii(chunk)
    digits = codes - ord("0")  # Bytes wrap around, so every other character gives 10 or more.
    is_digit = digits < 10
    numbers = _numbers_ending_at(digits, is_digit)
    codes = codes[-len(numbers) :]
    is_digit = is_digit[-len(numbers) :]

    in_token = _is_in_token(codes)
    lasts = (in_token[:-1] > in_token[1:]).nonzero()[0]  # each token's last character
    values = numbers.take(lasts)
    may_be_too_long = values.itemsize == 8
    is_word = values >= 10**MAX_DIGITS if may_be_too_long else np.zeros(len(lasts), bool)

    # Any character but a digit makes its token a word, except for the sign of a number.
    is_non_digit = in_token ^ is_digit
    if is_non_digit.any():
        firsts = (in_token[:-1] < in_token[1:]).nonzero()[0] + 1  # each token's first character
        first_codes = codes[firsts]
        has_minus = first_codes == ord("-")
        has_sign = (has_minus | (first_codes == ord("+"))) & is_digit[firsts + 1]
        is_non_digit[firsts[has_sign]] = False
        is_word |= np.logical_or.reduceat(is_non_digit, firsts)
        is_negative = has_minus & ~is_word
        if is_negative.any():
            values = values.astype(np.promote_types(values.dtype, np.int8))
            values[is_negative] *= -1

    is_break = codes == ord("\n")
    if "\r" in chunk:
        is_break |= codes == ord("\r")
    return Scan(values, is_word, lasts.searchsorted(is_break.nonzero()[0]))


def spans(chunk: str) -> tuple[Ints, Ints]:
    """Return where each token starts and stops, without the invisible characters at its edges."""
    codes, origins = _to_ascii(chunk)
    in_token = _is_in_token(codes)
    edges = (in_token[:-1] != in_token[1:]).nonzero()[0]
    firsts = edges[::2] + 1
    lasts = edges[1::2]
    if origins is not None:
        firsts = origins[firsts]
        lasts = origins[lasts]
    return firsts - len(_MARGIN), lasts + 1 - len(_MARGIN)


def _is_in_token(codes: Bytes) -> Flags:
    """Return which codes are not whitespace."""
    in_token: Flags = codes != ord(" ")
    in_token &= codes - 9 > 4  # Other whitespace is 9 to 13. A code below 9 wraps around.
    return in_token


def _numbers_ending_at(digits: Bytes, is_digit: Flags) -> Ints:
    """Return, for each position, the number that is formed by the digits that end there.

    Before the step for `width`, full[i] says that the `width` characters up to i are all digits.
    A step drops the first `width` positions, which are margin: the arrays line up at their ends.
    """
    numbers: Ints = digits * is_digit.view(np.uint8)
    full = is_digit
    for width, wider in (1, np.uint8), (2, np.uint16), (4, np.uint32), (8, np.int64):
        longer = full[width:] & is_digit[-len(full) : -width]
        if not longer.any():
            return numbers
        higher = np.multiply(numbers[:-width] * longer.view(np.uint8), 10**width, dtype=wider)
        higher += numbers[width:]
        numbers = higher
        full = full[width:] & full[:-width]
    # The steps see only a number's last 16 digits. If an earlier digit is not 0, the number is
    # too long, and we give it a value that says so.
    unreached = (full[1:] & (digits[:-16] - 1 < 9)).nonzero()[0]
    run_ends = (is_digit[15:-1] > is_digit[16:]).nonzero()[0]
    numbers[run_ends[run_ends.searchsorted(unreached + 1)]] = 10**MAX_DIGITS
    return numbers


def _to_ascii(chunk: str) -> tuple[Bytes, Ints | None]:
    """Return an ASCII code for each visible character, with spaces added at both ends.

    Also return each code's index in that padded text, or None if the chunk is plain ASCII.
    """
    padded = f"{_MARGIN}{chunk} "
    if padded.isascii() and CTRL_Z not in padded:
        return np.frombuffer(padded.encode("ascii"), np.uint8), None
    points = np.frombuffer(padded.encode("utf-32-le", "surrogatepass"), "<u4")
    codes = _ascii_table().take(points, mode="clip")
    kept = (codes != _INVISIBLE).nonzero()[0]
    return codes[kept], kept


@cache
def _ascii_table() -> Bytes:
    """Map each code point to an ASCII code of the same meaning. Other letters become `?`."""
    table = np.full(0xE0081, ord("?"), np.uint8)
    table[:128] = range(128)
    for point in range(128, 0x10000):
        if unicodedata.category(chr(point)) == "Cf":  # such as a zero-width space
            table[point] = _INVISIBLE
        elif chr(point).isdecimal():
            table[point] = ord("0") + int(chr(point))
    table[0xFE00:0xFE10] = table[0xE0000:0xE0080] = _INVISIBLE  # variation selectors and tags
    for characters, replacement in (SPACES, " "), (BREAKS, "\n"), ("＋", "+"), ("－−", "-"):
        table[[ord(c) for c in characters]] = ord(replacement)
    return table
