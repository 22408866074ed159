"""Fill in those choices about a table that its heads and cells leave no doubt on."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count, pairwise, takewhile
from operator import indexOf
from typing import NamedTuple

from solvers.pastes import labels
from solvers.pastes.sheets import heads
from solvers.pastes.sheets.cells import Row, Table, items_in, names_in, number_in
from solvers.pastes.sheets.choices import Choices, Order, Role, counts_to, own_numbers
from solvers.ranking.rules import MEMBERS

_DATE_OR_ADDRESS = r"^\d{1,4}(?:[-/.年]\d\d?[-/.月]\d|:\d\d)|\w@\w"
_SAMPLE = 25
"""Rows that are enough to find the ballots in."""


class Ballots(NamedTuple):
    columns: list[int]
    first: int
    """The first row that has one, among the rows that were searched."""


def guess(table: Table) -> Choices:
    rows = _rows_with_cells(table)
    by_heads = _under_places(rows)
    ballots = by_heads or _by_cells(rows) or Ballots([], int(len(rows) > 1))
    above = [row for row in table.rows if rows and row.line < rows[ballots.first].line]
    # A title lies beside the ballots, and a header above them. Or else it has more cells.
    header = [row for row in above if any(row.cells[at] for at in ballots.columns if at)]
    if not header and table.separator != " ":
        header = [row for row in above if len(row.filled) > 2 or not ballots.columns][-1:]
    choices = Choices(header, rows[ballots.first :], dict.fromkeys(table.columns), None)
    choices.roles |= dict.fromkeys(ballots.columns, Role.BALLOT)
    for at in choices.columns(None):
        choices.roles[at] = _role_of(choices.head(at), choices.cells(at))
    choices.roles |= dict.fromkeys(_member_columns(choices), Role.MEMBER)
    if len(choices.columns(Role.GROUP)) > 1:
        choices.roles |= dict.fromkeys(choices.columns(Role.GROUP))
    is_bare = not header and not choices.columns(None)
    if (by_heads and len(header) == 1) or is_bare:
        choices.order = Order.BEST_FIRST
    return choices


def _rows_with_cells(table: Table) -> list[Row]:
    """Those with several cells, down to a label such as `Output`, or to the answer."""
    rows: list[Row] = []
    seen: set[str] = set()
    for row in table.rows:
        cells = row.filled
        if rows and len(rows[-1].filled) > MEMBERS:
            is_unlike = len(cells) != len(rows[-1].filled) or cells[0].endswith((":", "："))
            is_answer = cells[0] == "1" and len(cells) == 1 + MEMBERS and seen >= set(cells)
            is_answer = is_answer and not cells[-1].isdecimal()
            if is_answer or (is_unlike and labels.is_label(" ".join(cells))):
                break
        if len(cells) > 1:
            rows.append(row)
            seen.update(cells)
    return rows


def _under_places(rows: list[Row]) -> Ballots | None:
    """The columns below a row such as `1st 2nd 3rd`. If the next is like it, both are ballots."""
    for index, (row, below) in enumerate(pairwise(rows[:5])):
        places = {at: place for at, cell in enumerate(row.cells) if (place := heads.place_in(cell))}
        if places and counts_to(places.values(), len(places)):
            is_header = not any(heads.place_in(below.cells[at]) for at in places)
            return Ballots(list(places), index + 1) if is_header else None
    return None


def _by_cells(rows: list[Row]) -> Ballots | None:
    """Every full ballot holds the same items. So look for cells that do so in most rows."""
    sample, best, found = rows[-_SAMPLE:], 1, None
    for columns in _candidates(sample):
        ((items, votes),) = Counter(_items(row, columns) for row in sample).most_common(1)
        orders = {tuple(row.cells[at] for at in columns) for row in sample[-votes:]}
        is_ballot = own_numbers(items, len(items)) or (len(items) > 1 and len(orders) > 1)
        if is_ballot and 2 * votes >= len(sample) and votes * len(items) >= best:
            best, found = votes * len(items), (columns, items)
    if not found:
        return None
    columns, items = found
    is_near = (2 * len(items & _items(row, columns)) > len(items) for row in rows)
    first = indexOf(is_near, True)
    return Ballots(columns, first + _has_header(rows[first:], columns, len(items)))


def _items(row: Row, columns: list[int]) -> frozenset[str]:
    """Those of a ballot in these columns, or none if one stands twice."""
    cells = [row.cells[at] for at in columns]
    items = items_in(cells[0][:5000]) if len(cells) == 1 else cells
    return frozenset(items if len(set(items)) == len(items) else ())


def _candidates(rows: list[Row]) -> Iterator[list[int]]:
    """Each column alone, and neighbouring columns that share their values."""
    columns = list(zip(*(row.cells for row in rows), strict=True))
    yield from ([at] for at in range(len(columns)))
    seen = Counter(cell for row in rows for cell in set(row.filled))
    common = {cell for cell in seen if 2 * seen[cell] >= len(rows)}
    numbers = {number_in(cell) for cell in common}
    highest = len(list(takewhile(numbers.__contains__, count(1))))
    bare = {cell for cell in common if 0 < (number_in(cell) or 0) <= highest}
    # A label that fills one column, as a term's name does, is no group.
    homes = Counter(cell for cells in columns for cell in common.intersection(cells))
    for pool in bare, {cell for cell in common - bare if homes[cell] > 1}:
        shares = (sum(cell in pool for cell in cells) / len(rows) for cells in columns)
        held, n = [at for at, share in enumerate(shares) if share >= 0.5], len(pool)
        # The groups' own column has the same values, so try with a few left out at either end.
        if n > 1:
            yield from (held[start : start + n] for start in range(len(held) - n + 1)[-4:])


def _has_header(rows: list[Row], columns: list[int], n: int) -> bool:
    """Whether the first row, though it holds a ballot, is a header such as `Name … 1 2 3`."""
    counts_up = [number_in(rows[0].cells[at]) for at in columns] == list(range(1, n + 1))
    has_heads = any(heads.says_member(cell) or heads.says_group(cell) for cell in rows[0].cells)
    return len(rows) > 1 and (has_heads or (counts_up and len(rows) == n + 1))


def _role_of(head: str, cells: list[str]) -> Role | None:
    if heads.says_group(head) and any(cells):
        return Role.GROUP
    are_dates_or_addresses = any(cells) and all(
        re.search(_DATE_OR_ADDRESS, cell) for cell in cells if cell
    )
    if heads.says_date_or_address(head) or are_dates_or_addresses:
        return Role.IGNORE
    return None if any(cells) or heads.says_member(head) else Role.IGNORE


def _member_columns(choices: Choices) -> list[int]:
    """Those that are headed alike as members. With no header, the four or the one that is left."""
    if choices.header:
        headed = [at for at in choices.columns(None) if heads.says_member(choices.head(at))]
        stems = [heads.stem(choices.head(at)) for at in headed]
        commonest = max(stems, key=stems.count, default="")
        columns = [at for at, stem in zip(headed, stems, strict=True) if stem == commonest]
    else:
        columns = [at for at in choices.columns(None) if _may_be_names(choices.cells(at))]
    if len(columns) == 1:  # A lone `Name` is as likely the sender's.
        cells = choices.cells(columns[0])
        has_teams = all(MEMBERS in (len(names_in(cell)), len(cell.split())) for cell in cells)
        return columns if has_teams else []
    return columns if choices.header or len(columns) <= MEMBERS else []


def _may_be_names(cells: list[str]) -> bool:
    """Not if they may number the groups, as `2`, `Team 2` or `G2` do. `a1`, `a2` in order may."""
    if 2 * cells.count("") >= len(cells):
        return False
    has_small_numbers = all(re.search(r"(?<![A-Za-z\d])\d{1,3}(?!\d)", cell) for cell in cells)
    numbers = list(own_numbers(dict.fromkeys(cells), len(cells)).values())
    return len(cells) == 1 or (not has_small_numbers and numbers == sorted(numbers))
