"""The mistakes that any problem's output can have."""

import re
from collections import Counter
from collections.abc import Sequence

from solvers.errors import listed, plural, quote
from solvers.problem import Mistake

LIST_MARK = re.compile(r"[][(){},']")
"""What a language puts around and between the values of a list that it prints."""


def printed_as_list(printed: Sequence[str], allowed: set[str]) -> Mistake | None:
    """For a line such as `[0, 1, 2]`. `allowed` holds the answer's own characters."""
    marks = dict.fromkeys(LIST_MARK.findall("".join(printed)))
    found = listed([quote(mark) for mark in marks if mark not in allowed])
    reason = f"your line has {found}. Print only the values, with spaces between them."
    return Mistake(reason, [0], [0]) if found else None


def wrong_length(printed: Sequence[str], expected: Sequence[str]) -> Mistake | None:
    if len(printed) == len(expected):
        return None
    count, words = len(printed), printed[: len(expected) + 20]
    found = f"has {plural(count, 'value')}" if count else "is empty: it has no values"
    reason = f"your line {found}, but should have {len(expected):,}."
    extra, lacking = _beyond(words, expected), _beyond(expected, words)
    if extra:
        named = extra if len(words) == count else extra[:3]  # of a long run, not all were counted
        reason += f" Out of place: {listed([quote(words[at]) for at in named], 3)}."
    if lacking and len(lacking) < len(expected) and len(words) == count:
        reason += f" It lacks {listed([quote(expected[at]) for at in lacking], 3)}."
    return Mistake(reason, extra[:3], lacking[:3])


def first_difference(words: list[str], expected: list[str]) -> Mistake:
    at = next(at for at, word in enumerate(words) if word != expected[at])
    return Mistake(f"expected {quote(expected[at])}, but found {quote(words[at])}.", [at], [at])


def not_a_permutation(words: list[str], answer: Sequence[int], noun: str) -> Mistake | None:
    """The mistake, unless the words, as many as the answer's, are its numbers, spelt plainly."""
    expected, first = list(map(str, answer)), min(answer)
    if set(words) == set(expected):
        return None
    if set(words) == {str(number - first + (not first)) for number in answer}:
        return Mistake(
            f"your output counts from {1 - first}, but {noun}s are counted from {first}."
        )
    extra = _beyond(words, expected)
    word, lacking = words[extra[0]], _beyond(expected, words)[0]
    if word in expected:
        reason = f"your output has {noun} {word} twice, and lacks {expected[lacking]}."
        return Mistake(reason, (words.index(word), extra[0]), [lacking])
    reason = f"expected a {noun} from {first} to {max(answer)}, but found {quote(word)}."
    return Mistake(reason, extra[:1], [lacking])


def _beyond(words: Sequence[str], others: Sequence[str]) -> list[int]:
    """The positions of the words that are left over once `others` have each taken one."""
    left, positions = Counter(others), []
    for at, word in enumerate(words):
        left[word] -= 1
        if left[word] < 0:
            positions.append(at)
    return positions
