"""Our guess at a sheet's choices. It may lack n, and have a header and further columns.

Timestamp,        Group, Member 1, …, Member 4, 1st, 2nd     a header: it holds no ballot
2026/12/20 10:10, 2,     Eve,      …, Hal,      2,   1       group 2, by its column
2026/12/20 10:11, 1,     Ann,      …, Dee,      1,   2       the ballots' length gives n
"""

from collections.abc import Iterator
from itertools import dropwhile, pairwise, takewhile

from solvers.pastes import labels
from solvers.pastes.sheets import heads
from solvers.pastes.sheets.cells import Row, filled_columns, numbers_in, splits
from solvers.pastes.sheets.choices import Choices, Order, Role, Use
from solvers.pastes.sheets.columns import Column, group_column, member_columns
from solvers.pastes.sheets.table import Table, Values, find_table
from solvers.ranking.rules import MEMBERS


def guesses(text: str, start: int) -> Iterator["Guess"]:
    """One for each separator that gives the most of whole ballots. The first is the likeliest."""
    ways = list(splits(text, start))
    for among_words in False, True:
        found = [
            (lines, separator, table)
            for separator, lines in ways
            if not (among_words and separator == " ")
            and (table := find_table(lines, separator, among_words))
        ]
        if found:
            largest = max(table.size for _, _, table in found)
            for lines, separator, table in found:
                if table.size == largest:
                    yield Guess(lines, separator, table, among_words)
            return
    # Two rows of several cells are a sheet, though we find no ballots in it.
    for separator, lines in ways[:-1]:
        for first, second in pairwise(lines):
            if min(len(first.filled), len(second.filled)) >= MEMBERS - 1:
                rows = [Values(row, False) for row in lines[lines.index(second) :]]
                yield Guess(lines, separator, Table(None, rows, len(rows), range(0)), False)
                return


class Guess:
    def __init__(self, lines: list[Row], separator: str, table: Table, among_words: bool) -> None:
        """`lines` are all the paste's rows. With `among_words` its ballots are like `Group 2`."""
        self.lines, self.separator = lines, separator
        self.table, self.among_words = table, among_words
        self.rows = [values.row for values in table.rows]
        self.width = max(len(row.cells) for row in lines)

        above = self._text_above()
        self.headers = list(dropwhile(self._is_title, above))
        self.title = above[-1] if above and not self.headers and not table.count_line else None
        """A line that stands where a header would."""
        columns = self._columns()
        self.ballot = [column for column in columns if column.at in table.ballot]
        before = [column for column in columns if column.at < table.ballot.start]
        after = [column for column in columns if column.at >= table.ballot.stop]
        self.groups = group_column(before, after)
        self.members = member_columns(before, self.groups) or member_columns(after, self.groups)
        taken = {column.at for column in [*self.members, self.groups] if column}
        self.others = [column for column in before + after if column.at not in taken]
        if not self.groups and len(self.rows) > 1:
            self._look_for_groups_in_others()

    @property
    def places(self) -> list[int | None]:
        """The place that each of the ballot's heads stands for."""
        return [heads.place_in(column.head) for column in self.ballot]

    @property
    def choices(self) -> Choices:
        roles = [Role.IGNORE] * self.width
        for column in self.ballot:
            roles[column.at] = Role.BALLOT
        for column in self.members:
            roles[column.at] = Role.MEMBER
        if self.groups:
            roles[self.groups.at] = Role.GROUP
        uses = {row.line: Use.HEADER for row in self.headers}
        uses |= {row.line: Use.GROUP for row in self.rows}
        typed = {}
        if self.groups:  # A cell such as `第三组` has no digits for the strict reader.
            numbered = zip(self.rows, self.groups.cells, self.groups.groups, strict=True)
            typed = {row.line: str(k) for row, cell, k in numbered if k and not numbers_in(cell)}
        counts_down = len(self.ballot) > 1 and self.places == list(range(self.table.n, 0, -1))
        return Choices(
            roles,
            [uses.get(row.line, Use.LEFT_OUT) for row in self.lines],
            [typed.get(row.line, "") for row in self.lines],
            Order.WORST_FIRST if counts_down else Order.BEST_FIRST,
        )

    def _text_above(self) -> list[Row]:
        """The rows above the first group's, up to a label or a fence, but for the line with n."""

        def is_label(row: Row) -> bool:
            text = row.text[:200]
            is_short = len(row.filled) < MEMBERS
            return is_short and bool(labels.LABEL.match(text) or labels.is_chrome(text))

        above = self.lines[: self.lines.index(self.rows[0])]
        upward = takewhile(lambda row: not is_label(row), reversed(above))
        return [row for row in upward if row is not self.table.count_line][::-1]

    def _is_title(self, row: Row) -> bool:
        """Whether it is too short to be a header, and stands over no ballot."""
        if self.separator == " ":
            count_line = self.table.count_line
            return len(row.cells) <= MEMBERS or bool(count_line and row.line < count_line.line)
        return len(row.filled) == 1 and len(row.cells) <= max(self.table.ballot.start, 1)

    def _columns(self) -> list[Column]:
        """Those in which any group has something."""
        # Spaces also split a head such as `Member 1`, so there a header does not line up.
        header = None
        if self.headers and self.separator != " ":
            header = max(reversed(self.headers), key=lambda row: len(row.filled) >= MEMBERS)
        return [
            Column(at, heads.head_of(header, at) if header else "", [r.cell(at) for r in self.rows])
            for at in filled_columns(self.rows)
        ]

    def _look_for_groups_in_others(self) -> None:
        for column in self.others:
            if column.has_each_number and not column.has_addresses:
                self.groups = column
                self.others.remove(column)
                return
