"""Find a table's header and its ballots' rows, among a title above and remarks below.

A row with as many cells as a ballot's row is never ignored: it may be a ballot with a typo.
"""

import re
from collections import Counter
from typing import NamedTuple

from solvers.errors import TableError
from solvers.ranking.format import MEMBERS
from solvers.ranking.tables import heads
from solvers.ranking.tables.cells import Row, count_in, numbers_in
from solvers.wording import quote

_MAX_ROWS_ABOVE_BALLOTS = 5
"""How far above the first ballot we look for the header."""


class Layout(NamedTuple):
    header: Row | None
    rows: list[Row]
    """One row for each ballot."""
    count_rows: list[Row]
    """The rows above the ballots that give only n."""
    ignored_rows: list[Row]


def find_layout(rows: list[Row]) -> Layout:
    """Sort the rows by what they are. Raises TableError if there are two header rows."""
    width = _usual_width(rows)
    table_rows = [row for row in rows if _may_be_ballot(row, width)]
    if not table_rows:
        raise TableError("This table has no ballots.")
    header = _find_header(rows, table_rows)
    needed_cells = heads.count_needed(header.cells) if header else 0
    if 1 < needed_cells < width:  # A ballot's row may leave its date or address empty.
        table_rows = [row for row in rows if _may_be_ballot(row, needed_cells)]
    top, bottom = header or table_rows[0], table_rows[-1]
    ballot_columns = _ballot_columns(header, bottom)
    for row in rows:
        if row.line > bottom.line and _has_votes(row, ballot_columns):
            bottom = row  # A group may send a new ballot, and leave out its names.

    above = [row for row in rows if row.line < top.line]
    below = [row for row in rows if row.line > max(top.line, bottom.line)]
    body = [row for row in rows if top.line <= row.line <= bottom.line and row is not header]
    for row in above:
        _check_is_title(row, body)
    count_rows = [row for row in above if len(row.filled) == 1 and count_in(row.filled[0])]
    has_n_below_header = header and body and body[0].filled == [str(len(body) - 1)]
    if has_n_below_header:
        count_rows.append(body.pop(0))
    titles = [row for row in above if row not in count_rows]
    return Layout(header, body, count_rows, titles + below)


def _usual_width(rows: list[Row]) -> int:
    """Return how many filled cells most ballots' rows have."""
    wide_rows = [row for row in rows if len(row.filled) > 1]
    ballots = [row for row in wide_rows if numbers_in(row.filled[-1])]
    widths = Counter(len(row.filled) for row in ballots or wide_rows)
    return max(widths, key=lambda width: (widths[width], width), default=2)


def _may_be_ballot(row: Row, width: int) -> bool:
    """Return whether the row is as wide as a ballot's, or is a ballot that lacks a few cells."""
    cells = row.filled
    if len(cells) >= width:
        return True
    is_line_of_answer = len(cells) == 1 + MEMBERS and cells[0].isdecimal()  # a rank and the names
    return len(cells) > MEMBERS and not is_line_of_answer and bool(numbers_in(cells[-1]))


def _ballot_columns(header: Row | None, ballot_row: Row) -> list[int]:
    if header is None:
        columns = range(MEMBERS, len(ballot_row.cells))
        return [column for column in columns if numbers_in(ballot_row.cell(column))]
    meanings = enumerate(map(heads.read_head, header.cells))
    return [column for column, head in meanings if head and head.kind in heads.BALLOT_KINDS]


def _has_votes(row: Row, ballot_columns: list[int]) -> bool:
    """Return whether the row has digits in most of the ballot's columns."""
    votes = sum(re.search(r"\d", row.cell(column)) is not None for column in ballot_columns)
    return votes > 1 and 2 * votes > len(ballot_columns)


def _find_header(rows: list[Row], table_rows: list[Row]) -> Row | None:
    """Return the row above the first ballot that has heads, known or not."""
    with_numbers = (row for row in table_rows if any(map(numbers_in, row.filled)))
    first_ballot = next(with_numbers, None)
    last_line = first_ballot.line if first_ballot else table_rows[0].line + 1
    above = [row for row in rows if row.line < last_line][-_MAX_ROWS_ABOVE_BALLOTS:]
    known = [row for row in above if heads.count_known(row.filled) > 1]
    if known:
        return max(known, key=lambda row: heads.count_known(row.filled))
    if first_ballot and _is_numbered_header(first_ballot, table_rows[-1]):
        return first_ballot
    # A row of words above a ballot is a header whose heads we do not know.
    first_row = table_rows[0]
    is_above_a_ballot = first_ballot is not None and first_ballot is not first_row
    ends_in_word = not first_row.filled[-1][0].isdecimal()
    return first_row if is_above_a_ballot and ends_in_word else None


def _is_numbered_header(row: Row, last_row: Row) -> bool:
    """Return whether a row that looks like a ballot is a header such as `Member 4, 1, 2, 3`.

    Names may look like heads, as `name1` does. Then the last row has such names too.
    """
    numbers = [number for cell in row.filled for number in numbers_in(cell)]
    counts_up = numbers == list(range(1, len(numbers) + 1))
    has_heads = heads.count_known(row.filled) > 1
    return counts_up and has_heads and heads.count_known(last_row.filled) < 2


def _check_is_title(row: Row, body: list[Row]) -> None:
    """Refuse a row that has text above a ballot's numbers. It may say what the numbers mean."""
    cells = body[0].cells if body else []
    for column, cell in enumerate(cells):
        is_part_of_title = column < MEMBERS and row.cell(0)  # Commas split a title into cells.
        if row.cell(column) and numbers_in(cell) and not is_part_of_title:
            raise TableError(
                f"we cannot use {quote(row.cell(column))} above the ballots. "
                "A table can have only one header row. Delete the other rows above the ballots.",
                row.line,
            )
