"""Find where the input starts: at the first data under a label, or else at the first data.

Round 2            a title. Its 2 may be T, so we try that too
Sample Input 1     a label. Its 1 only numbers the sample, and the titles above it do not count
3                  data
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from solvers.pastes import labels
from solvers.pastes.labels import COPY, INPUT, OUTPUT, SAMPLE
from solvers.text import BREAKS, SPACES, ZERO_WIDTH
from solvers.text.numerals import number_from_words

# How far we look for the start. A problem's whole web page is within these limits.
_MAX_CHARACTERS = 200_000
_MAX_LINES = 2000
_MAX_LINE_LENGTH = 1500
_WORDS_TO_SEE = 7
"""Enough for a count, four names and the first numbers after them."""

_WORD = rf'[^{SPACES}{ZERO_WIDTH}\0,;，；|"`]+'
_NUMBER = r"[-+＋－−]?\d+"
_NUMBER_OR_LINE_NUMBER = rf"{_NUMBER}[.:)]?"
_CONSTRAINT = r"[≤⩽]|\s(?:<=?|\\leq?)\s"
# The 2 of `Example 2`.
_SAMPLE_NUMBER = rf"(?i)(?:{INPUT}|{SAMPLE})[\s,#例]*(\d+)"
# `Input:`, `Test 1 input:` or `输入 #1复制`, with the input on the same line.
_LABEL_WITH_COLON = (
    rf"(?i).{{0,30}}(?:{INPUT})(?:{SAMPLE}|[\W例]){{0,12}}?\d*\W{{0,3}}(?:[:：]|{COPY})[\s*,]*"
)
# `Sample Input 2`, with the input on the same line.
_LABEL_WITH_NUMBER = rf"(?i)(?:{SAMPLE})?\W{{0,3}}(?:{INPUT})[\s,#]+(\d+)[\s,]+(?=\w)"
# Other text that may stand before the first count on its line, such as `> ` or `T=`.
_PREFIX = rf'(?i)[> ]*(?:`+|~~~|<pre>|{COPY}|[Tn] ?= *|"(?!\w+"))?'
_STATED_COUNT = r"(?i)[> ]*(?:\w+ (?:tests|test ?cases|cases)|(?:tests|cases|T): *\w+)\W*"


class Start(NamedTuple):
    """A place at which the input may start."""

    offset: int
    titles: tuple[str, ...] = ()
    """The lines above the input. A number in one of them may be T."""
    stop: int | None = None
    """If a second input with a label follows this one, the offset of that label."""

    def title_with(self, count: int) -> str | None:
        """Return the nearest title that has this number. The 2 of `Example 2` does not count."""
        for title in reversed(self.titles):
            words = re.findall(r"\d{1,9}|[A-Za-z]+(?:-[a-z]+)?", re.sub(_SAMPLE_NUMBER, "", title))
            numbers = {int(word) if word.isdecimal() else number_from_words(word) for word in words}
            if count in numbers:
                return title
        return None


def states_count(title: str) -> bool:
    """Return whether the title gives only T, as in `2 tests`, `two test cases` or `Tests: 2`."""
    return re.fullmatch(_STATED_COUNT, title) is not None


def find_starts(text: str) -> list[Start]:
    """Return the places at which the input may start, likeliest first. There are at most three."""
    unlabelled: list[Start] = []  # the first data, if no label stands above it
    titles: list[str] = []
    label_offset = None  # where the line above starts, if that line is an input's label
    is_below_data = False
    for offset, line in _lines_of_first_sample(text):
        columns, has_own_label = _data_columns(line)
        has_several_numbers = re.search(r"\d[\s,;]+\d", line) is not None
        if has_own_label and unlabelled and is_below_data:
            columns = []  # This line is a row of names, and the first name is `Input`.
        is_below_data = has_several_numbers or bool(columns)

        if not columns and labels.is_input_label(line) and not has_several_numbers:
            label_offset, titles = offset, [line]
        elif not columns:
            label_offset = None
            titles.append(line)
        elif has_own_label or label_offset is not None:
            titles_above = () if has_own_label else tuple(titles)
            labelled = [Start(offset + column, titles_above) for column in columns]
            return labelled + [start._replace(stop=label_offset or offset) for start in unlabelled]
        elif not unlabelled:
            unlabelled = [Start(offset + columns[0], tuple(titles))]
    return unlabelled


def _data_columns(line: str) -> tuple[list[int], bool]:
    """Return the columns at which data may start in a line, and whether a label is before them."""
    column = _skip_prefix(line, 0)
    if _is_data(line[column:]):
        return [column], False

    columns = []
    with_colon = re.match(_LABEL_WITH_COLON, line)
    with_number = re.match(_LABEL_WITH_NUMBER, line)
    if with_colon:
        columns = [_skip_prefix(line, with_colon.end())]
    elif with_number:
        # In `Input 2 1 3 …`, the 2 may be T or the sample's number. A 1 is likelier the sample's.
        columns = [with_number.start(1), with_number.end()]
        if with_number[1] == "1":
            columns.reverse()
    return [column for column in columns if _is_data(line[column:])], True


def _skip_prefix(line: str, column: int) -> int:
    prefix = re.match(_PREFIX, line[column:])
    return column + (prefix.end() if prefix else 0)


def _is_data(line: str) -> bool:
    """Return whether the line is a count, or starts like a whole input on one line.

    `2 3 3 …` and `2 Ann Bob Cy Dee 1 …` start like an input. `2 tests` and `1)` are titles.
    """
    words = re.findall(_WORD, line)
    if not words:
        return False
    is_first_in_words = number_from_words(words[0]) is not None
    if len(words) == 1:
        return is_first_in_words or re.fullmatch(_NUMBER, words[0]) is not None
    is_number = [
        re.fullmatch(_NUMBER_OR_LINE_NUMBER, word) is not None for word in words[:_WORDS_TO_SEE]
    ]
    if not (is_number[0] or is_first_in_words):
        return False
    if number_from_words(line) is not None:
        return True
    has_more_numbers = is_number[1] or any(is_number[5:])  # directly, or after a few names
    return has_more_numbers and not re.search(_CONSTRAINT, line)


def _lines_of_first_sample(text: str) -> Iterator[tuple[int, str]]:
    """Yield the lines down to the end of the first sample, each with its offset.

    We stop there so that, if the first sample has an error, we never answer the second instead.
    """
    has_begun = is_in_numbered_sample = False
    two_above = above = ""
    for offset, line in _lines(text):
        # Some pages put both labels above both texts. The first text is then the input.
        is_under_output_label = labels.is_label(above, OUTPUT) and not labels.is_input_label(
            two_above
        )
        is_output = is_under_output_label and re.match(r"[> ]*\d", line) is not None
        if (is_output and has_begun) or (is_in_numbered_sample and labels.is_label(line)):
            return
        yield offset, line
        has_begun = has_begun or labels.is_input_label(line) or (not is_output and _is_data(line))
        if labels.is_label(above, INPUT) and re.search(_SAMPLE_NUMBER, above):
            is_in_numbered_sample = not labels.is_label(line)
        two_above, above = above, line


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield the first lines with their offsets. Skip blank lines and page decoration."""
    filled_line = re.compile(rf"[^\s{ZERO_WIDTH}][^{BREAKS}]*")
    start = len(text) - len(text.lstrip())
    for found in islice(filled_line.finditer(text, start, start + _MAX_CHARACTERS), _MAX_LINES):
        line = found[0][:_MAX_LINE_LENGTH].rstrip()
        words = re.findall(r"[^\s>,;]+", line[: labels.MAX_SEARCHED])
        if not all(map(labels.is_page_decoration, words)):
            yield found.start(), line
