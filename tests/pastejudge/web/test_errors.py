"""Error pages, JSON errors and logs."""

import logging
import re
from http import HTTPStatus

import pytest
from flask import abort

import solvers
from pastejudge import links
from pastejudge.settings import Settings
from pastejudge.store import StoreError
from pastejudge.web import create_app
from solvers.errors import InputError, LimitError
from tests.support import link_to

STATUSES = [400, 404, 405, 408, 410, 413, 415, 416, 422, 500, 501, 503]
ERRORS = [links.Mangled(), links.Damaged(), StoreError(), InputError("x"), LimitError("x")]


@pytest.mark.parametrize("error", [*STATUSES, *ERRORS, KeyError()], ids=repr)
def test_a_page_has_a_human_title_and_json_has_the_status_phrase(client, error):
    @client.application.before_request
    def fail():
        raise abort(error) if error in STATUSES else error

    page, problem = client.get("/"), client.get("/api/v1/problems").json
    phrase = HTTPStatus(page.status_code).phrase
    assert problem["type"] == "about:blank"
    assert problem["title"] == phrase
    assert problem["status"] == page.status_code
    assert phrase.lower() not in re.search("<title>(.*)</title>", page.text)[1].lower()


def test_logs_hold_no_text_and_no_token(client, caplog, monkeypatch):
    name = "".join(["A", "da"])  # so that no source line in a traceback holds it
    link = link_to(create_app(Settings(None)).test_client(), "ranking", f"1\n{name} b c d 1")
    monkeypatch.setattr(solvers, "solve_text", lambda problem, text, before_solving: int(text))
    assert client.get(link).status_code == 500
    logging.getLogger("werkzeug").error('"GET %s/edit HTTP/1.1"', link)
    assert "ValueError in link.result" in caplog.text
    assert "/r/ranking/TOKEN/edit" in caplog.text
    assert name not in caplog.text
    assert link.split("/")[-1] not in caplog.text
