"""What the form promises, in all three engines."""

import runpy
import socket
from contextlib import ExitStack, suppress
from threading import Thread

import pytest
import requests
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import Keys
from werkzeug.serving import make_server

from pastejudge.settings import Settings
from pastejudge.web import create_app
from tests.browser.engines import Tab, chromium, firefox, webkit
from tests.browser.steps import MY_INPUT
from tests.deploy.conftest import minio, store_at  # noqa: F401
from tests.deploy.function_url import function_url
from tests.servers import ROOT
from tests.support import answer, largest, sample

# Selenium uses one of its own deprecated settings when it starts WebKit.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")

DROP = """
const dataTransfer = new DataTransfer();
for (const text of arguments[1]) dataTransfer.items.add(new File([text], "dropped.txt"));
arguments[0].dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
"""
# While a page is being left, only its own script can say what it shows.
WATCH_PROGRESS = """
sessionStorage.shown = "";
const progress = document.getElementById("progress");
new MutationObserver(() => {
    if (!progress.hidden) sessionStorage.shown += ` ${progress.innerText}`;
}).observe(progress, { childList: true, subtree: true });
"""


@pytest.fixture(scope="module", params=[chromium, firefox, webkit])
def engine(request, tmp_path_factory):
    """Start one browser for all its tests, because starting takes longer than most tests."""
    downloads = tmp_path_factory.mktemp("downloads")
    with ExitStack() as stack:
        environment = stack.enter_context(pytest.MonkeyPatch.context())
        for name in "SE_OFFLINE", "SE_AVOID_STATS":
            environment.setenv(name, "true")
        driver = stack.enter_context(request.param(downloads, stack))
        driver.set_window_size(1280, 1000)
        yield Tab(driver, downloads)


@pytest.fixture
def tab(engine, server):
    """Open the empty form of `books`, with no draft."""
    engine.driver.get(server.url)
    engine.driver.execute_script("sessionStorage.clear()")
    engine.driver.get(f"{server.url}/p/books")
    return engine


def test_typed_and_pasted_text_survives_a_reload_and_back(tab):
    tab.fill("#input", MY_INPUT)
    tab.driver.refresh()
    tab.holds(MY_INPUT)
    tab.driver.execute_script("window.cached = true")
    tab.solve("Answer")
    tab.downloads_as("output.txt", "books-output.txt", "1 0\n")
    tab.click("Copy the answer")
    tab.sees("main", "Copied")

    tab.driver.back()
    tab.holds(MY_INPUT)
    if tab.driver.name == "chrome":
        assert tab.driver.execute_script("return window.cached"), "Back did not use the cache"
    assert not tab.find("#progress").is_displayed()
    tab.find("#output").click()
    tab.control("v")
    tab.holds(MY_INPUT, "1 0\n")
    tab.driver.refresh()
    tab.holds(MY_INPUT, "1 0\n")
    tab.solve("Accepted")


def test_text_survives_a_lost_connection(tab):
    app, lost = create_app(Settings(None)), []
    is_down = True

    def site(environ, start_response):
        if is_down and environ["REQUEST_METHOD"] == "POST":
            environ["werkzeug.socket"].shutdown(socket.SHUT_RDWR)
            lost.append(True)
        return app(environ, start_response)

    server = make_server("127.0.0.1", 0, site, threaded=True)
    Thread(target=server.serve_forever).start()
    try:
        tab.driver.get(f"http://127.0.0.1:{server.port}/p/books")
        tab.fill("#input", MY_INPUT)
        with suppress(WebDriverException):  # Some drivers raise this for an error page.
            tab.find("#submit").click()
        tab.until(lambda: lost and not tab.driver.find_elements("id", "solve"))
        is_down = False
        tab.driver.back()
        tab.holds(MY_INPUT)
        tab.solve("Answer")
    finally:
        server.shutdown()


def test_clear_empties_both_fields_and_can_be_undone(tab, tmp_path):
    (tmp_path / "a.out").write_text("0")
    tab.fill("#input", MY_INPUT)
    tab.fill("#output", "1 0")
    tab.find("[name=output_file]").send_keys(str(tmp_path / "a.out"))
    tab.click("Clear")
    tab.holds("")
    assert not tab.find("[data-field=output] .attachment").is_displayed()
    if tab.driver.name != "MiniBrowser":  # WebKitGTK has no key for undo.
        tab.control("z")
        tab.holds(MY_INPUT)
        tab.click("Clear")
    tab.driver.refresh()
    tab.holds("")


def test_the_caret_stands_at_an_error_and_its_repair_survives_a_reload_and_back(tab):
    tab.fill("#input", "1\n2\n1 1\nx\n3\n")
    tab.find("#submit").click()
    tab.sees("#alert", "Line 4")
    tab.until(lambda: tab.driver.switch_to.active_element == tab.find("#input"))
    tab.type(Keys.DELETE + "5")
    tab.holds(MY_INPUT)
    tab.driver.refresh()
    tab.holds(MY_INPUT)
    assert tab.find("#alert").text == ""
    tab.solve("Answer")
    tab.driver.back()
    tab.holds(MY_INPUT)
    tab.driver.back()
    tab.holds(MY_INPUT)


