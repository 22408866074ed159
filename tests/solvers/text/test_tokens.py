"""The NumPy scanner, against a plain reader that looks at one character at a time."""

import re
import unicodedata
from random import Random

import pytest

from solvers import LimitError
from solvers.limits import MAX_TOKEN
from solvers.text.tokens import Tokens

PIECES = [
    *"0019  \n\n+-x.\t\r\0\x1a\x1f",
    *"\xa0\u3000\u200b\ufeff\u2028７٣−张😀",
    "\r\n",
    "0" * 9,
    "9" * 6,
]


def plain_tokens(text):
    """Return each token's text, its number or None, and its line."""
    found = []
    for number, line in enumerate(re.split("\r\n|[\r\n\u2028]", text), 1):
        for word in re.split("[ \t\xa0\u3000\x1a]", line):
            seen = "".join(c for c in word if unicodedata.category(c) != "Cf")
            value = int(seen.replace("−", "-")) if re.fullmatch(r"[-+−]?\d+", seen) else None
            if seen:
                value = None if value and abs(value) >= 10**12 else value
                found.append((word.strip("\u200b\ufeff"), value, number))
    return found


def assert_agrees_with_the_plain_reader(text, chunk):
    tokens = Tokens(text, chunk=chunk)
    found = [
        (tokens.word(k), None if tokens.is_word[k] else tokens.values[k], tokens.line(k))
        for k in range(len(tokens))
    ]
    expected = plain_tokens(text)
    assert found == expected, repr(text)
    lines = [line for _, _, line in expected]
    line_ends = [k for k, line in enumerate(lines, 1) if line not in lines[k:]]
    assert list(tokens.line_ends) == line_ends, repr(text)


@pytest.mark.parametrize("chunk", [1, 2, 3, 7, MAX_TOKEN])
def test_the_tokens_of_a_random_text_are_right_wherever_the_chunks_end(chunk):
    rng = Random(chunk)
    for _ in range(150):
        text = "".join(rng.choices(PIECES, k=rng.randrange(40)))
        assert_agrees_with_the_plain_reader(text, chunk)


@pytest.mark.parametrize("chunk", [3, MAX_TOKEN])
@pytest.mark.parametrize(
    "text",
    [
        f"{2**64 + 1} {10**16} {10**40 + 7} {'0' * 40}7 -{'9' * 12} {10**12} 1{'0' * 16}",
        "255 256 65535 65536 4294967295 4294967296 99 100 9999 10000 99999999 100000000",
        "-1 -127 -128 -129 -255 -32768 -32769 -65535 -2147483649 -0 - --1 1-1",
    ],
    ids=["too long", "at the edge of a type", "negative"],
)
def test_numbers_of_any_width_are_read_rightly(text, chunk):
    assert_agrees_with_the_plain_reader(text, chunk)


@pytest.mark.parametrize("indent", [0, 1, 200_000, MAX_TOKEN - 2, MAX_TOKEN - 1, MAX_TOKEN])
@pytest.mark.parametrize("after", ["", " 1"])
def test_the_limit_on_a_token_is_the_same_wherever_it_stands(indent, after):
    start = "\n" + " " * indent
    assert Tokens(start + "7".zfill(MAX_TOKEN) + after).values[0] == 7
    for length in MAX_TOKEN + 1, 3 * MAX_TOKEN:
        with pytest.raises(LimitError) as error:
            Tokens(start + "7".zfill(length) + after)
        assert error.value.line == 2
