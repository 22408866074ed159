"""The home page and the result page."""

from flask import Blueprint, render_template, request

from pastejudge.web.intake.routing import below_link
from pastejudge.web.rendering.form_page import render_form
from pastejudge.web.rendering.result_page import render_result
from pastejudge.web.rendering.sheet_page import REMARKS, with_remarks
from pastejudge.web.results import Result, open_link
from pastejudge.web.site import site
from solvers.errors import InputError
from solvers.problem import AnyProblem

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
def home() -> str:
    return render_template("home.html")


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
