"""Tell what a table's columns hold: members, the groups' numbers, a ballot, or something else."""

import re
from collections import Counter
from typing import NamedTuple

from solvers.errors import InputError, listed, plural, quote
from solvers.pastes.sheets.cells import Row
from solvers.pastes.sheets.heads import (
    A_PLACE,
    DIGITS,
    GROUP_HEAD,
    LEADER_HEAD,
    MEMBER_HEAD,
    OTHER_HEAD,
    heads_of,
    in_digits,
)
from solvers.ranking.rules import MEMBERS
from solvers.text.numerals import spelt_number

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
        found = [_GROUP_NUMBER.fullmatch(cell.translate(DIGITS)) for cell in self.cells]
        return [
            int(one[1]) if one and int(one[1]) <= 2 * len(self.cells) + 1 else 0 for one in found
        ]

    @property
    def counts_up(self) -> bool:
        return self.groups == list(range(1, len(self.cells) + 1))


def columns_of(header: Row | None, rows: list[Row]) -> list[Column]:
    def cell(cells: list[str], index: int) -> str:
        return cells[index] if index < len(cells) else ""

    heads = heads_of(header) if header else []
    return [
        Column(k + 1, cell(heads, k), [cell(row.cells, k) for row in rows])
        for k in range(max(len(row.cells) for row in rows))
    ]


def group_column(
    before: list[Column], after: list[Column], rows: list[Row], n: int
) -> Column | None:
    """Of the columns before and after the ballot, the one that says which row is which group."""
    spare = sum(any(column.cells) for column in before) > MEMBERS

    def may_be(column: Column) -> bool:
        if MEMBER_HEAD.search(column.head) or LEADER_HEAD.search(column.head):
            return GROUP_HEAD.fullmatch(column.head) is not None and all(column.groups)
        if re.search("(?i)group|team|组", column.head):
            return any(column.groups) or all(map(_is_numeral, column.cells))  # not teams' names
        if spare or column in after:
            return 2 * column.groups.count(0) <= len(rows)
        # Among only four columns, any other numbers are names.
        return n > 1 and sorted(column.cells) == sorted(map(str, range(1, n + 1)))

    # A column that counts up may only number the rows, so any other is likelier the groups'.
    found = min(
        filter(may_be, before + after),
        key=lambda column: (not GROUP_HEAD.fullmatch(column.head), column.counts_up),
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
    if groups and (GROUP_HEAD.fullmatch(groups.head) or not groups.counts_up):
        return
    for column in unused:
        cells = [
            cell for cell in column.cells if "@" not in cell and not _DATE_OR_TIME.search(cell)
        ]
        found = [
            [int(n[-2:]) for n in re.findall(r"\d+", in_digits(cell))] or [0] for cell in cells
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
        and not (GROUP_HEAD.fullmatch(column.head) or OTHER_HEAD.search(column.head))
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
        re.search(r"\d", core) or spelt_number(core) or A_PLACE.fullmatch(core)
    )


def _clearest(columns: list[Column]) -> list[Column]:
    """Of too many columns, those headed alike (`Member 1`, `Member 2`), or those without email."""
    stems = [re.sub(r"\d", "", column.head) for column in columns]
    stem, alike = Counter(stems).most_common(1)[0]
    others_known = all(stems) and not any(re.match(r"\d|第", column.head) for column in columns)
    if alike == MEMBERS and others_known and not any(map(LEADER_HEAD.search, stems)):
        return [column for column, own in zip(columns, stems, strict=True) if own == stem]
    return [one for one in columns if not all("@" in cell for cell in one.cells)] or columns
