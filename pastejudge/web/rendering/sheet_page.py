"""The sheet step: a table's own cells, with a choice for each column and row, and one question."""

from __future__ import annotations

from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from typing import TypeVar

from flask import render_template
from markupsafe import escape
from werkzeug.datastructures import MultiDict

from pastejudge.links import Paste
from pastejudge.web.results import Result
from solvers.errors import InputError
from solvers.pastes import sheets
from solvers.pastes.sheets.cells import MAX_ROWS, filled_columns
from solvers.pastes.sheets.choices import Choices, Order, Role, Sheet, SheetError, Use, is_ballot
from solvers.pastes.sheets.doubts import doubts
from solvers.pastes.ways import sheet_in

PROBLEM = sheets.PROBLEM
MAX_FIELDS = 3 * MAX_ROWS
"""Two for each row, and one for each column."""
_MAX_COLUMNS, _MAX_CELLS, _MAX_ESCAPED = 500, 110_000, 1_000_000
"""Room for 300 groups, on a page of under 4 MB. It holds the text twice."""

REMARKS = {
    "spaced": "A space in a name became “_”, since a judge’s names have none.",
    "missing": "A missing member became “-”, since a judge’s groups have four.",
}
"""What a result says of its sheet's names. Its link holds only the judge's input, so the address
that the step leads to names these in its query."""

Choice = TypeVar("Choice", bound=StrEnum)


class SheetStep:
    """Our guess, in which what is in doubt has no answer, until `take` puts in the user's."""

    def __init__(self, paste: Paste, guess: sheets.Guess) -> None:
        self.paste, self.rows = paste, guess.lines
        self.columns = filled_columns(self.rows)
        self.sheet = Sheet(self.rows, guess.choices)
        self.doubts = list(doubts(guess, self.sheet))
        self.open_columns = {column.at for doubt in self.doubts for column in doubt.columns}
        self.is_order_open = any(doubt.is_on_order for doubt in self.doubts)
        self.is_answered = False

    @classmethod
    def of(cls, paste: Paste) -> SheetStep | None:
        """None for a text that is no table, or is too large a one to show."""
        texts = "".join(text[: _MAX_ESCAPED + 1] for text in paste if text)
        guess = None
        if len(escape(texts).encode()) <= _MAX_ESCAPED:
            with suppress(InputError):
                guess = sheet_in(paste.input)
        if guess and guess.width <= _MAX_COLUMNS and guess.width * len(guess.lines) <= _MAX_CELLS:
            return cls(paste, guess)
        return None

    def take(self, form: MultiDict[str, str]) -> None:
        """Put in the posted choices, unless an edit of the text has changed the table's shape."""
        posted_roles, posted_uses, typed = map(form.getlist, ("role", "use", "group"))
        has_every_row = len(posted_uses) == len(typed) == len(self.rows)
        if not has_every_row or len(posted_roles) != len(self.columns):
            return
        roles = {
            at: _member(Role, name) for at, name in zip(self.columns, posted_roles, strict=True)
        }
        order = _member(Order, form.get("order", ""))
        self.open_columns = {at for at, role in roles.items() if not role}
        self.is_order_open, self.is_answered = not order, True
        choices = Choices(
            [roles.get(at) or Role.IGNORE for at in range(len(self.sheet.choices.roles))],
            [_member(Use, name) or Use.LEFT_OUT for name in posted_uses],
            [number.strip()[:20] for number in typed],
            order or Order.BEST_FIRST,
        )
        self.sheet = Sheet(self.rows, choices)

    @property
    def errors(self) -> list[SheetError]:
        """Nothing can be at fault while a column's role is open."""
        if not self.open_columns:
            return self.sheet.errors
        unanswered = sorted(self.open_columns) if self.is_answered else []
        return [SheetError("choose what this column holds.", column=at) for at in unanswered]

    @property
    def judge_input(self) -> str | None:
        """The result of the user's choices, once they are whole and fit the cells."""
        if not self.is_answered or self.is_order_open or self.errors:
            return None
        return "".join(self.sheet.course.write())

    @property
    def remarks(self) -> Mapping[str, int]:
        """The query that names the REMARKS that apply."""
        found = {"spaced": self.sheet.spaced, "missing": self.sheet.missing}
        return {name: 1 for name in found if found[name]}

    @property
    def example(self) -> int | None:
        """The row whose ballot best tells the three orders apart."""

        def winners(row: int) -> int:
            numbers = self.sheet.ballot_numbers(row)
            return len({self.sheet.best_first(numbers, order)[0] for order in Order})

        whole = (row for row in self.sheet.used[:20] if is_ballot(self.sheet.ballot_numbers(row)))
        return max(whole, key=winners, default=None)

    def render(self, refusal: InputError | None = None) -> str:
        """`refusal` is why the text could not be read without asking."""
        return render_template(
            "sheet.html",
            problem=PROBLEM,
            step=self,
            refusal=refusal,
            errors={(error.row, error.column): error.reason for error in self.errors},
            roles={role: role for role in Role},
            Order=Order,
        )


def with_remarks(result: Result, names: Container[str]) -> Result:
    remarks = tuple(remark for name, remark in REMARKS.items() if name in names)
    return replace(result, remarks=result.remarks + remarks)


def _member(kind: type[Choice], name: str) -> Choice | None:
    return next((choice for choice in kind if choice == name), None)
