"""The form never loses what someone typed or pasted. Real Chromium, against real gunicorn."""

import pytest
from playwright.sync_api import expect

import solvers
from pastejudge import links
from solvers.limits import MAX_BYTES
from tests.browser.steps import (
    CLIPBOARD,
    OWN,
    card,
    choose,
    download,
    expect_texts,
    generate,
    hold_next,
    paste_text,
    press,
    see_result,
    solve,
    too_large_to_edit,
)
from tests.support import answer, paste, sample


def test_a_reload_keeps_both_boxes_an_attachment_and_a_generated_test(open_page, server):
    page = open_page(f"{server.url}/p/circle")
    page.fill("#input", "typed")
    page.fill("#output", "printed")
    page.reload()
    expect_texts(page, "typed", "printed")

    generate(page, "random", seed=5, size=9)
    expect_texts(page, solvers.generate("circle", size=9, seed=5))
    page.reload()
    expect_texts(page, solvers.generate("circle", size=9, seed=5))

    choose(page, too_large_to_edit())
    expect(card(page)).to_be_visible()
    page.reload()
    expect(card(page)).to_contain_text("a.in (686 KB)")
    assert download(page, "Download") == too_large_to_edit()


def test_a_reload_keeps_the_fix_that_is_being_typed(open_page, server):
    page = open_page(f"{server.url}/p/books")
    page.fill("#input", paste("books-short-line.txt").decode())
    solve(page)
    expect(page.locator("#input")).to_be_focused()
    page.keyboard.type("77")
    fixing = page.input_value("#input")
    page.reload()
    assert "77" in fixing
    expect_texts(page, fixing)


def test_a_removed_file_does_not_come_back(open_page, server):
    page = open_page(f"{server.url}/p/circle")
    choose(page, too_large_to_edit())
    solve(page)
    see_result(page)
    page.go_back()
    press(page, "Remove the attached input")
    page.fill("#input", sample("circle"))
    solve(page)
    see_result(page)
    page.go_back()
    page.reload()
    expect_texts(page, sample("circle"))
    expect(card(page)).to_be_hidden()
    assert page.url == f"{server.url}/p/circle"


def test_enter_after_a_large_paste_leaves_it_there(open_page, server):
    page = open_page(f"{server.url}/p/circle", **CLIPBOARD)
    editable = solvers.generate("circle", size=300)
    paste_text(page, editable)
    page.keyboard.press("Enter")
    assert len(editable) > 100_000
    assert page.input_value("#input") == editable + "\n"

    page.keyboard.press("ControlOrMeta+A")
    paste_text(page, too_large_to_edit())
    expect(card(page)).to_contain_text("too large to edit")
    page.keyboard.press("Enter")
    expect(card(page)).to_contain_text("Pasted text (686 KB)")

    page.evaluate("navigator.clipboard.writeText('1 1')")
    page.keyboard.press("ControlOrMeta+V")
    expect_texts(page, "1 1")
    press(page, "Undo")
    assert download(page, "Download") == too_large_to_edit()


def test_a_lost_connection_leaves_the_form_with_a_retry(open_page, server):
    page = open_page(f"{server.url}/p/books")
    page.fill("#input", sample("books"))
    page.context.set_offline(True)
    solve(page)
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect_texts(page, sample("books"))
    page.context.set_offline(False)
    press(page, "Try again")
    assert download(page, "output.txt") == answer("books")


def test_back_from_a_result_that_failed_to_load_is_the_form(open_page, server):
    page = open_page(f"{server.url}/p/books")
    page.fill("#input", OWN)
    page.route("**/r/**", lambda route: route.abort())
    with page.expect_event("load"):  # of the browser’s own error page
        solve(page)
    page.go_back()
    expect_texts(page, OWN)
    expect(page.locator("#submit")).to_be_enabled()


def test_a_new_test_is_not_judged_against_the_old_output(open_page, server):
    page = open_page(f"{server.url}/p/books")
    page.fill("#output", answer("books"))
    press(page, "Load the sample")  # into an empty box, so the output may well be for it
    solve(page)
    expect(page.locator("h1")).to_have_text("Accepted")
    page.go_back()
    generate(page, "random")
    solve(page)
    expect(page.locator("h1")).to_have_text("Answer")


