"""The fixtures that many tests use, and the rule for skipping a test whose package is missing."""

import os
from contextlib import suppress

import pytest
from jinja2 import FileSystemBytecodeCache

from pastejudge.settings import Settings
from pastejudge.web import create_app
from tests.packages import need_package
from tests.servers import gunicorn, serving
from tests.support import need

with suppress(ModuleNotFoundError):
    from hypothesis import settings

    settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
    settings.load_profile("seeded")

OPTIONAL_PACKAGES = {"axe_playwright_python", "hypothesis", "playwright", "requests", "selenium"}
"""What tests import from the `test` extra of pyproject.toml. requirements.txt has none of them."""

BROWSERS = (
    "chromium-headless-shell",  # which opens a page for a third of the work
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


class SkippableModule(pytest.Module):
    """A test file that is skipped if it imports an optional package that is not installed."""

    def collect(self):
        try:
            return super().collect()
        except self.CollectError as error:
            missing = getattr(error.__cause__, "name", None)
            if missing in OPTIONAL_PACKAGES:
                need_package(missing, needed_by=self.nodeid)
            raise


def pytest_pycollect_makemodule(module_path, parent):
    return SkippableModule.from_parent(parent, path=module_path)


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    """Keep each test away from the user's store, and from a cloud that their environment names."""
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
    need_package("playwright")
    from playwright.sync_api import sync_playwright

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
    """Give a function that opens a page in a fresh context. A console error fails the test."""
    contexts, errors = [], []

    def log(message):
        # The browser also logs each response whose status is an error, which some tests want.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            errors.append(message.text)

    def log_missing_file(response):
        if "/static/" in response.url and response.status >= 400:
            errors.append(response.url)

    def open_page(url, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("console", log)
        page.on("pageerror", errors.append)
        page.on("response", log_missing_file)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
