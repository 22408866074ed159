"""The heads that we know. A table with any other head is refused, so these lists do not grow."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple


class ColumnKind(Enum):
    """What a column holds."""

    GROUP = auto()
    """The number of the group that sent the ballot."""
    MEMBER = auto()
    DATE_OR_ADDRESS = auto()
    PLACE = auto()
    """Under `2nd`: the group that the ballot puts second."""
    PLACE_OF_GROUP = auto()
    """Under `Place of group 2`: the place that the ballot gives to group 2."""


BALLOT_KINDS = ColumnKind.PLACE, ColumnKind.PLACE_OF_GROUP


class Head(NamedTuple):
    kind: ColumnKind
    number: int = 0
    """The 2 of `Member 2`, `2nd` or `Place of group 2`."""


_PATTERNS = {
    ColumnKind.GROUP: r"(?:your )?(?:group|team) ?(?:number|no\.?|id|#)?|小?[组队](?:编?号|别)?",
    ColumnKind.MEMBER: (
        r"(?:(?:group |team )?(?:names?|members?|姓名|[成组队]员)[\W_]*+\d*+\W*+){1,2}"
    ),
    ColumnKind.DATE_OR_ADDRESS: (
        r"time ?stamp|(?:\w+ )?(?:time|date)|e-?mail(?: address)?|\w{0,4}(?:时间|邮箱)"
    ),
    ColumnKind.PLACE: r"\d+(?:st|nd|rd|th)(?: choice| place)?|choice ?#?\d+|第\d+名",
    ColumnKind.PLACE_OF_GROUP: r"place of group ?\d+",
}
_MAX_LENGTH = 60
_ORDINAL_WORDS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_CHINESE_DIGITS = str.maketrans("一二三四五六七八九", "123456789")


def read_head(text: str) -> Head | None:
    """Return what a head means, or None if we do not know it. `Project name` is no member."""
    text = normalise(text)
    for kind, pattern in _PATTERNS.items():
        if re.fullmatch(pattern, text):
            number = re.search(r"\d+", text)
            return Head(kind, int(number[0]) if number else 0)
    return None


def count_known(texts: Iterable[str]) -> int:
    return sum(read_head(text) is not None for text in texts)


def count_needed(texts: Iterable[str]) -> int:
    """Count the heads whose cells every ballot's row must fill."""
    return sum(
        head.kind is not ColumnKind.DATE_OR_ADDRESS for head in map(read_head, texts) if head
    )


def without_number(text: str) -> str:
    """Return what `Member 1` and `Member 2` have in common."""
    return re.sub(r"\d+", "#", normalise(text))


def ordinal(number: int) -> str:
    """Return `1st`, `2nd`, `11th` and so on."""
    last_digit = 0 if 11 <= number % 100 <= 13 else number % 10
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(last_digit, "th")


def normalise(text: str) -> str:
    """Write a head in lower case, and its numbers in digits."""
    text = " ".join(text[:_MAX_LENGTH].lower().replace("_", " ").split())
    for place, word in enumerate(_ORDINAL_WORDS.split(), 1):
        text = text.replace(word, f"{place}th")
    text = text.translate(_CHINESE_DIGITS)
    text = re.sub(r"(\d?)十(\d?)", lambda ten: (ten[1] or "1") + (ten[2] or "0"), text)
    text = re.sub(r"^\d+(?:、|\. )(?=.)", "", text)  # A form numbers its questions: `2. Member 1`.
    return text.rstrip(":：")
