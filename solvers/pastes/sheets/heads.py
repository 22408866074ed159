"""The words of a table's header, and whether they say that its numbers are ballots."""

import re

from solvers.errors import InputError, quote
from solvers.pastes.sheets.cells import Row
from solvers.text.numerals import spelt_number

MEMBER_HEAD = re.compile(r"(?i)\b(?:name|member)s?\d*\b|\bM\d\b|姓名|[成组队]员")
LEADER_HEAD = re.compile(r"(?i)leader|captain|[组队]长")
GROUP_HEAD = re.compile(
    r"(?i)(?:your )?(?:group|team) ?(?:name|number|no\.?|id|#)?|小?[组队][号别名]?"
)
OTHER_HEAD = re.compile(r"(?i)time ?stamp|\btime\b|\bdate\b|e-?mail|时间|邮箱")
_A_GROUP = re.compile(
    r"(?i:group|team|project|entry|\bG|组|项目|作品) ?#?(?:\d+|[A-Z])\b|[\dA-Z] ?组"
)
A_PLACE = re.compile(
    r"(?i)(?:\b|^\w)\d+(?:st|nd|rd|th)?\b|第\d|\d[名位]|[最首军次]|\b(?:first|second|third|\w+th"
    r"|last|best|winner|runner|middle|worst|gold|silver|bronze|(?:rank|place|choice|ballot|vote|pick)\d*)\b"
)
_PLACE_WORD = re.compile(
    r"(?i)[a-z]?|rank(?:ing|ed)?|place|pos(?:ition)?|choice|pref(?:erence)?|priority|favou?rite"
    r"|option|ballot|vote|pick|top|best|no|number|column|platz|wahl|lugar|место"
    r"|.*(?:名次|排名|排序|志愿|选择|第)"
)
_BEST = re.compile(r"(?i)^(?:first|1st|best)\b|^最[佳好]")
_SCORE_HEAD = re.compile(r"(?i)score|total|sum|[总得]分")
DIGITS = str.maketrans("一二三四五六七八九", "123456789") | {ord("十"): "10"}


def heads_of(header: Row) -> list[str]:
    """Without the number that a form gives each question, as in `2. Member 1`."""
    return [re.sub(r"^\d+(?:、|\. )(?=.)", "", cell) for cell in header.cells]


def refuse_unless_ballots(header: Row, rows: list[Row], start: int, n: int) -> None:
    """Columns that are headed by groups hold places or marks, and we cannot tell which."""
    heads = heads_of(header)[start : start + n]
    if len(set(heads)) > 1 and (
        GROUP_HEAD.fullmatch(heads[-1]) or _SCORE_HEAD.fullmatch(heads[-1])
    ):
        reason = f"the ballot should fill the last columns, but {quote(heads[-1])} follows it."
        raise InputError(reason, header.line)
    are_numbered_groups = _number_other_things(heads, n)
    # Only the words that differ tell: `Rank the projects [Chess]` is headed by a name.
    words = [re.findall(r"[^\W_]+", head.translate(DIGITS)) for head in heads]
    heads = [" ".join(w for w in own if not all(w in other for other in words)) for own in words]
    names = {cell for row in rows for cell in row.filled[:start] if not cell.isdecimal()}
    named = len(_A_GROUP.findall(header.text.translate(DIGITS))), len(names.intersection(heads))
    are_names = _lines_up(header, rows) and _are_names(heads, n)
    if n > 1 and (are_names or are_numbered_groups or max(named) >= n):
        raise InputError(
            "these columns seem to be headed by groups, and so to hold each group’s place. A "
            "ballot is the reverse: its first column holds the number of the best group. If these "
            "are ballots, head them 1st, 2nd and so on.",
            header.line,
        )
    places = [int(found[0]) for head in heads if (found := re.search(r"\d{1,3}", head))]
    ends_in_best = n > 1 and len(heads) == n and _BEST.search(heads[-1])
    if ends_in_best or (len(places) == n and places != sorted(places)):
        raise InputError("the ballot’s columns should run from best to worst.", header.line)


def _lines_up(header: Row, rows: list[Row]) -> bool:
    """Unlike a title, a header names members, or is no wider than its rows with their padding."""
    widths = [len(row.cells) + len(row.text) - len(row.text.rstrip(",;\t| ")) for row in rows]
    return len(header.cells) <= max(widths) or bool(MEMBER_HEAD.search(header.text))


def _are_names(heads: list[str], n: int) -> bool:
    """Whether the n heads all differ, and at most half of them name a place."""
    unnumbered = [re.sub(r"\b\d+\b", "", head).strip() for head in heads]  # `1 - Chess`
    labels = unnumbered if all(unnumbered) and len(set(unnumbered)) == n else heads
    places_named = sum(bool(A_PLACE.search(head) or spelt_number(head)) for head in labels)
    return len(set(heads)) == n and 2 * places_named <= n


def _number_other_things(heads: list[str], n: int) -> bool:
    """Whether the heads count 1 to n after a word that is no place: `Talk 2`, not `Choice 2`."""
    for k, head in enumerate(heads, 1):
        before = re.findall(
            rf"([^\W\d_]*)[\W_]*(?<!\d){k}(?![\d名位]|st|nd|rd|th)", in_digits(head)
        )
        if not before or any(map(_PLACE_WORD.fullmatch, before)):
            return False
    return len(heads) == n


def in_digits(text: str) -> str:
    """`Team 2` for `Team Two`."""
    return re.sub(r"[A-Za-z]+", lambda word: str(spelt_number(word[0]) or word[0]), text[:200])
