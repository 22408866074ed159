"""Find where the input starts: at the first data under a label, or else at the first data.

Round 2            a title. Its 2 may be T, so that is tried too
Sample Input 1     a label. Its 1 is its own, and it rules out the titles above it
3                  data
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from solvers.pastes import labels
from solvers.pastes.labels import COPY, INPUT, OUTPUT, SAMPLE
from solvers.text import BREAKS, SPACES, ZERO_WIDTH
from solvers.text.numerals import spelt_number

_MAX_HEAD, _MAX_LINES, _MAX_LINE = 200_000, 2000, 1500
"""How far we look, in characters, lines, and characters of a line. A problem's page fits."""

_WORD = rf'[^{SPACES}{ZERO_WIDTH}\0,;，；|"`]+'
_NUMBER = r"[-+＋－−]?\d+[.:)]?"  # or a line's number, such as `1.`
_CONSTRAINT = r"[≤⩽]|\s(?:<=?|\\leq?)\s"
_OWN_NUMBER = rf"(?i)(?:{INPUT}|{SAMPLE})[\s,#例]*(\d+)"
# `Input:`, `Test 1 input:` or `输入 #1复制`, directly before the input.
_LABEL_BEFORE = (
    rf"(?i).{{0,30}}(?:{INPUT})(?:{SAMPLE}|[\W例]){{0,12}}?\d*\W{{0,3}}(?:[:：]|{COPY})[\s*,]*"
)
_NUMBERED_LABEL = rf"(?i)(?:{SAMPLE})?\W{{0,3}}(?:{INPUT})[\s,#]+(\d+)[\s,]+(?=\w)"
# What else may stand before the first count on its line.
_LEAD = rf'(?i)[> ]*(?:`+|~~~|<pre>|{COPY}|[Tn] ?= *|"(?!\w+"))?'
_STATES_COUNT = r"(?i)[> ]*(?:\w+ (?:tests|test ?cases|cases)|(?:tests|cases|T): *\w+)\W*"


class Start(NamedTuple):
    offset: int
    """The character at which the input starts."""
    titles: tuple[str, ...] = ()
    """The lines above it, in which a number may be T."""
    rival_until: int | None = None
    """For data that is not the labelled input, where that one's label starts."""

    def title_with(self, count: int) -> str | None:
        """The nearest title that has this number, other than as a label's own."""
        for title in reversed(self.titles):
            words = re.findall(r"\d{1,9}|[A-Za-z]+(?:-[a-z]+)?", re.sub(_OWN_NUMBER, "", title))
            if count in {int(word) if word.isdecimal() else spelt_number(word) for word in words}:
                return title
        return None


def states_count(title: str) -> bool:
    """Whether it gives the count and no more: `2 tests`, `two test cases` or `Tests: 2`."""
    return re.fullmatch(_STATES_COUNT, title) is not None


def starts(text: str) -> list[Start]:
    """The likeliest first. There are at most three."""
    first: list[Start] = []
    titles: list[str] = []
    label_at, is_below_row = None, False
    for offset, line in _lines_of_first_sample(text):
        places, has_label = _data_in(line)
        is_row = re.search(r"\d[\s,;]+\d", line) is not None
        if has_label and first and is_below_row:  # a row of `ranking`, whose first name is `Input`
            places = []
        is_below_row = is_row or bool(places)
        if not places:
            label_at = offset if labels.is_input_label(line) and not is_row else None
            titles = [line] if label_at is not None else [*titles, line]
        elif has_label or label_at is not None:
            rivals = [start._replace(rival_until=label_at or offset) for start in first]
            above = () if has_label else tuple(titles)
            return [Start(offset + place, above) for place in places] + rivals
        elif not first:
            first = [Start(offset + places[0], tuple(titles))]
    return first


def _data_in(line: str) -> tuple[list[int], bool]:
    """The places in a line at which data may start, and whether a label stands before them."""
    start = _after_lead(line, 0)
    if _is_data(line[start:]):
        return [start], False
    places = []
    if label := re.match(_LABEL_BEFORE, line):
        places = [_after_lead(line, label.end())]
    elif own := re.match(_NUMBERED_LABEL, line):
        # In `Input 2 1 3 …` the 2 may be the label's or the input's. A 1 is likelier the label's.
        places = [own.end(), own.start(1)] if own[1] == "1" else [own.start(1), own.end()]
    return [place for place in places if _is_data(line[place:])], True


def _after_lead(line: str, place: int) -> int:
    lead = re.match(_LEAD, line[place:])
    return place + (lead.end() if lead else 0)


def _is_data(line: str) -> bool:
    """Whether it is a count, or opens like a whole input: `2 3 3 …` or `2 Ann Bob Cy Dee 1 …`."""
    words = re.findall(_WORD, line)
    is_number = [re.fullmatch(_NUMBER, word) is not None for word in words[:7]]
    if not words or not (is_number[0] or spelt_number(words[0]) is not None):
        return False
    if len(words) == 1 or spelt_number(line) is not None:
        return True
    return (is_number[1] or any(is_number[5:])) and not re.search(_CONSTRAINT, line)


def _lines_of_first_sample(text: str) -> Iterator[tuple[int, str]]:
    """The lines down to the first sample's end. So a broken sample never gives way to the next."""
    has_begun = is_in_numbered_sample = False
    two_above = above = ""
    for offset, line in _lines(text):
        # Where both labels stand above both texts, the input comes first.
        is_output = labels.is_label(above, OUTPUT) and not labels.is_input_label(two_above)
        is_output = is_output and re.match(r"[> ]*\d", line) is not None
        if (is_output and has_begun) or (is_in_numbered_sample and labels.is_label(line)):
            return
        yield offset, line
        has_begun = has_begun or labels.is_input_label(line) or (not is_output and _is_data(line))
        if labels.is_label(above, INPUT) and re.search(_OWN_NUMBER, above):
            is_in_numbered_sample = not labels.is_label(line)
        two_above, above = above, line


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """The offset and the start of each of the first lines, but for blank ones and chrome."""
    filled = re.compile(rf"[^\s{ZERO_WIDTH}][^{BREAKS}]*")
    start = len(text) - len(text.lstrip())
    for found in islice(filled.finditer(text, start, start + _MAX_HEAD), _MAX_LINES):
        line = found[0][:_MAX_LINE].rstrip()
        words = re.findall(r"[^\s>,;]+", line[:200])
        if not all(map(labels.is_chrome, words)):
            yield found.start(), line
