"""The sheet step: a table's own cells, the choices about them, and one row read back in words."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import escape

from pastejudge.links import Paste
from pastejudge.web.errors import status_of
from pastejudge.web.fields import posted_paste
from pastejudge.web.form import render_form
from pastejudge.web.result_page import lead_to
from pastejudge.web.results import Result
from solvers import PROBLEMS
from solvers.errors import InputError
from solvers.problem import AnyProblem

if TYPE_CHECKING:
    from solvers.pastes.sheets.step import Step

blueprint = Blueprint("sheet", __name__)

_RANKING = PROBLEMS["ranking"]
_MAX_FIELDS = 2500
"""One for each row, column and label of the largest table."""
_MAX_ESCAPED = 1_000_000
"""Room for 300 groups, on a page of under 4 MB. It holds the text twice."""


@blueprint.post("/p/ranking/sheet")
def submit() -> ResponseReturnValue:
    request.max_form_parts = _MAX_FIELDS
    paste, error = posted_paste(_RANKING)
    step = None if error else _step_for(paste)
    if not step:
        error = error or InputError("We find no table in this text, or one too large to show.")
        return render_form(_RANKING, paste, error=error), status_of(error)
    if "rows" in request.form:  # and so it comes from the step, and not from the form
        step = step.answered(request.form)
    if step.error or request.form.get("seen") != step.checksum or "preview" in request.form:
        return _render(paste, step)
    result = Result.of(_RANKING, Paste(step.judge_input, paste.output))
    return lead_to(replace(result, solution=result.solution.with_mends(step.notes)))


@blueprint.get("/p/ranking/sheet")
def show_again() -> str:
    """We keep nobody's sheet, so after a reload sheet.js restores it from the browser's history."""
    return render_template("sheet.html", problem=_RANKING, step=None)


def ask_or_explain(
    problem: AnyProblem, paste: Paste, error: InputError, source: str | None = None
) -> str:
    """For a paste that gets no answer: the sheet step if it is a table, or else the form."""
    step = _step_for(paste) if error.is_sheet else None
    return _render(paste, step, error) if step else render_form(problem, paste, source, error)


def _step_for(paste: Paste) -> Step | None:
    from solvers.pastes.sheets.step import Step  # only here, to keep a cold start short

    texts = "".join(text[: _MAX_ESCAPED + 1] for text in paste if text)
    return Step.of(paste.input) if len(escape(texts).encode()) <= _MAX_ESCAPED else None


def _render(paste: Paste, step: Step, why: InputError | None = None) -> str:
    return render_template("sheet.html", problem=_RANKING, paste=paste, step=step, why=why)
