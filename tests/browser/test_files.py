"""Files, and texts that are too large for a box. test_engines.py has the main cases."""

import os
from random import Random

import pytest
import requests
from playwright.sync_api import expect

import solvers
from solvers.limits import MAX_BYTES
from tests.browser.steps import (
    CLIPBOARD,
    MY_INPUT,
    card,
    choose,
    download,
    expect_texts,
    hold_next,
    paste_text,
    press,
    see_result,
    solve,
    too_large_to_edit,
)
from tests.servers import gunicorn, serving
from tests.support import medium, paste, sample


@pytest.fixture(scope="module")
def storeless():
    with serving(gunicorn("app:app", "--workers", "1"), {"VERCEL": "1"}) as server:
        yield server


def test_a_large_paste_becomes_a_file_and_a_smaller_one_stays_text(open_page, server):
    page = open_page(f"{server.url}/p/circle", **CLIPBOARD)
    editable = solvers.generate("circle", size=300)
    paste_text(page, editable)
    expect_texts(page, editable)
    paste_text(page, too_large_to_edit())
    page.keyboard.press("Enter")
    expect(card(page)).to_contain_text("Pasted text (686 KB)")
    press(page, "Remove the input file")
    expect_texts(page, editable)


def test_a_file_goes_to_the_server_as_it_was_saved(open_page, server):
    page = open_page(f"{server.url}/p/ranking")
    choose(page, paste("ranking-powershell.txt"))
    choose(page, paste("ranking-scripts.ans"), "output")
    solve(page)
    expect(page.locator("h1")).to_have_text("Accepted")
    page.goto(f"{page.url}/edit")
    choose(page, b"", "output")
    solve(page)
    expect(page.locator("h1")).to_have_text("Wrong answer")


def test_a_readings_button_works_when_a_file_is_posted_with_it(open_page, server):
    page = open_page(f"{server.url}/p/books")
    page.fill("#input", "1 2\n1 1 5\n3\n")
    solve(page)
    page.wait_for_selector("#readings")
    choose(page, "1 0", "output")
    page.click("#readings button")
    expect(page.locator("h1")).to_have_text("Accepted")


def test_an_error_in_a_large_file_shows_its_line_and_another_can_be_given(open_page, server):
    page = open_page(f"{server.url}/p/circle")
    choose(page, too_large_to_edit()[:-1] + "x", name="<b>.in")
    expect(card(page)).to_contain_text("<b>.in")
    solve(page)
    expect(page.locator("#alert")).to_contain_text("Line 601")
    expect(page.locator("#alert")).to_be_focused()
    choose(page, too_large_to_edit())
    expect(page.locator("#alert")).to_be_empty()
    solve(page)
    see_result(page)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_links_large_input_is_downloaded_or_given_an_output(open_page, server, scripts):
    text = too_large_to_edit()
    link = requests.post(f"{server.url}/p/circle", {"input": text}).url
    page = open_page(f"{link}/edit", java_script_enabled=scripts)
    assert download(page, "Download the input") == text
    page.fill("#output", solvers.solve("circle", text).output)
    solve(page)
    expect(page.locator("h1")).to_have_text("Accepted")


def test_a_file_past_the_limit_is_refused_and_the_text_stays(open_page, server, tmp_path):
    with (tmp_path / "huge.in").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    page = open_page(f"{server.url}/p/books?sample")
    page.set_input_files("[name=input_file]", tmp_path / "huge.in")
    solve(page)
    expect(page.locator("#alert")).to_contain_text("huge.in")
    expect(page.locator("#alert")).to_contain_text("64 MiB")
    press(page, "Remove the input file")
    expect_texts(page, sample("books"))


def test_a_file_that_has_changed_is_asked_for_again(open_page, server, tmp_path):
    file = tmp_path / "a.in"
    file.write_text(sample("books"))
    os.utime(file, (0, 1e9))
    page = open_page(f"{server.url}/p/books")
    page.set_input_files("[name=input_file]", file)
    expect(card(page)).to_be_visible()
    file.write_text(MY_INPUT)
    solve(page)
    expect(page.locator("#alert")).to_contain_text("a.in")
    expect(card(page).locator(".lost")).to_be_visible()
    page.set_input_files("[name=input_file]", file)
    solve(page)
    assert download(page, "output.txt") == "1 0\n"


def test_without_a_store_a_text_is_answered_without_a_link(open_page, storeless):
    page = open_page(f"{storeless.url}/p/circle")
    page.fill("#input", medium())
    solve(page)
    assert download(page, "output.txt") == solvers.solve("circle", medium()).output
    page.go_back()
    expect_texts(page, medium())


def test_an_upload_in_parts_can_be_stopped_or_fail_and_the_file_stays(open_page, storeless):
    page = open_page(f"{storeless.url}/p/circle")
    choose(page, Random(0).randbytes(3_100_000))  # past one part, gzipped
    for stop in lambda: press(page, "Cancel"), lambda: page.fill("#output", "1"):
        hold_next(page, "**/parts", lambda: solve(page))
        expect(page.get_by_role("progressbar")).to_be_visible()
        with page.expect_event("requestfailed"):
            stop()
        expect(page.get_by_role("progressbar")).to_be_hidden()
    expect(page.locator("#alert")).to_be_empty()

    hold_next(page, "**/parts", lambda: solve(page)).abort()
    expect(page.locator("#alert")).to_contain_text("upload failed")
    solve(page)
    expect(page.locator("#alert")).to_contain_text("3 MB")
    expect(card(page)).to_contain_text("a.in (3.1 MB)")