def test_a_link_to_the_same_address_starts_a_quick_test_again(tab):
    tab.click("Start the quick tests")
    tab.sees("h2", "Quick test 1")
    text = tab.find("#input").get_attribute("value")
    tab.fill("#input", "7")
    tab.find("#submit").click()
    tab.click("Start test 1 again")
    tab.holds(text)


def test_a_chosen_file_shows_its_name_and_can_be_removed(tab, tmp_path):
    (tmp_path / "a.in").write_text(sample("books"))
    tab.fill("#input", MY_INPUT)
    tab.find("[name=input_file]").send_keys(str(tmp_path / "a.in"))
    tab.sees(".attachment strong", f"a.in ({len(sample('books'))} bytes)")
    assert not tab.find("#input").is_displayed()
    tab.click("Remove")
    tab.solve("Answer")
    assert tab.find("#answer").text.strip() == "1 0"


@pytest.mark.parametrize("given", ["chosen", "dropped"])
def test_a_reload_keeps_a_file_or_asks_for_it_again(tab, tmp_path, given):
    (tmp_path / "a.in").write_text(MY_INPUT)
    tab.click("Load the sample")
    if given == "chosen":
        tab.find("[name=input_file]").send_keys(str(tmp_path / "a.in"))
    else:
        tab.driver.execute_script(DROP, tab.find("h1"), [MY_INPUT])
    tab.sees(".attachment strong", f"({len(MY_INPUT)} bytes)")
    tab.driver.refresh()
    tab.sees(".attachment strong", f"({len(MY_INPUT)} bytes)")
    if tab.find(".lost").is_displayed():  # Firefox keeps the file
        tab.find("[name=input_file]").send_keys(str(tmp_path / "a.in"))
    tab.solve("Answer")
    assert tab.find("#answer").text.strip() == "1 0"


def test_typed_text_survives_an_error_in_a_file(tab, tmp_path):
    (tmp_path / "a.in").write_text("1\nx\n")
    tab.fill("#input", MY_INPUT)
    tab.find("[name=input_file]").send_keys(str(tmp_path / "a.in"))
    tab.find("#submit").click()
    tab.sees("#alert", "Line 2")
    tab.driver.back()
    tab.sees(".attachment strong", "a.in")
    tab.click("Remove")
    tab.holds(MY_INPUT)


def test_the_link_to_the_install_line_shows_it_and_keeps_the_typed_text(tab, server):
    tab.driver.get(f"{server.url}/p/circle")
    tab.fill("#input", "typed")
    tab.click("install pastejudge")
    tab.until(tab.find("#install-line").is_displayed)
    tab.driver.refresh()
    tab.holds("typed")


def test_a_dropped_file_goes_to_its_field(tab):
    tab.driver.execute_script(DROP, tab.find("h1"), ["1", "2"])
    tab.sees("#alert", "one file at a time")
    tab.driver.execute_script(DROP, tab.find("#output"), [answer("books")])
    tab.driver.execute_script(DROP, tab.find("h1"), [sample("books")])
    tab.sees(".attachment strong", "dropped.txt")
    tab.solve("Accepted")


def test_an_earlier_output_is_not_judged_against_a_new_input_unasked(tab):
    tab.fill("#input", MY_INPUT)
    tab.fill("#output", "1 0")
    tab.solve("Accepted")
    tab.driver.back()
    tab.click("Load the sample")
    tab.holds(sample("books"), "1 0")
    tab.find("#submit").click()
    tab.click("No, only solve")
    tab.sees("h1", "Answer")


@pytest.fixture(params=["gunicorn", "lambda"])
def host(request, server):
    """Give a site's address, and the progress messages that a large upload shows there."""
    if request.param == "gunicorn":
        yield server.url, ["Compressing", "Sending"]
        return
    request.getfixturevalue("store_at")(request.getfixturevalue("minio")["AWS_ENDPOINT_URL"])
    with function_url([runpy.run_path(ROOT / "app.py")["handler"]]) as (url, _):
        yield url, ["Compressing", "Uploading", "Sending"]


def test_the_largest_input_is_solved_as_a_file_and_as_a_paste(tab, host, tmp_path):
    (url, stages), (text, output) = host, largest()

    def solve(name):
        tab.sees(".attachment strong", f"{name} (19.4 MB)")
        tab.driver.execute_script(WATCH_PROGRESS)
        tab.solve("Answer")
        shown = tab.driver.execute_script("return sessionStorage.shown")
        assert [stage for stage in stages if stage in shown] == stages
        assert requests.get(f"{tab.find('#link').get_attribute('value')}/output.txt").text == output

    (tmp_path / "big.in").write_text(text)
    tab.driver.get(f"{url}/p/circle")
    tab.find("[name=input_file]").send_keys(str(tmp_path / "big.in"))
    solve("big.in")

    # The page's own button puts it on the real clipboard.
    script = "document.getElementById('download').href = `data:,${encodeURI(arguments[0])}`"
    tab.driver.execute_script(script, text)
    tab.click("Copy the answer")
    tab.sees("main", "Copied")
    tab.driver.get(f"{url}/p/circle")
    tab.find("#input").click()
    tab.control("v")
    solve("Pasted text")
