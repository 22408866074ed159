"""What a link opens: its result, or the form that holds its texts."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from pastejudge.links import Mangled
from pastejudge.web.addresses import Source, below_link
from pastejudge.web.errors import status_of
from pastejudge.web.notes_cookie import notes_for
from pastejudge.web.quick_tests import render_step, step_with_input
from pastejudge.web.render_form import render_form
from pastejudge.web.render_result import redirect_to_result, render_result
from pastejudge.web.resources import resources
from pastejudge.web.result import Result, open_link, paste_at
from solvers.errors import InputError
from solvers.problem import AnyProblem

blueprint = Blueprint("link", __name__)


@below_link(blueprint, "")
def result(problem: AnyProblem, token: str, case: int | None = None) -> ResponseReturnValue:
    notes = () if case else notes_for(token)

    def render() -> bytes:
        from_case = request.args.get("from", type=int)
        return render_result(Result.at(problem, token, case), case, from_case, notes).encode()

    key = request.base_url, request.query_string, notes
    try:
        page = resources().cache.get(key, render, size_of=len)
    except InputError as error:  # An earlier release accepted this paste, so the link must open.
        return render_form(problem, open_link(token), Source(token), error)
    return Response(page, headers={"Cache-Control": "private"} if notes else {})


@below_link(blueprint, "/edit")
def edit(problem: AnyProblem, token: str, case: int | None = None) -> ResponseReturnValue:
    source = Source(token, case)
    try:
        paste = paste_at(problem, source)
    except InputError as error:  # A bad input has no cases, so we show the whole input.
        return render_form(problem, open_link(token), Source(token), error), status_of(error)
    step = step_with_input(problem, paste)
    if step:
        return render_step(step, paste, source)
    return render_form(problem, paste, source)


@blueprint.post("/r/<problem:problem>/<token>/value-lines")
def check_value_lines(problem: AnyProblem, token: str) -> ResponseReturnValue:
    """Judge an output again without its other text, for the button on a "Not judged" page."""
    return redirect_to_result(Result.at(problem, token).with_only_value_lines())


@blueprint.get("/r/<problem:problem>")
@blueprint.get("/r/<problem:problem>/<token>/case")
def incomplete(**_: object) -> str:
    raise Mangled
