"""Read and write the addresses of problems and links. Chat apps may cut them or add text."""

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

_SEGMENT = re.compile(r"[\w-]*(?:\.(?:txt|csv|json|zip))?", re.ASCII)
"""What one of our addresses can have between two slashes."""


class ProblemConverter(BaseConverter):
    """The `<problem:…>` part of a route. The address has a slug, and the view gets a Problem."""

    def __init__(self, map: Map) -> None:
        super().__init__(map)
        self.regex = f"(?:{'|'.join(PROBLEMS)})"

    def to_python(self, value: str) -> AnyProblem:
        return PROBLEMS[value]

    def to_url(self, value: AnyProblem) -> str:
        return value.slug


def below_link(blueprint: Blueprint, rule: str) -> Callable[[View], View]:
    """Return a decorator that routes both `LINK/rule` and `LINK/case/CASE/rule` to a view."""
    link = "/r/<problem:problem>/<token>"

    def add_routes(view: View) -> View:
        blueprint.get(f"{link}/case/<case>{rule}")(view)
        blueprint.get(f"{link}{rule}")(view)
        return view

    return add_routes


def case_path(number: int) -> str:
    """Return `/case/7` or `/case/cm-12`. The letters check the digits, so a lost digit shows."""
    return f"/case/{number}" if number < 10 else f"/case/{_check_letters(number)}-{number}"


def _check_letters(number: int) -> str:
    """Return a letter for how many digits the number has, and a letter for its value modulo 26."""
    return chr(ord("a") + len(str(number))) + chr(ord("a") + number % 26)


def read_case(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    """Turn the `<case>` part of a route into a number. Raise Mangled if its letters are wrong."""
    if not values or "case" not in values:
        return
    found = re.fullmatch(r"(?:(\w+)-)?([0-9]{1,9})", values["case"])
    if not found:
        raise Mangled
    letters, digits = found.groups()
    if letters and letters != _check_letters(int(digits)):
        raise Mangled
    values["case"] = int(digits)


def without_punctuation(app: WSGIApplication) -> WSGIApplication:
    """Wrap an app, so that it ignores what was copied with an address, such as `).` or Chinese."""

    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "")
        if path.startswith(("/r/", "/p/")):
            matches = map(_SEGMENT.match, path.split("/"))
            segments = (match[0].rstrip("_") for match in matches if match)
            environ["PATH_INFO"] = "/" + "/".join(filter(None, segments))
        return app(environ, start_response)

    return wrapped
