"""What a column's head says. A head that we do not know is no error: it earns a doubt."""

import re

from solvers.pastes.sheets.cells import Row

# These help to guess a column's role.
MEMBER = re.compile(r"(?i)\b(?:name|member)s?\d*\b|\bM\d\b|姓名|[成组队]员")
LEADER = re.compile(r"(?i)leader|captain|[组队]长")
GROUP = re.compile(r"(?i)(?:your )?(?:group|team) ?(?:name|number|no\.?|id|#)?|小?[组队][号别名]?")
TIME_OR_ADDRESS = re.compile(r"(?i)time ?stamp|\btime\b|\bdate\b|e-?mail|时间|邮箱")

_ONLY_MEMBER = re.compile(rf"(?:(?:{MEMBER.pattern.removeprefix('(?i)')})[\W_]*\d*\W*)+", re.I)
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_PLACE = re.compile(r"(\d+)(?:st|nd|rd|th)(?: choice| place)?|choice ?#?(\d+)|第(\d+)名")
_A_GROUP = re.compile(
    r"(?i:group|team|project|entry|\bG|组|项目|作品) ?#?(?:\d+|[A-Z])\b|[\dA-Z] ?组"
)
_DIGITS = str.maketrans("一二三四五六七八九", "123456789")


def in_digits(text: str) -> str:
    """`第3组` for `第三组`, and `第21组` for `第二十一组`."""
    return re.sub(
        r"(\d?)十(\d?)", lambda ten: (ten[1] or "1") + (ten[2] or "0"), text.translate(_DIGITS)
    )


def head_of(header: Row, column: int) -> str:
    """Without the number that a form gives each question, as in `2. Member 1`."""
    return re.sub(r"^\d+(?:、|\. )(?=.)", "", " ".join(header.cell(column).split()))


def says_member(head: str) -> bool:
    """Whether it says that and no more: `Member 2` does, but `Project name` does not."""
    return len(head) < 40 and _ONLY_MEMBER.fullmatch(in_digits(head)) is not None


def place_in(head: str) -> int | None:
    """2 for a head that is `2nd`, `Second choice`, `Choice 2` or `第二名`, and no more."""
    head = in_digits(head[:40].lower())
    for place, ordinal in enumerate(_ORDINALS.split(), 1):
        head = head.replace(ordinal, f"{place}th")
    found = _PLACE.fullmatch(head)
    return int(found[1] or found[2] or found[3]) if found else None


def count_groups(heads: list[str]) -> int:
    """How many groups they name, as `Group 1`, `Team B` and `第三组` do."""
    return len(_A_GROUP.findall(in_digits(" ".join(heads))))
