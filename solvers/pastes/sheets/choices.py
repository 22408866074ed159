"""From a sheet's cells, and a choice for each row and column, to the judge's input.

This part is strict: it guesses nothing, and knows no words. The choices are the user's, or those
of guess.py. The problem stays the judge's, with one full ballot from each group.
"""

import re
from collections import Counter
from enum import StrEnum, auto
from typing import NamedTuple

from solvers.errors import BrokenRule, listed, plural, quote
from solvers.pastes.sheets.cells import Row, names_in, numbers_in
from solvers.ranking.rules import MEMBERS, Course, Group, N, check_name, too_long

NO_MEMBER = "-"


class Role(StrEnum):
    IGNORE = auto()
    GROUP = auto()
    MEMBER = auto()
    BALLOT = auto()


class Use(StrEnum):
    HEADER = auto()
    GROUP = auto()
    LEFT_OUT = auto()


class Order(StrEnum):
    """What a ballot's numbers are. `2 3 1` puts first group 2, group 1 and group 3, in turn."""

    BEST_FIRST = auto()
    WORST_FIRST = auto()
    PLACES = auto()


class Choices(NamedTuple):
    roles: list[Role]
    """One for each column."""
    uses: list[Use]
    """One for each row."""
    typed: list[str]
    """For each row a group's number that stands in for its cell's, or nothing."""
    order: Order

    def columns(self, role: Role) -> list[int]:
        return [column for column, own in enumerate(self.roles) if own is role]


class SheetError(Exception):
    """What does not fit the choices. Rows and columns count from 0, and either may be unknown."""

    def __init__(
        self, reason: str, row: int | None = None, column: int | None = None, is_limit: bool = False
    ) -> None:
        self.reason, self.row, self.column, self.is_limit = reason, row, column, is_limit


