"""Errors as pages that lead somewhere, or as RFC 9457 JSON; and logs that hold nobody's text."""

from __future__ import annotations

import logging
import re
import traceback
from http import HTTPStatus

from flask import Response, current_app, json, render_template, request
from werkzeug.exceptions import HTTPException, NotFound

from pastejudge import links
from pastejudge.store import StoreError
from solvers.errors import InputError, LimitError

_TITLES = {
    400: "We could not read what you sent",
    404: "There is nothing here",
    405: "This page does not take that kind of request",
    408: "The upload stopped",
    413: "The text is too large",
    415: "We cannot read this format",
    422: "We cannot use what you sent",
    500: "Something went wrong",
    503: "Try again in a moment",
}
"""For pages. In JSON, RFC 9457 wants the status phrase."""

_KNOWN: dict[type[Exception], tuple[int, str, str]] = {
    links.Mangled: (
        400,
        "This link was cut short",
        "Part of the link is missing or was changed. Chat apps sometimes do this. "
        "Ask for the link again, and copy all of it.",
    ),
    links.Unknown: (
        404,
        "This link is unknown here",
        "This site has no text for this link. The link may be from another site, or its text "
        "may have been removed. Ask the sender for the input, and paste it here.",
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
        "Large texts are kept in the site’s storage, and we cannot use it now. Try again later. "
        "If this keeps happening, tell the person who runs the site.",
    ),
}


def status_of(error: Exception) -> int:
    if isinstance(error, InputError):
        return 413 if isinstance(error, LimitError) else 422
    return (error.code if isinstance(error, HTTPException) else None) or 500


def respond(error: Exception) -> Response:
    status = status_of(error)
    title, detail = _TITLES.get(status, "That did not work"), str(error)
    headers = {}
    if type(error) in _KNOWN:
        status, title, detail = _KNOWN[type(error)]
    elif isinstance(error, HTTPException):
        detail, headers = error.description or title, dict(error.get_headers())
        if detail == NotFound.description:
            detail = "There is no page at this address."
    elif not isinstance(error, InputError):
        # An exception's message may quote the paste, and the path is the link: log neither.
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
        fields |= {name: at for name, at in (("line", error.line), ("case", error.case)) if at}
    return Response(json.dumps(fields), status, headers, mimetype="application/problem+json")


def _without_tokens(record: logging.LogRecord) -> bool:
    """Take each link's token out of a log record. A token is a user's text, or the key to it."""
    record.msg, record.args = re.sub(r"(/r/\w+/)[\w%-]+", r"\1TOKEN", record.getMessage()), ()
    return True


def keep_tokens_out_of_logs() -> None:
    for name in "werkzeug", "gunicorn.error", "gunicorn.access":
        logging.getLogger(name).addFilter(_without_tokens)
