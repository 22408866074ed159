"""The scanner's tricks, against a reader that looks at one character at a time."""

import re
import unicodedata

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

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
    """Each token's spelling, number or None, and line."""
    found = []
    for number, line in enumerate(re.split("\r\n|[\r\n\u2028]", text), 1):
        for word in re.split("[ \t\xa0\u3000\x1a]", line):
            seen = "".join(c for c in word if unicodedata.category(c) != "Cf")
            value = int(seen.replace("−", "-")) if re.fullmatch(r"[-+−]?\d+", seen) else None
            if seen:
                value = None if value and abs(value) >= 10**12 else value
                found.append((word.strip("\u200b\ufeff"), value, number))
    return found


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(PIECES), max_size=40).map("".join),
    st.sampled_from([1, 2, 3, 7, MAX_TOKEN]),
)
@example(
    f"{2**64 + 1} {10**16} {10**40 + 7} {'0' * 40}7 -{'9' * 12} {10**12} 1{'0' * 16}", MAX_TOKEN
)
@example("255 256 65535 65536 4294967295 4294967296 99 100 9999 10000 99999999 100000000", 3)
def test_agrees_with_a_plain_reader_wherever_the_chunks_end(text, chunk):
    tokens, expected = Tokens(text, chunk=chunk), plain_tokens(text)
    assert [
        (tokens.word(k), None if tokens.is_word[k] else tokens.values[k], tokens.line(k))
        for k in range(len(tokens))
    ] == expected
    lines = [line for _, _, line in expected]
    assert list(tokens.line_ends) == [k for k, line in enumerate(lines, 1) if line not in lines[k:]]


@pytest.mark.parametrize("indent", [0, 1, 200_000, MAX_TOKEN - 2, MAX_TOKEN - 1, MAX_TOKEN])
@pytest.mark.parametrize("after", ["", " 1"])
def test_the_limit_on_a_token_is_the_same_wherever_it_stands(indent, after):
    start = "\n" + " " * indent
    assert Tokens(start + "7".zfill(MAX_TOKEN) + after).values[0] == 7
    for length in MAX_TOKEN + 1, 3 * MAX_TOKEN:
        with pytest.raises(LimitError) as error:
            Tokens(start + "7".zfill(length) + after)
        assert error.value.line == 2
