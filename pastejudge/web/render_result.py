"""A result as a reply: its page, or a redirect to its link."""

from flask import redirect, render_template
from flask.typing import ResponseReturnValue

from pastejudge.web.notes_cookie import save_notes
from pastejudge.web.result import Result
from pastejudge.web.verdict_cards import page_values

CASES_A_PAGE = 10


def redirect_to_result(result: Result) -> ResponseReturnValue:
    """Redirect to the result's link. If no link can be made, render the result itself."""
    result = result.linked()
    if not result.link:
        return render_result(result)
    reply = redirect(result.link, 303)
    save_notes(reply, result.link, result.solution.cleanup_notes)
    return reply


def render_result(
    result: Result,
    only_case: int | None = None,
    first: int | None = None,
    own: tuple[str, ...] = (),
) -> str:
    """Render the page of cases that has case `first`, or else the first wrong case."""
    solution, verdict, count = result.solution, result.verdict, len(result.solution.solved)
    first = first or (verdict and verdict.case) or 1
    start = (min(max(first, 1), count) - 1) // CASES_A_PAGE * CASES_A_PAGE
    page = range(start, min(start + CASES_A_PAGE, count))
    values = {"problem": solution.problem, "result": result, "page": page, "only_case": only_case}
    if verdict:
        values |= page_values(solution, result.paste.output or "", verdict, page)
    return render_template("verdict.html" if verdict else "result.html", own_notes=own, **values)
