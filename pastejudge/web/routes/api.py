"""The JSON API. docs/interfaces.md describes it."""

from __future__ import annotations

import json
import re
from typing import Any

from flask import Blueprint, Response, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import UnprocessableEntity

import solvers
from pastejudge.links import Paste
from pastejudge.web.generated_input import generate_input
from pastejudge.web.request_body import free_form, read_body
from pastejudge.web.resources import LARGE, MAX_RESPONSE
from pastejudge.web.result import Result
from solvers import limits
from solvers.problem import AnyProblem

blueprint = Blueprint("api", __name__)

_MAX_JSON = 80 << 20
"""Parsing JSON needs two copies of its text, each at up to four bytes a character."""
_FLAT_JSON = rb'[^"{\[]*+\{(?:[^"{\[]*+"(?:[^"\\]++|\\.)*+"){0,32}+[^"{\[]*+'
"""An object with a few members and no nesting. Other JSON can grow 30 times when it is parsed."""


@blueprint.get("/healthz")
def health() -> dict[str, str]:
    return {"status": "ok"}


@blueprint.get("/api/v1/problems")
def problems() -> dict[str, Any]:
    return {
        "problems": [
            {
                "slug": problem.slug,
                "title": problem.title,
                "url": url_for("form.show", problem=problem, _external=True),
                "limits": [
                    {"name": limit.name, "min": limit.low, "max": limit.high}
                    for limit in problem.limits
                ],
                "hard_limits": {"n": problem.size.hard},
                "families": {name: family.catches for name, family in problem.families.items()},
            }
            for problem in solvers.PROBLEMS.values()
        ],
        "hard_limits": {
            "bytes": limits.MAX_BYTES,
            "cases": limits.MAX_CASES,
            "items": limits.MAX_ITEMS,
            "digits": limits.MAX_DIGITS,
            "name_length": limits.MAX_NAME,
        },
    }


@blueprint.post("/api/v1/<problem:problem>/solve")
def solve(problem: AnyProblem) -> ResponseReturnValue:
    paste = Paste.of(read_body(limits.MAX_BYTES))
    boundary = request.mimetype_params.get("boundary")
    is_multipart = boundary and f"--{boundary}" in paste.input[:200]
    if is_multipart:
        raise UnprocessableEntity(
            "The body is a multipart form. Send only the input as the body. "
            "For example, use `curl --data-binary @input.txt`."
        )
    result = Result.of(problem, paste)
    if request.accept_mimetypes.best_match(["application/json", "text/plain"]) == "text/plain":
        return Response(result.solution.output, mimetype="text/plain")
    return _with_link_if_asked(result).to_json()


@blueprint.post("/api/v1/<problem:problem>/check")
def check(problem: AnyProblem) -> ResponseReturnValue:
    result = Result.of(problem, Paste.of(*_input_and_output()))
    return _with_link_if_asked(result).to_json(with_answer=False)


@blueprint.get("/api/v1/<problem:problem>/generate")
def generate(problem: AnyProblem) -> Response:
    return Response(generate_input(problem, MAX_RESPONSE), mimetype="text/plain")


def _with_link_if_asked(result: Result) -> Result:
    return result.with_link() if request.args.get("link") == "1" else result


def _input_and_output() -> list[bytes]:
    fields: dict[str, Any]
    if request.mimetype == "multipart/form-data":
        files = {name: file.read() for name, file in request.files.items()}
        fields = {**request.form.to_dict(), **files}
        free_form()
    else:
        fields = _json_object(read_body(_MAX_JSON))
    given = fields.get("input"), fields.get("output")
    texts = [text for text in given if isinstance(text, str | bytes)]
    if len(texts) < 2:
        raise UnprocessableEntity(
            "We did not find both `input` and `output`. "
            "Send them as two strings in a JSON object, or as two fields of a multipart form."
        )
    # JSON can hold half a surrogate pair. We encode it, so that it is treated as invalid UTF-8.
    return [
        text.encode(errors="surrogatepass") if isinstance(text, str) else text for text in texts
    ]


def _json_object(body: bytes) -> dict[str, Any]:
    """Parse a JSON object. Return {} if the body is anything else, or unsafe to parse."""
    if len(body) >= LARGE and not re.fullmatch(_FLAT_JSON, body):
        return {}
    try:
        parsed = json.loads(body)
    except (ValueError, RecursionError):
        return {}
    return parsed if isinstance(parsed, dict) else {}
