"""The form, holding a link's texts."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from pastejudge.links import Paste
from pastejudge.web.errors import status_of
from pastejudge.web.form import MAX_EDITABLE, render_form
from pastejudge.web.quick_tests import render_step, step_tried_in
from pastejudge.web.results import Result, open_link, paste_at
from pastejudge.web.routing import below_link
from solvers.errors import InputError
from solvers.problem import AnyProblem

blueprint = Blueprint("editing", __name__)


@below_link(blueprint, "/edit")
def edit(problem: AnyProblem, token: str, case: int | None = None) -> ResponseReturnValue:
    source = token if case is None else f"{token}/{case}"
    try:
        paste = paste_at(problem, source)
    except InputError as error:  # an input that cannot be read has no cases
        return render_form(problem, open_link(token), token, error), status_of(error)
    if "as-read" in request.args:
        text = Result.at(problem, token, case).solution.write_input(MAX_EDITABLE + 1)
        paste = Paste(text, paste.output) if len(text.encode()) <= MAX_EDITABLE else paste
    if step := step_tried_in(problem, paste):
        return render_step(step, paste, source)
    return render_form(problem, paste, source)
