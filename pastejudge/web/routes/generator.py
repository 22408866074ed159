"""The download of a generated input."""

from flask import Blueprint, Response

from pastejudge.web.generated_input import generate_input
from pastejudge.web.resources import MAX_RESPONSE
from solvers.problem import AnyProblem

blueprint = Blueprint("generator", __name__)


@blueprint.get("/p/<problem:problem>/generated.txt")
def download(problem: AnyProblem) -> Response:
    return Response(
        generate_input(problem, MAX_RESPONSE, use_family_size=True), mimetype="text/plain"
    )
