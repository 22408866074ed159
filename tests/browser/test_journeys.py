"""What people do, in real Chromium against real gunicorn."""

from zipfile import is_zipfile

import pytest
from playwright.sync_api import expect

import solvers
from tests.browser.steps import (
    CLIPBOARD,
    choose,
    download,
    expect_texts,
    generate,
    press,
    see_result,
    solve,
    too_large_to_edit,
)
from tests.support import answer, quick_inputs, sample


def caret(page):
    """Return the text before the caret, and the selected text."""
    return page.locator("#input").evaluate(
        """({ value, selectionStart: start, selectionEnd: end }) =>
            [value.slice(0, start), value.slice(start, end)]"""
    )


@pytest.mark.parametrize(
    ("slug", "scripts"), [("books", False), ("ranking", True), ("circle", True)]
)
def test_a_visitor_loads_the_sample_and_downloads_its_answer(open_page, server, slug, scripts):
    page = open_page(server.url, java_script_enabled=scripts)
    page.get_by_role("link", name=solvers.PROBLEMS[slug].title).click()
    press(page, "Load the sample")
    expect_texts(page, sample(slug))
    assert page.locator("#input").evaluate("box => box.scrollTop") == 0
    solve(page)
    assert download(page, "output.txt") == answer(slug)
    assert page.get_by_role("button", name="Copy the answer").count() == scripts
    page.goto(f"{page.url}/edit#output")
    expect_texts(page, sample(slug))
    expect(page.locator("#output")).to_be_focused()


def test_an_error_in_a_chosen_file_is_repaired_where_it_is_shown(open_page, server):
    lines = solvers.generate("books", "largest").splitlines(keepends=True)
    start, value = "".join(lines[:699]) + lines[699][:-1].rpartition(" ")[0] + " ", "x"
    rest = "\n" + "".join(lines[700:])
    page = open_page(f"{server.url}/p/books")
    choose(page, (start + value + rest).replace("\n", "\r\n"))
    solve(page)
    expect(page.locator("#alert")).to_contain_text("Line 700")
    expect(page.locator("#input")).to_be_focused()
    assert caret(page) == [start, ""]
    top, left = page.locator("#input").evaluate("box => [box.scrollTop, box.scrollLeft]")
    assert 690 < top / 21 < 700
    assert left > 1000
    page.keyboard.press("Delete")
    expect(page.locator("#alert")).to_be_empty()
    page.keyboard.type("7")
    page.keyboard.press("Control+Enter")
    assert download(page, "output.txt") == solvers.solve("books", start + "7" + rest).output


@pytest.mark.parametrize("after", ["", "\n", "  \n"])
def test_a_missing_value_is_typed_at_the_end_of_its_line(open_page, server, after):
    page = open_page(f"{server.url}/p/books")
    page.fill("#input", f"1\n2\n2 3\n10 10\n1 2{after}")
    solve(page)
    assert page.inner_html(".context .bad td").rstrip() == "1 2<mark></mark>"
    expect(page.locator(".context mark")).to_be_visible()
    expect(page.locator("#input")).to_be_focused()
    page.keyboard.type(" 3")
    expect_texts(page, f"1\n2\n2 3\n10 10\n1 2 3{after}")


def test_an_input_for_another_problem_can_be_solved_as_that_problem(open_page, server):
    page = open_page(f"{server.url}/p/books")
    page.fill("#input", sample("ranking"))
    solve(page)
    expect(page.locator("#alert > :first-child")).to_contain_text("another problem")
    expect(page.locator("#alert")).to_contain_text("Line 2")
    assert page.inner_text("#alert").count("another problem") == 1
    press(page, "Solve it as Course Design Ranking")
    assert download(page, "output.txt") == answer("ranking")


def test_the_caret_counts_characters_as_the_server_does(open_page, server):
    page = open_page(f"{server.url}/p/ranking")
    page.fill("#input", "2\n😀😀 张三 g h 1 x\na b c d 2 1\n")
    solve(page)
    page.wait_for_selector(".context")
    expect(page.locator("#input")).to_be_focused()
    assert caret(page) == ["2\n😀😀 张三 g h 1 ", ""]


def test_copying_and_attaching_work_on_plain_http(open_page, server):
    page = open_page(f"http://plain.test:{server.port}/p/circle")
    assert page.evaluate("navigator.clipboard") is None
    choose(page, too_large_to_edit())
    solve(page)
    press(page, "Copy the answer")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    page.go_back()
    choose(page, too_large_to_edit())
    page.focus("#output")
    page.keyboard.press("ControlOrMeta+V")
    solve(page)
    expect(page.locator("h1")).to_have_text("Accepted")


def test_the_generator_gives_a_test_a_file_or_the_command(open_page, server):
    page = open_page(f"{server.url}/p/circle")
    generate(page, "blocks")
    size = solvers.PROBLEMS["circle"].families["blocks"].size
    expect_texts(page, solvers.generate("circle", "blocks", size))
    generate(page, "random", size=1000, cases=10)
    expect(page.locator("#alert")).to_contain_text("pastejudge generate circle")
    generate(page, "random", size=600, cases=1)
    assert download(page, "Download the input") == too_large_to_edit()
    solve(page)
    see_result(page)
    assert download(page, "output.txt") == solvers.solve("circle", too_large_to_edit()).output


@pytest.mark.parametrize("scripts", [True, False])
def test_the_quick_tests_lead_to_a_verdict_and_then_to_the_end(open_page, server, scripts):
    inputs = quick_inputs(solvers.PROBLEMS["books"])
    page = open_page(f"{server.url}/p/books", java_script_enabled=scripts, **CLIPBOARD)
    page.get_by_role("link", name="Start the quick tests").click()
    if scripts:
        press(page, "Copy the input")
        expect(page.get_by_role("button", name="Copied")).to_be_visible()
        assert page.evaluate("navigator.clipboard.readText()") == inputs[0]
    solve(page)
    expect(page.locator("#alert")).to_contain_text("Paste your program’s output")
    page.fill("#output", "0")
    solve(page)
    expect(page.locator("h1")).to_have_text("Wrong answer")
    page.goto(f"{page.url}/edit#output")
    for number, text in enumerate(inputs, 1):
        expect(page.locator("#quick h2")).to_have_text(f"Quick test {number} of {len(inputs)}")
        page.fill("#output", solvers.solve("books", text).output)
        solve(page)
    expect(page.locator("#ending")).to_contain_text("Passed all")


def test_the_zip_of_tests_downloads_from_the_form(open_page, server):
    page = open_page(f"{server.url}/p/ranking")
    with page.expect_download() as started:
        page.get_by_role("link", name="tests (zip)").click()
    assert is_zipfile(started.value.path())


def test_a_phone_shows_no_keyboard_hint(open_page, server):
    desktop = open_page(f"{server.url}/p/books")
    phone = open_page(f"{server.url}/p/books", is_mobile=True, has_touch=True)
    expect(desktop.get_by_text("Ctrl")).to_be_visible()
    expect(phone.get_by_text("Ctrl")).to_be_hidden()


def test_no_row_of_the_ranking_sample_wraps(open_page, server):
    page = open_page(f"{server.url}/p/ranking")
    shown = page.locator(".statement pre", has_text=sample("ranking").splitlines()[1]).first
    rows = """pre => {
        const range = new Range();
        range.selectNodeContents(pre);
        return new Set([...range.getClientRects()].map(box => box.top)).size;
    }"""
    assert shown.evaluate(rows) == len(sample("ranking").splitlines())
