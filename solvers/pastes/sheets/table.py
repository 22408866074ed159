"""Find the ballots among a paste's rows: which rows hold them, in which columns, and their n."""

import re
from collections import Counter
from itertools import chain, dropwhile, groupby, takewhile
from typing import NamedTuple

from solvers.pastes.labels import LABEL, is_later_label
from solvers.pastes.sheets import heads
from solvers.pastes.sheets.cells import MAX_ROWS, Row, names_in, numbers_in
from solvers.pastes.sheets.choices import is_ballot
from solvers.ranking.rules import MEMBERS
from solvers.text.numerals import spelt_number

ONLY_NUMBERS = re.compile(r"[+＋]?\d{1,40}|\d{1,3}(?:[\s,;，；>→]+\d{1,3})+;?")
"""A cell with one number, or with a whole ballot as forms write it."""
_MAX_AFTER, _VOTERS = 10, 20
"""How many values may follow a ballot, and how many rows decide on n. They bound the time."""


class Values:
    """A row's filled cells as values: one for each number, and None for each cell of text."""

    def __init__(self, row: Row, among_words: bool) -> None:
        """With `among_words`, the cell `Group 2` gives a number too."""
        self.row = row
        self.values: list[int | None] = []
        self.columns: list[int] = []
        self.number_columns: set[int] = set()
        self.numbers_stop = 0
        """The index after the last number."""
        for column, cell in enumerate(row.cells):
            if among_words or ONLY_NUMBERS.fullmatch(cell):
                found: list[int | None] = [*numbers_in(cell)]
            else:
                found = []
            self.values += found or [None] * bool(cell)
            self.columns += [column] * (len(self.values) - len(self.columns))
            if found:
                self.number_columns.add(column)
                self.numbers_stop = len(self.values)

    @property
    def width(self) -> int:
        """Its cells, empty ones too, if each of its numbers had one."""
        return len(self.row.cells) - len(self.row.filled) + len(self.values)

    @property
    def last_run(self) -> int:
        """How many numbers stand side by side up to the last. A student's number is too large."""
        values = reversed(self.values[: self.numbers_stop])
        return len(list(takewhile(lambda value: value is not None and value < MAX_ROWS, values)))

    def ballots(self, n: int) -> list[range]:
        """The columns of each ballot of n groups that it holds, the last first."""
        return [
            self.span(stop, n)
            for stop in range(self.numbers_stop, n - 1, -1)[:_MAX_AFTER]
            if is_ballot([value or 0 for value in self.values[stop - n : stop]])
        ]

    def span(self, stop: int, length: int) -> range:
        """The columns of so many values before index `stop`."""
        return range(self.columns[stop - length], self.columns[stop - 1] + 1)

    def has_names_beside(self, ballot: range) -> bool:
        others = self.row.cells[: ballot.start] + self.row.cells[ballot.stop :]
        return sum(len(names_in(cell)) for cell in others) >= MEMBERS


class Table(NamedTuple):
    count_line: Row | None
    """The line with n."""
    rows: list[Values]
    """One for each group, though it may be broken."""
    n: int
    ballot: range
    """The columns."""

    @property
    def size(self) -> int:
        """How many numbers its whole ballots hold."""
        return self.n * sum(bool(row.ballots(self.n)) for row in self.rows[: self.n])


def find_table(lines: list[Row], separator: str, among_words: bool) -> Table | None:
    """Take the first run of wide rows, let them vote on n, and trim what is above and below."""
    count_line, run = _first_run(lines, separator, among_words)
    run[1:] = takewhile(lambda row: not _opens_output(row), run[1:])
    numbered = [row for row in run if row.numbers_stop]
    if not numbered:
        return None
    expected = (count_in(count_line) if count_line else None) or len(numbered)
    # Among words, a header's `Member 1` to `Member 4` would pass for the expected ballot.
    found = _vote(numbered[:_VOTERS], 0 if among_words else expected)
    if not found or (among_words and min(found[0], len(numbered)) == 1):
        return None
    n, columns = found
    if count_line and expected == len(numbered) == 1 < n:
        return None  # one row below a 1 has a value too many, rather than a longer ballot

    def is_above_table(row: Values) -> bool:
        return row.number_columns.isdisjoint(columns) and (among_words or not row.ballots(n))

    rows = list(dropwhile(is_above_table, run))
    if _is_header(rows, n, count_line is not None, separator):
        del rows[0]
    rows[n:] = takewhile(lambda row: row.ballots(n), rows[n:])
    if separator == " " and not _keeps_to_rows(rows[:n], n):
        return None
    # A number after the ballot in only some rows is a place too many, and no column of its own.
    rows_with_number = Counter(column for row in rows for column in row.number_columns)
    stop = columns.stop
    while 0 < rows_with_number[stop] < len(rows):
        stop += 1
    return Table(count_line, rows, n, range(columns.start, stop))


def count_in(row: Row) -> int | None:
    if len(row.filled) != 1:
        return None
    (cell,) = row.filled
    return int(cell) if re.fullmatch(r"[-+]?\d{1,40}", cell) else spelt_number(cell)


