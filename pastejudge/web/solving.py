"""Solve a posted form. Any page may post a text here, as the field `input`."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from pastejudge.links import Paste
from pastejudge.web.errors import status_of
from pastejudge.web.fields import posted_paste
from pastejudge.web.form import render_form
from pastejudge.web.result_page import lead_to
from pastejudge.web.results import Result
from solvers.errors import InputError
from solvers.problem import AnyProblem

blueprint = Blueprint("solving", __name__)


@blueprint.post("/p/<problem:problem>")
def submit(problem: AnyProblem) -> ResponseReturnValue:
    paste, unreadable = posted_paste(problem)
    if unreadable:
        return render_form(problem, paste, error=unreadable), status_of(unreadable)
    try:
        return lead_to(Result.of(problem, paste))
    except InputError as refusal:
        error = refusal.detached()
    # A reading's button names its meaning too, so that it picks nothing in a text that has changed.
    for number, option in enumerate(error.options, 1):
        if request.form.get("reading") == f"{number} {option.meaning}":
            return lead_to(Result.of(problem, Paste(option.write(None), paste.output)))
    return render_form(problem, paste, error=error), status_of(error)
