"""The home page, and a problem's page with its form."""

from typing import NamedTuple

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import escape
from werkzeug.exceptions import HTTPException

from pastejudge import built
from pastejudge.links import Paste
from pastejudge.web import uploads
from pastejudge.web.errors import status_of
from pastejudge.web.generator import generated
from pastejudge.web.results import link_to
from pastejudge.web.site import PAGE_TEXT_BYTES, site
from solvers import solve
from solvers.errors import InputError
from solvers.generating.drafts import DEFAULTS
from solvers.limits import MAX_BYTES
from solvers.problem import AnyProblem

blueprint = Blueprint("form", __name__)

MAX_EDITABLE = 512_000
"""Bytes that go into a text box. With more, a browser lags at every key."""

FIELD_FILES = {"input": "paste.txt", "output": "your-output.txt"}
"""The file below a link that holds each field as it was given."""


class Field(NamedTuple):
    """The input or the output, as the form shows it."""

    text: str
    editable: bool = True
    kept: tuple[str, str] | None = None
    """The name and value of the checkbox that posts a text which is too large to edit."""
    download: str | None = None


@blueprint.get("/")
def home() -> str:
    return render_template("home.html")


@blueprint.get("/p/<problem:problem>")
def show(problem: AnyProblem) -> ResponseReturnValue:
    if "family" not in request.args:
        return render_form(problem, Paste(problem.sample if "sample" in request.args else ""))
    try:
        text = generated(problem, PAGE_TEXT_BYTES, family_size=True)
    except (InputError, HTTPException) as error:
        return render_form(problem, Paste(""), error=error), status_of(error)
    return render_form(problem, Paste(text))


def render_form(
    problem: AnyProblem,
    paste: Paste,
    source: str | None = None,
    error: Exception | None = None,
    template: str = "form.html",
    **more: object,
) -> str:
    """Render the form with a paste in it.

    `source` is the paste's link, as `TOKEN` or `TOKEN/CASE`, if it has one.
    A `template` that extends form.html gets `more` as well.
    """
    return render_template(
        template,
        problem=problem,
        fields=_fields(problem, paste, source),
        error=error,
        defaults=DEFAULTS,
        sample_answer=_sample_answer(problem),
        sizes={"max": MAX_BYTES, "editable": MAX_EDITABLE, "part": uploads.part_size()},
        has_store=site().store is not None,
        **more,
    )


def _sample_answer(problem: AnyProblem) -> str:
    return built.once(f"{problem.slug}-answer", lambda: solve(problem.slug, problem.sample).output)


def _fields(problem: AnyProblem, paste: Paste, source: str | None) -> dict[str, Field]:
    fields, room = {}, PAGE_TEXT_BYTES
    for name, given in paste._asdict().items():
        text = given or ""
        cost = len(escape(text[: room + 1]).encode())
        if cost <= room and len(text.encode()) <= MAX_EDITABLE:
            fields[name] = Field(text)
            room -= cost
        elif source:
            token, _, case = source.partition("/")
            download = f"{link_to(problem, token, int(case or 0))}/{FIELD_FILES[name]}"
            fields[name] = Field(text, False, (f"{name}_source", source), download)
        elif cost <= room:
            fields[name] = Field(text, False, (f"{name}_kept", text), _generated_file(problem))
            room -= cost
        else:
            fields[name] = Field(text, False)
    return fields


def _generated_file(problem: AnyProblem) -> str | None:
    """Return the address of the test that this page was asked to generate."""
    if "family" not in request.args:
        return None
    return f"{url_for('generator.download', problem=problem)}?{request.query_string.decode()}"
