"""The sheet step: open it for a link's table, and take its choices."""

from urllib.parse import urlencode

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from pastejudge.links import Paste
from pastejudge.web.intake.bodies import receive_form
from pastejudge.web.rendering.errors import status_of
from pastejudge.web.rendering.form_page import render_form
from pastejudge.web.rendering.result_page import render_result
from pastejudge.web.rendering.sheet_page import MAX_FIELDS, PROBLEM, SheetStep, with_remarks
from pastejudge.web.results import Result, open_link
from solvers.errors import InputError

blueprint = Blueprint("sheet", __name__)


@blueprint.get(f"/r/{PROBLEM.slug}/<token>/sheet")
def show(token: str) -> str:
    paste = open_link(token)
    step = SheetStep.of(paste)
    return step.render() if step else render_form(PROBLEM, paste, token)


@blueprint.post(f"/p/{PROBLEM.slug}/sheet")
def submit() -> ResponseReturnValue:
    receive_form(MAX_FIELDS)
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
