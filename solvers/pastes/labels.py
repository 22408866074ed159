"""The few words that we know around a sample: labels, code fences and copy buttons.

The lists need not be whole. An unknown label above the input is a title like any other, and one
below it is a heading, under which the answer must stand.
"""

import re

from solvers.text.tokens import Tokens

INPUT = "input|stdin|输入|輸入|入力"
OUTPUT = "output|stdout|answer|expected|输出|輸出|出力|答案"
SAMPLE = "sample|example|样例|樣例|示例|范例|範例"
COPY = "copy|copied|复制|複製"
_OTHER = "result|explanation|note|hint|constraints|source|结果|说明|提示|解释|数据范围|来源"
_CHROME = rf"(?i)(?:```|~~~)[`~]*+(?!\d)\w*|[-=*_]{{3,}}|\^[DZ]|{COPY}"
_MAX_LABEL, _MAX_WORDS = 40, 3


def is_label(line: str, heads: str = f"{INPUT}|{OUTPUT}|{SAMPLE}|{_OTHER}") -> bool:
    """Whether it opens like `Sample Output 1` or `说明：`: with a few words, one of them a head."""
    opening = re.split(r"[\d:：]", line[:200], maxsplit=1)[0]
    words = re.findall(r"\w[\w'’]*", opening)
    is_short = len(words) <= _MAX_WORDS and sum(map(len, words)) <= _MAX_LABEL
    return is_short and re.search(heads, opening.lower()) is not None


def is_input_label(line: str) -> bool:
    return is_label(line, f"{INPUT}|{SAMPLE}") and not is_label(line, OUTPUT)


def is_chrome(word: str) -> bool:
    """Whether it is a code fence, a rule, a copy button or a console's `^Z`."""
    return re.fullmatch(_CHROME, word[:200]) is not None


def after_chrome(tokens: Tokens, index: int) -> int:
    """The first token from `index` on that is no chrome."""
    stop = min(index + 20, len(tokens))
    while index < stop and tokens.is_word[index] and is_chrome(tokens.word(index)):
        index += 1
    return index
