"""Find a ballot table among a paste's rows: its count, its header, its rows and their n."""

from collections import Counter
from itertools import dropwhile, groupby, takewhile
from typing import NamedTuple

from solvers.errors import InputError, quote
from solvers.pastes.labels import LABEL, is_later_label
from solvers.pastes.sheets.cells import Row
from solvers.pastes.sheets.heads import MEMBER_HEAD
from solvers.ranking.rules import MEMBERS
from solvers.text.numerals import spelt_number

_MAX_COLUMNS_BEFORE = 50
"""How far along its rows a misplaced ballot is looked for, which bounds the time."""


class Table(NamedTuple):
    count_line: Row | None
    """The line with n."""
    header: Row | None
    rows: list[Row]
    """The first row with a ballot and those after it, of which some may not belong."""


def find_table(lines: list[Row], separator: str) -> tuple[Table, int] | None:
    """The table, and how many groups its ballots list."""
    if not (table := _find(lines, separator)):
        return None
    n = _ballot_length(table)
    if separator == " " and not _keeps_to_rows(table.rows[:n], n):
        return None
    return _trimmed(table, n, separator), n


def _find(lines: list[Row], separator: str) -> Table | None:
    """The first run of wide rows that has numbers, with its header and the count above it."""

    def has_numbers(row: Row) -> bool:
        return len(row.numbers) > MEMBERS - (separator != " ") and len(row.filled) > 2

    count = header = None
    for is_wide, run in groupby(lines, lambda row: len(row.filled) >= MEMBERS or has_numbers(row)):
        rows = list(run)
        above = list(takewhile(lambda row: not has_numbers(row), rows))
        if not is_wide:
            counted = list(dropwhile(lambda row: not count_in(row), rows))
            next_sample = any(is_later_label(row.text) and row.numbers for row in rows)
            if count or len(counted) > 2 or (header and next_sample):
                return None  # the first input is broken: look no further down
            count = counted[0] if counted else None
        elif misplaced := _misplaced_ballot([row for row in rows if row.numbers]):
            raise misplaced
        elif len(above) < len(rows):
            return Table(count, above[-1] if above else header, _above_output(rows[len(above) :]))
        elif separator != " " and len(rows) > 1 and len(rows[0].cells) == len(rows[1].cells) > 4:
            raise not_a_group(rows[1], max(len(rows[1].cells) - len(rows[1:]), MEMBERS))
        else:
            header = rows[-1]
    return None


def _misplaced_ballot(rows: list[Row]) -> InputError | None:
    """The error for rows that each hold a whole ballot, but before the names or more numbers."""
    n = len({row.text for row in rows})  # a flattened input that is pasted twice is no table
    if n < 2 or len({len(row.cells) for row in rows}) > 1:
        return None
    first, groups = rows[0], set(range(1, n + 1))
    for start in reversed(range(len(first.numbers) - n + 1)[:_MAX_COLUMNS_BEFORE]):
        if all(set(row.numbers[start : start + n]) == groups for row in rows):
            names_follow = start < MEMBERS <= len(first.cells) - start - n
            # Nothing follows the ballot `2 1`, nor `2 1 3` in a table that lacks a row.
            if not names_follow and ends_in_ballot(first, len(first.numbers) - start):
                return None
            reason = (
                f"the ballots seem to be in columns {start + 1} to {start + n}. They must come "
                "after the names, and no column of numbers may follow them."
            )
            return first.error(reason, start)
    return None


def count_in(row: Row) -> int | None:
    if len(row.filled) != 1:
        return None
    return row.numbers[-1] if row.numbers else spelt_number(row.filled[0])


def _above_output(rows: list[Row]) -> list[Row]:
    """The first n rows, if each ends in a ballot of n groups and the output follows them."""
    for n, row in enumerate(rows):
        # An answer's first line is a 1 and four names.
        is_answer = row.filled[0] == "1" and len(row.filled) == 1 + MEMBERS
        is_output = LABEL.match(row.text) or (is_answer and numbers_at_end(rows[0]) == n)
        has_ballot = len(row.numbers) > MEMBERS and numbers_at_end(row) > 1
        if n and is_output and not has_ballot and all(ends_in_ballot(one, n) for one in rows[:n]):
            return rows[:n]
    return rows


def ends_in_ballot(row: Row, n: int) -> bool:
    return 0 < n <= len(row.numbers) and set(row.numbers[-n:]) == set(range(1, n + 1))


def numbers_at_end(row: Row) -> int:
    """How many numbers stand side by side at the row's end. A student's number is too large."""
    small = takewhile(lambda number: number is not None and number < 1000, reversed(row.numbers))
    return len(list(small))


def _ballot_length(table: Table) -> int:
    """How many groups the ballots list. The number before them may be a name, or the group's."""
    rows = [row for row in table.rows if numbers_at_end(row)] or table.rows
    expected = count_in(table.count_line) if table.count_line else len(rows)
    if table.count_line and expected == len(rows) == 1:
        return 1
    lengths = {
        k
        for row in rows[:5]
        for k in (numbers_at_end(row), numbers_at_end(row) - 1, len(row.filled) - MEMBERS)
    }
    fitting = {
        k: sum(ends_in_ballot(row, k) for row in rows) for k in {*lengths, expected or 0} if k > 0
    }
    if not any(fitting.values()):
        return max(Counter(map(numbers_at_end, rows)).most_common(1)[0][0], 1)

    def likelihood(k: int) -> tuple[bool, int, int]:
        # The ballot `3 1 2` also ends in a ballot of two, if a number may stand before that.
        is_part = fitting.get(k + 1, 0) >= fitting[k] and all(
            len(row.filled) > MEMBERS + k for row in rows
        )
        return k == expected and fitting[k] > 0 and not is_part, fitting[k], k

    return max(fitting, key=likelihood)


def _keeps_to_rows(rows: list[Row], n: int) -> bool:
    """Whether words with only spaces between them are a table, and not flattened or wrapped."""
    whole = [row for row in rows if ends_in_ballot(row, n) and 2 < len(row.cells) - n < 10]
    return 2 * len(whole) >= len(rows)


def _trimmed(table: Table, n: int, separator: str) -> Table:
    """Without a header that has numbers, and without what follows the last ballot."""
    count, header, rows = table
    first, *rest = rows
    # A group that sent its ballot twice also makes a row too many, but not another team.
    teams = {tuple(row.cells[:-n]) for row in rows[: n + 1] if ends_in_ballot(row, n)}
    counts_up = first.numbers[-n:] == list(range(1, n + 1))
    has_heads = [bool(MEMBER_HEAD.search(" ".join(row.cells))) for row in rows]
    is_headed = has_heads[0] and not any(has_heads[1:]) and bool(rest)
    if counts_up and len(teams) > n:  # in the judge's own layout, n is likelier to be wrong
        is_header = is_headed or not count or separator != " "
    else:
        is_header = is_headed and not count and (counts_up or not ends_in_ballot(first, n))
    if is_header and not header:
        header, rows = first, rest
    return Table(count, header, [*rows[:n], *takewhile(lambda r: ends_in_ballot(r, n), rows[n:])])


def not_a_group(row: Row, column: int) -> InputError:
    found = f"is {quote(row.cells[column])}" if row.cells[column] else "is empty"
    return row.error(f"a ballot holds groups’ numbers, but cell {column + 1} {found}.", column)
