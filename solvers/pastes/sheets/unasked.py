"""Read a sheet by our guess alone, where nobody can be asked. It changes no name."""

from solvers.errors import InputError, LimitError, listed, plural, quote, sentence
from solvers.pastes.sheets import heads
from solvers.pastes.sheets.choices import Sheet, SheetError
from solvers.pastes.sheets.guess import Guess
from solvers.pastes.sheets.table import ONLY_NUMBERS, Values, count_in
from solvers.ranking.rules import MEMBERS


def read(guess: Guess) -> Sheet:
    """Raises InputError. What is wrong with the whole table comes before any one cell."""
    _refuse_other_than_ballots(guess)
    count_line, n = guess.table.count_line, guess.table.n
    if count_line and count_in(count_line) != n:
        reason = f"n is {count_in(count_line)}, but the ballots list {plural(n, 'group')}."
        raise InputError(reason, count_line.line)
    if not guess.among_words:
        for row in guess.table.rows:
            _refuse_odd_row(guess, row)
    _refuse_other_than_four_members(guess)
    sheet = Sheet(guess.lines, guess.choices)
    if errors := sheet.errors + sheet.spaced + sheet.missing:
        raise _located(guess, errors[0])
    return sheet


def note_on(guess: Guess, sheet: Sheet) -> str:
    """Which row became which group, and what was left out."""
    first = guess.rows[0]
    number = next(iter(sheet.groups))
    order = "The rows are the groups in order"
    if guess.groups:
        order = f"Column {guess.groups.at + 1} numbers the groups"
    note = (
        f"Read as a table from a spreadsheet, with n = {len(guess.rows)}. {order}: line "
        f"{first.line}, with {quote(sheet.groups[number].names[0])}, is group {number}."
    )
    if guess.headers:
        note += f" Its header ends on line {guess.headers[-1].line}."
    if guess.others:
        note += f" Other columns were ignored: {listed([one.at + 1 for one in guess.others])}."
    if guess.lines[0] not in [guess.table.count_line, *guess.headers, first]:
        note += " The text above the table was ignored."
    return note


def _refuse_other_than_ballots(guess: Guess) -> None:
    n, first = guess.table.n, guess.rows[0]
    if not guess.ballot:
        reason = (
            f"we find no ballot, which lists every group by number, in {quote(first.text, 70)}."
        )
        raise InputError(reason, first.line)
    names = {cell for column in guess.members for cell in column.cells if not cell.isdecimal()}
    for header in guess.headers[-2:] if len(guess.ballot) > 1 else ():
        over_ballot = header.cells[guess.table.ballot.start :]
        if heads.count_groups(over_ballot) >= n or len(names.intersection(over_ballot)) >= n:
            raise InputError(
                "these columns seem to be headed by groups, and so to hold each group’s place. A "
                "ballot is the reverse: its first column holds the number of the best group.",
                header.line,
            )


def _refuse_odd_row(guess: Guess, values: Values) -> None:
    """A row whose ballot is whole but out of line, or has a word where the others have none."""
    row, columns = values.row, guess.table.ballot
    own = values.ballots(guess.table.n)
    if own and columns.start not in [one.start for one in own]:
        start = own[0].start
        is_after_name = row.cell(start - 1) and not row.cell(start - 1).isdecimal()
        members = MEMBERS + start - columns.start
        if 0 < members < MEMBERS or (members > MEMBERS and is_after_name):
            reason = f"a group has {MEMBERS} members, but this row has {members}"
            names = listed([quote(cell) for cell in row.cells[:start] if cell], 6)
            reason += f": {names}." if columns.start == MEMBERS else "."
            if guess.separator == " " and members > MEMBERS:
                reason += " If a name has a space in it, join its parts."
            raise InputError(reason, row.line)
    # With only spaces between the cells, a word after the ballot is no column either.
    stop = len(row.cells) if guess.separator == " " else columns.stop
    for column in range(columns.start, stop):
        if (cell := row.cell(column)) and not ONLY_NUMBERS.fullmatch(cell):
            reason = f"a ballot holds groups’ numbers, but cell {column + 1} is {quote(cell)}."
            raise _located(guess, SheetError(reason, guess.lines.index(row), column))


def _refuse_other_than_four_members(guess: Guess) -> None:
    members = guess.members
    if len(members) not in (1, MEMBERS):
        reason = f"a group has {MEMBERS} members, but we find names in "
        reason += plural(len(members), "column")
        reason += f": {listed([quote(one.cells[0]) for one in members], 6)}." if members else "."
        if guess.groups:
            reason += f" Column {guess.groups.at + 1} seems to hold the groups’ numbers."
        raise InputError(reason, guess.rows[0].line)


def _located(guess: Guess, error: SheetError) -> InputError:
    kind = LimitError if error.is_limit else InputError
    if error.row is None:
        return kind(sentence(error.reason))
    row = guess.lines[error.row]
    located = kind(error.reason, row.line)
    if error.column is not None:
        located.column = row.offset(error.column)
    return located
