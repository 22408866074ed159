"""Recognise what gets copied along with a sample: labels, fences, buttons and table headers."""

from __future__ import annotations

import re

from solvers.tokens import Tokens

_COPY = "copy|copied|复制|複製"
_FENCE = "(?:```|~~~)[`~]*"
_INPUT = "input|stdin|输入|輸入"
_SAMPLE = "sample|example|样例|示例"
_HEADS = (
    f"{_INPUT}|{_SAMPLE}|output|stdout|answer|expected|results?|explanation|notes?|hints?"
    "|constraints|source|输出|輸出|答案|结果|说明|提示|解释|数据范围|来源"
)
_QUALIFIERS = (
    f"{_COPY}|correct|standard|std|test|case|jury|participant|program|['’]s|your|my|actual|the|for"
    "|樣例|范例|範例|预期|期望|标准|正确|实际|你的|我的|数据|例"
)
_FILLER = rf"(?:[\W_]|{_QUALIFIERS})"
# A label is a head word among qualifiers and punctuation, and then a number, a colon or nothing.
_LABEL = re.compile(rf"{_FILLER}*(?:{_HEADS})(?:{_FILLER}|{_HEADS})*+(?:\d|$|(?<=[:：] ))", re.I)
_INPUT_LABEL = re.compile(
    rf"(?:{_FILLER}|{_SAMPLE})*(?:{_INPUT})(?:{_FILLER}|{_SAMPLE})*?", re.IGNORECASE
)
_PREFIX = re.compile(
    rf"(?:{_INPUT_LABEL.pattern}\d*[:：]|{_FENCE}|<pre>|{_COPY}|[Tn] ?=)[\s*]*(?=\d)", re.IGNORECASE
)
_CHROME = re.compile(rf"{_FENCE}\w*|[-=*_]{{3,}}|\^[DZ]|{_COPY}", re.IGNORECASE)
_HEADER = re.compile(r"(?i:\b(?:name|member|student|ballot|1st)s?\d*\b)|\bM1\b|姓名|[成组队]员")


def is_label(tokens: Tokens, index: int) -> bool:
    """Whether a label such as `Sample Output 1` or `输入 #1复制` starts at this token."""
    return bool(tokens.is_word[index] and _LABEL.match(tokens.line_from(index)))


def prefix_length(line: str) -> int:
    """The length of a label that the data follows on its line, as in `输入：2` or `T=2`; else 0."""
    prefix = _PREFIX.match(line)
    return prefix.end() if prefix else 0


def is_header(line: str) -> bool:
    return bool(_HEADER.search(line))


def names_an_input(line: str) -> bool:
    return bool(_INPUT_LABEL.match(line[:40]))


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
