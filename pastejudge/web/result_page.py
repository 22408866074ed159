"""The page that shows a result."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from pastejudge.web.form import render_form
from pastejudge.web.results import REMARKS, Result, open_link, with_remarks
from pastejudge.web.routing import below_link
from pastejudge.web.site import site
from pastejudge.web.verdict import page_values
from solvers.errors import InputError
from solvers.problem import AnyProblem

blueprint = Blueprint("pages", __name__)

CASES_A_PAGE = 10


@below_link(blueprint, "")
def result(problem: AnyProblem, token: str, case: int | None = None) -> bytes:
    first = request.args.get("from", type=int)
    remarks = tuple(name for name in REMARKS if name in request.args)

    def render() -> bytes:
        shown = with_remarks(Result.at(problem, token, case), remarks)
        return render_result(shown, case, first).encode()

    try:
        return site().cache.get((request.base_url, first, remarks), render, len)
    except InputError as error:  # an earlier release read the paste, so its link must open
        return render_form(problem, open_link(token), token, error).encode()


def lead_to(result: Result) -> ResponseReturnValue:
    """The reply to a post: on to the result's link, or the result itself if none can be made."""
    result = result.linked()
    return redirect(result.link, 303) if result.link else render_result(result)


def render_result(result: Result, only_case: int | None = None, first: int | None = None) -> str:
    """One page of the cases: that of case `first`, or of the first wrong one."""
    solution, verdict, count = result.solution, result.verdict, len(result.solution.solved)
    first = first or (verdict and verdict.case) or 1
    start = (min(max(first, 1), count) - 1) // CASES_A_PAGE * CASES_A_PAGE
    page = range(start, min(start + CASES_A_PAGE, count))
    values = {"problem": solution.problem, "result": result, "page": page, "only_case": only_case}
    if verdict:
        values |= page_values(solution, result.paste.output or "", verdict, page)
    return render_template("verdict.html" if verdict else "result.html", **values)
