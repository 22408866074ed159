"""The button on a "Not judged" page, which checks only the output's lines of values."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from pastejudge.web.result_page import redirect_to_result
from pastejudge.web.results import Result
from pastejudge.web.verdict import value_lines
from solvers.problem import AnyProblem

blueprint = Blueprint("value_lines", __name__)


@blueprint.post("/r/<problem:problem>/<token>/value-lines")
def check(problem: AnyProblem, token: str) -> ResponseReturnValue:
    result = Result.at(problem, token)
    output = result.verdict and value_lines(result.verdict)
    return redirect_to_result(
        Result.of(problem, result.paste._replace(output=output)) if output else result
    )
