"""Whether a sheet's choices fit its cells, and give one full ballot from each group."""

from collections import Counter

from solvers.errors import BrokenRule, InputError, LimitError, listed, plural, quote, sentence
from solvers.pastes.sheets.cells import Row, number_in
from solvers.pastes.sheets.choices import Order, Role, counts_to
from solvers.pastes.sheets.sheet import Sheet
from solvers.ranking.rules import MEMBERS, N, check_name, too_long

MAX_LABELS = 3 * N.hard
"""One for each group in the group column, in the ballots and in the heads."""


class SentTwice(InputError):
    """Two rows are from one group, and the user must pick one."""

    rows: tuple[Row, Row]


def check(sheet: Sheet) -> None:
    """Raises InputError. A cause comes before the faults that it would bring about."""
    for row in sheet.rows:
        _check_in_line(sheet, row)
    _check_choices(sheet)
    _check_labels(sheet)
    if sheet.group_column is not None or sheet.choices.header:
        check_sent_once(sheet, by_names=sheet.group_column is None)
    _check_size(sheet)
    for row in sheet.rows:
        _check_group(sheet, row)
        _check_ballot(sheet, row)
    if sheet.group_column is None and not sheet.choices.rows_are_in_order:
        raise InputError(
            "No column gives the groups’ numbers. Choose one, or confirm that the rows are in the "
            "groups’ order."
        )


def check_sent_once(sheet: Sheet, by_names: bool) -> None:
    seen: dict[object, Row] = {}
    for row in sheet.rows:
        names, group = sheet.names(row), sheet.group_of(row)
        key = frozenset(name.casefold() for name in names) if by_names else group
        if key and seen.setdefault(key, row) is not row:
            who = f"The team {quote(', '.join(names))}" if by_names else f"Group {group}"
            lines = f"lines {seen[key].line} and {row.line}"
            reason = f"{who} has two ballots, on {lines}. Only one can count."
            if set(names).isdisjoint(sheet.names(seen[key])):
                reason += " Their members differ, so one may have the wrong group."
            error = SentTwice(reason)
            error.rows = seen[key], row
            raise error


def wrong_team_size(count: int, row: Row) -> InputError:
    return InputError(f"a group has {MEMBERS} members, but this row has {count}.", row.line)


def _check_in_line(sheet: Sheet, row: Row) -> None:
    """A row with a cell more or less than the others has its ballot one column off."""
    cells, columns = dict(enumerate(row.cells)), sheet.ballot_columns

    def has_ballot(shift: int) -> bool:
        return counts_to((number_in(cells.get(at + shift, "")) for at in columns), sheet.n)

    if sheet.n < 2 or len(sheet.member_columns) != MEMBERS or has_ballot(0):
        return
    if max(sheet.member_columns) + 1 != min(columns):  # so the cell may be no member's
        return
    if has_ballot(1) and cells[min(columns)] and number_in(cells[min(columns)]) is None:
        raise wrong_team_size(MEMBERS + 1, row)
    if has_ballot(-1):
        raise wrong_team_size(MEMBERS - 1, row)


def _check_choices(sheet: Sheet) -> None:
    choices = sheet.choices
    if not sheet.rows:
        raise InputError("No row is in use.")
    if unknown := [choices.name(at) for at in choices.columns(None)]:
        columns = "column" if len(unknown) == 1 else "columns"
        raise InputError(f"It is not clear what is in {columns} {listed(unknown, 6)}.")
    if not sheet.n:
        raise InputError("No column holds the ballots.")
    if len(choices.columns(Role.GROUP)) > 1:
        raise InputError("Only one column can give the groups’ numbers.")
    if not choices.order:
        raise InputError(
            "It is not clear what a ballot lists: the groups from best to worst, the groups from "
            "worst to best, or each group’s place."
        )


def _check_labels(sheet: Sheet) -> None:
    if len(sheet.labels) > MAX_LABELS:
        raise InputError("The groups and the ballots have more different values than a class has.")
    if label := next((label for label, number in sheet.labels.items() if not number), None):
        rows = (row for row in sheet.rows if label in row.cells or label in sheet.items[row.line])
        reason = f"it is not clear which of 1 to {sheet.n} {quote(label)} stands for."
        line = next((row.line for row in rows), None)
        raise InputError(reason if line else sentence(reason), line)
    groups = [sheet.labels[head] or 0 for head in sheet.place_heads]
    if not counts_to(groups, len(groups)):
        raise InputError(
            f"The {len(groups)} columns of places should be for the groups 1 to {len(groups)}, "
            f"but they are for {listed(groups)}."
        )


def _check_size(sheet: Sheet) -> None:
    n, count = sheet.n, len(sheet.rows)
    numbers = (number for row in sheet.rows for number in sheet.numbers(row))
    sizes = f"list {plural(n, 'group')}, but the sheet has {plural(count, 'row')}"
    if count > N.hard:
        raise LimitError(f"The sheet has {count:,} groups, but the limit is {N.hard}.")
    if n < len(sheet.place_heads):
        raise InputError(f"The ballots are not full: most give only {plural(n, 'place')}.")
    if n < count and max(numbers) > n:
        raise InputError(f"The ballots are not full: they {sizes}. Each must list every group.")
    if n < count:
        raise InputError(
            f"The ballots {sizes}. A row is one too many, or the ballots lack a group."
        )
    if n > count:
        silent = set(range(1, n + 1)).difference(map(sheet.group_of, sheet.rows))
        who = "A group" if sheet.group_column is None else f"Group {min(silent)}"
        raise InputError(f"The ballots {sizes}. {who} has none.")


def _check_group(sheet: Sheet, row: Row) -> None:
    if sheet.group_column is not None and not 1 <= sheet.group_of(row) <= sheet.n:
        found = sheet.group_of(row) or quote(row.cells[sheet.group_column])
        raise InputError(f"the groups are 1 to {sheet.n}, but this row has {found}.", row.line)
    names = sheet.names(row)
    if not 1 <= len(names) <= MEMBERS:
        raise wrong_team_size(len(names), row)
    for name in names:
        if reason := too_long(name):
            raise LimitError(reason, row.line)
        try:
            check_name(name)
        except BrokenRule as rule:
            raise InputError(rule.reason, row.line) from None


def _check_ballot(sheet: Sheet, row: Row) -> None:
    n, counts = sheet.n, Counter(sheet.numbers(row))
    faults = [f"has {number}" for number in counts if not 1 <= number <= n]
    faults += [f"has {number} more than once" for number in counts if counts[number] > 1]
    faults += [f"lacks {number}" for number in range(1, n + 1) if number not in counts]
    if faults:
        what = "place" if sheet.choices.order is Order.PLACES else "group"
        reason = f"a ballot has each {what} from 1 to {n} once, but this one {faults[0]}."
        raise InputError(reason, row.line)
