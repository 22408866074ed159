"""Describe the mistakes that any problem's output can have."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto

from solvers.problem import Mistake
from solvers.wording import listed, plural, quote

LIST_PUNCTUATION = re.compile(r"[][(){},']")
"""What a language puts around and between the values of a list that it prints."""
MIN_SIZE_FOR_A_CAUSE = 5
"""Five items have 120 orders. With fewer, a wrong order often fits a typical bug by chance."""
_MAX_NAMED = 3
"""How many extra values a message names, and how many missing values."""
_MAX_EXTRA_COMPARED = 20
"""How many values of a line we compare, beyond the length of the answer's row."""


class Fault(Enum):
    """Something that is wrong with an output as a whole, and not with one case."""

    EMPTY = auto()
    TOO_LONG = auto()
    TOO_MANY_LINES = auto()
    NOT_UTF8 = auto()
    NO_SPACES = auto()


def list_punctuation(tokens: Sequence[str], answer_characters: set[str]) -> Mistake | None:
    """Name the punctuation in a line such as `[0, 1, 2]`.

    A character that the answer has too, such as the `'` of O'Neil, is not a mistake.
    """
    punctuation = dict.fromkeys(LIST_PUNCTUATION.findall("".join(tokens)))
    found = listed([quote(sign) for sign in punctuation if sign not in answer_characters])
    reason = f"your line has {found}. Print only the values, with spaces between them."
    return Mistake(reason, at=[0], ours=[0]) if found else None


def wrong_length(tokens: Sequence[str], expected: Sequence[str]) -> Mistake | None:
    """Name the extra and the missing values, if a line has the wrong number of values."""
    if len(tokens) == len(expected):
        return None
    found = f"has {len(tokens):,}" if tokens else "is empty"
    reason = f"we expected {plural(len(expected), 'value')}, but your line {found}."

    # We compare only the start of a very long line. Then we cannot say how many values are extra,
    # or that a value is missing.
    compared = tokens[: len(expected) + _MAX_EXTRA_COMPARED]
    is_whole_line = len(compared) == len(tokens)
    extra_at = _left_over(compared, expected)
    missing_at = _left_over(expected, compared)
    if not is_whole_line:
        extra_at = extra_at[:_MAX_NAMED]  # so that the message does not say "and 17 more"
    if extra_at:
        reason += f" {_values_are([compared[at] for at in extra_at])} extra."
    if is_whole_line and 0 < len(missing_at) < len(expected):
        reason += f" {_values_are([expected[at] for at in missing_at])} missing."
    return Mistake(reason, at=extra_at[:_MAX_NAMED], ours=missing_at[:_MAX_NAMED])


def first_difference(tokens: list[str], expected: list[str]) -> Mistake:
    at = next(at for at, token in enumerate(tokens) if token != expected[at])
    reason = f"we expected {quote(expected[at])}, but found {quote(tokens[at])}."
    return Mistake(reason, at=[at], ours=[at])


def not_a_permutation(tokens: list[str], answer: Sequence[int], noun: str) -> Mistake | None:
    """Check that the tokens are the answer's numbers in some order. The two have equal lengths.

    `noun` is what the message calls one number, such as `book number`.
    """
    expected = list(map(str, answer))
    if set(tokens) == set(expected):
        return None
    start = min(answer)
    other_start = 1 if start == 0 else 0
    if set(tokens) == {str(number - start + other_start) for number in answer}:
        return Mistake(f"your output counts from {other_start}, but the {noun}s start at {start}.")
    extra_at = _left_over(tokens, expected)[0]
    missing_at = _left_over(expected, tokens)[0]
    extra = tokens[extra_at]
    if extra in expected:
        reason = (
            f"your output has the {noun} {extra} more than once. "
            f"The {noun} {expected[missing_at]} is missing."
        )
        return Mistake(reason, at=[tokens.index(extra), extra_at], ours=[missing_at])
    reason = f"we expected a {noun} ({start} to {max(answer)}), but found {quote(extra)}."
    return Mistake(reason, at=[extra_at], ours=[missing_at])


def _values_are(values: list[str]) -> str:
    """Start a sentence, as in `The value “3” is` or `The values “3”, “4” are`."""
    named = listed([quote(value) for value in values], _MAX_NAMED)
    return f"The value {named} is" if len(values) == 1 else f"The values {named} are"


def _left_over(tokens: Sequence[str], others: Sequence[str]) -> list[int]:
    """Return the positions of the tokens that have no match in `others`. A match is used once."""
    unused = Counter(others)
    positions = []
    for at, token in enumerate(tokens):
        unused[token] -= 1
        if unused[token] < 0:
            positions.append(at)
    return positions
