"""Addresses of links and problems, as they come back from chat apps."""

import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Blueprint
from werkzeug.routing import BaseConverter, Map

from pastejudge.links import Mangled
from solvers import PROBLEMS
from solvers.problem import AnyProblem

View = TypeVar("View", bound=Callable[..., Any])

_STEP = re.compile(r"[\w-]*(?:\.(?:txt|csv|json|zip))?", re.ASCII)


class ProblemConverter(BaseConverter):
    def __init__(self, map: Map) -> None:
        super().__init__(map)
        self.regex = f"(?:{'|'.join(PROBLEMS)})"

    def to_python(self, value: str) -> AnyProblem:
        return PROBLEMS[value]

    def to_url(self, value: AnyProblem) -> str:
        return value.slug


def below_link(blueprint: Blueprint, rule: str) -> Callable[[View], View]:
    """Route `rule` below every link, and below each of its cases."""
    link = "/r/<problem:problem>/<token>"
    return lambda view: blueprint.get(link + rule)(blueprint.get(f"{link}/case/<case>{rule}")(view))


def case_step(number: int) -> str:
    """Return `/case/7` or `/case/cm-12`. The letters check the digits, so a lost digit shows."""
    return f"/case/{number}" if number < 10 else f"/case/{_letters(number)}-{number}"


def _letters(number: int) -> str:
    """Return a letter for how many digits the number has, and one for its value modulo 26."""
    return chr(ord("a") + len(str(number))) + chr(ord("a") + number % 26)


def read_case(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    if values and "case" in values:
        found = re.fullmatch(r"(?:(\w+)-)?([0-9]{1,9})", values["case"])
        if not found or found[1] not in (None, _letters(int(found[2]))):
            raise Mangled
        values["case"] = int(found[2])


def without_punctuation(app: WSGIApplication) -> WSGIApplication:
    """Drop the slash, `).` or Chinese words that an address took along from its sentence."""

    def tidied(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if (path := environ.get("PATH_INFO", "")).startswith(("/r/", "/p/")):
            kept = (match[0].rstrip("_") for match in map(_STEP.match, path.split("/")) if match)
            environ["PATH_INFO"] = "/" + "/".join(filter(None, kept))
        return app(environ, start_response)

    return tidied
