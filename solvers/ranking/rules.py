"""Course Design Ranking: n, and then for each group its four names and its ballot, best first."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from solvers.cursor import Cursor
from solvers.errors import BrokenRule, LimitError, quote
from solvers.limits import MAX_NAME, Limit
from solvers.text import SAVE_AS_UTF8

MEMBERS = 4
N = Limit("n", 1, 10, hard=300)
NAME_LENGTH = Limit("name length", 1, 20, hard=MAX_NAME)
_TWO_SEPARATORS = re.compile(r"(?<=[^\s,;])([,;\t]) ?\1(?= ?[^\s,;])")


class Group(NamedTuple):
    names: list[str]
    ballot: list[int]


class Course(NamedTuple):
    groups: list[Group]

    @property
    def n(self) -> int:
        return len(self.groups)

    def write(self) -> Iterator[str]:
        yield f"{self.n}\n"
        for names, ballot in self.groups:
            yield " ".join([*names, *map(str, ballot)]) + "\n"


def read(cursor: Cursor) -> Course:
    n, groups = cursor.count(N), []
    has_tabs = "\t" in cursor.tokens.text
    for number in range(1, n + 1):
        start = cursor.at
        names, ballot = cursor.words(f"the row of group {number}", MEMBERS, n)
        for at, name in enumerate(names, start):
            if reason := too_long(cursor, name):
                raise cursor.error(reason, at, LimitError)
        groups.append(Group(names, ballot.tolist()))
        if has_tabs and not cursor.mismatches:
            _compare_with_cells(cursor, start, n)
        if cursor.mismatches:
            _refuse_empty_cell(cursor, start)
    return Course(groups)


def too_long(cursor: Cursor, name: str) -> str | None:
    """Why a name is refused for its length. One that passes only the judge's limit is noted."""
    cursor.measure(NAME_LENGTH, len(name))
    if len(name) > NAME_LENGTH.hard:
        return f"{quote(name)} is longer than the limit of {NAME_LENGTH.hard} characters."
    return None


def build(groups: list[Group]) -> Course:
    return Course(groups)


def check(group: Group, number: int, n: int, start: int) -> None:
    """Raises BrokenRule unless the names are whole and the ballot lists every group once.

    `start` is the offset of the group's first name.
    """
    names, ballot = group
    for at, name in enumerate(names, start):
        if "\ufffd" in name:
            reason = f"the name {quote(name)} was garbled by a wrong encoding. {SAVE_AS_UTF8}"
            raise BrokenRule(reason, at)
    if missing := set(range(1, n + 1)).difference(ballot):
        at, g = next((at, g) for at, g in enumerate(ballot) if not 1 <= g <= n or g in ballot[:at])
        found = f"group {g} twice" if 1 <= g <= n else f"{g}, which is no group,"
        raise BrokenRule(
            f"the ballot of group {number} should list each group from 1 to {n} once, but it has "
            f"{found} and leaves out group {min(missing)}.",
            start + MEMBERS + at,
        )


def _refuse_empty_cell(cursor: Cursor, start: int) -> None:
    """In a wrapped row, the next value would silently take the place of an empty cell."""
    tokens = cursor.tokens
    for pair in _TWO_SEPARATORS.finditer(tokens.text, *tokens.extent(start, cursor.at)):
        if tokens.scanned[pair.start()] == "\t":
            raise cursor.error("the row has an empty cell.", start)


def _compare_with_cells(cursor: Cursor, start: int, n: int) -> None:
    """In a row with tabs, `Ann Lee` may be one member's cell, though it makes two words."""
    tokens = cursor.tokens
    first, last = tokens.extent(start, cursor.at)
    cells = tokens.text[first:last].split("\t", 4 * (MEMBERS + n))
    spaced = next((cell.strip() for cell in cells[:-n] if len(cell.split(None, 1)) > 1), None)
    if spaced and MEMBERS + n in (len(cells), len(cells) + tokens.text.endswith("\t", 0, first)):
        raise cursor.error(f"the cell {quote(spaced)} holds a space, which a name cannot.", start)
    if spaced and len(cells) > n + 1 and "spaced" not in cursor.notes:
        cursor.notes["spaced"] = (
            f"Line {tokens.line(start)} has tabs, but {quote(spaced)} has a space and was read as "
            "separate names. If that is one person, the group lacks a member."
        )
