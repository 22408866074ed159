"""Read the rows below a header. The heads say what each column is, in any order."""

import re
from functools import cache

from solvers.errors import TableError
from solvers.ranking.format import MEMBERS
from solvers.ranking.tables import heads
from solvers.ranking.tables.ballots import Ballots, Entry, wrong_team_size
from solvers.ranking.tables.cells import DATE_OR_ADDRESS, Row, names_in, number_in, only_number_in
from solvers.ranking.tables.heads import ColumnKind, Head
from solvers.wording import quote

Columns = dict[ColumnKind, list[int]]
"""The columns of each kind, in the order of the numbers in their heads."""


def read_headed_rows(header: Row, rows: list[Row]) -> Ballots:
    """Read each row by the header. Raises TableError for the first head that we cannot use."""
    columns = _read_header(header, rows)
    ballot_columns = columns[ColumnKind.PLACE] or columns[ColumnKind.PLACE_OF_GROUP]
    for row in rows:
        _check_length(row, header, columns[ColumnKind.MEMBER], ballot_columns)

    lists_places = not columns[ColumnKind.PLACE]
    groups = _numbers(header, rows, columns[ColumnKind.GROUP], may_have_words=True)
    ballots = _numbers(header, rows, ballot_columns, may_have_words=not lists_places)
    entries = [
        Entry(
            row.line,
            group[0] if group else position,
            _names(row, columns[ColumnKind.MEMBER]),
            ballot,
        )
        for position, (row, group, ballot) in enumerate(zip(rows, groups, ballots, strict=True), 1)
    ]
    ignored_heads = tuple(header.cell(column) for column in columns[ColumnKind.DATE_OR_ADDRESS])
    has_group_column = bool(columns[ColumnKind.GROUP])
    return Ballots(entries, len(ballot_columns), has_group_column, lists_places, ignored_heads)


def _read_header(header: Row, rows: list[Row]) -> Columns:
    meanings: dict[int, Head] = {}
    for column, text in enumerate(header.cells):
        head = heads.read_head(text)
        cells = [row.cell(column) for row in rows if row.cell(column)]
        if head and head.kind is not ColumnKind.DATE_OR_ADDRESS:
            meanings[column] = head
        elif cells and (head or all(re.search(DATE_OR_ADDRESS, cell) for cell in cells)):
            meanings[column] = Head(ColumnKind.DATE_OR_ADDRESS)
        elif cells:  # An empty column changes nothing, whatever its head is.
            reason = "We do not know this heading." if text else "It has no heading."
            raise _unusable(header, column, reason)

    in_order = sorted(meanings, key=lambda column: meanings[column].number)
    columns = {kind: [one for one in in_order if meanings[one].kind is kind] for kind in ColumnKind}
    _check_columns(header, columns)
    for number, column in enumerate(
        columns[ColumnKind.PLACE] + columns[ColumnKind.PLACE_OF_GROUP], 1
    ):
        if meanings[column].number != number:
            reason = "These headings should count from 1, with no number missing or repeated."
            raise _unusable(header, column, reason)
    return columns


def _check_columns(header: Row, columns: Columns) -> None:
    """Refuse known heads that do not make one table together."""
    members = columns[ColumnKind.MEMBER]
    if len(columns[ColumnKind.GROUP]) > 1:
        raise _unusable(
            header, columns[ColumnKind.GROUP][1], "Another column gives the group already."
        )
    if columns[ColumnKind.PLACE] and columns[ColumnKind.PLACE_OF_GROUP]:
        reason = (
            f"The table also has the heading {quote(header.cell(columns[ColumnKind.PLACE][0]))}."
        )
        raise _unusable(header, columns[ColumnKind.PLACE_OF_GROUP][0], reason)
    for column in members:  # Beside `Member 1`, a plain `Name` may be whoever sent the form.
        last_head = header.cell(members[-1])
        if heads.without_number(header.cell(column)) != heads.without_number(last_head):
            raise _unusable(header, column, f"It is not like the heading {quote(last_head)}.")
    if not members:
        raise TableError("the table has no columns for the members’ names.", header.line)
    if not (columns[ColumnKind.PLACE] or columns[ColumnKind.PLACE_OF_GROUP]):
        raise TableError("the table has no columns for the ballots.", header.line)
    if columns[ColumnKind.DATE_OR_ADDRESS] and not columns[ColumnKind.GROUP]:
        head = quote(header.cell(columns[ColumnKind.DATE_OR_ADDRESS][0]))
        raise TableError(
            f"the column {head} may come from a form, which lists its rows as they were sent. "
            "Add a column “Group” with each group’s number.",
            header.line,
        )


def _unusable(header: Row, column: int, reason: str) -> TableError:
    head = f" ({quote(header.cell(column))})" if header.cell(column) else ""
    return TableError(
        f"we cannot use column {column + 1}{head}. {reason} "
        "If the column has group numbers, names or votes, rename it. If not, delete it.",
        header.line,
    )


def _check_length(row: Row, header: Row, members: list[int], ballot: list[int]) -> None:
    """Refuse a row whose ballot is out of line, because it has too many or too few names."""
    extra_cells = len(row.cells) - len(header.cells)
    if extra_cells and len(members) == MEMBERS and max(members) + 1 == min(ballot):
        moved_ballot = {number_in(row.cell(column + extra_cells)) for column in ballot}
        if moved_ballot == set(range(1, len(ballot) + 1)):
            raise wrong_team_size(MEMBERS + extra_cells, row.line)
    if extra_cells > 0:
        reason = f"{quote(row.cells[-1])} is in column {len(row.cells)}, which has no heading."
        raise TableError(f"{reason} Delete it, or give the column a heading.", row.line)


def _names(row: Row, columns: list[int]) -> list[str]:
    """Return the row's names. If there are fewer than four columns, a cell may have several."""
    cells = [row.cell(column) for column in columns if row.cell(column)]
    if len(columns) == 1:
        return names_in(row.cell(columns[0]))
    if len(columns) < MEMBERS:
        return [name for cell in cells for name in names_in(cell, split_at_spaces=False)]
    return cells


def _are_group_labels(cells: set[str]) -> bool:
    """Return whether all the cells have the same words around their number, as in `Group 2`.

    The 3 of a title such as `3D Maze` is there by chance, and `Choice 2` is a place.
    """
    if len({re.sub(r"\d+", "#", cell.lower()) for cell in cells}) != 1:
        return False
    head = heads.read_head(min(cells))
    return not (head and head.kind in heads.BALLOT_KINDS)


def _numbers(
    header: Row, rows: list[Row], columns: list[int], may_have_words: bool
) -> list[list[int]]:
    """Return each row's numbers in these columns. With `may_have_words`, `Group 2` gives 2."""
    cells = {row.cell(column) for row in rows for column in columns} - {""}
    has_labels = may_have_words and _are_group_labels(cells)
    read_number = cache(only_number_in if has_labels else number_in)

    def number_at(row: Row, column: int) -> int:
        cell = row.cell(column)
        number = read_number(cell)
        if number is None:
            found = f"found {quote(cell)}" if cell else "the cell is empty"
            reason = f"we expected only a number under {quote(header.cell(column))}, but {found}."
            raise TableError(reason, row.line)
        return number

    return [[number_at(row, column) for column in columns] for row in rows]
