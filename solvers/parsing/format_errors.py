"""The messages for a line or a value that does not fit the input format."""

import re
from typing import NamedTuple

from solvers.errors import InputError, LimitError
from solvers.limits import MAX_DIGITS
from solvers.text import SAVE_AS_UTF8
from solvers.text.numerals import number_from_words
from solvers.text.tokens import Tokens
from solvers.wording import plural, quote

_DOTS = re.compile(r"(?:\.\.\.|…)(?: |\W{0,3}(?:truncated\W?)?$)")
_MAX_DOTS_LENGTH = 40
_CUT_OFF = (
    "the input stops at three dots. Judges show only the start of a long test. "
    "Download the whole test from the judge, or generate a test here."
)
MAY_LACK_A_LINE = "A line may be missing, or a count may be too large."


class WrongLength(NamedTuple):
    """A line that should have `length` values, but has more or fewer."""

    name: str
    """What the row holds, such as `the page counts`."""
    start: int
    """The index of the line's first token."""
    length: int
    has_words: bool
    """Whether the row may hold words, such as names. Other rows hold only numbers."""
    case: int | None

    def is_cut_off(self, tokens: Tokens) -> bool:
        return _ends_in_dots(tokens.word(tokens.line_end(self.start) - 1))

    def error(self, tokens: Tokens) -> InputError:
        stop = tokens.line_end(self.start)
        word = None if self.has_words else tokens.first_word(self.start, stop)
        if word is not None and number_from_words(tokens.word(word)) is None:
            return NotANumber(self.name, word, self.case).error(tokens)
        if self.is_cut_off(tokens):
            return tokens.error(_CUT_OFF, stop - 1, self.case)

        found = stop - self.start
        reason = (
            f"this line should have {plural(self.length, 'value')}, for {self.name}. "
            f"The line has {plural(found, 'value')}: {quote(tokens.line_from(self.start), 70)}."
        )
        if self.has_words and found > self.length:
            reason += " If a name has a space in it, remove the space."
        return tokens.error(reason, self.start + self.length, self.case, line_stop=stop)


class NotANumber(NamedTuple):
    """A word in a place where the format has a number."""

    name: str
    """What the row holds, such as `the page counts`."""
    start: int
    """The index of the word."""
    case: int | None

    def is_cut_off(self, tokens: Tokens) -> bool:
        return _ends_in_dots(tokens.word(self.start))

    def error(self, tokens: Tokens) -> InputError:
        word = tokens.word(self.start)
        digits = word.lstrip("+-")
        if digits.isdecimal() and len(digits) > MAX_DIGITS:
            reason = f"{quote(word)} in {self.name} has more than our limit of {MAX_DIGITS} digits."
            return tokens.error(reason, self.start, self.case, LimitError)
        if self.is_cut_off(tokens):
            return tokens.error(_CUT_OFF, self.start, self.case)

        reason = f"we expected a whole number for {self.name}, but found {quote(word)}."
        if "\0" in word:
            reason += f" The file may be UTF-16, or not a text file. {SAVE_AS_UTF8}"
        elif re.fullmatch(r"[-+]?\d[\d.,;，]*", word):
            reason += " Write each number with digits only, and put spaces between the numbers."
        return tokens.error(reason, self.start, self.case)


def ends_early(tokens: Tokens, name: str, found: int, length: int) -> str:
    """Explain that the text ends after `found` of the `length` values in the row `name`."""
    last_words = tokens.words(max(len(tokens) - 2, 0), len(tokens))  # `... (truncated)` is two
    if _ends_in_dots(" ".join(last_words)):
        return _CUT_OFF
    if found:
        expected = plural(length, "value")
        return f"the input ends early. We expected {expected} for {name}, but found {found:,}."
    return f"the input ends early, before {name}. {MAY_LACK_A_LINE}"


def _ends_in_dots(text: str) -> bool:
    return _DOTS.search(text[-_MAX_DOTS_LENGTH:]) is not None
