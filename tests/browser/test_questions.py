"""Answering the form's questions, and ranking a table, in real Chromium."""

import csv
import io

import pytest
from playwright.sync_api import expect

from tests.browser.steps import choose, expect_texts, press, see_result, solve
from tests.support import answer, sample, sheet


@pytest.mark.parametrize("scripts", [True, False])
def test_a_remark_below_the_input_is_left_out_with_one_press(open_page, server, scripts):
    page = open_page(f"{server.url}/p/books", java_script_enabled=scripts)
    page.fill("#input", sample("books") + "Sent at 10:42")
    solve(page)
    expect(page.locator("#readings del")).to_have_text("Sent at 10:42")
    page.click("#readings button")
    see_result(page)
    expect(page.locator("#answer")).to_have_text(answer("books"))
    expect(page.locator(".notes")).to_contain_text("Sent at 10:42")


def test_a_table_in_the_wrong_box_is_moved_and_stays_out_of_the_link(open_page, server):
    page = open_page(f"{server.url}/p/ranking")
    table = sheet("plain-form.csv")
    page.fill("#output", table)
    solve(page)
    with page.expect_navigation():
        page.click("[name=move_output]")
    expect_texts(page, table, "")
    solve(page)
    see_result(page)
    assert "example.org" not in page.request.get(f"{page.url}/edit").text()


def test_the_empty_table_is_downloaded_filled_in_and_ranked(open_page, server):
    page = open_page(f"{server.url}/p/ranking")
    page.fill("#blank-table [name=n]", "3")
    with page.expect_download() as started:
        press(page, "Download the empty table")
    header, *rows = csv.reader(io.StringIO(started.value.path().read_text("utf-8-sig")))
    answers = ["Ann,Bob,Cy,Dee,2,3,1", "Eve,Fay,Gus,Hal,2,1,3", "Ian,Jo,Kim,Lee,3,2,1"]
    lines = [f"{row[0]},{cells}" for row, cells in zip(rows, answers, strict=True)]

    choose(page, "\r\n".join([",".join(header), *lines]).encode("utf-8-sig"), name="ballots.csv")
    solve(page)
    see_result(page)
    expect(page.locator("#answer")).to_have_text(sheet("answer.ans"))
    expect(page.locator(".notes")).to_contain_text("group 2 first")
