"""Tell what a table's columns hold: members, the groups' numbers, a ballot, or something else."""

import re
from collections import Counter
from typing import NamedTuple

from solvers.errors import InputError, listed, plural, quote
from solvers.ranking.cells import Row
from solvers.ranking.rules import MEMBERS
from solvers.reading.labels import spelt_number

MEMBER_HEAD = re.compile(r"(?i)\b(?:name|member)s?\d*\b|\bM\d\b|姓名|[成组队]员")
_LEADER_HEAD = re.compile(r"(?i)leader|captain|[组队]长")
_GROUP_HEAD = re.compile(
    r"(?i)(?:your )?(?:group|team) ?(?:name|number|no\.?|id|#)?|小?[组队][号别名]?"
)
_OTHER_HEAD = re.compile(r"(?i)time ?stamp|\btime\b|\bdate\b|e-?mail|时间|邮箱")
_A_GROUP = re.compile(
    r"(?i:group|team|project|entry|\bG|组|项目|作品) ?#?(?:\d+|[A-Z])\b|[\dA-Z] ?组"
)
_A_PLACE = re.compile(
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
_DIGITS = str.maketrans("一二三四五六七八九", "123456789") | {ord("十"): "10"}
_GROUP_NUMBER = re.compile(r"(?i)(?:group|team|G|第|组|#)? ?(\d{1,3}) ?[组.]?")
_DATE_OR_TIME = re.compile(r"\d[-/.年]\d\d?[-/.月]\d|\d:\d\d")


class Column(NamedTuple):
    number: int
    """Counted from 1."""
    head: str
    cells: list[str]

    @property
    def groups(self) -> list[int]:
        """The group that each cell names, as `2` and `Team 2` do, or else 0."""
        found = [_GROUP_NUMBER.fullmatch(cell.translate(_DIGITS)) for cell in self.cells]
        return [
            int(one[1]) if one and int(one[1]) <= 2 * len(self.cells) + 1 else 0 for one in found
        ]

    @property
    def counts_up(self) -> bool:
        return self.groups == list(range(1, len(self.cells) + 1))


def columns_of(header: Row | None, rows: list[Row]) -> list[Column]:
    def cell(cells: list[str], index: int) -> str:
        return cells[index] if index < len(cells) else ""

    heads = _heads(header) if header else []
    return [
        Column(k + 1, cell(heads, k), [cell(row.cells, k) for row in rows])
        for k in range(max(len(row.cells) for row in rows))
    ]


def _heads(header: Row) -> list[str]:
    """Without the number that a form gives each question, as in `2. Member 1`."""
    return [re.sub(r"^\d+(?:、|\. )(?=.)", "", cell) for cell in header.cells]


def refuse_unless_ballots(header: Row, rows: list[Row], start: int, n: int) -> None:
    """Columns that are headed by groups hold places or marks, and we cannot tell which."""
    heads = _heads(header)[start : start + n]
    if len(set(heads)) > 1 and (
        _GROUP_HEAD.fullmatch(heads[-1]) or _SCORE_HEAD.fullmatch(heads[-1])
    ):
        reason = f"the ballot should fill the last columns, but {quote(heads[-1])} follows it."
        raise InputError(reason, header.line)
    are_numbered_groups = _number_other_things(heads, n)
    # Only the words that differ tell: `Rank the projects [Chess]` is headed by a name.
    words = [re.findall(r"[^\W_]+", head.translate(_DIGITS)) for head in heads]
    heads = [" ".join(w for w in own if not all(w in other for other in words)) for own in words]
    # Unlike a title, a header is no wider than its rows, with the empty cells at their ends.
    widths = [len(row.cells) + len(row.text) - len(row.text.rstrip(",;\t| ")) for row in rows]
    lines_up = len(header.cells) <= max(widths) or MEMBER_HEAD.search(header.text)
    unnumbered = [re.sub(r"\b\d+\b", "", head).strip() for head in heads]  # `1 - Chess`
    labels = unnumbered if all(unnumbered) and len(set(unnumbered)) == n else heads
    places_named = sum(bool(_A_PLACE.search(head) or spelt_number(head)) for head in labels)
    are_names = lines_up and len(set(heads)) == n and 2 * places_named <= n
    names = {cell for row in rows for cell in row.filled[:start] if not cell.isdecimal()}
    named = len(_A_GROUP.findall(header.text.translate(_DIGITS))), len(names.intersection(heads))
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


def _number_other_things(heads: list[str], n: int) -> bool:
    """Whether the heads count 1 to n after a word that is no place: `Talk 2`, not `Choice 2`."""
    for k, head in enumerate(heads, 1):
        before = re.findall(
            rf"([^\W\d_]*)[\W_]*(?<!\d){k}(?![\d名位]|st|nd|rd|th)", _in_digits(head)
        )
        if not before or any(map(_PLACE_WORD.fullmatch, before)):
            return False
    return len(heads) == n


def _in_digits(text: str) -> str:
    """`Team 2` for `Team Two`."""
    return re.sub(r"[A-Za-z]+", lambda word: str(spelt_number(word[0]) or word[0]), text[:200])


def group_column(
    before: list[Column], after: list[Column], rows: list[Row], n: int
) -> Column | None:
    """Of the columns before and after the ballot, the one that says which row is which group."""
    spare = sum(any(column.cells) for column in before) > MEMBERS

    def may_be(column: Column) -> bool:
        if MEMBER_HEAD.search(column.head) or _LEADER_HEAD.search(column.head):
            return _GROUP_HEAD.fullmatch(column.head) is not None and all(column.groups)
        if re.search("(?i)group|team|组", column.head):
            return any(column.groups) or all(map(_is_numeral, column.cells))  # not teams' names
        if spare or column in after:
            return 2 * column.groups.count(0) <= len(rows)
        # Among only four columns, any other numbers are names.
        return n > 1 and sorted(column.cells) == sorted(map(str, range(1, n + 1)))

    # A column that counts up may only number the rows, so any other is likelier the groups'.
    found = min(
        filter(may_be, before + after),
        key=lambda column: (not _GROUP_HEAD.fullmatch(column.head), column.counts_up),
        default=None,
    )
    if found is None:
        return None
    groups = found.groups
    for at, (group, row) in enumerate(zip(groups, rows, strict=True)):
        if not 1 <= group <= n:
            reason = f"column {found.number} numbers the groups from 1 to {n}, but here it has"
            raise row.error(f"{reason} {quote(found.cells[at])}.", found.number - 1)
        if group in groups[:at]:
            raise InputError(f"group {group} has a second row. Each needs exactly one.", row.line)
    return found


def refuse_other_numbering(unused: list[Column], groups: Column | None, line: int) -> None:
    """Cells such as `Team 2 - Cats` or `A2` may be the groups' numbers, in another order."""
    if groups and (_GROUP_HEAD.fullmatch(groups.head) or not groups.counts_up):
        return
    for column in unused:
        cells = [
            cell for cell in column.cells if "@" not in cell and not _DATE_OR_TIME.search(cell)
        ]
        found = [
            [int(n[-2:]) for n in re.findall(r"\d+", _in_digits(cell))] or [0] for cell in cells
        ]
        orders = [numbers[0] for numbers in found], [numbers[-1] for numbers in found]
        if any(one != sorted(one) == list(range(1, len(column.cells) + 1)) for one in orders):
            raise InputError(
                f"column {column.number}, with {quote(column.cells[0])}, may number the groups in "
                "another order than the rows. Leave only the numbers in it, or remove it.",
                line,
            )


def member_columns(before: list[Column], groups: Column | None, line: int) -> list[Column]:
    """The four columns that are left before the ballot, once all else is set aside."""
    members = [
        column
        for column in before
        if any(column.cells)
        and column is not groups
        and not (groups and column.counts_up and len(column.cells) > 1)
        and not all(map(_DATE_OR_TIME.search, column.cells))
        and not (_GROUP_HEAD.fullmatch(column.head) or _OTHER_HEAD.search(column.head))
    ]
    if len(members) > MEMBERS:
        members = _clearest(members)
    if len(members) == MEMBERS:
        return members
    reason = f"a group has {MEMBERS} members, but this table has names in "
    reason += plural(len(members), "column")
    reason += f": {listed([quote(one.cells[0]) for one in members], 6)}." if members else "."
    if groups:
        reason += f" Column {groups.number} holds the groups’ numbers, not names."
    for column in before[members[0].number :] if members else ():
        if not any(column.cells):
            raise InputError(f"{reason} Column {column.number} is empty.", line)
    raise InputError(reason, line)


def _is_numeral(cell: str) -> bool:
    """Whether it counts in some way, as `2.0`, `②`, `two`, `second` and `Team B` do."""
    core = re.sub("(?i)group|team|第|组", "", cell).strip()
    return len(core) == 1 or bool(
        re.search(r"\d", core) or spelt_number(core) or _A_PLACE.fullmatch(core)
    )


def _clearest(columns: list[Column]) -> list[Column]:
    """Of too many columns, those headed alike (`Member 1`, `Member 2`), or those without email."""
    stems = [re.sub(r"\d", "", column.head) for column in columns]
    stem, alike = Counter(stems).most_common(1)[0]
    others_known = all(stems) and not any(re.match(r"\d|第", column.head) for column in columns)
    if alike == MEMBERS and others_known and not any(map(_LEADER_HEAD.search, stems)):
        return [column for column, own in zip(columns, stems, strict=True) if own == stem]
    return [one for one in columns if not all("@" in cell for cell in one.cells)] or columns
