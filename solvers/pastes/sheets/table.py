"""Read a ballot table by its cells. It may lack n, and have a header and further columns.

    Timestamp,        Group, Member 1, …, Member 4, 1st, 2nd     a header: it holds no ballot
    2026/12/20 10:10, 2,     Eve,      …, Hal,      2,   1       group 2, by its column
    2026/12/20 10:11, 1,     Ann,      …, Dee,      1,   2       the ballots' length gives n

The problem stays the judge's: four members, and one full ballot from each group.
"""

from collections import Counter

from solvers.cursor import Cursor
from solvers.errors import BrokenRule, InputError, LimitError, listed, plural, quote
from solvers.pastes.sheets.cells import Row, read_rows, row_of
from solvers.pastes.sheets.columns import (
    Column,
    columns_of,
    group_column,
    member_columns,
    refuse_other_numbering,
)
from solvers.pastes.sheets.extent import (
    Table,
    count_in,
    ends_in_ballot,
    find_table,
    not_a_group,
    numbers_at_end,
)
from solvers.pastes.sheets.heads import refuse_unless_ballots
from solvers.ranking.rules import MEMBERS, Course, Group, N, check, too_long


def read(cursor: Cursor) -> Course | None:
    tokens = cursor.tokens
    top = tokens.span(cursor.at - 1)[1] if cursor.at else 0
    separator, lines = read_rows(tokens.text, top)
    if not (found := find_table(lines, separator)):
        return None
    table, n = found
    _, header, rows = table
    rows = [_with_names_apart(row, n) for row in rows]
    # One row with only spaces in it cannot show that a further word is a column.
    start = MEMBERS if (n, separator) == (1, " ") else _ballot_start(rows, n)
    if header:
        refuse_unless_ballots(header, rows, start, n)
    ballots = [_ballot(row, start, n, separator) for row in rows]
    # Spaces also split a head such as `Member 1`, so there the header does not line up.
    columns = columns_of(header if separator != " " else None, rows)
    before, after = columns[:start], columns[start + n :]
    numbering = group_column(before, after, rows, n)
    if any(ends_in_ballot(row, n) for row in rows):  # or else n means nothing
        _refuse_miscount(table, n, numbering)
    members = member_columns(before, numbering, rows[0].line)
    unused = [one for one in before + after if any(one.cells) and one not in [*members, numbering]]
    refuse_other_numbering(unused, numbering, rows[0].line)
    groups = {}
    for at, number in enumerate(numbering.groups if numbering else range(1, n + 1)):
        names = [_name(cursor, rows[at], column.number - 1) for column in members]
        groups[number] = Group(names, ballots[at])
        try:
            check(groups[number], number, n, start=0)
        except BrokenRule as rule:
            places = [column.number - 1 for column in members + columns[start:]]
            raise rows[at].error(rule.reason, places[rule.offset]) from None
    cursor.measure(N, n)
    cursor.notes["table"] = _note(table, members, numbering, unused)
    if lines[0].line < min(row.line for row in (table.count_line, header, rows[0]) if row):
        cursor.notes["table"] += " The text above the table was ignored."
    cursor.free_text.append(tokens.text[top : rows[-1].stop])
    cursor.at = tokens.index_at(rows[-1].stop)
    return Course([groups[number] for number in sorted(groups)])


def _with_names_apart(row: Row, n: int) -> Row:
    """A row whose four names share its first cell, as if each had one of its own."""
    names = row.cells[0].split()
    if len(names) == MEMBERS and len(row.cells) == 1 + n:
        return row_of(row.line, row.stop, row.text, [*names, *row.cells[1:]])
    return row


def _ballot_start(rows: list[Row], n: int) -> int:
    """The column at which most ballots start. Between equals, the one after four names."""
    starts = Counter(len(row.numbers) - n for row in rows if numbers_at_end(row) >= n)
    return max(starts, key=lambda start: (starts[start], start == MEMBERS), default=MEMBERS)


def _ballot(row: Row, start: int, n: int, separator: str) -> list[int]:
    shift = len(row.numbers) - n - start
    if (
        shift
        and MEMBERS + shift > 0
        and ends_in_ballot(row, n)
        and (shift < 0 or (numbers_at_end(row) == n and row.cells[start + shift - 1]))
    ):
        names = listed([quote(cell) for cell in row.cells[: start + shift] if cell], 6)
        reason = f"a group has {MEMBERS} members, but this row has {MEMBERS + shift}"
        reason += f": {names}." if start == MEMBERS else "."
        if separator == " " and shift > 0:
            reason += " If a name has a space in it, join its parts."
        raise InputError(reason, row.line)
    numbers = [*row.numbers, *[None] * (start + n)][: len(row.cells)]
    for column in range(start, min(start + n, len(row.cells))):
        if numbers[column] is None:
            raise not_a_group(row, column)
    if separator == " " and not shift and len(row.cells) > start + n:
        reason = f"the row should end with its ballot, but {quote(row.cells[start + n])} follows."
        raise row.error(reason, start + n)
    if shift:
        listing = plural(max(n + shift, 0), "group")
        raise InputError(f"a ballot should list all {n} groups, but this has {listing}.", row.line)
    return [number or 0 for number in row.numbers[start:]]


def _refuse_miscount(table: Table, n: int, numbering: Column | None) -> None:
    count, header, rows = table
    ballots = f"the ballots list {plural(n, 'group')}"
    if count and count_in(count) != n:
        raise InputError(f"n is {count_in(count)}, but {ballots}.", count.line)
    if len(rows) != n:
        below = f" below its header on line {header.line}" if header else ""
        guess = " A row may be missing." if len(rows) < n else ""
        if numbering and (absent := set(range(1, n + 1)).difference(numbering.groups)):
            guess = f" Group {min(absent)} has none."
        raise InputError(
            f"The table needs one row for each group, but {ballots} and it has "
            f"{plural(len(rows), 'row')}{below}, ending on line {rows[-1].line}.{guess}"
        )
    if n > N.hard:
        raise LimitError(f"n is {n:,}, but the limit is {N.hard:,}.", rows[0].line)


def _name(cursor: Cursor, row: Row, cell: int) -> str:
    if not (name := row.cells[cell]):
        raise row.error(f"a group has {MEMBERS} members, but cell {cell + 1} is empty.", cell)
    if len(name.split()) > 1:
        raise row.error(f"the cell {quote(name)} holds a space, which a name cannot.", cell)
    if reason := too_long(cursor, name):
        raise row.error(reason, cell, LimitError)
    return name


def _note(
    table: Table, members: list[Column], numbering: Column | None, unused: list[Column]
) -> str:
    order, first = "The rows are the groups in order", 1
    if numbering:
        order, first = f"Column {numbering.number} numbers the groups", numbering.groups[0]
    note = (
        f"Read as a table from a spreadsheet, with n = {len(table.rows)}. {order}: line "
        f"{table.rows[0].line}, with {quote(members[0].cells[0])}, is group {first}. The ballot’s "
        "columns run from best to worst."
    )
    if table.header:
        note += f" Line {table.header.line} was taken as its header."
    if unused:
        names = [quote(one.head) if one.head else one.number for one in unused]
        note += f" Other columns were ignored: {listed(names)}."
    return note
