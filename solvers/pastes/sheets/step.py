"""A table with the choices that a user has made so far, and what the next page should say."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from itertools import permutations
from zlib import crc32

from solvers.errors import InputError
from solvers.pastes.sheets import cells_of
from solvers.pastes.sheets.cells import Row, Table
from solvers.pastes.sheets.checks import MAX_LABELS, SentTwice, check
from solvers.pastes.sheets.choices import Choices, Order, Role
from solvers.pastes.sheets.guess import guess
from solvers.pastes.sheets.sheet import Sheet


class Step:
    """Either `error` says what is open or does not fit, or `judge_input` is the result."""

    def __init__(self, table: Table, choices: Choices) -> None:
        self.table, self.choices, self.sheet = table, choices, Sheet(choices)
        self.error: InputError | None = None
        self.judge_input = ""
        try:
            check(self.sheet)
            self.judge_input = self.sheet.judge_input()
        except InputError as error:
            self.error = error

    @classmethod
    def of(cls, text: str) -> Step | None:
        """With our guess filled in, or None for a text that has no cells."""
        table = cells_of(text)
        return cls(table, guess(table)) if table and len(table.columns) > 1 else None

    def answered(self, answers: Mapping[str, str]) -> Step:
        """With the user's choices. Those on rows hold while the table has as many as they saw."""
        choices, rows = self.choices, self.choices.rows
        if answers["rows"] == str(len(self.table.rows)):
            rows = [row for k, row in enumerate(self.table.rows) if f"row-{k}" in answers]
        rows = [row for row in rows if str(row.line) != answers.get("leave_out")]
        roles, orders = {str(role): role for role in Role}, {str(order): order for order in Order}
        choices = Choices(
            header=[row for row in choices.header if row not in rows],
            rows=rows,
            roles={
                at: roles.get(answers.get(f"column-{at}", str(guessed)))
                for at, guessed in choices.roles.items()
            },
            order=orders.get(answers.get("order", "")),
            rows_are_in_order="in_order" in answers,
        )
        fields = {label: self.field(label) for label in Sheet(choices).labels}
        typed = {label: answers[name].strip() for label, name in fields.items() if name in answers}
        return Step(self.table, replace(choices, typed=typed))

    @staticmethod
    def field(label: str) -> str:
        """The name of the answer that gives a label's number."""
        return f"label-{crc32(label.encode()):x}"

    @property
    def labels(self) -> dict[str, int | None]:
        """None at all if there are too many to list."""
        return self.sheet.labels if len(self.sheet.labels) <= MAX_LABELS else {}

    @property
    def rivals(self) -> list[tuple[Row, ...]]:
        """If a group sent twice, each of its two rows, beside the one that would then go."""
        return list(permutations(self.error.rows)) if isinstance(self.error, SentTwice) else []

    @property
    def checksum(self) -> str:
        """It changes with the input, and so shows whether a read-back is the one that was seen."""
        return f"{crc32(self.judge_input.encode()):x}"

    @property
    def example(self) -> Row:
        """The row to read back: one whose winner changes if the kind of ballot is mistaken."""

        def winners(row: Row) -> int:
            ballot = self.sheet.ballot(row)
            return len({ballot[0], ballot[-1], 1 + ballot.index(1)})

        return max(self.sheet.rows, key=winners)

    @property
    def teams(self) -> dict[int, list[str]]:
        return {self.sheet.group_of(row): self.sheet.names(row) for row in self.sheet.rows}

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(self.sheet.notes(self.table.rows))
