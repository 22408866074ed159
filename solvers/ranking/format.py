"""Course Design Ranking: n, and then for each group its four names and its ballot, best first."""

from collections.abc import Iterator
from typing import NamedTuple

from solvers.errors import BrokenRule, LimitError
from solvers.limits import MAX_NAME, Limit
from solvers.parsing.cursor import Cursor
from solvers.text import SAVE_AS_UTF8
from solvers.wording import quote

MEMBERS = 4
N = Limit("n", 1, 10, hard=300, meaning="the number of groups")
NAME_LENGTH = Limit("name length", 1, 20, hard=MAX_NAME)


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
    for number in range(1, n + 1):
        start = cursor.at
        names, ballot = cursor.words(f"the names and the ballot of group {number}", MEMBERS, n)
        for at, name in enumerate(names, start):
            cursor.note_if_beyond(NAME_LENGTH, len(name))
            if reason := too_long(name):
                raise cursor.error(reason, at, LimitError)
        groups.append(Group(names, ballot.tolist()))
    return Course(groups)


def too_long(name: str) -> str | None:
    """Why a name is refused for its length, if it is."""
    if len(name) > NAME_LENGTH.hard:
        return f"{quote(name)} is longer than our limit of {NAME_LENGTH.hard} characters."
    return None


def build(groups: list[Group]) -> Course:
    return Course(groups)


def check(group: Group, number: int, n: int, start: int) -> None:
    """Raises BrokenRule unless the names are whole and the ballot lists every group once.

    `start` is the offset of the group's first name.
    """
    names, ballot = group
    for at, name in enumerate(names, start):
        check_name(name, at)
    if missing := set(range(1, n + 1)).difference(ballot):
        at, g = next((at, g) for at, g in enumerate(ballot) if not 1 <= g <= n or g in ballot[:at])
        found = f"group {g} twice" if 1 <= g <= n else f"{g}, which is no group,"
        raise BrokenRule(
            f"the ballot of group {number} should list each group from 1 to {n} once, but it has "
            f"{found} and leaves out group {min(missing)}.",
            start + MEMBERS + at,
        )


def check_name(name: str, offset: int = 0) -> None:
    if "\ufffd" in name:
        reason = f"the name {quote(name)} was garbled by a wrong encoding. {SAVE_AS_UTF8}"
        raise BrokenRule(reason, offset)
