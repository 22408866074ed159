"""What to say of a line or a value that does not fit the format."""

import re
from typing import Literal, NamedTuple

from solvers.errors import InputError, LimitError, plural, quote
from solvers.limits import MAX_DIGITS
from solvers.text import SAVE_AS_UTF8
from solvers.text.numerals import spelt_number
from solvers.text.tokens import Tokens

CUT_OFF = (
    "the test is cut off with dots, as judges show long ones. "
    "Download the whole test, or generate one."
)
_DOTS = re.compile(r"(?:\.\.\.|…)(?: |\W{0,3}(?:truncated\W?)?$)")
Holds = Literal["count", "numbers", "words"]
"""What a row holds: the count or counts that open a case, other numbers, or also words."""


class LineMismatch(NamedTuple):
    """A line that starts at token `start` and should hold `length` values, but does not."""

    name: str
    start: int
    length: int
    holds: Holds
    case: int | None

    def error(self, tokens: Tokens) -> InputError:
        name, start, length, holds, case = self
        stop = tokens.line_end(start)
        word = None if holds == "words" else tokens.first_word(start, stop)
        if word is not None and spelt_number(tokens.word(word)) is None:
            return not_a_number(tokens, word, name, case)
        if _DOTS.search(tokens.word(stop - 1)[-40:]):
            return tokens.error(CUT_OFF, stop - 1, case)
        alone = holds == "count" and length == 1
        wanted = "stand alone" if alone else f"hold {plural(length, 'value')}"
        found = f"{stop - start:,}{' values' if alone else ''}"
        shown = quote(tokens.line_from(start), 70)
        reason = f"{name} should {wanted}, but the line has {found}: {shown}."
        if holds == "words" and stop - start > length:
            reason += " If a name has a space in it, join its parts."
        return tokens.error(reason, start + length, case, before=stop)


class BadValue(NamedTuple):
    """A word at token `start`, in a row that should have a number there."""

    name: str
    start: int
    case: int | None

    def error(self, tokens: Tokens) -> InputError:
        return not_a_number(tokens, self.start, self.name, self.case)


def text_ends(tokens: Tokens, name: str, found: int, length: int) -> str:
    last_words = tokens.words(max(len(tokens) - 2, 0), len(tokens))  # `... (truncated)` is two
    if _DOTS.search(" ".join(last_words)[-40:]):
        return CUT_OFF
    if found:
        return f"the input ends in {name}, after {found:,} of its {plural(length, 'value')}."
    return f"the input ends early, before {name}. A line may be missing, or a count too large."


def not_a_number(tokens: Tokens, index: int, name: str, case: int | None) -> InputError:
    """The error for a word where a number should be, with the likely cause."""
    word = tokens.word(index)
    if word.lstrip("+-").isdecimal() and len(word.lstrip("+-")) > MAX_DIGITS:
        reason = f"{quote(word)} in {name} is longer than the limit of {MAX_DIGITS} digits."
        return tokens.error(reason, index, case, LimitError)
    reason = f"expected a whole number for {name}, but found {quote(word)}."
    if _DOTS.search(word[-40:]):
        reason = CUT_OFF
    elif "\0" in word:
        reason += f" NUL characters suggest a binary file, or UTF-16 with no mark. {SAVE_AS_UTF8}"
    elif re.fullmatch(r"[-+]?\d[\d.,;，]*", word):
        reason += " Write numbers in digits alone, with spaces between them."
    return tokens.error(reason, index, case)
