"""The heads that say what their column holds. Any other head is asked about, so no list grows."""

import re

_GROUP = r"(?:your )?(?:group|team) ?(?:number|no\.?|id|#)?|小?[组队](?:编?号|别)?"
_MEMBER = r"(?:(?:group |team )?(?:names?|members?|姓名|[成组队]员)[\W_]*+\d*+\W*+){1,2}"
_DATE_OR_ADDRESS = r"time ?stamp|(?:\w+ )?(?:time|date)|e-?mail(?: address)?|\w{0,4}(?:时间|邮箱)"
_PLACE = r"(\d+)(?:st|nd|rd|th)(?: choice| place)?|choice ?#?(\d+)|第(\d+)名"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_DIGITS = str.maketrans("一二三四五六七八九", "123456789")


def says_group(head: str) -> bool:
    return re.fullmatch(_GROUP, plain(head)) is not None


def says_member(head: str) -> bool:
    """Whether it says that and no more: `Member 2` does, but `Project name` does not."""
    return re.fullmatch(_MEMBER, plain(head)) is not None


def says_date_or_address(head: str) -> bool:
    return re.fullmatch(_DATE_OR_ADDRESS, plain(head)) is not None


def stem(head: str) -> str:
    """What `Member 1` and `Member 2` have in common."""
    return re.sub(r"\d+", "#", plain(head))


def place_in(head: str) -> int | None:
    """2 for a head that is `2nd`, `Second choice`, `Choice 2` or `第二名`, and no more."""
    head = plain(head)
    for place, ordinal in enumerate(_ORDINALS.split(), 1):
        head = head.replace(ordinal, f"{place}th")
    found = re.fullmatch(_PLACE, head)
    return int(found[1] or found[2] or found[3]) if found else None


def plain(head: str) -> str:
    """In lower case and digits, without the number of a form's question, as in `2. Member 1`."""
    head = " ".join(head[:60].lower().replace("_", " ").split()).translate(_DIGITS)
    head = re.sub(r"(\d?)十(\d?)", lambda ten: (ten[1] or "1") + (ten[2] or "0"), head)
    return re.sub(r"^\d+(?:、|\. )(?=.)", "", head).rstrip(":：")
