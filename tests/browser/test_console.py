"""The quick tests, taken with real programs in a shell and in a pseudo-terminal."""

import re
import shlex
import subprocess

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import solvers
from tests.browser.steps import press, solve
from tests.support import TESTS, program, quick_inputs
from tests.terminals import after_the_paste, right_program, window

PHONE = {"viewport": {"width": 390, "height": 700}}


def paste_and_check(page, command, after=""):
    """Paste the test into a terminal, and its window, below the first line, into the page."""
    text = page.input_value("#input")
    copy = window(after_the_paste(command, text), text, piece=50)
    page.fill("#output", copy.partition("\n")[2] + after)
    solve(page)


@pytest.mark.parametrize("slug", ["books", "ranking", "circle"])
def test_a_right_program_passes_with_its_console_and_an_editors_line(open_page, server, slug):
    page = open_page(f"{server.url}/p/{slug}?test=1")
    total = int(page.inner_text("#quick h2").split()[-1])
    questions = {1: "input", 3: "[Done] exited with code=0"}
    for number in range(1, total + 1):
        expect(page.locator("#quick h2")).to_have_text(f"Quick test {number} of {total}")
        paste_and_check(page, program(slug, "none"), after=questions[3] * (number == 3))
        if number in questions:
            expect(page.locator("#alert table")).to_contain_text(questions[number])
            page.get_by_role("link", name="No, my console").click()
    expect(page.locator("#ending")).to_contain_text(f"Passed all {total}")


def test_a_window_that_is_not_judged_passes_by_the_pages_advice(open_page, server, tmp_path):
    page = open_page(f"{server.url}/p/books?test=1", **PHONE)
    copy = window(right_program("books"), page.input_value("#input"), piece=50)
    page.fill("#output", "\n".join(re.findall(r"[^\r\n]{1,9}", copy)))  # in a narrow window
    solve(page)
    expect(page.locator("#alert")).to_contain_text("Not judged")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    assert Axe().run(page).violations_count == 0
    with page.expect_download() as started:
        page.get_by_role("link", name="save the input as a file").click()
    started.value.save_as(tmp_path / started.value.suggested_filename)
    line = page.inner_text("#file-line").replace("./a.out", shlex.join(program("books", "none")))
    subprocess.run(line, shell=True, cwd=tmp_path, check=True)
    page.locator("input[type=file]").last.set_input_files(tmp_path / "my-output.txt")
    solve(page)
    expect(page.locator("#quick h2")).to_contain_text("test 2 of")


def test_a_first_subtask_goes_from_a_mistake_to_its_own_ending_on_a_phone(open_page, server):
    page = open_page(f"{server.url}/p/circle?test=1", **PHONE)
    paste_and_check(page, program("circle", "mirror"))
    expect(page.locator(".lead")).to_contain_text("Case 1")
    expect(page.locator(".headline .extra-text")).to_contain_text("repeats the input")
    page.get_by_role("link", name="Paste a new output").click()
    for number in 1, 2, 3, 4:
        expect(page.locator("#quick h2")).to_contain_text(f"test {number} of")
        paste_and_check(page, program("circle", "backtracking" if number < 4 else "mirror"))
        if number == 1:
            page.get_by_role("link", name="No, my console").click()
    page.locator("#quick-test").get_by_role("link", name="stop at subtask 1").click()
    expect(page.locator("#ending")).to_contain_text("Passed the quick tests up to subtask 1")


@pytest.mark.parametrize("address", ["/p/books", "/p/books?test=1"])
def test_checking_again_names_the_case_that_a_crash_left_out(open_page, server, address):
    page = open_page(server.url + address)
    text = quick_inputs(solvers.PROBLEMS["books"])[0]
    page.fill("#input", text)
    page.fill("#output", solvers.solve("books", text).output.splitlines()[0] + "\nKilled")
    solve(page)
    press(page, "Check again without the other text")
    expect(page.locator(".lead")).to_contain_text("Case 2")


def test_on_a_phone_a_long_answer_is_copied_from_the_first_screen(open_page, server):
    page = open_page(f"{server.url}/p/circle", **PHONE)
    page.fill("#input", solvers.generate("circle", size=400))
    solve(page)
    expect(page.get_by_role("button", name="Copy the answer")).to_be_in_viewport()


def test_dimmed_lines_and_folded_cases_are_accessible_and_fit_a_phone(open_page, server):
    page = open_page(f"{server.url}/p/books", **PHONE)
    page.fill("#input", (TESTS / "outputs/books.in").read_text())
    page.fill("#output", (TESTS / "outputs/console-wrong.out").read_text() + "-" * 300)
    solve(page)
    page.locator("summary", has_text="Case 3").click()
    expect(page.locator("#case-3 .yours")).to_be_visible()
    expect(page.locator("#case-1 .yours")).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    for scheme in "light", "dark":
        page.emulate_media(color_scheme=scheme)
        assert Axe().run(page).violations_count == 0