class Sheet:
    """The rows, read as the choices say. Its `course` is whole only if there are no `errors`."""

    def __init__(self, rows: list[Row], choices: Choices) -> None:
        self.rows, self.choices = rows, choices
        self.used = [row for row, use in enumerate(choices.uses) if use is Use.GROUP]
        self._headers = [row for row, use in enumerate(choices.uses) if use is Use.HEADER]
        self._called = _group_names(rows, choices, self.used)
        names = map(re.escape, sorted(self._called, key=len, reverse=True))
        self._a_name = re.compile(rf"(?<![a-z\d])(?:{'|'.join(names)})(?![a-z\d])")
        self.errors: list[SheetError] = []
        self.spaced: list[SheetError] = []
        """The names that got `_` for a space."""
        self.missing: list[SheetError] = []
        """The members who became `-`."""
        self.groups: dict[int, Group] = {}
        self.row_of: dict[int, int] = {}
        """The row of each group."""
        try:
            self._read()
        except SheetError as error:
            self.errors.append(error)

    @property
    def course(self) -> Course:
        return Course([self.groups[number] for number in sorted(self.groups)])

    @property
    def numbers(self) -> dict[int, int]:
        """The group of each row that has one."""
        return {row: number for number, row in self.row_of.items()}

    def ballot_numbers(self, row: int) -> list[int]:
        """The numbers in a row's ballot, as they stand."""
        cells = map(self.rows[row].cell, self.choices.columns(Role.BALLOT))
        return [number for cell in cells for number in self._numbers_in(cell)]

    def best_first(self, numbers: list[int], order: Order) -> list[int]:
        """The ballot that these numbers stand for."""
        if order is Order.PLACES:
            groups = self._groups_of_columns(len(numbers))
            return [group for _, group in sorted(zip(numbers, groups, strict=True))]
        return numbers[::-1] if order is Order.WORST_FIRST else numbers

    def _groups_of_columns(self, n: int) -> list[int]:
        """Whose place each column holds: 1 to n in turn, unless a header says otherwise."""
        columns = self.choices.columns(Role.BALLOT)
        for row in self._headers:
            last = [k for at in columns for k in self._numbers_in(self.rows[row].cell(at))[-1:]]
            if len(last) == n and is_ballot(last):
                return last
        return list(range(1, n + 1))

    def _numbers_in(self, cell: str) -> list[int]:
        """Those that it spells, and those of the groups that it calls by name."""
        if self._called:
            cell = self._a_name.sub(lambda name: f" {self._called[name[0]]} ", cell.casefold())
        return numbers_in(cell)

    def _read(self) -> None:
        self._check_choices()
        if self.choices.order is Order.PLACES:
            self._check_named_heads()
        n = self._ballot_length()
        if n > N.hard:
            reason = f"n is {n:,}, but the limit is {N.hard:,}."
            raise SheetError(reason, self.used[0], is_limit=True)
        for place, row in enumerate(self.used, 1):
            try:
                number = self._number(row, place, n)
                ballot = self.best_first(self._ballot(row, n), self.choices.order)
                self.groups[number] = Group(self._names(row), ballot)
            except SheetError as error:
                self.errors.append(error)
        if not self.errors and len(self.used) != n:
            raise SheetError(self._miscount(n))

    def _check_choices(self) -> None:
        if not self.used:
            raise SheetError("no row is a group’s.")
        for role in Role.BALLOT, Role.MEMBER:
            if not self.choices.columns(role):
                raise SheetError(f"no column is chosen for the {role}s.")
        for role, most in (Role.GROUP, 1), (Role.MEMBER, MEMBERS):
            if too_many := self.choices.columns(role)[most:]:
                reason = f"only {plural(most, 'column')} can be chosen as “{role}”."
                raise SheetError(reason, column=too_many[0])

    def _check_named_heads(self) -> None:
        """If the heads of places call some groups by name, they must call all."""
        columns = self.choices.columns(Role.BALLOT) if self._called else []
        for row in self._headers:
            cell = self.rows[row].cell
            unnamed = [at for at in columns if not self._a_name.search(cell(at).casefold())]
            if 0 < len(unnamed) < len(columns):
                raise SheetError("this head names none of the groups.", row, unnamed[0])

    def _ballot_length(self) -> int:
        """One for each row, unless most ballots are whole at another length."""
        whole = Counter(
            len(numbers) for numbers in map(self.ballot_numbers, self.used) if is_ballot(numbers)
        )
        length, ballots = max(whole.items(), key=lambda item: item[1], default=(0, 0))
        return length if 2 * ballots > len(self.used) else len(self.used)

    def _number(self, row: int, place: int, n: int) -> int:
        """The typed number, or else the one in the group's column, or else the row's place."""
        typed, columns = self.choices.typed[row], self.choices.columns(Role.GROUP)
        column = columns[0] if columns and not typed else None
        number = place
        if typed or column is not None:
            text = typed if column is None else self.rows[row].cell(column)
            found = numbers_in(text)
            if len(found) != 1 or not 1 <= found[0] <= n:
                shown = quote(text) if text else "none"
                reason = f"a group’s number is one of 1 to {n}, in digits, but this has {shown}."
                raise SheetError(reason, row, column)
            number = found[0]
        if number in self.row_of:
            first = self.rows[self.row_of[number]].line
            reason = f"group {number} has a second row, after line {first}. Each needs exactly one."
            raise SheetError(reason, row, column)
        self.row_of[number] = row
        return number

    def _ballot(self, row: int, n: int) -> list[int]:
        columns, cell = self.choices.columns(Role.BALLOT), self.rows[row].cell
        ballot: dict[int, None] = {}
        for column in columns:
            numbers = self._numbers_in(cell(column))
            if cell(column) and not numbers:
                reason = f"a ballot holds groups’ numbers, but this has {quote(cell(column))}."
                raise SheetError(reason, row, column)
            for number in numbers:
                if number in ballot or not 1 <= number <= n:
                    found = f"{number} twice" if number in ballot else number
                    reason = f"a ballot holds each of 1 to {n} once, but this has {found}."
                    raise SheetError(reason, row, column)
                ballot[number] = None
        if absent := [number for number in range(1, n + 1) if number not in ballot]:
            empty = next((column for column in columns if not cell(column)), columns[-1])
            names = {number: f"{number} ({quote(name)})" for name, number in self._called.items()}
            lacking = listed([names.get(str(number), number) for number in absent])
            reason = f"a ballot holds each of 1 to {n} once, but this lacks {lacking}."
            raise SheetError(reason, row, empty)
        return list(ballot)

    def _names(self, row: int) -> list[str]:
        columns, cell = self.choices.columns(Role.MEMBER), self.rows[row].cell
        names = names_in(cell(columns[0])) if len(columns) == 1 else [*map(cell, columns)]
        found = plural(sum(map(bool, names)), "name")
        miscount = f"a group has {MEMBERS} members, but this row has {found}."
        if len(names) > MEMBERS or not any(names):
            raise SheetError(miscount, row, columns[0])
        names += [""] * (MEMBERS - len(names))
        for place, name in enumerate(names):
            column = columns[min(place, len(columns) - 1)]
            if reason := too_long(name):
                raise SheetError(reason, row, column, is_limit=True)
            try:
                check_name(name)
            except BrokenRule as rule:
                raise SheetError(rule.reason, row, column) from None
            if not name:
                self.missing.append(SheetError(miscount, row, column))
            elif len(name.split()) > 1:
                reason = f"{quote(' '.join(name.split()))} holds a space, which a name cannot."
                self.spaced.append(SheetError(reason, row, column))
        return ["_".join(name.split()) or NO_MEMBER for name in names]

    def _miscount(self, n: int) -> str:
        absent = [number for number in range(1, n + 1) if number not in self.row_of]
        is_numbered = self.choices.columns(Role.GROUP) or any(self.choices.typed)
        cause = ""
        if absent:
            cause = f" Group {absent[0]} has none." if is_numbered else " A row may be missing."
        return (
            f"the table needs one row for each group, but the ballots list {plural(n, 'group')} "
            f"and it has {plural(len(self.used), 'row')}.{cause}"
        )


def _group_names(rows: list[Row], choices: Choices, used: list[int]) -> dict[str, str]:
    """Each group's typed number by its name, such as `chess`, if the groups go by names."""
    for column in choices.columns(Role.GROUP):
        typed = {rows[row].cell(column).casefold(): choices.typed[row] for row in used}
        if all(typed) and all(typed.values()) and not all(map(numbers_in, typed)):
            return typed
    return {}


def is_ballot(numbers: list[int]) -> bool:
    """Whether they are 1 to some n, each once."""
    return bool(numbers) and sorted(numbers) == list(range(1, len(numbers) + 1))
