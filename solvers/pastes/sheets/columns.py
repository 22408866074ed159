"""Guess what the columns beside the ballot hold: the groups' numbers, members, or neither."""

import re
from collections import Counter
from typing import NamedTuple

from solvers.errors import quote
from solvers.pastes.sheets import heads
from solvers.pastes.sheets.cells import numbers_in
from solvers.pastes.sheets.choices import is_ballot
from solvers.ranking.rules import MEMBERS

_GROUP_NUMBER = re.compile(r"(?i)(?:group|team|G|第|组|#)? ?(\d{1,3})(?:\.0)? ?[组.]?")
_DATE_OR_TIME = re.compile(r"\d{1,4}(?:[-/.年]\d\d?[-/.月]\d|:\d\d)")


class Column(NamedTuple):
    at: int
    """Counted from 0."""
    head: str
    cells: list[str]
    """Those of the groups' rows."""

    def __str__(self) -> str:
        return f"column {self.at + 1} ({quote(self.head or max(self.cells, key=bool))})"

    @property
    def groups(self) -> list[int]:
        """The group that each cell names, as `2`, `Team 2` and `第二组` do, or else 0."""
        found = (_GROUP_NUMBER.fullmatch(heads.in_digits(cell)) for cell in self.cells)
        numbers = (int(one[1]) if one else 0 for one in found)
        return [number if number <= 2 * len(self.cells) + 1 else 0 for number in numbers]

    @property
    def counts_up(self) -> bool:
        return self.groups == list(range(1, len(self.cells) + 1))

    @property
    def has_dates(self) -> bool:
        return all(map(_DATE_OR_TIME.search, self.cells))

    @property
    def is_date_or_address(self) -> bool:
        """Whether it is no more than that: `Group 2 (10:30)` has a time, but says more."""
        return self.has_addresses or all(map(_DATE_OR_TIME.match, self.cells))

    @property
    def has_addresses(self) -> bool:
        return all("@" in cell for cell in self.cells)

    @property
    def has_each_number(self) -> bool:
        """Whether the numbers in its cells are 1 to n, as in `Team 2 - Cats`, `Team 1 - Owls`."""
        numbers = [numbers_in(cell) for cell in self.cells]
        return all(len(own) == 1 for own in numbers) and is_ballot([own[0] for own in numbers])


def group_column(before: list[Column], after: list[Column]) -> Column | None:
    """Of the columns before and after the ballot, the one that says which row is which group."""

    def may_be(column: Column) -> bool:
        if heads.MEMBER.search(column.head) or heads.LEADER.search(column.head):
            return heads.GROUP.fullmatch(column.head) is not None and all(column.groups)
        if re.search("(?i)group|team|组", column.head):
            return any(column.groups)  # and not teams' names
        if len(before) > MEMBERS or column not in before:
            return 2 * column.groups.count(0) <= len(column.cells)
        # Among only four columns, any other numbers are names.
        each = map(str, range(1, len(column.cells) + 1))
        return len(column.cells) > 1 and sorted(column.cells) == sorted(each)

    # A column that counts up may only number the rows, so any other is likelier the groups'.
    return min(
        filter(may_be, before + after),
        key=lambda column: (not heads.GROUP.fullmatch(column.head), column.counts_up),
        default=None,
    )


def member_columns(columns: list[Column], groups: Column | None) -> list[Column]:
    """Those that are left once all else is set aside. They should be four, or one."""
    members = [
        column
        for column in columns
        if column is not groups
        and not (groups and column.counts_up and len(column.cells) > 1)
        and not column.has_dates
        and not (heads.GROUP.fullmatch(column.head) or heads.TIME_OR_ADDRESS.search(column.head))
    ]
    return members if len(members) in (0, 1, MEMBERS) else _clearest(members)


def _clearest(columns: list[Column]) -> list[Column]:
    """Of too many columns, those headed alike (`Member 1`, `Member 2`), or those without email."""
    stems = [re.sub(r"\d", "", column.head) for column in columns]
    stem, alike = Counter(stems).most_common(1)[0]
    others_known = all(stems) and not any(re.match(r"\d|第", column.head) for column in columns)
    if alike == MEMBERS and others_known and not any(map(heads.LEADER.search, stems)):
        return [column for column, own in zip(columns, stems, strict=True) if own == stem]
    return [column for column in columns if not column.has_addresses] or columns
