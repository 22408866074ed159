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
_NUMBERED = (
    "problem|question|exercise|task|test|case|data|set|part|round|contest|level|quiz|week|day|lab"
    "|homework|hw|assignment|chapter|lesson|div|version|\\bv|例|第|题|點|点|作业"
)
_UNIT = r"(?:m?s|(?:sec|second|minute)s?|Mi?B|points|st|nd|rd|th|[AP]M|[a-z]{1,7} ago)\b|[分秒]"
_SAMPLE_NUMBER = rf"(?:{_SAMPLE}|test|case|[\s#*])+\d+"

# A head word among fillers, and then a number, a colon or nothing: `Sample Output 1`, `输出：`.
LABEL = re.compile(rf"(?i){_FILLER}*(?:{_HEADS})(?:{_FILLER}|{_HEADS})*+(?:\d|$|(?<=[:：] ))")
INPUT_LABEL = re.compile(rf"(?i){_INPUT_LABEL}\d*{_FILLER}*+")
# What stands before a count on its line: `Input:`, `InputCopy`, `Test 1 input:` or `T=`.
BEFORE_COUNT = re.compile(
    rf"(?i)(?:(?:{_SAMPLE_NUMBER})?{_INPUT_LABEL}\d*(?:[:：]|\W*(?:{_COPY}))"
    rf"|{_FENCE}|<pre>|{_COPY}|[Tn] ?=)[\s*]*(?=\d)"
)
# A number that belongs to its title: `Input 1`, `1. Books`, `7-3`, `2:14`, `2.in` or `2 seconds`.
# That of `my input: 2` does not.
OWN_NUMBER = re.compile(
    rf"(?i)(?<!of )(?:#|{_HEADS}|{_NUMBERED})(?:(?<!input)(?<!test):)?[\s.]*\d++(?![:/]\d)"
    rf"|^\W*\d+[.、)]|(?<!\d)\d++(?:(?:[-./]\d+|:\d\d)+|\.[a-z]+| ?(?:{_UNIT}))"
)
# What stands beside `tests` and the like, and so may be the count: `two test cases` or `T: 2`.
COUNTED = re.compile(
    r"(?i)((?<!\d)\d++|(?<![a-z-])[a-z]++(?:-[a-z]++)?)\W*+(?=(?:test ?)?cases|tests|组)"
    r"|(?:tests|cases|\bT\b|组数)\W*+([\w-]+)"
)
_CHROME = re.compile(rf"(?i){_FENCE}(?!\d)\w*|[-=*_]{{3,}}|\^[DZ]|{_COPY}")


def is_later_label(line: str) -> bool:
    """Whether it is like `Output` or `Sample 2`, below which no input is the paste's first."""
    return bool(LABEL.match(line) and re.search(f"(?i){_OUTPUT}|[2-9]", line))


def after_chrome(tokens: Tokens, index: int) -> int:
    """The first token from `index` on that is no code fence, rule, copy button or `^Z`."""
    stop = min(index + 20, len(tokens))
    while index < stop and tokens.is_word[index] and _CHROME.fullmatch(tokens.word(index)):
        index += 1
    return index
