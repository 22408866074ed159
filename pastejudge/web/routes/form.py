"""Solve a posted form, or show the form again with an error or a question."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from pastejudge.links import Paste
from pastejudge.web.errors import status_of
from pastejudge.web.fields import posted_paste
from pastejudge.web.form import render_form
from pastejudge.web.result_page import redirect_to_result
from pastejudge.web.results import Result
from solvers.errors import InputError
from solvers.problem import AnyProblem
from solvers.solution import Solution

blueprint = Blueprint("solving", __name__)


@blueprint.post("/p/<problem:problem>")
def submit(problem: AnyProblem) -> ResponseReturnValue:
    paste, error = posted_paste(problem)
    if error:
        return render_form(problem, paste, error=error), status_of(error)
    if "move_output" in request.form and not paste.input.strip():
        return render_form(problem, Paste(paste.output or ""))
    try:
        return redirect_to_result(Result.of(problem, paste))
    except InputError as refusal:
        error = refusal.detached()
    solution = _chosen_reading(error)
    if solution:
        return redirect_to_result(Result.judged(paste, solution))
    return render_form(problem, paste, error=error), status_of(error)


def _chosen_reading(error: InputError) -> Solution | None:
    """Return the solution of the reading whose button was pressed, with a note that says so.

    A button's value has the reading's summary too. So if the text was edited and now has other
    readings, the button chooses none of them.
    """
    for number, reading in enumerate(error.readings, 1):
        if request.form.get("reading") == f"{number} {reading.summary}":
            note = f"You chose this meaning: {reading.summary}"
            return reading.solution.with_cleanup_notes([note, *reading.solution.cleanup_notes])
    return None
