"""A class's ballots for `ranking`, from a spreadsheet.

cells.py splits the text, and guess.py fills in the choices of choices.py. sheet.py makes the
judge's input from those, if checks.py passes them. This file takes our guess unasked where the
sheet is *plain*, and so has one meaning. For any other, the site's sheet step asks the user.
"""

from collections import Counter

from solvers import ranking
from solvers.errors import InputError, plural, quote
from solvers.parsing.parser import Walk
from solvers.pastes.cleanup import without_quote_marks
from solvers.pastes.sheets import checks, heads
from solvers.pastes.sheets.cells import Row, Table, number_in, table_in
from solvers.pastes.sheets.choices import counts_to
from solvers.pastes.sheets.guess import guess
from solvers.pastes.sheets.sheet import Sheet
from solvers.ranking.rules import MEMBERS

PROBLEM = ranking.PROBLEM
_ADVICE = (
    " The site’s form asks about such a table. Unasked, we take one whose heads are “Group”, "
    "“Member 1” to “Member 4”, and “1st”, “2nd” and so on, above the groups’ numbers."
)


def cells_of(text: str) -> Table | None:
    return table_in(without_quote_marks(text, 0) or text)


def as_judge_input(text: str, has_count: bool) -> tuple[str, list[str]] | None:
    """That of a plain sheet, and the notes on it. Raises InputError for any other table.

    Gives None for a text that is no table. Words between spaces under a count are none, either.
    """
    table = cells_of(text)
    if not table:
        return None
    sheet = Sheet(guess(table))
    sheet.choices.rows_are_in_order = True
    try:
        checks.check(sheet)
        _check_plain(table, sheet)
    except InputError as error:
        if not _is_table(table, sheet) or (has_count and table.separator == " "):
            return None
        raise _for_the_step(error) from None
    return sheet.judge_input(), list(sheet.notes(table.rows))


def refuse_rows_from_cells(walk: Walk) -> None:
    """Raises InputError for rows that read as the judge's, but whose cells may say otherwise."""
    tokens, n = walk.tokens, walk.cases[0].n
    start, stop = tokens.extent(0, walk.cursor.at)
    if "\t" not in tokens.scanned[start:stop]:
        return
    has_commas = tokens.scanned[start:stop].count("\t") > tokens.text[start:stop].count("\t")
    if has_commas and (walk.is_wrapped or not walk.cursor.mismatch):
        # Only the `csv` module knows their quotes and empty cells, so they are tried as a sheet.
        raise InputError("These rows are a table, which we could not read.")
    if walk.is_wrapped:  # It is asked about in any case.
        return
    width, first_names = MEMBERS + n, []
    for first in range(walk.cursor.at - n * width, walk.cursor.at, width):
        row = tokens.scanned[slice(*tokens.extent(first, first + width))]
        cells = [cell.split() for cell in row.split("\t") if cell.strip()]
        names, ballot = cells[:-n], cells[-n:]
        first_names.append(number_in(tokens.word(first)))
        if 1 < len(names) < MEMBERS and sum(map(len, ballot)) == n:
            reason = f"this row has {MEMBERS} words for names, but {plural(len(names), 'cell')}."
            raise _for_the_step(tokens.error(reason, first))
    if n > 1 and counts_to(first_names, n):
        reason = f"The rows start with 1 to {n}. Those may be names, or the groups’ numbers."
        raise _for_the_step(InputError(reason))


def _for_the_step(error: InputError) -> InputError:
    error.is_sheet, error.advice = True, _ADVICE
    return error


def _is_table(table: Table, sheet: Sheet) -> bool:
    """Whether it has ballots, or most of its rows have the same few cells. Prose has neither."""
    if sheet.n > 1:
        return True
    ((width, rows),) = Counter(len(row.filled) for row in table.rows).most_common(1)
    return table.separator != " " and width > 1 and 2 * rows > len(table.rows)


def _check_plain(table: Table, sheet: Sheet) -> None:
    """Raises InputError if the guess, though it fits every cell, may not be what is meant."""
    choices, first, last = sheet.choices, sheet.rows[0], sheet.rows[-1]
    for row in table.rows:
        count = row.count_of_groups if row.line < first.line else None
        if count not in (None, sheet.n):
            reason = f"n is {count}, but the ballots list {plural(sheet.n, 'group')}."
            raise InputError(reason, row.line)
        is_inside = (choices.header or [first])[0].line < row.line < last.line
        if is_inside and len(row.filled) == 1 and count is None:
            raise InputError(f"it is not clear what {quote(row.filled[0])} means here.", row.line)
        if row.line > last.line and _has_same_form(row, last):
            raise InputError("it is not clear whether this ballot counts.", row.line)
    if not sheet.member_columns:
        raise InputError("No column holds the members.")
    for row in sheet.rows:
        if len(names := sheet.names(row)) < MEMBERS:
            raise checks.wrong_team_size(len(names), row)
    # `Group 2` and `Group 3` surely are numbers. The digit of `3D Maze` may be there by chance.
    if len({heads.stem(label) for label in sheet.labels}) > 1:
        raise InputError(f"It is not clear which number {quote(next(iter(sheet.labels)))} is.")
    ignored = choices.ignored
    if ignored and sheet.group_column is None:
        raise InputError(
            f"Column {choices.name(ignored[0])} suggests a form, whose rows stand as they were "
            "sent. No column says which group each is."
        )
    if choices.header:
        checks.check_sent_once(sheet, by_names=True)


def _has_same_form(row: Row, other: Row) -> bool:
    return len(row.filled) == len(other.filled) and number_in(row.filled[-1]) is not None
