"""The home page and the result page."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from flask import Blueprint, render_template, request

from pastejudge.links import Mangled
from pastejudge.web.results import Result
from solvers.problem import AnyProblem

CASES_A_PAGE = 10

blueprint = Blueprint("pages", __name__)
View = TypeVar("View", bound=Callable[..., Any])


def below_link(blueprint: Blueprint, rule: str) -> Callable[[View], View]:
    """Route `rule` below every link, and below each of its cases."""
    link = "/r/<problem:problem>/<token>"
    return lambda view: blueprint.get(link + rule)(
        blueprint.get(f"{link}/case/<int:case>{rule}")(view)
    )


@blueprint.get("/")
def home() -> str:
    return render_template("home.html")


@below_link(blueprint, "")
def result(problem: AnyProblem, token: str, case: int | None = None) -> str:
    return render_result(Result.at(problem, token, case), case)


@blueprint.get("/r/<problem:problem>/")
def no_token(problem: AnyProblem) -> str:
    raise Mangled


def render_result(result: Result, only_case: int | None = None) -> str:
    """One page of the cases: the one asked for, or the first wrong case's. Wrong ones lead."""
    solved = result.solution.solved
    first = request.args.get("from", type=int) or (result.verdict and result.verdict.case) or 1
    start = (min(max(first, 1), len(solved)) - 1) // CASES_A_PAGE * CASES_A_PAGE
    shown = solved[start : start + CASES_A_PAGE]
    marks = result.verdict.marks if result.verdict else None
    return render_template(
        "result.html",
        problem=result.solution.problem,
        result=result,
        page=range(start, start + len(shown)),
        shown=sorted(shown, key=lambda one: not (marks and marks[one.number - 1].fault)),
        only_case=only_case,
    )
