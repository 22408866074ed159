"""“Judge it without them”: a link's output, less the lines that are no answer."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from pastejudge.links import Paste
from pastejudge.web.result_page import lead_to
from pastejudge.web.results import Result
from solvers.judging.verdict import judge
from solvers.problem import AnyProblem

blueprint = Blueprint("strays", __name__)


@blueprint.post("/r/<problem:problem>/<token>/without-strays")
def drop(problem: AnyProblem, token: str) -> ResponseReturnValue:
    return lead_to(without_strays(Result.at(problem, token)))


def without_strays(result: Result) -> Result:
    """The same input, judged by the output less its echo and its stray lines."""
    if not (result.verdict and result.verdict.aside):
        return result
    output = result.verdict.without_strays()
    verdict = judge(result.solution, output)
    return Result(Paste(result.paste.input, output), result.solution, verdict)
