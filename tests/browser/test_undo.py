"""Undo, Redo, Clear and Remove, in real Chromium."""

import pytest
from playwright.sync_api import expect

import solvers
from tests.browser.steps import (
    CLIPBOARD,
    OWN,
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


@pytest.mark.parametrize("way", ["sample", "generate", "file"])
def test_a_replaced_text_comes_back_with_undo(open_page, server, way):
    page = open_page(f"{server.url}/p/books")
    page.fill("#input", OWN)
    page.fill("#output", "1 0")
    if way == "sample":
        press(page, "Load the sample")
        expect_texts(page, sample("books"))
    elif way == "file":
        choose(page, sample("books"))
        expect_texts(page, sample("books"), "1 0")
    else:
        for seed in 1, 2:
            generate(page, "random", size=3, seed=seed)
            expect_texts(page, solvers.generate("books", size=3, seed=seed))
        press(page, "Undo")
    page.reload()
    press(page, "Undo")
    expect_texts(page, OWN, "1 0")


def test_undo_has_its_key_and_loses_nothing_that_was_typed_since(open_page, server):
    page = open_page(f"{server.url}/p/books")
    page.fill("#input", OWN)
    press(page, "Load the sample")
    page.keyboard.press("ControlOrMeta+z")
    expect_texts(page, OWN)
    page.keyboard.press("ControlOrMeta+Shift+z")
    expect_texts(page, sample("books"))
    page.keyboard.type("7")
    page.keyboard.press("ControlOrMeta+z")  # which is now the browser's
    expect_texts(page, sample("books"))
    page.fill("#output", "typed since")
    press(page, "Undo")
    expect_texts(page, OWN)
    press(page, "Redo")
    expect_texts(page, sample("books"), "typed since")


def test_clear_is_there_whenever_there_is_text(open_page, server):
    page = open_page(f"{server.url}/p/books")
    clear = page.get_by_role("button", name="Clear")
    expect(clear).to_be_disabled()
    for text, output in (sample("books"), answer("books")), (OWN, "1 0"):
        page.fill("#input", text)
        page.fill("#output", output)
        solve(page)
        see_result(page)
        page.get_by_role("link", name="books", exact=True).click()
        expect_texts(page, text, output)
        assert "Cleared" not in page.inner_text("#solve")
        clear.click()
        expect_texts(page, "")
        expect(clear).to_be_disabled()
    press(page, "Undo")
    expect_texts(page, OWN, "1 0")


def test_clear_leaves_a_quick_tests_input(open_page, server):
    page = open_page(f"{server.url}/p/books?test=1")
    text = page.input_value("#input")
    page.fill("#output", "0")
    press(page, "Clear")
    expect_texts(page, text)


def test_removing_an_attachment_gives_back_the_text_that_it_replaced(open_page, server):
    page = open_page(f"{server.url}/p/circle")
    page.fill("#input", "typed")
    for name in "a.in", "b.in":
        choose(page, too_large_to_edit(), name=name)
        expect(card(page)).to_contain_text(name)
    page.fill("#output", "typed since")
    page.reload()
    press(page, "Remove the attached input")
    expect_texts(page, "typed", "typed since")
    press(page, "Undo")
    expect(card(page)).to_contain_text("b.in")


def test_a_large_paste_replaces_the_text_and_a_small_one_joins_it(open_page, server):
    page = open_page(f"{server.url}/p/circle?sample", **CLIPBOARD)
    paste_text(page, "\n")
    joined = page.input_value("#input")
    assert len(joined) == len(sample("circle")) + 1
    paste_text(page, too_large_to_edit())
    assert download(page, "Download") == too_large_to_edit()
    press(page, "Undo")
    expect_texts(page, joined)


def test_a_long_past_gives_way_to_the_text_in_the_boxes(open_page, server):
    page = open_page(f"{server.url}/p/books")
    for digit in range(12):  # which together would not fit in the tab's storage
        choose(page, f"{digit:x}" * 500_000)
        page.wait_for_function("first => input.value[0] === first", arg=f"{digit:x}")
    page.reload()
    press(page, "Undo")
    assert page.input_value("#input") == "a" * 500_000
