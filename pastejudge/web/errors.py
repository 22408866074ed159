"""Answer an error with a page or with RFC 9457 JSON, and keep users' texts out of the logs."""

from __future__ import annotations

import logging
import re
import traceback
from http import HTTPStatus

from flask import Response, current_app, json, render_template, request
from werkzeug.exceptions import HTTPException

from pastejudge import links
from pastejudge.store import StoreError
from solvers.errors import InputError, LimitError

_TITLES = {
    400: "We could not read what you sent",
    404: "This page does not exist",
    405: "This page does not take that kind of request",
    408: "The upload stopped",
    413: "The text is too large",
    415: "We cannot read this format",
    422: "We cannot use what you sent",
    500: "Something went wrong",
    503: "Try again in a moment",
}
"""The title of an error page. In JSON, RFC 9457 requires the standard phrase of the status."""

_LINK_ERRORS: dict[type[Exception], tuple[int, str, str]] = {
    links.Mangled: (
        400,
        "This link is incomplete",
        "Part of the link is missing or was changed. Chat apps sometimes do this. "
        "Ask for the link again, and copy all of it.",
    ),
    links.Unknown: (
        404,
        "We do not know this link",
        "The link may be from another site, or its text may have been removed. "
        "Ask the sender for the input, and paste it here.",
    ),
    links.Damaged: (
        410,
        "The text of this link is damaged",
        "Our copy of the text has changed, so we cannot show the answer. "
        "To repair the link, paste the same input and output again, and press Solve.",
    ),
    StoreError: (
        503,
        "The site’s storage is not working",
        "We need the storage for long texts. Try again later. "
        "If this keeps happening, tell the person who runs the site.",
    ),
}
"""The status, title and explanation for each reason why a link does not open."""


def status_of(error: Exception) -> int:
    if isinstance(error, InputError):
        return 413 if isinstance(error, LimitError) else 422
    if isinstance(error, HTTPException) and error.code:
        return error.code
    return 500


def respond(error: Exception) -> Response:
    """Make the response for any exception that a view raises."""
    status = status_of(error)
    title = _TITLES.get(status, "That did not work")
    detail = str(error)
    headers = {}
    if type(error) in _LINK_ERRORS:
        status, title, detail = _LINK_ERRORS[type(error)]
    elif isinstance(error, HTTPException):
        headers = dict(error.get_headers())
        detail = error.description or title
        has_own_description = "description" in vars(error)
        if status == 404 and not has_own_description:
            detail = "There is no page at this address. Check the address."
    elif not isinstance(error, InputError):
        # The exception's message may quote the paste, and the path may be a link. Log neither.
        frames = "".join(traceback.format_tb(error.__traceback__))
        current_app.logger.error("%s in %s\n%s", type(error).__name__, request.endpoint, frames)
        detail = "This is an error in the site. Try again, or tell the person who runs the site."
    if status == 503:
        headers["Retry-After"] = "5"

    if not request.path.startswith("/api/"):
        page = render_template("error.html", status=status, title=title, detail=detail)
        return Response(page, status, headers, mimetype="text/html")
    phrase = HTTPStatus(status).phrase
    fields = {"type": "about:blank", "title": phrase, "status": status, "detail": detail}
    if isinstance(error, InputError):
        place = {"line": error.line, "case": error.case}
        fields |= {name: number for name, number in place.items() if number}
    return Response(json.dumps(fields), status, headers, mimetype="application/problem+json")


def _without_tokens(record: logging.LogRecord) -> bool:
    """Take each link's token out of a log record. A token is a user's text, or the key to it."""
    record.msg = re.sub(r"(/r/\w+/)[\w%-]+", r"\1TOKEN", record.getMessage())
    record.args = ()
    return True


def keep_tokens_out_of_logs() -> None:
    for name in "werkzeug", "gunicorn.error", "gunicorn.access":
        logging.getLogger(name).addFilter(_without_tokens)
