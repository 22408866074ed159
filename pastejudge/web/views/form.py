"""A problem's page: show its form, filled in one way or another, and take what is posted."""

from __future__ import annotations

from contextlib import suppress
from itertools import islice

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from pastejudge.links import Paste
from pastejudge.web.intake import parts
from pastejudge.web.intake.bodies import gunzip, receive_form
from pastejudge.web.intake.generator import generated
from pastejudge.web.intake.routing import below_link
from pastejudge.web.rendering.errors import status_of
from pastejudge.web.rendering.form_page import MAX_DOWNLOAD, MAX_EDITABLE, render_form
from pastejudge.web.rendering.quick_tests import Pause, Step, requested_step, step_tried_in
from pastejudge.web.rendering.result_page import render_result
from pastejudge.web.rendering.sheet_page import SheetStep
from pastejudge.web.results import Result, open_link
from solvers.errors import InputError
from solvers.problem import AnyProblem
from solvers.text import decode

blueprint = Blueprint("form", __name__)

_STRAYS_SHOWN = 8


@blueprint.get("/p/<problem:problem>")
def show(problem: AnyProblem) -> ResponseReturnValue:
    if step := requested_step(problem):
        return render_form(problem, Paste(step.input), step=step)
    if "family" not in request.args:
        return render_form(problem, Paste(problem.sample if "sample" in request.args else ""))
    try:
        return render_form(problem, Paste(generated(problem, MAX_DOWNLOAD, family_size=True)))
    except (InputError, HTTPException) as error:
        return render_form(problem, Paste(""), error=error), status_of(error)


@below_link(blueprint, "/edit")
def edit(problem: AnyProblem, token: str, case: int | None = None) -> ResponseReturnValue:
    source = token if case is None else f"{token}/{case}"
    try:
        paste = _paste_at(problem, source)
    except InputError as error:  # an input that cannot be read has no cases
        return render_form(problem, open_link(token), token, error), status_of(error)
    if "as-read" in request.args:
        text = Result.at(problem, token, case).solution.write_input(MAX_EDITABLE + 1)
        paste = Paste(text, paste.output) if len(text.encode()) <= MAX_EDITABLE else paste
    return render_form(problem, paste, source, step=step_tried_in(problem, paste))


@blueprint.post("/p/<problem:problem>")
def submit(problem: AnyProblem) -> ResponseReturnValue:
    receive_form()
    step = requested_step(problem) if "test" in request.args else None
    given = [_given(problem, name) for name in Paste._fields]
    try:
        paste = Paste.of(given[0] or "", given[1])
        given = list(paste)  # which frees the bytes
        if step:
            return _take_test(step, paste)
        result = Result.of(problem, paste)
        if result.solution.is_sheet and result.solution.doubts and (page := _ask(paste)):
            return page
        return _show_result(result.without_strays() if "drop_strays" in request.form else result)
    except InputError as error:
        paste = Paste(*map(_readable, Paste._fields, given))
        page = _ask(paste, error) if error.is_sheet else None
        return page or render_form(problem, paste, error=error, step=step), status_of(error)


def _ask(paste: Paste, refusal: InputError | None = None) -> str | None:
    """The sheet step, if a person is there to answer it. A script's form has no `ask`."""
    sheet = SheetStep.of(paste) if "ask" in request.form else None
    return sheet.render(refusal) if sheet else None


def _take_test(step: Step, paste: Paste) -> ResponseReturnValue:
    """Only a right output for the test's own input leads on. A wrong one leads to its verdict."""
    edited = not step.holds(paste.input)
    if edited or paste.output is None:
        pause = Pause(edited=edited, blank=paste.output is None)
        return render_form(step.problem, paste, step=step, pause=pause), 422
    result = Result.of(step.problem, Paste(step.input, paste.output))
    verdict, clean = result.verdict, result.without_strays().verdict
    if not (verdict and clean and (clean.accepted or clean.assumed)):
        return _show_result(result)
    # A console's echo is no fault of the program. Whether a stray line is, the user must say.
    strays = (piece for piece in verdict.pieces(paste.output) if piece.kind == "extra")
    pause = Pause(
        notes=tuple(note for note in clean.notes if note not in result.solution.notes),
        strays=tuple(islice(strays, _STRAYS_SHOWN)),
        more_strays=sum(1 for _ in strays),
        assumed=None if clean.accepted else clean.message,
    )
    if any(pause):
        return render_form(step.problem, paste, step=step, pause=pause)
    return _lead_to(step.next().url)


def _show_result(result: Result) -> ResponseReturnValue:
    result = result.linked()
    return _lead_to(result.link) if result.link else render_result(result)


def _lead_to(url: str) -> ResponseReturnValue:
    # A script that was redirected would have the next page computed for nothing.
    return {"link": url} if "scripted" in request.form else redirect(url, 303)


def _given(problem: AnyProblem, name: str) -> str | bytes | None:
    """A file wins over the text field, which wins over a link's text. A blank field is nothing."""
    form, files = request.form, request.files
    if listing := form.get(f"{name}_parts"):
        return parts.join(listing)
    if packed := files.get(f"{name}_gzip"):
        with packed.stream:
            return gunzip(packed.stream)
    if file := files.get(f"{name}_file") or files.get(name):
        with file.stream:  # closing it frees its memory
            return file.stream.read()
    if (text := form.get(name, "")) and not text.isspace():
        return text
    if source := form.get(f"{name}_source"):
        found: str | None = getattr(_paste_at(problem, source), name)
        return found
    return None


def _paste_at(problem: AnyProblem, source: str) -> Paste:
    token, _, case = source.partition("/")
    return Result.at(problem, token, int(case[:9])).paste if case.isdecimal() else open_link(token)


def _readable(name: str, given: str | bytes | None) -> str:
    """What to put back after an error: the text that was used, or else the one that was typed."""
    with suppress(InputError):
        if given:
            return decode(given)
    return request.form.get(name, "")
