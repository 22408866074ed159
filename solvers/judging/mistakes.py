"""Describe the mistakes that any problem's output can have."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto

from solvers.problem import Mistake
from solvers.wording import listed, plural, quote

LIST_PUNCTUATION = re.compile(r"[][(){},']")
"""What a language puts around and between the values of a list that it prints."""


class Fault(Enum):
    """Something that is wrong with an output as a whole, and not with one case."""

    EMPTY = auto()
    TOO_LONG = auto()
    TOO_MANY_LINES = auto()
    NOT_UTF8 = auto()
    NO_SPACES = auto()


def printed_as_list(printed: Sequence[str], allowed: set[str]) -> Mistake | None:
    """Name the punctuation in a line such as `[0, 1, 2]`, except for the `allowed` characters."""
    punctuation = dict.fromkeys(LIST_PUNCTUATION.findall("".join(printed)))
    found = listed([quote(character) for character in punctuation if character not in allowed])
    reason = f"your line has {found}. Print only the values, with spaces between them."
    return Mistake(reason, [0], [0]) if found else None


def wrong_length(printed: Sequence[str], expected: Sequence[str]) -> Mistake | None:
    """Name the extra and the missing values, if a line has the wrong number of values."""
    if len(printed) == len(expected):
        return None
    found = f"has {len(printed):,}" if printed else "is empty"
    reason = f"we expected {plural(len(expected), 'value')}, but your line {found}."

    # We compare only the start of a very long line. Then we cannot say how many values are extra,
    # or that a value is missing.
    compared = printed[: len(expected) + 20]
    is_whole_line = len(compared) == len(printed)
    extra = _left_over(compared, expected)
    missing = _left_over(expected, compared)
    if extra:
        named = extra if is_whole_line else extra[:3]
        reason += f" Extra: {listed([quote(compared[at]) for at in named], 3)}."
    if is_whole_line and 0 < len(missing) < len(expected):
        reason += f" Missing: {listed([quote(expected[at]) for at in missing], 3)}."
    return Mistake(reason, extra[:3], missing[:3])


def first_difference(words: list[str], expected: list[str]) -> Mistake:
    at = next(at for at, word in enumerate(words) if word != expected[at])
    return Mistake(f"we expected {quote(expected[at])}, but found {quote(words[at])}.", [at], [at])


def not_a_permutation(words: list[str], answer: Sequence[int], noun: str) -> Mistake | None:
    """Check that the words are the answer's numbers in some order. The two have equal lengths."""
    expected = list(map(str, answer))
    if set(words) == set(expected):
        return None
    first = min(answer)
    shift = 1 if first == 0 else -first  # from counting from 0 to counting from 1, or back
    if set(words) == {str(number + shift) for number in answer}:
        return Mistake(
            f"your output counts from {first + shift}, but {noun}s are counted from {first}."
        )
    extra = _left_over(words, expected)
    word = words[extra[0]]
    missing = _left_over(expected, words)[0]
    if word in expected:
        reason = f"your output has {noun} {word} twice. Missing: {expected[missing]}."
        return Mistake(reason, (words.index(word), extra[0]), [missing])
    reason = f"we expected a {noun} from {first} to {max(answer)}, but found {quote(word)}."
    return Mistake(reason, extra[:1], [missing])


def _left_over(words: Sequence[str], others: Sequence[str]) -> list[int]:
    """Return the positions of the words that have no match in `others`. A match is used once."""
    unused = Counter(others)
    positions = []
    for at, word in enumerate(words):
        unused[word] -= 1
        if unused[word] < 0:
            positions.append(at)
    return positions
