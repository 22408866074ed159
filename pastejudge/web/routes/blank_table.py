"""The empty table of ballots, for a teacher to fill in."""

from flask import Blueprint, Response, request
from werkzeug.exceptions import NotFound, UnprocessableEntity

from pastejudge.spreadsheet import csv_text
from solvers.problem import AnyProblem

blueprint = Blueprint("blank_table", __name__)


@blueprint.get("/p/<problem:problem>/ballots.csv")
def download(problem: AnyProblem) -> Response:
    if not problem.tables:
        raise NotFound
    n = request.args.get("n", 0, type=int)
    limit = problem.size
    if not 1 <= n <= limit.hard:
        raise UnprocessableEntity(
            f"{limit.described} should be a whole number from 1 to {limit.hard}. "
            "For example, end the address with ballots.csv?n=5."
        )
    # The byte-order mark makes Excel save the file as UTF-8 too, so that any name survives.
    return Response(
        "\ufeff" + csv_text(problem.tables.blank(n)),
        mimetype="text/csv",
        headers={"Content-Disposition": 'attachment; filename="ballots.csv"'},
    )
