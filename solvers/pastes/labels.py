"""The words that pastes use: labels, fences and buttons around a sample."""

import re

from solvers.text.tokens import Tokens

_COPY = "copy|copied|复制|複製"
_FENCE = "(?:```|~~~)[`~]*"
_INPUT = "input|stdin|输入|輸入|入力"
_OUTPUT = "output|stdout|answer|expected|输出|輸出|出力|答案"
_SAMPLE = "sample|example|样例|示例"
_HEADS = (
    f"{_INPUT}|{_OUTPUT}|{_SAMPLE}|results?|explanation|notes?|hints?|constraints|source"
    "|结果|说明|提示|解释|数据范围|来源"
)
_FILLER = (
    rf"(?:[\W_]|{_COPY}|correct|standard|std|test|case|jury|participant|program|['’]s|your|my"
    "|actual|the|for|樣例|范例|範例|预期|期望|标准|正确|实际|你的|我的|数据|例)"
)
_INPUT_LABEL = rf"(?:{_FILLER}|{_SAMPLE})*?(?:{_INPUT})(?:{_FILLER}|{_SAMPLE})*"
_SAMPLE_NUMBER = rf"(?:{_SAMPLE}|test|case|[\s#*])+\d+"

# A head word among fillers, and then a number, a colon or nothing: `Sample Output 1`, `输出：`.
LABEL = re.compile(rf"(?i){_FILLER}*(?:{_HEADS})(?:{_FILLER}|{_HEADS})*+(?:\d|$|(?<=[:：] ))")
INPUT_LABEL = re.compile(rf"(?i){_INPUT_LABEL}\d*{_FILLER}*+")
# What stands before a count on its line: `Input:`, `InputCopy`, `Test 1 input:` or `T=`.
BEFORE_COUNT = re.compile(
    rf"(?i)(?:(?:{_SAMPLE_NUMBER})?{_INPUT_LABEL}\d*(?:[:：]|\W*(?:{_COPY}))"
    rf"|{_FENCE}|<pre>|{_COPY}|[Tn] ?=)[\s*]*(?=\d)"
)
# A title that gives the count and no more: `2 tests`, `two test cases` or `Tests: 2`.
STATES_COUNT = re.compile(r"(?i)\w+ (?:tests|test ?cases|cases)\W*|(?:tests|cases|T): *\w+\W*")
_CHROME = re.compile(rf"(?i){_FENCE}(?!\d)\w*|[-=*_]{{3,}}|\^[DZ]|{_COPY}")


def is_chrome(word: str) -> bool:
    return bool(_CHROME.fullmatch(word))


def is_later_label(line: str) -> bool:
    """Whether it is like `Output` or `Sample 2`, below which no input is the paste's first."""
    return bool(LABEL.match(line) and re.search(f"(?i){_OUTPUT}|[2-9]", line))


def without_label(line: str) -> str:
    """What follows a label and its own number: `/3` for `Sample 2/3`."""
    label = LABEL.match(line)
    # After a colon or a copy button, as in `Input: Input: 3`, a number is not the label's own.
    if not label or re.search(rf"(?i)(?:[:：]|{_COPY}) ?\d?$", label[0]):
        return line
    rest = line[label.end() :]
    return rest.lstrip("0123456789") if label[0][-1].isdecimal() else rest


def after_chrome(tokens: Tokens, index: int) -> int:
    """The first token from `index` on that is no code fence, rule, copy button or `^Z`."""
    stop = min(index + 20, len(tokens))
    while index < stop and tokens.is_word[index] and is_chrome(tokens.word(index)):
        index += 1
    return index
