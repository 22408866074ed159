"""What the user, or our guess, says that a table's rows, columns and labels are.

A *label* is any value that should be a number and is not a bare one: a cell of the group column,
an item of a ballot, or the head of a column of places. `II`, `Chess` and `First Choice` are labels.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from solvers.errors import quote
from solvers.pastes.sheets.cells import Row, number_in


class Role(StrEnum):
    IGNORE = "ignore"
    GROUP = "group"
    MEMBER = "member"
    BALLOT = "ballot"


class Order(StrEnum):
    """What a ballot lists."""

    BEST_FIRST = "best_first"
    WORST_FIRST = "worst_first"
    PLACES = "places"


@dataclass
class Choices:
    """None stands for what is still open."""

    header: list[Row]
    rows: list[Row]
    """The groups' rows."""
    roles: dict[int, Role | None]
    """For each column that is not empty."""
    order: Order | None
    typed: dict[str, str] = field(default_factory=dict)
    """The number that the user gave each label."""
    rows_are_in_order: bool = False
    """Whether, with no group column, the first row is group 1, and so on."""

    def columns(self, role: Role | None) -> list[int]:
        return [at for at, own in self.roles.items() if own is role]

    @property
    def ignored(self) -> list[int]:
        """The columns that are left out, though the groups' rows have something in them."""
        return [at for at in self.columns(Role.IGNORE) if any(self.cells(at))]

    def cells(self, column: int) -> list[str]:
        return [row.cells[column] for row in self.rows]

    def head(self, column: int) -> str:
        return " ".join(" ".join(row.cells[column] for row in self.header).split())

    def name(self, column: int) -> str:
        """For a message: `2 (“Email”)`, by its head or else by its first cell."""
        return f"{column + 1} ({quote(self.head(column) or max(self.cells(column), key=bool))})"


def counts_to(numbers: Iterable[int | None], n: int) -> bool:
    """Whether they are 1 to n, each once."""
    return sorted(number or 0 for number in numbers) == list(range(1, n + 1))


def own_numbers(values: Collection[str], n: int) -> dict[str, int]:
    """The number in each of these different values, if each has one and they make 1 to n."""
    if len(values) != n:
        return {}
    found = {}
    for value in values:
        digits = re.findall(r"\d{1,9}", value[:300])
        found[value] = number_in(value) or (int(digits[0]) if len(digits) == 1 else 0)
    return found if counts_to(found.values(), n) else {}
