import os

import pytest
from hypothesis import settings
from jinja2 import FileSystemBytecodeCache
from playwright.sync_api import sync_playwright

from pastejudge.settings import Settings
from pastejudge.web import create_app
from tests.servers import gunicorn, serving
from tests.support import need

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

BROWSERS = (
    "chromium-headless-shell",  # which opens a page for a third of the work
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    """No test touches the user's store, or a cloud that their environment points to."""
    for name in list(os.environ):
        if name.startswith(("PASTEJUDGE_", "AWS_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PASTEJUDGE_STORE", str(tmp_path / "store"))


@pytest.fixture
def store(tmp_path):
    return tmp_path / "store"


@pytest.fixture
def client(store, tmp_path_factory):
    app = create_app(Settings(str(store)))
    # Compiling the templates anew for each test would take longer than most tests do.
    app.jinja_env.bytecode_cache = FileSystemBytecodeCache(tmp_path_factory.getbasetemp())
    return app.test_client()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving(
        gunicorn(), {"PASTEJUDGE_STORE": str(tmp_path_factory.mktemp("store"))}
    ) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    path = need(*BROWSERS, hint="install Chromium or Chrome to run the browser tests")
    with sync_playwright() as playwright:
        # The made-up host gives pages on loopback the limits of plain HTTP.
        flags = [
            "--disable-quic",
            "--disable-gpu",
            "--host-resolver-rules=MAP plain.test 127.0.0.1",
        ]
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture
def open_page(browser):
    """Opens pages, each in a fresh context, and fails the test on an error in any console."""
    contexts, errors = [], []

    def log(message):
        # The browser also logs each response whose status is an error, which some tests want.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            errors.append(message.text)

    def open_page(url, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("console", log)
        page.on("pageerror", errors.append)
        page.on(
            "response",
            lambda r: r.ok or r.status == 304 or "/static/" not in r.url or errors.append(r.url),
        )
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
