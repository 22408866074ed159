"""Recognise the few words that stand around a sample: labels, code fences and copy buttons.

The lists need not be complete. We treat an unknown label above the input as a title, and an
unknown label below it as a heading, which must have the answer under it.
"""

import re

from solvers.text.tokens import Tokens

INPUT = "input|stdin|输入|輸入|入力"
OUTPUT = "output|stdout|answer|expected|输出|輸出|出力|答案"
SAMPLE = "sample|example|样例|樣例|示例|范例|範例"
COPY = "copy|copied|复制|複製"
_OTHER = "result|explanation|note|hint|constraints|source|结果|说明|提示|解释|数据范围|来源"
_PAGE_DECORATION = rf"(?i)(?:```|~~~)[`~]*+(?!\d)\w*|[-=*_]{{3,}}|\^[DZ]|{COPY}"
_MAX_LETTERS = 40
_MAX_WORDS = 3
_MAX_DECORATIONS = 20
MAX_SEARCHED = 200
"""How many characters at the start of a line we search. A line may have millions."""


def is_label(line: str, keywords: str = f"{INPUT}|{OUTPUT}|{SAMPLE}|{_OTHER}") -> bool:
    """Return whether the line starts with a short label, such as `Sample Output 1` or `说明：`."""
    opening = re.split(r"[\d:：]", line[:MAX_SEARCHED], maxsplit=1)[0]
    words = re.findall(r"\w[\w'’]*", opening)
    is_short = len(words) <= _MAX_WORDS and sum(map(len, words)) <= _MAX_LETTERS
    return is_short and re.search(keywords, opening.lower()) is not None


def is_input_label(line: str) -> bool:
    return is_label(line, f"{INPUT}|{SAMPLE}") and not is_label(line, OUTPUT)


def is_page_decoration(word: str) -> bool:
    """Return whether the word is a code fence, a `---` line, a copy button or a console's `^Z`."""
    return re.fullmatch(_PAGE_DECORATION, word[:MAX_SEARCHED]) is not None


def skip_page_decoration(tokens: Tokens, index: int) -> int:
    """Return the index of the first token, from `index` on, that is not page decoration."""
    stop = min(index + _MAX_DECORATIONS, len(tokens))
    while index < stop and tokens.is_word[index] and is_page_decoration(tokens.word(index)):
        index += 1
    return index
