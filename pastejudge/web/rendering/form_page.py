"""A problem's page, with its form filled in."""

from functools import cache
from typing import NamedTuple

from flask import render_template, request, url_for
from markupsafe import escape

from pastejudge.links import Paste
from pastejudge.web.intake.generator import offered_families
from pastejudge.web.intake.parts import PART_SIZE
from pastejudge.web.rendering.filters import data_url
from pastejudge.web.rendering.quick_tests import Pause, Step
from pastejudge.web.site import site
from solvers import PROBLEMS, solve
from solvers.generating.drafts import DEFAULTS
from solvers.limits import MAX_BYTES
from solvers.problem import AnyProblem

MAX_EDITABLE = 512_000
"""Bytes that go into a text box. With more, a browser lags at every key."""
MAX_DOWNLOAD = 2_500_000
"""Bytes that can be offered as a download from within the page."""
_ROOM = 3_500_000
"""Bytes of the page that the two texts may take, escaped. The whole must stay under 4 MB."""

SIZES = {"max": MAX_BYTES, "part": PART_SIZE, "editable": MAX_EDITABLE}
FIELD_FILES = {"input": "paste.txt", "output": "your-output.txt"}
"""The file below a link that holds each field as it was given."""


class Field(NamedTuple):
    """The input or the output, as the form shows it."""

    text: str
    editable: bool = True
    download: str | None = None
    """The address of a text that is not editable, if it has one."""
    source: str | None = None
    """`TOKEN` or `TOKEN/CASE`, by which the form can post that text without holding it."""


def render_form(
    problem: AnyProblem,
    paste: Paste,
    source: str | None = None,
    error: Exception | None = None,
    step: Step | None = None,
    pause: Pause | None = None,
) -> str:
    """`source` is the link that the paste came from, and `step` the quick test that it is for."""
    return render_template(
        "form.html",
        problem=problem,
        fields=_fields(problem, paste, source),
        error=error,
        step=step,
        pause=pause,
        families=offered_families(problem, MAX_EDITABLE),
        defaults=DEFAULTS,
        sample_answer=_sample_answer(problem.slug),
        sizes=SIZES,
        has_store=site().store is not None,
    )


@cache
def _sample_answer(slug: str) -> str:
    return solve(slug, PROBLEMS[slug].sample).output


def _fields(problem: AnyProblem, paste: Paste, source: str | None) -> dict[str, Field]:
    # The page's script has the texts already, and takes only the message from a reply.
    room = 0 if request.method == "POST" and "scripted" in request.form else _ROOM
    fields = {}
    for name, given in paste._asdict().items():
        text = given or ""
        size = len(text[: MAX_DOWNLOAD + 1].encode())
        if size <= MAX_EDITABLE and (cost := len(escape(text).encode())) <= room:
            fields[name], room = Field(text), room - cost
        elif source:
            token, _, case = source.partition("/")
            link = url_for("pages.result", problem=problem, token=token, case=case or None)
            fields[name] = Field(text, False, f"{link}/{FIELD_FILES[name]}", source)
        elif size <= MAX_DOWNLOAD and (cost := size * 4 // 3) <= room:
            fields[name], room = Field(text, False, data_url(text)), room - cost
        else:
            fields[name] = Field(text, False)
    return fields
