"""Find where the input starts, below whatever titles and labels the paste has."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from solvers.reading import labels
from solvers.text.tokens import Tokens

_MAX_LINES = 500
# Matches a mistyped count, such as `l` or `2.`, so that it is reported and not skipped as a title.
_MISTYPED = re.compile(
    r"[-+]?\d(?:[\d\s.,;，；]*|\w{1,2})|[lIoOS]\d{0,2}|\d+\s*(?://|#|<-|(?:test )?cases?\b).*"
)
_CONSTRAINT = re.compile(r"[≤⩽]|\s(?:<=?|\\leq?)\s")
_ENDS_LIKE_DATA = re.compile(r"(?:^|\d\W+)\d+\W*$")


class Start(NamedTuple):
    at: int
    given: int | None = None
    """The first count, if it stands in the text before token `at`, as in `T=2`."""
    likely: bool = True
    """Whether an error in reading from here is the paste's own. Otherwise this is just a try."""
    labelled: bool = False
    title: int | None = None
    """The first token of the line above."""


def starts(tokens: Tokens) -> Iterator[Start]:
    """Where the input may start, from the top down. One below an input label is the last."""
    yield Start(0)  # nearly always right, so it is tried before any look at the text
    has_count = False
    for line, title, below_data in _lines_of_first_sample(tokens):
        text, stop = tokens.line_from(line), tokens.line_end(line)
        is_count, has_numbers = _is_count(tokens, line), _opens_with_number(tokens, line)
        is_flat = has_numbers and _is_number(tokens, stop - 1)
        below_label = title is not None and labels.INPUT_LABEL.fullmatch(tokens.line_from(title))
        prefix, on_label = labels.BEFORE_COUNT.match(text), labels.INPUT_LABEL.match(text)
        start = _count_at(tokens, line, prefix.end()) if prefix else Start(line)
        if (below_label and (is_count or is_flat)) or (prefix and on_label):
            yield start._replace(labelled=True)
            return
        if has_count:
            continue
        if has_count := bool(prefix or is_count):
            if start.at:
                yield start if prefix else start._replace(title=title)
        elif on_label and labels.LABEL.match(text) and _is_number(tokens, stop - 1):
            # A flattened input after a label, which may have a number of its own: `Input 1 6 2 …`.
            near = [k for k in range(line, min(stop - 1, line + 8)) if _is_number(tokens, k)]
            near = [k for k in near if not labels.LABEL.match(tokens.line_from(k + 1))]
            has_count = bool(near)
            yield from (Start(k, likely=k == near[0]) for k in near[:2])
        elif not below_data and not on_label and (has_numbers or below_label or title is None):
            yield start  # `5 Ann Bob …` is a flattened input. For a title, its error may be needed.


def numbers_in_title(tokens: Tokens, start: Start) -> Iterator[Start]:
    """The starts whose count is a number in the line above, like the 2 of `2 tests`."""
    title = "" if start.title is None else tokens.line_from(start.title)
    numbers = re.findall(r"\d+", labels.OWN_NUMBER.sub(" ", title))
    for number in numbers if len(numbers) < 3 else ():
        yield Start(start.at, int(number), likely=bool(labels.COUNTED.search(title)))


def _lines_of_first_sample(tokens: Tokens) -> Iterator[tuple[int, int | None, bool]]:
    """Each line's first token, that of the line above, and whether any above looks like data."""
    above, title, below_data = None, "", False
    for line, stop in pairwise([0, *tokens.line_ends[:_MAX_LINES]]):
        if labels.after_chrome(tokens, line) < stop:
            text = tokens.line_from(line)
            is_data = not tokens.is_word[line] or _is_count(tokens, line)
            if below_data and is_data and labels.is_later_label(title):
                return
            yield line, above, below_data
            # Whatever stands below `Input 1` is a sample, but below `Input` it may be prose.
            below_label = labels.INPUT_LABEL.fullmatch(title) and not labels.LABEL.match(text)
            is_sample = below_label and re.search(r"\d", title + text[-1])
            below_data = below_data or bool(is_sample or _ENDS_LIKE_DATA.search(text))
            above, title = line, text


def _is_count(tokens: Tokens, line: int) -> bool:
    """Whether a line is one number, opens with two, or is a count that is spelt out or mistyped."""
    text, second = tokens.line_from(line), min(line + 1, tokens.line_end(line) - 1)
    in_digits = _opens_with_number(tokens, line) and _is_number(tokens, second)
    return bool(in_digits or _MISTYPED.fullmatch(text) or labels.spelt_number(text))


def _opens_with_number(tokens: Tokens, line: int) -> bool:
    return _is_number(tokens, line) and not _CONSTRAINT.search(tokens.line_from(line))


def _is_number(tokens: Tokens, index: int) -> bool:
    return not tokens.is_word[index] or labels.spelt_number(tokens.word(index)) is not None


def _count_at(tokens: Tokens, line: int, skipped: int) -> Start:
    """The start whose count stands so many characters into the line at token `line`."""
    index = tokens.index_at(offset := tokens.span(line)[0] + skipped)
    first, last = tokens.span(index)
    count = tokens.text[offset:last]
    is_glued = first < offset and count.isdecimal() and len(count) < 9
    return Start(index + 1, int(count)) if is_glued else Start(index)
