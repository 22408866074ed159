"""The quick tests, taken with the transcripts of real programs in a pseudo-terminal."""

import os
import shlex
import subprocess
import sys

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import solvers
from tests.browser.steps import download, press, solve
from tests.support import SLUGS, TESTS, program

pty = pytest.importorskip("pty")
PHONE = {"viewport": {"width": 390, "height": 700}}
CTRL_D = "\x04"


def transcript(command, pieces):
    """What a terminal shows. A piece is a text to type, and how many lines of output it brings."""
    ours, theirs = pty.openpty()
    shown = []
    with (
        os.fdopen(ours, "rb") as screen,
        subprocess.Popen(command, stdin=theirs, stdout=theirs),
    ):
        for text, printed in pieces:
            # Line by line, since a terminal drops what it cannot echo at once.
            for line in text.splitlines(keepends=True):
                os.write(ours, line.encode())
                shown += [screen.readline()] if line.endswith("\n") else []
            shown += [screen.readline() for _ in range(printed)]
    os.close(theirs)
    return b"".join(shown).decode()


def case_by_case(text):
    cases = [one.case for one in solvers.solve("circle", text).solved]
    return [(f"{len(cases)}\n", 0), *(("".join(case.write()), 1) for case in cases)]


@pytest.mark.parametrize("slug", SLUGS)
def test_a_right_program_passes_with_its_console_and_an_editors_line(open_page, server, slug):
    reference = shlex.join([sys.executable, str(solvers.PROBLEMS[slug].folder / "reference.py")])
    page = open_page(f"{server.url}/p/{slug}?test=1")
    total = int(page.inner_text("#quick h2").split()[-1])
    for number in range(1, total + 1):
        expect(page.locator("#quick h2")).to_have_text(f"Quick test {number} of {total}")
        text = download(page, "save it as a file")
        footer = "; echo [Done] exited with code=$?" * (number == 2)
        if slug == "circle":  # whose program answers each case as soon as it has read it
            pieces = [*case_by_case(text), ("", bool(footer))]
        else:
            printed = solvers.solve(slug, text).output.count("\n")
            pieces = [(text, 0), (CTRL_D, printed + bool(footer))]
        page.fill("#output", transcript(["sh", "-c", reference + footer], pieces))
        solve(page)
        if footer:
            expect(page.get_by_role("alert")).to_contain_text("[Done] exited with code=0")
            page.get_by_role("link", name="No, go on").click()
    expect(page.locator("#ending")).to_contain_text(f"Passed all {total}")


def test_a_first_subtask_goes_from_a_mistake_to_its_own_ending_on_a_phone(open_page, server):
    page = open_page(f"{server.url}/p/circle?test=1", **PHONE)

    def take_test(mistake):
        pieces = case_by_case(page.input_value("#input"))
        page.fill("#output", transcript(program("circle", mistake), pieces))
        solve(page)

    take_test("mirror")
    expect(page.locator(".lead")).to_contain_text("Case 1")
    expect(page.locator(".headline .besides")).to_contain_text("as a console shows it")
    press(page, "Judge it without them")
    expect(page.locator("#listing")).to_have_count(0)
    page.get_by_role("link", name="Correct your output").click()
    page.locator("#submit").evaluate("button => button.scrollIntoView({ block: 'center' })")
    expect(page.get_by_role("button", name="Copy the input")).to_be_in_viewport()
    for number in 1, 2, 3:
        expect(page.locator("#quick h2")).to_contain_text(f"test {number} of")
        take_test("backtracking")
    page.get_by_role("link", name="stop at subtask 1").click()
    expect(page.locator("#ending")).to_contain_text("Passed the quick tests up to subtask 1")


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
