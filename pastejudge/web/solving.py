"""Solve a posted form. Any page may post a text here, as the field `input`."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from pastejudge.links import Paste
from pastejudge.web.errors import status_of
from pastejudge.web.fields import posted_paste
from pastejudge.web.form import render_form
from pastejudge.web.result_page import lead_to
from pastejudge.web.results import Result
from pastejudge.web.sheet import SheetStep
from solvers.errors import InputError
from solvers.problem import AnyProblem

blueprint = Blueprint("solving", __name__)


@blueprint.post("/p/<problem:problem>")
def submit(problem: AnyProblem) -> ResponseReturnValue:
    paste, unreadable = posted_paste(problem)
    if unreadable:
        return render_form(problem, paste, error=unreadable), status_of(unreadable)
    try:
        result = Result.of(problem, paste)
    except InputError as error:
        page = _ask(paste, error) if error.is_sheet else None
        return page or render_form(problem, paste, error=error), status_of(error)
    if result.solution.is_sheet and result.solution.doubts and (page := _ask(paste)):
        return page
    return lead_to(result)


def _ask(paste: Paste, refusal: InputError | None = None) -> str | None:
    """The sheet step, if a person is there to answer it. A script's form has no `ask`."""
    sheet = SheetStep.of(paste) if "ask" in request.form else None
    return sheet.render(refusal) if sheet else None
