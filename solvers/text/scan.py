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
_MARGIN = " " * 16

# glibc returns freed memory to the system until it has seen a larger block freed, of up to 32 MiB.
# Without this one, page faults would add about a tenth to the time of a large input.
np.empty(30 << 20, np.uint8)


class Scan(NamedTuple):
    values: Ints
    """Each token's number, in the narrowest type that fits. A word's means nothing."""
    is_word: Flags
    line_ends: Ints
    """For each line break, how many tokens come before it."""


def scan(chunk: str) -> Scan:
    codes, _ = _to_ascii(chunk)
    digits = codes - ord("0")
    is_digit = digits < 10
    numbers = _numbers_ending_at(digits, is_digit)
    codes, is_digit = codes[-len(numbers) :], is_digit[-len(numbers) :]
    solid = _solid(codes)
    lasts = (solid[:-1] > solid[1:]).nonzero()[0]
    values = numbers.take(lasts)
    is_word = values >= 10**MAX_DIGITS if values.itemsize == 8 else np.zeros(len(lasts), bool)
    if (stray := solid ^ is_digit).any():
        firsts = (solid[:-1] < solid[1:]).nonzero()[0] + 1
        leads = codes[firsts]
        signed = ((leads == ord("+")) | (leads == ord("-"))) & is_digit[firsts + 1]
        stray[firsts[signed]] = False
        is_word |= np.logical_or.reduceat(stray, firsts)
        negative = signed & (leads == ord("-")) & ~is_word
        if negative.any():
            values = values.astype(np.promote_types(values.dtype, np.int8))
            values[negative] *= -1
    breaks = codes == ord("\n")
    if "\r" in chunk:
        breaks |= codes == ord("\r")
    return Scan(values, is_word, lasts.searchsorted(breaks.nonzero()[0]))


def spans(chunk: str) -> tuple[Ints, Ints]:
    """Where each token starts and stops, leaving out invisible characters at its edges."""
    codes, origins = _to_ascii(chunk)
    solid = _solid(codes)
    edges = (solid[:-1] != solid[1:]).nonzero()[0]
    firsts, lasts = edges[::2] + 1, edges[1::2]
    if origins is not None:
        firsts, lasts = origins[firsts], origins[lasts]
    return firsts - len(_MARGIN), lasts + 1 - len(_MARGIN)


def _solid(codes: Bytes) -> Flags:
    """Which codes are not spaces. Tab to carriage return are 9 to 13; the rest wrap to above 4."""
    solid: Flags = codes != ord(" ")
    solid &= codes - 9 > 4
    return solid


def _numbers_ending_at(digits: Bytes, is_digit: Flags) -> Ints:
    """At each position, the number that the digits up to and including it spell.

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
        numbers, full = higher, full[width:] & full[:-width]
    # A nonzero digit with 16 more after it is out of reach: make its number too large.
    unreached = (full[1:] & (digits[:-16] - 1 < 9)).nonzero()[0]
    run_ends = (is_digit[15:-1] > is_digit[16:]).nonzero()[0]
    numbers[run_ends[run_ends.searchsorted(unreached + 1)]] = 10**MAX_DIGITS
    return numbers


def _to_ascii(chunk: str) -> tuple[Bytes, Ints | None]:
    """One ASCII code for each visible character, margins added; and where each one came from."""
    padded = f"{_MARGIN}{chunk} "
    if padded.isascii() and CTRL_Z not in padded:
        return np.frombuffer(padded.encode("ascii"), np.uint8), None
    points = np.frombuffer(padded.encode("utf-32-le", "surrogatepass"), "<u4")
    codes = _stand_ins().take(points, mode="clip")
    kept = (codes != _INVISIBLE).nonzero()[0]
    return codes[kept], kept


@cache
def _stand_ins() -> Bytes:
    """For each code point, the ASCII character that plays its part. Letters get `?`."""
    table = np.full(0xE0081, ord("?"), np.uint8)
    table[:128] = range(128)
    for point in range(128, 0x10000):
        if unicodedata.category(chr(point)) == "Cf":
            table[point] = _INVISIBLE
        elif chr(point).isdecimal():
            table[point] = ord("0") + int(chr(point))
    table[0xFE00:0xFE10] = table[0xE0000:0xE0080] = _INVISIBLE
    for characters, stand_in in (SPACES, " "), (BREAKS, "\n"), ("＋", "+"), ("－−", "-"):
        table[[ord(c) for c in characters]] = ord(stand_in)
    return table
