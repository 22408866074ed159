"""Recognise what comes along with a paste: titles, labels and the output part."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from solvers.problem import AnyProblem
from solvers.tokens import Tokens

MAX_TITLE_LINES = 200

_COPY = r"copy|copied|复制|複製"
_LABEL_WORDS = (
    rf"sample|example|expected|correct|standard|std|test|case|jury's|the|for|{_COPY}"
    "|样例|樣例|示例|范例|範例|预期|期望|标准|正确|数据|例"
)
_HEADS = (
    "input|output|stdin|stdout|answer|explanation|notes?|hints?|sample|example"
    "|输入|输出|輸入|輸出|答案|说明|提示|解释|样例|示例"
)
# A label is a head word among label words, numbers and punctuation. It fills its line, or a
# colon or the data follows it.
_LABEL = re.compile(
    rf"(?:[\W_]|{_LABEL_WORDS})*(?:{_HEADS})(?:[\W_]|{_LABEL_WORDS}|{_HEADS})*+"
    r"(?:\d|$|(?<=[:：] ))",
    re.IGNORECASE,
)
_CHROME = re.compile(rf"(?:```|~~~)[`~]*\w*|[-=*_]{{3,}}|\^[DZ]|{_COPY}", re.IGNORECASE)
_BOTCHED_COUNT = re.compile(r"[-+]?\d(?:[\d\s.,;，；]*|\S{1,2})|[A-Za-z]\d{0,2}")


class Opening(NamedTuple):
    """The token at which the input may start, and its n if the text leaves that out."""

    at: int
    n: int | None = None


def spelt_number(words: str) -> int | None:
    """21 for `twenty-one`, and None for what is no English number."""
    from text_to_num import text2num  # rarely needed, so kept out of every start-up

    try:
        return int(text2num(words, "en")) if 2 < len(words) < 100 else None  # not `o` for 0
    except ValueError:
        return None


def openings(problem: AnyProblem, tokens: Tokens) -> Iterator[Opening]:
    """Where the input may start, likeliest first. Lines before it are a title or labels."""
    lines = pairwise(chain([0, 0], tokens.line_ends[:MAX_TITLE_LINES]))
    counted: int | None = None
    labelled: list[Opening] = []
    for (above, start), (_, stop) in pairwise(lines):
        if counted is None and _is_count(problem, tokens, start, stop):
            yield Opening(counted := start)
        elif n := _row_size(problem, tokens, above, start, stop):
            # Rows with no count above them, or with a header between the two.
            if counted is None or tokens.values[counted] == n:
                yield Opening(start, n)
            break
        elif counted is None and is_label(tokens, start):
            # The input may start on this line, as in `Input: 2`, or after a number: `Input 1 2`.
            numbers = (~tokens.is_word[start : min(stop, start + 8)]).nonzero()[0]
            labelled = [Opening(start + int(index)) for index in numbers[:2]] or labelled
            if labelled and stop - start > 8:
                break
    yield from labelled
    if counted is None:  # for the sake of the error, which says what stands where a count should
        yield Opening(after_chrome(tokens, 0) % len(tokens))


def _is_count(problem: AnyProblem, tokens: Tokens, start: int, stop: int) -> bool:
    """Whether a line is a count, however badly written, or a count and the rows after it."""

    def is_number(index: int) -> bool:
        return index < len(tokens) and (
            not tokens.is_word[index] or spelt_number(tokens.word(index)) is not None
        )

    if is_number(start) and (stop - start == 1 or is_number(start + 1 + problem.names)):
        return True
    text = tokens.line_from(start)
    return bool(spelt_number(text) or _BOTCHED_COUNT.fullmatch(text))


def _row_size(problem: AnyProblem, tokens: Tokens, above: int, start: int, stop: int) -> int | None:
    """How many numbers follow the names, if this line is a row of a problem that is one table."""
    numbers = slice(start + problem.names, stop)
    values = tokens.values[numbers]
    if problem.cases or not problem.names or not len(values) or tokens.is_word[numbers].any():
        return None
    # Columns numbered 1, 2, 3 make a header look like a row, unless the header is the line above.
    is_header = start - above < stop - start and (values[:-1] < values[1:]).all()
    return None if is_header else len(values)


def is_label(tokens: Tokens, index: int) -> bool:
    """Whether a label such as `Sample Output 1` or `输入 #1复制` starts at this token."""
    return bool(tokens.is_word[index] and _LABEL.match(tokens.line_from(index)))


def after_chrome(tokens: Tokens, index: int) -> int:
    """The first token from `index` on that is no code fence, rule, copy button or `^Z`."""
    stop = min(index + 20, len(tokens))
    while index < stop and _CHROME.fullmatch(tokens.word(index)):
        index += 1
    return index


def before_chrome(tokens: Tokens) -> int:
    """Where the code fences, rules, copy buttons and `^Z` that close the text begin."""
    index, start = len(tokens), max(len(tokens) - 20, 0)
    while index > start and _CHROME.fullmatch(tokens.word(index - 1)):
        index -= 1
    return index
