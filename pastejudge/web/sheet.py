"""The sheet step: a table's own cells, with a choice for each column and row, and one question."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from enum import StrEnum
from typing import TypeVar
from urllib.parse import urlencode

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import escape
from werkzeug.datastructures import MultiDict

from pastejudge.links import Paste
from pastejudge.web.errors import status_of
from pastejudge.web.form import render_form
from pastejudge.web.result_page import render_result
from pastejudge.web.results import Result, open_link, with_remarks
from solvers.errors import InputError
from solvers.pastes import sheets
from solvers.pastes.sheets.cells import MAX_ROWS, filled_columns
from solvers.pastes.sheets.choices import Choices, Order, Role, Sheet, SheetError, Use, is_ballot
from solvers.pastes.sheets.doubts import doubts
from solvers.pastes.ways import sheet_in

blueprint = Blueprint("sheet", __name__)

PROBLEM = sheets.PROBLEM
MAX_FIELDS = 3 * MAX_ROWS
"""Two for each row, and one for each column."""
_MAX_COLUMNS, _MAX_CELLS, _MAX_ESCAPED = 500, 110_000, 1_000_000
"""Room for 300 groups, on a page of under 4 MB. It holds the text twice."""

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


@blueprint.get(f"/r/{PROBLEM.slug}/<token>/sheet")
def show(token: str) -> str:
    paste = open_link(token)
    step = SheetStep.of(paste)
    return step.render() if step else render_form(PROBLEM, paste, token)


@blueprint.post(f"/p/{PROBLEM.slug}/sheet")
def submit() -> ResponseReturnValue:
    request.max_form_parts = MAX_FIELDS
    paste = Paste.of(request.form.get("input", ""), request.form.get("output", "").strip() or None)
    if not (step := SheetStep.of(paste)):  # the text was edited into something else
        return render_form(PROBLEM, paste)
    step.take(request.form)
    if not (text := step.judge_input):
        return step.render(), 422
    try:
        result = Result.of(PROBLEM, Paste(text, paste.output)).linked()
    except InputError as error:
        return step.render(error), status_of(error)
    if result.link:
        return redirect(f"{result.link}?{urlencode(step.remarks)}".rstrip("?"), 303)
    return render_result(with_remarks(result, step.remarks))


@blueprint.get(f"/p/{PROBLEM.slug}/sheet")
def start_again() -> ResponseReturnValue:
    """The step has no address of its own, so that nobody's sheet is kept. The form has its text."""
    return redirect(request.base_url.removesuffix("/sheet"))


def _member(kind: type[Choice], name: str) -> Choice | None:
    return next((choice for choice in kind if choice == name), None)
