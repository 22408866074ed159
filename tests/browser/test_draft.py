"""The form never loses what someone typed or pasted. test_engines.py has the main cases."""

import pytest
import requests
from playwright.sync_api import expect

import solvers
from pastejudge import links
from tests.browser.steps import (
    MY_INPUT,
    card,
    choose,
    download,
    expect_texts,
    generate,
    press,
    see_result,
    solve,
    too_large_to_edit,
)
from tests.support import answer, sample


def test_a_page_that_comes_with_a_text_shows_it_and_leaves_the_draft_alone(open_page, server):
    page = open_page(f"{server.url}/p/books")
    page.fill("#input", MY_INPUT)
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
    expect_texts(page, MY_INPUT)
    other_tab = page.context.new_page()
    other_tab.goto(form)
    expect_texts(other_tab, "")


def test_the_sample_and_a_generated_test_can_be_taken_back(open_page, server):
    page = open_page(f"{server.url}/p/books")
    page.fill("#input", MY_INPUT)
    page.fill("#output", "1 0")
    press(page, "Load the sample")
    expect_texts(page, sample("books"), "1 0")
    page.keyboard.press("ControlOrMeta+Z")
    expect_texts(page, MY_INPUT, "1 0")
    generate(page, "random")
    expect_texts(page, solvers.generate("books"))
    page.go_back()
    page.keyboard.press("ControlOrMeta+Z")
    expect_texts(page, MY_INPUT, "1 0")


def test_clear_leaves_a_quick_tests_input(open_page, server):
    page = open_page(f"{server.url}/p/books?test=1")
    text = page.input_value("#input")
    page.fill("#output", "1")
    press(page, "Clear the output")
    expect_texts(page, text)


def test_clear_drops_a_links_large_input_too(open_page, server):
    link = requests.post(f"{server.url}/p/circle", {"input": too_large_to_edit()}).url
    page = open_page(f"{link}/edit")
    press(page, "Clear")
    solve(page)
    expect(page.locator("#alert")).to_contain_text("empty")


@pytest.mark.parametrize("way", ["back", "link", "edit"])
@pytest.mark.parametrize(
    ("button", "heading"),
    [("No, only solve the input", "Answer"), ("Yes, check my output", "Wrong answer")],
)
def test_a_solved_output_is_asked_about_with_a_new_input(open_page, server, way, button, heading):
    page = open_page(f"{server.url}/p/books")
    page.fill("#input", sample("books"))
    page.fill("#output", answer("books"))
    solve(page)
    expect(page.locator("h1")).to_have_text("Accepted")
    if way == "back":
        page.go_back()
    else:
        page.goto(f"{page.url}/edit" if way == "edit" else f"{server.url}/p/books")
    choose(page, "2\n2\n1 1\n9\n4\n2\n1 1\n9\n4\n")  # as many cases as the sample has
    page.keyboard.press("Control+Enter")
    expect(page.locator("#outdated p").first).to_be_in_viewport()
    press(page, button)
    expect(page.locator("h1")).to_have_text(heading)


def test_an_output_is_not_asked_about_after_an_error_or_once_it_is_changed(open_page, server):
    page = open_page(f"{server.url}/p/books")
    page.fill("#input", MY_INPUT + "7")
    page.fill("#output", "0 1")
    solve(page)
    page.wait_for_selector(".context")
    page.fill("#input", MY_INPUT)
    solve(page)
    expect(page.locator("h1")).to_have_text("Wrong answer")
    page.go_back()
    page.fill("#input", sample("books"))
    page.fill("#output", answer("books"))
    solve(page)
    expect(page.locator("h1")).to_have_text("Accepted")


def test_a_draft_is_saved_even_if_the_tabs_storage_is_full(open_page, server):
    page = open_page(f"{server.url}/p/books")
    page.evaluate(
        """() => {
            for (let size = 1 << 20, k = 0; size; k++)
                try { sessionStorage[k] = "x".repeat(size); } catch { size >>= 1; }
        }"""
    )
    page.fill("#input", MY_INPUT)
    page.reload()
    expect_texts(page, MY_INPUT)


def test_back_shows_a_chosen_file_but_not_a_removed_file(open_page, server, tmp_path):
    (tmp_path / "a.in").write_text(too_large_to_edit())
    page = open_page(f"{server.url}/p/circle")
    page.set_input_files("[name=input_file]", tmp_path / "a.in")
    solve(page)
    see_result(page)
    page.go_back()
    press(page, "Remove the input file")
    page.fill("#input", sample("circle"))
    solve(page)
    see_result(page)
    page.go_back()
    page.reload()
    expect_texts(page, sample("circle"))
    expect(card(page)).to_be_hidden()
    assert page.url == f"{server.url}/p/circle"


@pytest.mark.parametrize("blank_lines", [0, 600_000])
def test_a_refused_link_opens_with_its_text_and_the_reason(open_page, server, blank_lines):
    text = "1\nx\n" + "\n" * blank_lines
    page = open_page(f"{server.url}/p/circle")
    page.fill("#input", "a draft")
    page.goto(links.make(links.Paste(text), f"{server.url}/r/circle/", None))
    page.reload()
    expect(page.locator("#alert")).to_contain_text("Line 2")
    assert (
        download(page, "Download the input") if blank_lines else page.input_value("#input")
    ) == text


def test_the_form_works_with_the_browsers_storage_off(open_page, server):
    page = open_page(server.url)
    page.add_init_script(
        "Object.defineProperty(window, 'sessionStorage', { get() { throw new DOMException(); } })"
    )
    page.goto(f"{server.url}/p/circle")
    choose(page, too_large_to_edit())
    solve(page)
    assert download(page, "output.txt") == solvers.solve("circle", too_large_to_edit()).output
