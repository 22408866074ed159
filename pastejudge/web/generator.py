"""The generated input that a query asks for."""

from flask import Blueprint, Response, request
from werkzeug.exceptions import RequestEntityTooLarge, UnprocessableEntity

from pastejudge.web.site import MAX_RESPONSE, reserve
from solvers.errors import quote
from solvers.generating import drafts
from solvers.problem import AnyProblem
from solvers.solution import write

blueprint = Blueprint("generator", __name__)


@blueprint.get("/p/<problem:problem>/generated.txt")
def download(problem: AnyProblem) -> Response:
    return Response(generated(problem, MAX_RESPONSE, family_size=True), mimetype="text/plain")


def generated(problem: AnyProblem, most: int, family_size: bool = False) -> str:
    """The input that the query asks for. If it passes `most` bytes, the error gives the command.

    With `family_size`, a query that has no size gets one at which the family catches its mistake.
    """
    family = request.args.get("family") or "random"
    defaults = drafts.DEFAULTS.copy()
    if family_size and family in problem.families:
        defaults["size"] = problem.families[family].size
    numbers = {name: _number(name, value) for name, value in defaults.items()}
    pieces, size = [], 0
    cases = drafts.draw(problem, family, **numbers)
    for piece in write(problem, len(cases), map(problem.build, cases)):
        pieces.append(piece)
        reserve(size := size + len(piece))
        if size > most:
            flags = "".join(f" --{name} {value}" for name, value in numbers.items())
            raise RequestEntityTooLarge(
                "That test is too large to send from here. Make it on your own machine with "
                f"`pastejudge generate {problem.slug} --family {family}{flags}`"
            )
    return "".join(pieces)


def _number(name: str, default: int) -> int:
    value = request.args.get(name) or default
    try:
        return int(value)
    except ValueError:
        raise UnprocessableEntity(
            f"{name} should be a whole number, not {quote(str(value))}."
        ) from None
