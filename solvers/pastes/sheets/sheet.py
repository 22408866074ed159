"""From a table's cells and the choices about them to the judge's input."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from functools import cached_property
from itertools import chain

from solvers.errors import listed, quote
from solvers.pastes.sheets import heads
from solvers.pastes.sheets.cells import Row, items_in, names_in, number_in
from solvers.pastes.sheets.choices import Choices, Order, Role, counts_to, own_numbers
from solvers.ranking.rules import MEMBERS, Course, Group


class Sheet:
    """Takes any choices, open ones too. checks.py says whether they fit the cells."""

    def __init__(self, choices: Choices) -> None:
        self.choices, self.rows = choices, choices.rows
        self.group_column = next(iter(choices.columns(Role.GROUP)), None)
        self.member_columns = choices.columns(Role.MEMBER)
        self.ballot_columns = choices.columns(Role.BALLOT)
        if all(heads.says_member(choices.head(at)) for at in self.member_columns):
            self.member_columns.sort(key=lambda at: heads.plain(choices.head(at)))
        places = {at: heads.place_in(choices.head(at)) or 0 for at in self.ballot_columns}
        if choices.order is Order.BEST_FIRST and counts_to(places.values(), len(places)):
            self.ballot_columns.sort(key=places.__getitem__)
        self.items = {row.line: self._items(row) for row in self.rows}
        """Those of each ballot, by its line."""
        lengths = Counter(map(len, self.items.values()))
        self.n = max(lengths, key=lambda length: (lengths[length], length), default=0)
        """How many groups most ballots list."""
        groups = [] if self.group_column is None else choices.cells(self.group_column)
        self._group_labels = self._labels_in(groups)
        self._item_labels = self._labels_in(chain(*self.items.values()))

    @cached_property
    def place_heads(self) -> list[str]:
        """The label of each column of places: its head, if that tells it from the others."""
        if self.choices.order is not Order.PLACES or len(self.ballot_columns) == 1:
            return []
        found = [self.choices.head(at) for at in self.ballot_columns]
        if all(found) and len(set(found)) == len(found):
            return found
        return [f"Column {at + 1}" for at in self.ballot_columns]

    @cached_property
    def labels(self) -> dict[str, int | None]:
        """Each label, with the number that the user typed, or else the one that it surely has."""
        found: dict[str, int | None] = {}
        heads_numbers = own_numbers(self.place_heads, self.n)
        place_labels = {head: heads_numbers.get(head) for head in self.place_heads}
        for some in self._group_labels, self._item_labels, place_labels:
            found |= {label: found.get(label) or number for label, number in some.items()}
        typed = self.choices.typed
        return found | {label: number_in(typed[label]) for label in found if label in typed}

    def numbers(self, row: Row) -> list[int]:
        """Those of its ballot's items, with 0 for one that has none."""
        return [self._number(item, self._item_labels) for item in self.items[row.line]]

    def group_of(self, row: Row) -> int:
        if self.group_column is None:
            return 1 + self.rows.index(row)
        return self._number(row.cells[self.group_column], self._group_labels)

    def names(self, row: Row) -> list[str]:
        """Its members as they are written. In fewer than four columns, a cell may hold several."""
        if not self.member_columns:
            return [f"Group_{self.group_of(row)}"]
        cells = [row.cells[at] for at in self.member_columns if row.cells[at]]
        if len(self.member_columns) >= MEMBERS:
            return cells
        names = [name for cell in cells for name in names_in(cell)]
        return names[0].split() if len(names) == len(self.member_columns) == 1 else names

    def ballot(self, row: Row) -> list[int]:
        """The groups, best first."""
        numbers = self.numbers(row)
        if self.choices.order is Order.PLACES:
            groups = [self.labels[head] or 0 for head in self.place_heads] or range(1, self.n + 1)
            return [group for _, group in sorted(zip(numbers, groups, strict=True))]
        return numbers[::-1] if self.choices.order is Order.WORST_FIRST else numbers

    def judge_input(self) -> str:
        groups = []
        for row in sorted(self.rows, key=self.group_of):
            names = ["_".join(name.split()) for name in self.names(row)]
            groups.append(Group(names + ["-"] * (MEMBERS - len(names)), self.ballot(row)))
        return "".join(Course(groups).write())

    def notes(self, all_rows: list[Row]) -> Iterator[str]:
        """What was left out of the whole table, and what was changed."""
        choices = self.choices
        in_order = " Its rows are the groups in order." if self.group_column is None else ""
        yield f"This was read as a table from a spreadsheet, with n = {self.n}.{in_order}"
        if ignored := choices.ignored:
            yield f"Columns that were ignored: {listed([choices.name(at) for at in ignored])}."
        kept = {row.line for row in self.rows + choices.header}
        if others := [row for row in all_rows if row.line not in kept and not row.count_of_groups]:
            lines = [f"{row.line} ({quote(' '.join(row.filled), 20)})" for row in others]
            yield f"Lines that were ignored: {listed(lines, 5)}."
        teams = [self.names(row) for row in self.rows]
        if spaced := [name for names in teams for name in names if len(name.split()) > 1]:
            yield f"A space in a name became “_”, as in {quote(spaced[0])}: a judge’s have none."
        if any(len(names) < MEMBERS for names in teams):
            yield f"A judge’s groups have {MEMBERS} members, so a missing one became “-”."

    def _items(self, row: Row) -> list[str]:
        cells = [row.cells[at] for at in self.ballot_columns if row.cells[at]]
        return items_in(cells[0]) if len(cells) == len(self.ballot_columns) == 1 else cells

    def _labels_in(self, values: Iterable[str]) -> dict[str, int | None]:
        """Bare numbers are labels too if they are not the groups 1 to n, as 101 to 104 are not."""
        distinct = dict.fromkeys(filter(None, values))
        own = own_numbers(distinct, self.n)
        are_names = len(distinct) == self.n and not own
        return {one: own.get(one) for one in distinct if are_names or number_in(one) is None}

    def _number(self, value: str, labels: Container[str]) -> int:
        return (self.labels[value] if value in labels else number_in(value)) or 0
