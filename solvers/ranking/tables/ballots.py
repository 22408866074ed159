"""Check that each group has one full ballot, and build the judge's input from the ballots."""

from collections import Counter
from itertools import count
from typing import NamedTuple

from solvers.errors import BrokenRule, LimitError, TableError
from solvers.ranking.format import MEMBERS, Course, Group, N, check_name, too_long
from solvers.ranking.tables.cells import count_in
from solvers.ranking.tables.layout import Layout
from solvers.text.tokens import Tokens
from solvers.wording import listed, plural, quote


class Entry(NamedTuple):
    """What one row says."""

    line: int
    group: int
    names: list[str]
    numbers: list[int]
    """In the order of the heads: under `1st`, `2nd`, …, or under `Place of group 1`, 2, …"""


class Ballots(NamedTuple):
    entries: list[Entry]
    n: int
    """How many numbers a ballot should have."""
    has_group_column: bool = False
    lists_places: bool = False
    """Whether the numbers are places. If not, they are groups, best first."""
    ignored_heads: tuple[str, ...] = ()


def build_course(ballots: Ballots, layout: Layout) -> Course:
    """Build the judge's input. Raises TableError for the first row that we cannot use."""
    if ballots.n > N.hard:
        raise LimitError(f"The ballots list {ballots.n:,} groups, but our limit is {N.hard}.")
    names = {entry.line: _judge_names(entry) for entry in ballots.entries}
    if layout.header:
        _check_sent_once(ballots)
    _check_row_count(ballots, layout)

    groups = {}
    for entry in ballots.entries:
        _check_numbers(entry, ballots)
        ballot = entry.numbers
        if ballots.lists_places:
            ballot = [group for _, group in sorted(zip(entry.numbers, count(1)))]
        groups[entry.group] = Group(names[entry.line], ballot)
    return Course([groups[number] for number in sorted(groups)])


def wrong_team_size(size: int, line: int) -> TableError:
    return TableError(
        f"this row has {plural(size, 'name')}, but a group has {MEMBERS} members. "
        "Correct the row, or delete it if it is not a ballot.",
        line,
    )


def _judge_names(entry: Entry) -> list[str]:
    """Return the row's names as single tokens, so that `Ann Lee` becomes `Ann_Lee`."""
    for name in entry.names:
        if "@" in name:
            raise TableError(
                f"{quote(name)} looks like an email address. Anyone who has the result’s link "
                "can see the names, so please remove the address.",
                entry.line,
            )
        reason = too_long(name)
        if reason:
            raise LimitError(reason, entry.line)
        try:
            check_name(name)
        except BrokenRule as rule:
            raise TableError(rule.reason, entry.line) from None
    tokens = [_as_one_token(name) for name in entry.names]
    visible_names = [token for token in tokens if token]
    if len(visible_names) != MEMBERS:
        raise wrong_team_size(len(visible_names), entry.line)
    return visible_names


def _as_one_token(name: str) -> str:
    """Join the words of a name. Tokens drops invisible characters, as it does for any input."""
    if name.isalnum():
        return name
    tokens = Tokens(name)
    return "_".join(tokens.words(0, len(tokens)))


def _check_sent_once(ballots: Ballots) -> None:
    """Refuse two rows that have the same group number, or the same members."""
    first_lines: dict[str, int] = {}
    for entry in ballots.entries:
        members = ", ".join(sorted(entry.names))
        for sender in f"Group {entry.group}", f"The group {quote(members, 1000)}":
            first_line = first_lines.setdefault(sender.casefold(), entry.line)
            if first_line != entry.line:
                raise TableError(
                    f"{sender} has two ballots, on lines {first_line} and {entry.line}. "
                    "Delete one of them, or correct the row that is wrong."
                )


def _check_row_count(ballots: Ballots, layout: Layout) -> None:
    n, rows = ballots.n, len(ballots.entries)
    sizes = f"The table has {plural(rows, 'ballot')}, but each ballot lists {plural(n, 'group')}."
    if rows > n:
        raise TableError(f"{sizes} Each ballot must list every group, and each group has one row.")
    if rows < n and ballots.has_group_column:
        missing = sorted(set(range(1, n + 1)) - {entry.group for entry in ballots.entries})
        groups = listed([f"group {number}" for number in missing])
        raise TableError(f"{sizes} Fill in a full row for {groups}.")
    if rows < n:
        raise TableError(f"{sizes} Add a row for each missing group.")
    for row in layout.count_rows:
        stated = count_in(row.filled[0])
        if stated != n:
            reason = f"this line gives n = {stated}, but the table has {plural(n, 'group')}."
            raise TableError(f"{reason} Correct the line, or delete it.", row.line)


def _check_numbers(entry: Entry, ballots: Ballots) -> None:
    n = ballots.n
    if not 1 <= entry.group <= n:
        reason = f"this row is for group {entry.group}. Number the groups from 1 to {n}."
        raise TableError(reason, entry.line)
    times = Counter(entry.numbers)
    faults = [f"has {number}" for number in times if not 1 <= number <= n]
    faults += [f"has {number} more than once" for number in times if times[number] > 1]
    faults += [f"does not have {number}" for number in range(1, n + 1) if number not in times]
    if faults:
        what = "place" if ballots.lists_places else "group"
        reason = f"a ballot should have each {what} from 1 to {n} once. This ballot {faults[0]}."
        raise TableError(reason, entry.line)
