"""A result as a reply: its page, or the way to its link.

A link holds only the input as we read it. So the notes on what was mended or left out travel
beside it, in a cookie that only whoever pasted has.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from pastejudge.web.results import Result
from pastejudge.web.verdict import page_values

CASES_A_PAGE = 10
_COOKIE, _COOKIE_SECONDS = "notes", 3600
_COOKIE_BYTES = 1100
"""With the longest link, the reply's headers then fit in the 4 KB that nginx allows them."""


def lead_to(result: Result) -> ResponseReturnValue:
    """The reply to a post: on to the result's link, or the result itself if none can be made."""
    result = result.linked()
    if not result.link:
        return render_result(result)
    reply, mends = redirect(result.link, 303), result.solution.mends
    notes = "\n".join([_tag(result.link), *mends]).encode()[:_COOKIE_BYTES]
    reply.set_cookie(
        _COOKIE,
        urlsafe_b64encode(notes).decode(),
        max_age=_COOKIE_SECONDS if mends else 0,
        path=f"{request.script_root}/r/",
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )
    return reply


def own_notes(token: str) -> tuple[str, ...]:
    """The notes on the paste from which this visitor has just made the link."""
    try:
        text = urlsafe_b64decode(request.cookies.get(_COOKIE, "")).decode(errors="ignore")
    except ValueError:
        return ()
    tag, *notes = text.split("\n")
    return tuple(notes) if tag == _tag(token) else ()


def render_result(
    result: Result,
    only_case: int | None = None,
    first: int | None = None,
    own: tuple[str, ...] = (),
) -> str:
    """One page of the cases: that of case `first`, or of the first wrong one."""
    solution, verdict, count = result.solution, result.verdict, len(result.solution.solved)
    first = first or (verdict and verdict.case) or 1
    start = (min(max(first, 1), count) - 1) // CASES_A_PAGE * CASES_A_PAGE
    page = range(start, min(start + CASES_A_PAGE, count))
    values = {"problem": solution.problem, "result": result, "page": page, "only_case": only_case}
    if verdict:
        values |= page_values(solution, result.paste.output or "", verdict, page)
    return render_template("verdict.html" if verdict else "result.html", own_notes=own, **values)


def _tag(link: str) -> str:
    """A token ends in its checksum."""
    return link[-8:]
