"""A problem needs only a statement: no emblem, picture or method."""

from threading import Thread

import pytest
from jinja2 import ChoiceLoader, DictLoader
from playwright.sync_api import expect
from werkzeug.serving import make_server

import solvers
from pastejudge.settings import Settings
from pastejudge.web import create_app
from tests.browser.steps import press, solve
from tests.contract.graph import PROBLEM

STATEMENT = """
{% macro task() %}<p>Find each vertex's degree.</p>{% endmacro %}
{% macro input() %}<p>Graphs.</p>{% endmacro %}
{% macro output() %}<p>Degrees.</p>{% endmacro %}
"""


@pytest.fixture
def home(monkeypatch):
    """Serve a site that has `graph` too, and give its address."""
    monkeypatch.setitem(solvers.PROBLEMS, "graph", PROBLEM)
    app = create_app(Settings(None))
    own = DictLoader({"graph/statement.html": STATEMENT})
    app.jinja_loader = ChoiceLoader([app.jinja_loader, own])
    server = make_server("127.0.0.1", 0, app, threaded=True)
    Thread(target=server.serve_forever).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()


def test_a_problem_with_only_a_statement_leads_from_the_home_page_to_a_verdict(open_page, home):
    page = open_page(home)
    expect(page.locator(".emblem")).to_have_count(len(solvers.PROBLEMS) - 1)
    page.get_by_role("link", name=PROBLEM.title).click()
    expect(page.get_by_text("Find each vertex's degree.")).to_be_visible()
    expect(page.get_by_text("How it is solved")).to_have_count(0)
    press(page, "Load the sample")
    page.fill("#output", "1 2 1\n0 9\n")
    solve(page)
    expect(page.locator("h1")).to_have_text("Wrong answer")
