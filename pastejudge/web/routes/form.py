"""The home page and a problem's form, which also shows the quick tests and generated inputs."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from pastejudge.links import Paste
from pastejudge.web import quick_tests
from pastejudge.web.errors import status_of
from pastejudge.web.generated_input import generate_input
from pastejudge.web.posted_form import posted_paste
from pastejudge.web.render_form import render_form
from pastejudge.web.render_result import redirect_to_result
from pastejudge.web.resources import PAGE_TEXT_BYTES
from pastejudge.web.result import Result
from solvers.errors import InputError
from solvers.problem import AnyProblem
from solvers.solution import Solution

blueprint = Blueprint("form", __name__)


@blueprint.get("/")
def home() -> str:
    return render_template("home.html")


@blueprint.get("/p/<problem:problem>")
def show(problem: AnyProblem) -> ResponseReturnValue:
    """Show the form: empty, or with the quick test, sample or generated input of the query."""
    step = quick_tests.requested_step(problem)
    if step:
        return quick_tests.render_step(step, Paste(step.input))
    if "family" not in request.args:
        return render_form(problem, Paste(problem.sample if "sample" in request.args else ""))
    try:
        text = generate_input(problem, PAGE_TEXT_BYTES, use_family_size=True)
    except (InputError, HTTPException) as error:
        return render_form(problem, Paste(""), error=error), status_of(error)
    return render_form(problem, Paste(text))


@blueprint.post("/p/<problem:problem>")
def submit(problem: AnyProblem) -> ResponseReturnValue:
    """Redirect to the result, or show the form again with an error or a question."""
    step = quick_tests.requested_step(problem)
    if step and not step.is_end:
        return quick_tests.check(step)
    paste, error = posted_paste(problem)
    if error:
        return render_form(problem, paste, error=error, is_file_error=True), status_of(error)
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

    A button's value is the reading's number and summary. So if the user edits the text, and the new
    text has other readings, the button matches none of them.
    """
    for number, reading in enumerate(error.readings, 1):
        if request.form.get("reading") == f"{number} {reading.summary}":
            note = f"You chose: {reading.summary}"
            return reading.solution.with_cleanup_notes([note, *reading.solution.cleanup_notes])
    return None