def test_of_two_generated_tests_the_second_wins(open_page, server):
    page = open_page(f"{server.url}/p/books")
    first = hold_next(page, "**/generate?*", lambda: generate(page, "random", size=4, seed=1))
    expect(page.locator("#progress")).to_contain_text("Generating…")
    expect(page.locator("#submit")).to_be_disabled()
    with page.expect_event("requestfailed", lambda request: request == first.request):
        generate(page, "random", seed=2)
    expect_texts(page, solvers.generate("books", size=4, seed=2))
    expect(page.locator("#progress")).to_be_hidden()
    expect(page.locator("#alert")).to_be_empty()


def test_a_change_during_an_upload_cancels_it(open_page, server):
    page = open_page(f"{server.url}/p/circle")
    choose(page, too_large_to_edit())
    for change in (
        lambda: press(page, "Cancel"),
        lambda: page.fill("#output", "1"),
        lambda: press(page, "Remove the attached input"),
    ):
        hold_next(page, "**/p/circle", lambda: solve(page))
        expect(page.get_by_role("progressbar")).to_be_visible()
        with page.expect_event("requestfailed"):
            change()
        expect(page.get_by_role("progressbar")).to_be_hidden()
    expect_texts(page, "", "1")
    expect(page.locator("#alert")).to_be_empty()


def test_a_page_that_comes_with_a_text_shows_it_and_leaves_the_draft_alone(open_page, server):
    page = open_page(f"{server.url}/p/books")
    page.fill("#input", OWN)
    solve(page)
    see_result(page)
    form = f"{server.url}/p/books"
    for address in f"{page.url}/edit", f"{form}?sample", f"{form}?test=1", f"{form}?family=ties":
        page.goto(address)
        sent = page.evaluate("document.getElementById('input').defaultValue")
        page.fill("#input", "changed")
        page.reload()
        expect_texts(page, "changed")
        page.goto(address)
        assert page.input_value("#input") == sent != ""
    page.goto(form)
    expect_texts(page, OWN)
    press(page, "Clear")
    expect_texts(page, "")

    page.fill("#input", OWN)
    other_tab = page.context.new_page()
    other_tab.goto(form)
    expect_texts(other_tab, "")


@pytest.mark.parametrize("blank_lines", [0, 600_000])
def test_a_refused_link_opens_with_its_text_and_the_reason(open_page, server, blank_lines):
    text = "1\nx\n" + "\n" * blank_lines
    page = open_page(f"{server.url}/p/circle")
    page.fill("#input", "a draft")
    page.goto(links.make(links.Paste(text), f"{server.url}/r/circle/", None))
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Line 2")
    assert (download(page, "Download") if blank_lines else page.input_value("#input")) == text


def test_the_form_works_with_the_browsers_storage_off(open_page, server):
    page = open_page(server.url)
    page.add_init_script(
        """for (const name of ["sessionStorage", "indexedDB"])
            Object.defineProperty(window, name, { get() { throw new DOMException("Denied"); } });"""
    )
    page.goto(f"{server.url}/p/circle")
    choose(page, too_large_to_edit())
    solve(page)
    assert download(page, "output.txt") == solvers.solve("circle", too_large_to_edit()).output


def test_a_full_tab_makes_room_and_a_lost_attachment_is_named(open_page, server):
    page = open_page(f"{server.url}/p/circle")
    page.evaluate(
        """() => {
            for (let size = 1 << 20, k = 0; size; k++)
                try { sessionStorage[`form /${k}`] = "x".repeat(size); } catch { size >>= 1; }
        }"""
    )
    choose(page, too_large_to_edit())
    expect(card(page)).to_be_visible()
    page.evaluate("new Promise(done => indexedDB.deleteDatabase('pastejudge').onsuccess = done)")
    page.reload()
    solve(page)
    expect(page.get_by_role("alert")).to_contain_text("no longer has a.in")


def test_a_file_past_the_limit_is_refused_and_the_text_stays(open_page, server, tmp_path):
    with (tmp_path / "huge.in").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    page = open_page(f"{server.url}/p/books?sample")
    page.set_input_files("[name=input_file]", tmp_path / "huge.in")
    expect(page.get_by_role("alert")).to_contain_text("huge.in is larger than the limit")
    expect_texts(page, sample("books"))
    solve(page)
    see_result(page)
