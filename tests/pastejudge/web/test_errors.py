import re
from http import HTTPStatus

import pytest
from flask import abort

from pastejudge import links
from pastejudge.store import StoreError
from solvers.errors import InputError, LimitError

STATUSES = [400, 404, 405, 408, 410, 413, 415, 416, 422, 500, 501, 503]
ERRORS = [links.Mangled(), links.Damaged(), StoreError(), InputError("x"), LimitError("x")]


@pytest.mark.parametrize("error", [*STATUSES, *ERRORS, KeyError()], ids=repr)
def test_a_page_has_a_human_title_and_json_has_the_status_phrase(client, error):
    @client.application.before_request
    def fail():
        raise abort(error) if error in STATUSES else error

    page, problem = client.get("/"), client.get("/api/v1/problems").json
    phrase = HTTPStatus(page.status_code).phrase
    assert (problem["type"], problem["title"]) == ("about:blank", phrase)
    assert problem["status"] == page.status_code
    assert phrase.lower() not in re.search("<title>(.*)</title>", page.text)[1].lower()
