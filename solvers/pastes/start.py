"""Find where the input starts, below whatever titles and labels the paste has."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from solvers.pastes import labels
from solvers.text.numerals import spelt_number
from solvers.text.tokens import Tokens

_MAX_LINES = 500
# Matches a mistyped count, such as `l` or `2.`, so that it is reported and not skipped as a title.
_MISTYPED = re.compile(
    r"[-+]?\d(?:[\d\s.,;，；]*|\w{1,2})|[lIoOS]\d{0,2}|\d+\s*(?://|#|<-|(?:test )?cases?\b).*"
)
_CONSTRAINT = re.compile(r"[≤⩽]|\s(?:<=?|\\leq?)\s")
# A lone number, or two at a line's end. Those of `Sample 2/3` or `Version 2.0` are a title's.
_ENDS_LIKE_DATA = re.compile(r"(?:^|\d(?![-/.:])\W+)\d+\W*$")


class Start(NamedTuple):
    at: int
    given: int | None = None
    """The first count, if it stands in the text before token `at`, as in `T=2`."""
    likely: bool = True
    """Whether an error in reading from here is the paste's own. Otherwise this is just a try."""
    labelled: bool = False
    source: int = 0
    """For a rival or a given count, the first token of the line that holds the count."""
    exact: bool = False
    """Whether every line must fit, since the count may be just a number in a title."""


def starts(tokens: Tokens) -> Iterator[list[Start]]:
    """Where the input may start, from the top down. One below an input label is the last.

    Each list holds one start, and then its rivals, which take another number as the first count.
    Below the title `Tests 2`, the start is the next line, and its rival takes the 2.
    """
    yield [Start(0)]  # nearly always right, so it is tried before any look at the text
    has_count = False  # once it is found, only an input label further down gives another start
    rivals: list[Start] = []
    for line, above, below_data in _lines_of_first_sample(tokens):
        text, stop = tokens.line_from(line, plain=True), tokens.line_end(line)
        is_count, has_numbers = _is_count(tokens, line), _opens_with_number(tokens, line)
        is_flattened = has_numbers and _is_number(tokens, stop - 1)
        below_label = labels.INPUT_LABEL.fullmatch(above)
        prefix, on_label = labels.BEFORE_COUNT.match(text), labels.INPUT_LABEL.match(text)
        start = _count_at(tokens, line, prefix.end()) if prefix else Start(line)
        if (below_label and (is_count or is_flattened)) or (prefix and on_label):
            yield [start._replace(labelled=True)]
            return
        if has_count:
            continue
        if has_count := bool(prefix or is_count):
            if start.at:
                yield [start, *(rival._replace(at=line) for rival in rivals if not prefix)]
        elif on_label and labels.LABEL.match(text) and (found := _after_label(tokens, line)):
            has_count = any(one.likely for one in found)
            yield found
        elif not below_data and not on_label and (has_numbers or below_label or not above):
            # A flattened input such as `5 Ann Bob …`, or the line to blame if no count follows.
            yield [start]
        if (found := _counts_in_title(text, line)) or labels.LABEL.match(text):
            rivals = found
        elif re.search(r"\d", text):  # such as `Problem 3`: only a stated count above it is kept
            rivals = [rival for rival in rivals if rival.likely]


def _counts_in_title(title: str, line: int) -> list[Start]:
    """The starts whose count is a number in the title, like the 2 of `2 tests` or `two tests`."""
    text = labels.OWN_NUMBER.sub(" ", title)
    beside = ["".join(groups) for groups in labels.COUNTED.findall(text)]
    stated = [int(word) if word.isdecimal() else spelt_number(word) for word in beside]
    numbers = [*map(int, re.findall(r"\d+", text))] or [*filter(None, stated)]
    if len(title.split()) > 3 and not re.search(r"\d\W*$", title):  # prose: `I failed 3 tests`
        stated = []
    found = [Start(line, n, likely=n in stated, source=line, exact=True) for n in numbers]
    return found if len(found) < 3 else []


def _after_label(tokens: Tokens, line: int) -> list[Start]:
    """The starts in a line such as `Input 1 6 2 …`, whose first number may be the label's own."""
    stop = tokens.line_end(line)
    near = (k for k in range(line, min(stop - 1, line + 8)) if _is_number(tokens, k))
    first = next((k for k in near if not labels.LABEL.match(tokens.line_from(k + 1))), None)
    if first is None:
        return []
    if not _is_number(tokens, first + 1):  # names follow, or prose if the line has few numbers
        return [Start(first, likely=(~tokens.is_word[first:stop]).sum() > 2)]
    is_own = tokens.values[first] == 1 or first + 2 == stop  # `Input 1 …`, or `Input 2 T` alone
    likelier, other = (first + 1, first) if is_own else (first, first + 1)
    return [Start(likelier), Start(other, likely=False, source=line)]


def _lines_of_first_sample(tokens: Tokens) -> Iterator[tuple[int, str, bool]]:
    """Each line's first token, the line above, and whether any above looks like data."""
    above, below_data = "", False
    for line, stop in pairwise([0, *tokens.line_ends[:_MAX_LINES]]):
        if labels.after_chrome(tokens, line) < stop:
            text = tokens.line_from(line, plain=True)
            is_data = not tokens.is_word[line] or _is_count(tokens, line)
            if below_data and is_data and labels.is_later_label(above):
                return
            yield line, above, below_data
            # Whatever stands below `Input 1` is a sample, but below `Input` it may be prose.
            below_label = labels.INPUT_LABEL.fullmatch(above) and not labels.LABEL.match(text)
            is_sample = below_label and re.search(r"\d", above + text[-1:])
            below_data = below_data or bool(is_sample or _ENDS_LIKE_DATA.search(text))
            above = text


def _is_count(tokens: Tokens, line: int) -> bool:
    """Whether a line is one number, opens with two, or is a count that is spelt out or mistyped."""
    text, second = tokens.line_from(line, plain=True), min(line + 1, tokens.line_end(line) - 1)
    in_digits = _opens_with_number(tokens, line) and _is_number(tokens, second)
    return bool(in_digits or _MISTYPED.fullmatch(text) or spelt_number(text))


def _opens_with_number(tokens: Tokens, line: int) -> bool:
    return _is_number(tokens, line) and not _CONSTRAINT.search(tokens.line_from(line))


def _is_number(tokens: Tokens, index: int) -> bool:
    return not tokens.is_word[index] or spelt_number(tokens.word(index)) is not None


def _count_at(tokens: Tokens, line: int, skipped: int) -> Start:
    """The start whose count stands so many characters into the line at token `line`."""
    index = tokens.index_at(offset := tokens.span(line)[0] + skipped)
    first, last = tokens.span(index)
    count = tokens.text[offset:last]
    is_glued = first < offset and count.isdecimal() and len(count) < 9
    return Start(index + 1, int(count), source=line) if is_glued else Start(index)