def _first_run(
    lines: list[Row], separator: str, among_words: bool
) -> tuple[Row | None, list[Values]]:
    """The first run of wide rows that has numbers, after the line with n, if there is one."""

    def has_numbers(row: Values) -> bool:
        if separator == " ":  # prose has numbers too, so only one after four names counts
            return row.numbers_stop > MEMBERS
        # The least that a group's row can be is `Ann Bob Cy Dee,2;1`: two cells, three values.
        return len(row.row.filled) >= 2 and len(row.values) >= 3 and row.numbers_stop > 0

    def is_wide(row: Values) -> bool:
        return len(row.row.filled) >= MEMBERS or has_numbers(row)

    count_line, is_below_table = None, False
    last_count = max((row.line for row in lines if count_in(row)), default=0)
    for wide, group in groupby((Values(row, among_words) for row in lines), is_wide):
        run = list(group)
        numbered = list(dropwhile(lambda row: not has_numbers(row), run))
        if numbered and (count_line or not _is_title(numbered, last_count)):
            return count_line, numbered
        if wide:  # a header, or a sample with no numbers
            is_below_table = True
            continue
        # Narrow lines may hold n, and one more line below it. More of them, or a second n, are a
        # wrapped or broken input, and `Sample 2` follows a broken one: look no further down.
        from_count = list(dropwhile(lambda row: not count_in(row.row), run))
        is_next_sample = any(is_later_label(row.row.text) and row.numbers_stop for row in run)
        if count_line or len(from_count) > 2 or (is_below_table and is_next_sample):
            break
        count_line = from_count[0].row if from_count else None
    return None, []


def _is_title(run: list[Values], last_count: int) -> bool:
    """Whether it is one row such as `A,B,C,D,1,2` above a line with n, and no group of its own."""
    row = run[0].row
    return len(run) == 1 and row.line < last_count and row.cells[-1] != "1"


def _opens_output(row: Values) -> bool:
    """Whether it is a label, or an answer's first line, which is a 1 and four names."""
    if len(row.values) == 1 + MEMBERS == len(row.row.filled) and row.row.filled[0] == "1":
        return True
    may_be_ballot = row.numbers_stop > MEMBERS and row.last_run > 1
    return bool(LABEL.match(row.row.text[:200])) and not may_be_ballot


def _vote(rows: list[Values], expected: int) -> tuple[int, range] | None:
    """The length and the columns of the longest ballot that most rows hold beside their names.

    One row is enough for the expected length, and if none holds that, a run of so many numbers.
    """
    # In the first rows, the run of numbers is the ballot, after up to four names and a group.
    lengths = {row.last_run - before for row in rows[:3] for before in range(MEMBERS + 2)}
    likely = []
    for n in {*lengths, expected - 1, expected} & set(range(1, MAX_ROWS)):
        held = [row.ballots(n) for row in rows]
        if not any(held):
            continue
        columns = _likeliest(held)
        holders = sum(any(one.start == columns.start for one in ballots) for ballots in held)
        is_below_header = holders == n == expected - 1  # which was counted as a row
        if n == expected or is_below_header or 2 * holders > len(rows):
            has_room = n == expected or any(row.has_names_beside(columns) for row in rows)
            likely.append((has_room, n, columns))
    if likely:
        return max(likely, key=lambda found: found[:2])[1:]
    first = next((row for row in rows if row.last_run == expected), None)
    return (expected, first.span(first.numbers_stop, expected)) if first and expected else None


def _likeliest(held: list[list[range]]) -> range:
    """The columns in which most rows hold a ballot: their last, or else that after four names."""
    votes, last = Counter(chain(*held)), Counter(ballots[0] for ballots in held if ballots)
    return max(votes, key=lambda one: (votes[one], last[one], one.start == MEMBERS))


def _is_header(rows: list[Values], n: int, has_count: bool, separator: str) -> bool:
    """Whether the first row is a header although it has numbers, as `A,B,C,D,1,2,3` is."""
    first, *rest = rows
    counts_up = first.values[: first.numbers_stop][-n:] == list(range(1, n + 1))
    if not rest or (first.ballots(n) and not counts_up):
        return False
    is_headed = [bool(heads.MEMBER.search(" ".join(one.row.cells))) for one in rows]
    says_so = is_headed[0] and not any(is_headed[1:])  # `Name 1`, unless all the names are so
    if says_so and not has_count:
        return True
    # A group that sent its ballot twice also makes a row too many, but not another team.
    teams = {tuple(one.row.filled[:-n]) for one in rest[:n] if one.ballots(n)}
    is_extra = len(teams - {tuple(first.row.filled[:-n])}) == n
    # In the judge's own layout, a wrong n is likelier than a header that looks like a row.
    has_judge_layout = has_count and separator == " " and first.last_run >= n
    return is_extra and (says_so or not has_judge_layout)


def _keeps_to_rows(rows: list[Values], n: int) -> bool:
    """Whether words with only spaces between them are a table, and not flattened or wrapped."""
    # Before a ballot stand about four names and a few further words. One row alone cannot show
    # that such a word is a column.
    widths = range(MEMBERS, MEMBERS + 1) if n == 1 else range(3, 10)

    def is_whole(row: Values) -> bool:
        return any(one.stop == len(row.row.cells) and one.start in widths for one in row.ballots(n))

    return 2 * sum(map(is_whole, rows)) >= len(rows)
