"""Describe the mistakes that any problem's output can have."""

import re
from collections import Counter
from collections.abc import Sequence

from solvers.problem import Mistake
from solvers.wording import listed, plural, quote

LIST_MARK = re.compile(r"[][(){},']")
"""What a language puts around and between the values of a list that it prints."""


def printed_as_list(printed: Sequence[str], allowed: set[str]) -> Mistake | None:
    """Name the marks in a line such as `[0, 1, 2]`. `allowed` holds the answer's own characters."""
    marks = dict.fromkeys(LIST_MARK.findall("".join(printed)))
    found = listed([quote(mark) for mark in marks if mark not in allowed])
    reason = f"your line has {found}. Print only the values, with spaces between them."
    return Mistake(reason, [0], [0]) if found else None


def wrong_length(printed: Sequence[str], expected: Sequence[str]) -> Mistake | None:
    if len(printed) == len(expected):
        return None
    count, words = len(printed), printed[: len(expected) + 20]
    found = f"has {count:,}" if count else "is empty"
    reason = f"we expected {plural(len(expected), 'value')}, but your line {found}."
    extra, missing = _left_over(words, expected), _left_over(expected, words)
    if extra:
        named = extra if len(words) == count else extra[:3]  # A long line was not read whole.
        reason += f" Extra: {listed([quote(words[at]) for at in named], 3)}."
    if missing and len(missing) < len(expected) and len(words) == count:
        reason += f" Missing: {listed([quote(expected[at]) for at in missing], 3)}."
    return Mistake(reason, extra[:3], missing[:3])


def first_difference(words: list[str], expected: list[str]) -> Mistake:
    at = next(at for at, word in enumerate(words) if word != expected[at])
    return Mistake(f"we expected {quote(expected[at])}, but found {quote(words[at])}.", [at], [at])


def not_a_permutation(words: list[str], answer: Sequence[int], noun: str) -> Mistake | None:
    """Check that the words are the answer's numbers in some order. The two have equal lengths."""
    expected, first = list(map(str, answer)), min(answer)
    if set(words) == set(expected):
        return None
    if set(words) == {str(number - first + (not first)) for number in answer}:
        return Mistake(
            f"your output counts from {1 - first}, but {noun}s are counted from {first}."
        )
    extra = _left_over(words, expected)
    word, missing = words[extra[0]], _left_over(expected, words)[0]
    if word in expected:
        reason = f"your output has {noun} {word} twice. Missing: {expected[missing]}."
        return Mistake(reason, (words.index(word), extra[0]), [missing])
    reason = f"we expected a {noun} from {first} to {max(answer)}, but found {quote(word)}."
    return Mistake(reason, extra[:1], [missing])


def _left_over(words: Sequence[str], others: Sequence[str]) -> list[int]:
    """Return the positions of the words that remain after each of `others` removes its match."""
    left, positions = Counter(others), []
    for at, word in enumerate(words):
        left[word] -= 1
        if left[word] < 0:
            positions.append(at)
    return positions
