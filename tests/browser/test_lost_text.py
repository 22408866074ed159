"""The form never swaps one text for another, or loses one, without saying so."""

import pytest
import requests
from playwright.sync_api import expect

import solvers
from tests.browser.steps import (
    CLIPBOARD,
    MY_INPUT,
    card,
    choose,
    download,
    expect_texts,
    generate,
    paste_text,
    press,
    see_result,
    solve,
    too_large_to_edit,
)
from tests.support import answer, sample

BROKEN = "1\nx\n"


def expect_lost(page, name, field="input"):
    expect(card(page, field)).to_contain_text(name)
    expect(card(page, field).locator(".lost")).to_be_visible()
    expect(page.locator(f"#{field}")).to_be_hidden()


def solve_to_error(page):
    with page.expect_navigation():
        solve(page)
    page.wait_for_selector(".context")


@pytest.mark.parametrize("give", [choose, paste_text])
def test_a_reload_names_the_lost_input_and_solve_waits_for_it(open_page, server, give):
    page = open_page(f"{server.url}/p/circle", **CLIPBOARD)
    press(page, "Load the sample")
    give(page, too_large_to_edit())
    expect(card(page)).to_be_visible()
    for _ in range(2):
        page.reload()
        expect_lost(page, "a.in (686 KB)" if give is choose else "Pasted text (686 KB)")
    solve(page)
    expect(card(page)).to_be_focused()
    expect(page.locator("#progress")).to_be_hidden()

    if give is choose:
        choose(page, too_large_to_edit())
    else:
        page.keyboard.press("ControlOrMeta+V")
    expect(card(page).locator(".lost")).to_be_hidden()
    solve(page)
    assert download(page, "output.txt") == solvers.solve("circle", too_large_to_edit()).output


def test_a_reload_names_a_lost_output_and_remove_gives_the_typed_text_back(open_page, server):
    page = open_page(f"{server.url}/p/books")
    page.fill("#input", MY_INPUT)
    page.fill("#output", "1 0")
    choose(page, "0 1", "output", "a.out")
    page.reload()
    expect_lost(page, "a.out", "output")
    press(page, "Remove the output file")
    page.reload()
    solve(page)
    expect(page.locator("h1")).to_have_text("Accepted")


def test_a_small_paste_replaces_a_lost_file(open_page, server):
    page = open_page(f"{server.url}/p/books", **CLIPBOARD)
    choose(page, sample("books"))
    page.reload()
    page.evaluate("text => navigator.clipboard.writeText(text)", MY_INPUT)
    card(page).focus()
    page.keyboard.press("ControlOrMeta+V")
    solve(page)
    assert download(page, "output.txt") == "1 0\n"


def test_back_never_shows_the_sample_in_place_of_a_large_paste(open_page, server):
    page = open_page(f"{server.url}/p/circle", **CLIPBOARD)
    press(page, "Load the sample")
    paste_text(page, too_large_to_edit())
    solve(page)
    see_result(page)
    page.go_back()
    expect_lost(page, "Pasted text (686 KB)")


def test_a_new_visit_names_a_file_only_if_it_was_never_sent(open_page, server):
    page = open_page(f"{server.url}/p/books")
    page.fill("#input", MY_INPUT)
    choose(page, sample("books"))
    page.get_by_role("link", name="books", exact=True).click()
    expect_lost(page, "a.in")
    choose(page, sample("books"))
    solve(page)
    see_result(page)
    page.get_by_role("link", name="books", exact=True).click()
    expect_texts(page, MY_INPUT)
    page.reload()
    expect(page.locator("#input")).to_be_visible()


def test_a_reload_names_a_large_text_that_came_back_with_an_error(open_page, server):
    page = open_page(f"{server.url}/p/circle")
    choose(page, sample("circle") + "7")
    choose(page, answer("circle") + " " * 600_000, "output")
    solve_to_error(page)
    page.reload()
    expect_lost(page, "600 KB", "output")


@pytest.mark.parametrize("way", ["back", "link"])
def test_an_error_in_a_file_leaves_the_typed_text_alone(open_page, server, way):
    page = open_page(f"{server.url}/p/books")
    page.fill("#input", MY_INPUT)
    choose(page, BROKEN)
    solve_to_error(page)
    expect_texts(page, BROKEN)
    if way == "link":
        page.get_by_role("link", name="books", exact=True).click()
        expect_texts(page, MY_INPUT)
        return
    page.go_back()
    press(page, "Remove the input file")
    expect_texts(page, MY_INPUT)
    page.go_forward()
    expect_texts(page, BROKEN)


def test_an_error_in_a_generated_test_leaves_the_typed_text_alone(open_page, server):
    page = open_page(f"{server.url}/p/books")
    page.fill("#input", MY_INPUT)
    generate(page, "random")
    page.fill("#input", BROKEN)
    solve_to_error(page)
    page.fill("#input", BROKEN + "edited")
    page.go_back()
    expect_texts(page, BROKEN)
    page.go_back()
    expect_texts(page, MY_INPUT)


def test_a_reload_says_so_if_the_browser_did_not_keep_the_typed_text(open_page, server):
    page = open_page(f"{server.url}/p/books?sample")
    page.evaluate("sessionStorage.clear()")
    page.reload()
    expect(page.locator("#alert")).to_be_empty()
    page.fill("#input", MY_INPUT)
    page.evaluate("sessionStorage.clear()")
    page.reload()
    expect(page.locator("#alert")).to_contain_text("again")


@pytest.mark.parametrize("button", ["Clear", "Load the sample"])
def test_the_notice_of_a_large_input_goes_with_the_input(open_page, server, button):
    link = requests.post(f"{server.url}/p/circle", {"input": too_large_to_edit()}).url
    page = open_page(f"{link}/edit")
    notice = page.locator("[data-field=input] .notice")
    page.reload()
    expect(notice).to_be_visible()
    press(page, button)
    expect(notice).to_be_hidden()
    page.reload()
    expect(notice).to_be_hidden()
    expect(page.locator("[name=input_source]")).not_to_be_checked()


def test_a_browser_that_cannot_compress_sends_the_file_as_it_is(open_page, server):
    page = open_page(server.url)
    page.add_init_script("delete window.CompressionStream")
    page.goto(f"{server.url}/p/books")
    choose(page, MY_INPUT)
    solve(page)
    assert download(page, "output.txt") == "1 0\n"


def test_notes_stay_when_another_tab_solves(open_page, server):
    first = open_page(f"{server.url}/p/books")
    second = first.context.new_page()
    second.goto(first.url)
    tabs = {"Ann’s input": (first, MY_INPUT), "Bob’s input": (second, sample("books"))}
    for title, (page, text) in tabs.items():
        page.fill("#input", f"{title}\n{text}")
        solve(page)
        see_result(page)
    for title, (page, _) in tabs.items():
        page.reload()
        expect(page.locator(".notes")).to_contain_text(title)
