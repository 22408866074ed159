"""Read a table that has no header row. Each row must be four names and then only numbers."""

import re

from solvers.errors import TableError
from solvers.ranking.format import MEMBERS
from solvers.ranking.tables import heads
from solvers.ranking.tables.ballots import Ballots, Entry
from solvers.ranking.tables.cells import DATE_OR_ADDRESS, Row, names_in, numbers_in, only_number_in
from solvers.wording import quote

_WITHOUT_HEADER = f"With no header row, each row should be {MEMBERS} names and then only numbers."


def read_bare_rows(rows: list[Row]) -> Ballots:
    """Read the rows as the groups 1, 2, 3 and so on."""
    entries = [_bare_entry(row, group, len(rows)) for group, row in enumerate(rows, 1)]
    for column in zip(*(entry.names for entry in entries), strict=False):
        if not _may_be_names(column):
            raise TableError(
                f"we expected a name, but found {quote(column[0])}. It may be a group or a date. "
                "Add a header row that says what each column is.",
                entries[0].line,
            )
    lengths = [len(entry.numbers) for entry in entries]
    usual_length = max(set(lengths), key=lambda length: (lengths.count(length), length))
    return Ballots(entries, usual_length)


def _bare_entry(row: Row, group: int, row_count: int) -> Entry:
    cells = row.filled
    name_count = len(cells)
    while name_count and numbers_in(cells[name_count - 1]):
        name_count -= 1
    if len(cells) == MEMBERS + row_count:  # Then names may be numbers too, as student IDs are.
        name_count = max(name_count, MEMBERS)
    if name_count == len(cells) or name_count > MEMBERS + 1:
        found = next((cell for cell in cells[MEMBERS:] if not numbers_in(cell)), cells[-1])
        raise TableError(
            f"we expected a number, but found {quote(found)}. {_WITHOUT_HEADER}", row.line
        )
    names = names_in(cells[0]) if name_count == 1 else cells[:name_count]
    numbers = [number for cell in cells[name_count:] for number in numbers_in(cell)]
    return Entry(row.line, group, names, numbers)


def _may_be_names(column: tuple[str, ...]) -> bool:
    """Return False for a column of dates, or of group numbers such as `2`, `Team 2` or `G2`."""
    if all(re.search(DATE_OR_ADDRESS, cell) for cell in column):
        return False
    # Chinese has no space after a label, so one cell may have a label and a name: `第二组：Ann`.
    starts = [re.split(r"(?<=[组队])\W(?=\D)", cell)[0] for cell in column]
    has_same_words = len(set(map(heads.without_number, starts))) == 1
    labels = map(heads.normalise, starts) if has_same_words else column  # `第二组` is `第2组`
    numbers = [only_number_in(label) or 0 for label in labels]
    in_order = list(range(1, len(column) + 1))
    if len(column) == 1 or sorted(numbers) != in_order:
        return True
    # Test data has names such as `a1`, `a2`, `a3`. In that order, no reading changes the ranking.
    has_bare_number = any(re.search(r"(?<![A-Za-z\d])\d", cell) for cell in column)
    return numbers == in_order and not has_bare_number
