"""The JSON API."""

from __future__ import annotations

import json
import re
from typing import Any

from flask import Blueprint, Response, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import UnprocessableEntity

import solvers
from pastejudge.links import Paste
from pastejudge.web.generated_input import generated
from pastejudge.web.request_body import free_form, receive
from pastejudge.web.resources import LARGE, MAX_RESPONSE
from pastejudge.web.result import Result
from solvers import limits
from solvers.problem import AnyProblem

blueprint = Blueprint("api", __name__)

_MAX_JSON = 80 << 20
"""It is decoded whole and then once more in pieces, at up to four bytes a character."""
# An object of a few plain members. Anything else could grow thirtyfold when it is parsed.
_FLAT_JSON = rb'[^"{\[]*+\{(?:[^"{\[]*+"(?:[^"\\]++|\\.)*+"){0,32}+[^"{\[]*+'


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
                    {"name": one.name, "min": one.low, "max": one.high} for one in problem.limits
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
    paste = Paste.of(receive(limits.MAX_BYTES))
    boundary = request.mimetype_params.get("boundary")
    if boundary and f"--{boundary}" in paste.input[:200]:
        raise UnprocessableEntity("Send the bare input as the body, as `curl --data-binary` does.")
    result = Result.of(problem, paste)
    if request.accept_mimetypes.best_match(["application/json", "text/plain"]) == "text/plain":
        return Response(result.solution.output, mimetype="text/plain")
    return _linked_if_asked(result).to_json()


@blueprint.post("/api/v1/<problem:problem>/check")
def check(problem: AnyProblem) -> ResponseReturnValue:
    result = Result.of(problem, Paste.of(*_input_and_output()))
    return _linked_if_asked(result).to_json(answer=False)


@blueprint.get("/api/v1/<problem:problem>/generate")
def generate(problem: AnyProblem) -> Response:
    return Response(generated(problem, MAX_RESPONSE), mimetype="text/plain")


def _linked_if_asked(result: Result) -> Result:
    return result.linked() if request.args.get("link") == "1" else result


def _input_and_output() -> list[bytes]:
    fields: dict[str, Any]
    if request.mimetype == "multipart/form-data":
        fields = {**request.form.to_dict(), **{k: file.read() for k, file in request.files.items()}}
        free_form()
    else:
        fields = _json_object(receive(_MAX_JSON))
    texts = [text for name in Paste._fields if isinstance(text := fields.get(name), str | bytes)]
    if len(texts) < 2:
        raise UnprocessableEntity("Send JSON or multipart, with the texts `input` and `output`.")
    # JSON can spell half a surrogate pair. As bytes, it is undecodable like any other.
    return [
        text.encode(errors="surrogatepass") if isinstance(text, str) else text for text in texts
    ]


def _json_object(body: bytes) -> dict[str, Any]:
    try:
        parsed = json.loads(body) if len(body) < LARGE or re.fullmatch(_FLAT_JSON, body) else None
    except (ValueError, RecursionError):
        return {}
    return parsed if isinstance(parsed, dict) else {}
