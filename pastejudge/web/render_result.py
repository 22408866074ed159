"""Turn a result into a response: its page, or a redirect to its link."""

from flask import redirect, render_template
from flask.typing import ResponseReturnValue

from pastejudge.web.notes_cookie import save_notes
from pastejudge.web.result import Result
from pastejudge.web.verdict_cards import page_values

CASES_PER_PAGE = 10


def redirect_to_result(result: Result) -> ResponseReturnValue:
    """Redirect to the result's link. If no link can be made, render the result itself."""
    result = result.with_link()
    if not result.link:
        return render_result(result)
    reply = redirect(result.link, 303)
    save_notes(reply, result.link, result.solution.cleanup_notes)
    return reply


def render_result(
    result: Result,
    only_case: int | None = None,
    from_case: int | None = None,
    private_notes: tuple[str, ...] = (),
) -> str:
    """Render the page of cases that has `from_case`, or else the first wrong case.

    `only_case` is set if the result is one case of a larger input. `private_notes` are the notes
    that only the visitor who made the link can see.
    """
    solution = result.solution
    verdict = result.verdict
    first_wrong_case = verdict.case if verdict else None
    page = _page_with(from_case or first_wrong_case or 1, len(solution.solved))
    values = {
        "problem": solution.problem,
        "result": result,
        "page": page,
        "only_case": only_case,
        "private_notes": private_notes,
    }
    if not verdict:
        return render_template("result.html", **values)
    values |= page_values(solution, result.paste.output or "", verdict, page)
    return render_template("verdict.html", **values)


def _page_with(case: int, count: int) -> range:
    """Return the indexes of the cases on the page that has this case, or on the nearest page."""
    index = min(max(case, 1), count) - 1
    start = index - index % CASES_PER_PAGE
    return range(start, min(start + CASES_PER_PAGE, count))
