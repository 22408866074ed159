"""Recognise what comes along with a paste: titles, labels and the output part."""

from __future__ import annotations

import re
from collections.abc import Iterator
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
_BOTCHED_COUNT = re.compile(r"[-+]?\d(?:[\d\s.,;，；]*|\w{1,2})")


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
    labelled: list[Opening] = []
    start = above = 0
    for stop in tokens.line_ends[:MAX_TITLE_LINES].tolist():
        if opening := _opening(problem, tokens, start, stop, above):
            yield opening
            break
        if is_label(tokens, start):
            # The input may start on this line, as in `Input: 2`, or after a number: `Input 1 2`.
            numbers = (~tokens.is_word[start : min(stop, start + 8)]).nonzero()[0]
            labelled = [Opening(start + int(index)) for index in numbers[:2]] or labelled
            if stop - start > 8 and labelled:
                break
        start, above = stop, stop - start
    else:
        if not labelled:
            yield Opening(after_chrome(tokens, 0) % len(tokens))
    yield from labelled


def _opening(
    problem: AnyProblem, tokens: Tokens, start: int, stop: int, above: int
) -> Opening | None:
    """The input that starts on this line, if one does. `above` is the length of the line before."""
    is_word, names = tokens.is_word, problem.names
    alone = stop - start == 1
    if alone and not is_word[start]:
        return Opening(start)
    text = tokens.line_from(start)
    if spelt_number(text) is not None or _BOTCHED_COUNT.fullmatch(text):
        return Opening(start)
    # A count with a row behind it, as in an input that was flattened.
    if not is_word[start] or spelt_number(tokens.word(start)):
        number = start + 1 + names
        if number < len(tokens) and (not is_word[number] or spelt_number(tokens.word(number))):
            return Opening(start)
    # A row with no count above it. Columns numbered 1, 2, 3 make a header look like one.
    n = stop - start - names
    if names and not problem.cases and n > 0 and not is_word[start + names : stop].any():
        numbers = tokens.values[start + names : stop]
        is_header = above < stop - start and (numbers[:-1] < numbers[1:]).all()
        if not is_header:
            return Opening(start, n)
    return None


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
