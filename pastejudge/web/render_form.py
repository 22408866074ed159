"""Render a problem's page: its form, with a paste in it, and its statement."""

from typing import NamedTuple

from flask import render_template, request, url_for
from markupsafe import escape

from pastejudge import built
from pastejudge.links import Paste
from pastejudge.web import upload_parts
from pastejudge.web.addresses import Source
from pastejudge.web.resources import PAGE_TEXT_BYTES, resources
from pastejudge.web.result import link_to
from solvers import solve
from solvers.generating.drafts import DEFAULTS
from solvers.limits import MAX_BYTES
from solvers.problem import AnyProblem

MAX_EDITABLE = 512_000
"""The most bytes that we put in a text box. With more, typing in the box is slow."""

FIELD_FILES = {"input": "paste.txt", "output": "your-output.txt"}
"""For each field, the name of the download that has the field's text unchanged."""


class Field(NamedTuple):
    """The input or the output, as the form shows it."""

    text: str
    editable: bool = True
    kept: tuple[str, str] | None = None
    """The name and value of the checkbox that posts a text which is too large to edit."""
    download_url: str | None = None
    """The address of a text that is too large to edit."""


def render_form(
    problem: AnyProblem,
    paste: Paste,
    source: Source | None = None,
    error: Exception | None = None,
    template: str = "form.html",
    **more: object,
) -> str:
    """Render the form with a paste in it.

    `source` is the link that the paste came from, if any. `template` can be a page that
    extends form.html. `more` has further values for the template.
    """
    return render_template(
        template,
        problem=problem,
        fields=_fields(problem, paste, source),
        error=error,
        defaults=DEFAULTS,
        sample_answer=_sample_answer(problem),
        sizes={"max": MAX_BYTES, "editable": MAX_EDITABLE, "part": upload_parts.part_size()},
        has_store=resources().store is not None,
        **more,
    )


def _sample_answer(problem: AnyProblem) -> str:
    return built.cached(
        f"{problem.slug}-answer", lambda: solve(problem.slug, problem.sample).output
    )


def _fields(problem: AnyProblem, paste: Paste, source: Source | None) -> dict[str, Field]:
    """Decide how to hold each text: in its box, by its link, in a checkbox, or not at all."""
    fields = {}
    url: str | None
    room = PAGE_TEXT_BYTES
    for name, given in paste._asdict().items():
        text = given or ""
        page_bytes = len(escape(text[: room + 1]).encode())
        if page_bytes <= room and len(text.encode()) <= MAX_EDITABLE:
            fields[name] = Field(text)
            room -= page_bytes
        elif source:
            url = f"{link_to(problem, source.token, source.case)}/{FIELD_FILES[name]}"
            checkbox = f"{name}_source", str(source)
            fields[name] = Field(text, editable=False, kept=checkbox, download_url=url)
        elif page_bytes <= room:
            url = _generated_file_url(problem)
            checkbox = f"{name}_kept", text
            fields[name] = Field(text, editable=False, kept=checkbox, download_url=url)
            room -= page_bytes
        else:
            fields[name] = Field(text, editable=False)
    return fields


def _generated_file_url(problem: AnyProblem) -> str | None:
    """Return the address of the test that this page was asked to generate."""
    if "family" not in request.args:
        return None
    return f"{url_for('generator.download', problem=problem)}?{request.query_string.decode()}"
