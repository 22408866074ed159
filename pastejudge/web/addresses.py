"""Read and write the addresses of problems and links. Chat apps may cut them or add text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from string import ascii_lowercase
from typing import Any, NamedTuple, TypeVar
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Blueprint
from werkzeug.routing import BaseConverter, Map

from pastejudge.links import Mangled
from solvers import PROBLEMS
from solvers.problem import AnyProblem

View = TypeVar("View", bound=Callable[..., Any])

_SEGMENT = re.compile(r"[\w-]*(?:\.(?:txt|csv|json|zip))?", re.ASCII)
"""What one of our addresses can have between two slashes."""
_CASE_DIGITS = "[0-9]{1,9}"


class Source(NamedTuple):
    """Where a form's texts came from: a link's token, and a case if the link is to one case.

    For a text that is too large to edit, the form posts its source, as `TOKEN` or `TOKEN/CASE`.
    """

    token: str
    case: int | None = None

    def __str__(self) -> str:
        return self.token if self.case is None else f"{self.token}/{self.case}"

    @classmethod
    def parse(cls, text: str) -> Source:
        token, _, case = text.partition("/")
        return cls(token, int(case) if re.fullmatch(_CASE_DIGITS, case) else None)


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
    return ascii_lowercase[len(str(number))] + ascii_lowercase[number % 26]


def read_case(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    """Turn the `<case>` part of a route into a number. Raise Mangled if its letters are wrong."""
    if not values or "case" not in values:
        return
    found = re.fullmatch(rf"(?:(\w+)-)?({_CASE_DIGITS})", values["case"])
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
