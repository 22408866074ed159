"""Read, write and check a case: n, and then a row for each group with its names and its ballot."""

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
    """The numbers of all the groups, best first."""


class Course(NamedTuple):
    """One case, which is a whole input."""

    groups: list[Group]

    @property
    def n(self) -> int:
        return len(self.groups)

    def write(self) -> Iterator[str]:
        yield f"{self.n}\n"
        for names, ballot in self.groups:
            yield " ".join([*names, *map(str, ballot)]) + "\n"


def read(cursor: Cursor) -> Course:
    n = cursor.count(N)
    groups = []
    for number in range(1, n + 1):
        start = cursor.at
        names, ballot = cursor.words(f"the names and the ballot of group {number}", MEMBERS, n)
        for at, name in enumerate(names, start):
            cursor.note_if_beyond(NAME_LENGTH, len(name))
            reason = too_long(name)
            if reason:
                raise cursor.error(reason, at, LimitError)
        groups.append(Group(names, ballot.tolist()))
    return Course(groups)


def too_long(name: str) -> str | None:
    """Return the error message for a name that is too long, or None for any other name."""
    if len(name) > NAME_LENGTH.hard:
        return f"the name {quote(name)} is too long. Use at most {NAME_LENGTH.hard} characters."
    return None


def build(groups: list[Group]) -> Course:
    return Course(groups)


def check(group: Group, number: int, n: int, start: int) -> None:
    """Raise BrokenRule unless the names are readable and the ballot lists every group once.

    `number` is the group's number, and `start` is the offset of its first name in the case.
    """
    names, ballot = group
    for at, name in enumerate(names, start):
        check_name(name, at)
    missing = set(range(1, n + 1)).difference(ballot)
    if not missing:
        return
    for at, chosen in enumerate(ballot):
        if not 1 <= chosen <= n:
            found = f"It has {chosen}, but there is no group {chosen}."
        elif chosen in ballot[:at]:
            found = f"It has group {chosen} twice."
        else:
            continue
        raise BrokenRule(
            f"the ballot of group {number} should list each group from 1 to {n} once. "
            f"{found} Group {min(missing)} is missing.",
            start + MEMBERS + at,
        )


def check_name(name: str, offset: int = 0) -> None:
    """Raise BrokenRule for a name with U+FFFD, which replaces bytes that could not be decoded."""
    if "\ufffd" in name:
        reason = f"we cannot read the name {quote(name)}. Its encoding is wrong. {SAVE_AS_UTF8}"
        raise BrokenRule(reason, offset)
