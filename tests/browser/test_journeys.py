"""What people do, in real Chromium against real gunicorn."""

from random import Random
from zipfile import is_zipfile

import pytest
import requests
from playwright.sync_api import expect

import solvers
from bench.servers import gunicorn, serving
from solvers.generating.testset import quick_inputs
from tests.browser.steps import (
    CLIPBOARD,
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
from tests.support import answer, medium, paste, sample


def caret(page):
    """The text before the caret, and what is selected."""
    return page.locator("#input").evaluate(
        """({ value, selectionStart: start, selectionEnd: end }) =>
            [value.slice(0, start), value.slice(start, end)]"""
    )


def drop(page, target, files):
    transfer = page.evaluate_handle(
        """files => {
            const transfer = new DataTransfer();
            for (const [name, bytes] of files)
                transfer.items.add(new File([new Uint8Array(bytes)], name));
            return transfer;
        }""",
        [[name, list(data)] for name, data in files.items()],
    )
    page.dispatch_event(target, "drop", {"dataTransfer": transfer})


@pytest.mark.parametrize(
    ("slug", "scripts"), [("books", False), ("ranking", True), ("circle", True)]
)
def test_from_the_sample_to_the_download(open_page, server, slug, scripts):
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
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("Line 700")
    assert caret(page) == [start, ""]
    top, left = page.locator("#input").evaluate("box => [box.scrollTop, box.scrollLeft]")
    assert (690 < top / 21 < 700, left > 1000) == (True, True)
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
    page.keyboard.type(" 3")
    expect_texts(page, f"1\n2\n2 3\n10 10\n1 2 3{after}")


def test_the_caret_counts_characters_as_the_server_does(open_page, server):
    page = open_page(f"{server.url}/p/ranking")
    page.fill("#input", "1\n😀😀 张三 g h x 1\n")
    for column, before in (len("😀😀 张三 g h "), "😀😀 张三 g h "), ("", "😀😀 张三 g h x 1"):
        alert = f'<div id="alert" data-line="2" data-column="{column}">No.</div>'
        reply = {"status": 422, "content_type": "text/html", "body": f'<form id="solve">{alert}'}
        hold_next(page, "**/p/ranking", lambda: solve(page)).fulfill(**reply)
        expect(page.locator("#input")).to_be_focused()
        assert caret(page) == [f"1\n{before}", ""]


def test_an_error_in_an_attachment_stays_until_that_is_replaced(open_page, server):
    page = open_page(f"{server.url}/p/circle")
    choose(page, too_large_to_edit() + "x", name="<b>.in")
    solve(page)
    expect(page.get_by_role("alert")).to_contain_text("Line 602")
    expect(card(page)).to_contain_text("<b>.in")
    choose(page, paste("ranking-gbk.txt"))
    expect(card(page)).to_contain_text("not UTF-8")
    expect(page.locator("#alert")).to_be_empty()


def test_an_input_for_another_problem_is_offered_to_that_one(open_page, server):
    page = open_page(f"{server.url}/p/books")
    page.fill("#input", sample("ranking"))
    solve(page)
    expect(page.locator("#alert > :first-child")).to_contain_text("fits another problem")
    expect(page.get_by_role("alert")).to_contain_text("Line 2")
    assert page.inner_text("#alert").count("another problem") == 1
    press(page, "Solve it as Course Design Ranking")
    assert download(page, "output.txt") == answer("ranking")


@pytest.mark.parametrize("status", [200, 422])
def test_a_page_that_the_server_asks_back_with_stands_until_back(open_page, server, status):
    page = open_page(f"{server.url}/p/books?sample")
    post = hold_next(page, "**/p/books", lambda: solve(page))
    assert 'name="ask"\r\n\r\n1\r\n' in post.request.post_data
    post.fulfill(status=status, content_type="text/html", body='<main id="main"><h1>Which?</h1>')
    expect(page.locator("h1")).to_have_text("Which?")
    page.go_back()
    expect_texts(page, sample("books"))
    expect(page.locator("#submit")).to_be_enabled()


def test_progress_stays_until_the_result_has_loaded(open_page, server):
    page = open_page(f"{server.url}/p/books?sample")
    # While a page is being left, only its own script can say what it shows.
    page.evaluate(
        """() => addEventListener("pagehide", () => {
            sessionStorage.shown = document.querySelector("progress").checkVisibility();
        })"""
    )
    hold_next(page, "**/r/**", lambda: page.keyboard.press("Control+Enter")).continue_()
    see_result(page)
    assert page.evaluate("sessionStorage.shown") == "true"


def test_copying_and_attaching_work_on_plain_http(open_page, server):
    page = open_page(f"http://plain.test:{server.port}/p/circle")
    assert page.evaluate("navigator.clipboard") is None
    choose(page, too_large_to_edit())
    solve(page)
    press(page, "Copy the answer")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    page.go_back()
    page.focus("#output")
    page.keyboard.press("ControlOrMeta+V")
    solve(page)
    expect(page.locator("h1")).to_have_text("Accepted")


def test_a_huge_paste_is_held_outside_the_box_and_survives_a_failed_part(open_page, server):
    text = solvers.generate("circle", size=1000, cases=4)  # two parts, once gzipped
    page = open_page(f"{server.url}/p/circle", **CLIPBOARD)
    paste_text(page, text)
    expect(card(page)).to_contain_text("Pasted text (7.8 MB)")
    expect(card(page)).to_contain_text(text[:12])
    part = hold_next(page, "**/upload", lambda: solve(page))
    assert part.request.headers["content-type"] == "application/octet-stream"
    part.abort()
    assert download(page, "output.txt") == solvers.solve("circle", text).output


@pytest.mark.parametrize("scripts", [True, False])
def test_a_links_large_input_is_downloaded_or_given_an_output(open_page, server, scripts):
    text = too_large_to_edit()
    link = requests.post(f"{server.url}/p/circle", {"input": text}).url
    page = open_page(f"{link}/edit", java_script_enabled=scripts)
    expect(card(page)).to_contain_text("too large to edit")
    assert download(page, "Download") == text
    page.fill("#output", solvers.solve("circle", text).output)
    solve(page)
    expect(page.locator("h1")).to_have_text("Accepted")


def test_dropped_files_go_where_they_belong_or_are_all_refused(open_page, server):
    page = open_page(f"{server.url}/p/ranking")
    drop(page, "#output", {"mine.txt": b"1 a b c d"})
    expect_texts(page, "", "1 a b c d")
    drop(page, "h1", {"a.txt": b"1", "b.txt": b"2"})
    expect(page.get_by_role("alert")).to_contain_text("None of those 2 files")
    expect_texts(page, "", "1 a b c d")
    files = {"1.out": paste("ranking-scripts.ans"), "1.txt": paste("ranking-powershell.txt")}
    drop(page, "h1", files)
    solve(page)
    expect(page.locator("h1")).to_have_text("Accepted")

    page.go_back()
    assert "张三" in page.input_value("#input")
    drop(page, "#output", {"empty.out": b""})
    solve(page)
    expect(page.locator("h1")).to_have_text("Wrong answer")


def test_the_generator_offers_what_it_can_do(open_page, server):
    page = open_page(f"{server.url}/p/books")
    size = solvers.PROBLEMS["books"].families["ties"].size
    generate(page, "ties")
    expect_texts(page, solvers.generate("books", "ties", size))
    expect(page.locator("[name=size]")).to_have_attribute("placeholder", str(size))
    page.fill("[name=size]", "3")
    page.keyboard.press("Control+Enter")
    expect_texts(page, solvers.generate("books", "ties", 3))
    page.select_option("[name=family]", "largest")
    expect(page.locator("[name=size]")).to_be_disabled()

    page.goto(f"{server.url}/p/circle")
    generate(page, "random", size=600)
    expect(card(page)).to_contain_text("Generated test (686 KB)")
    generate(page, "random", size=1000, cases=10)
    expect(page.get_by_role("alert")).to_contain_text("pastejudge generate circle")
    expect(card(page)).to_be_visible()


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
    expect(page.get_by_role("alert")).to_contain_text("Paste your program’s output")
    page.fill("#output", "0")
    solve(page)
    expect(page.locator("h1")).to_have_text("Wrong answer")
    page.goto(f"{page.url}/edit#output")
    for number, text in enumerate(inputs, 1):
        expect(page.locator("#quick h2")).to_have_text(f"Quick test {number} of {len(inputs)}")
        page.fill("#output", solvers.solve("books", text).output)
        solve(page)
    expect(page.locator("#ending")).to_contain_text("Passed all")


def test_without_a_store_a_text_is_answered_or_stays_for_another_try(open_page, tmp_path):
    with serving(gunicorn("app:app", "--workers", "1"), {"VERCEL": "1"}) as server:
        page = open_page(f"{server.url}/p/circle")
        page.fill("#input", medium())
        solve(page)
        assert download(page, "output.txt") == solvers.solve("circle", medium()).output
        page.go_back()
        expect_texts(page, medium())
        (tmp_path / "a.in").write_bytes(Random(0).randbytes(3_100_000))  # past one part, gzipped
        page.set_input_files("[name=input_file]", tmp_path / "a.in")
        solve(page)
        expect(page.get_by_role("alert")).to_contain_text("has no store")
        expect(card(page)).to_contain_text("a.in (3.1 MB)")
        expect(page.locator("#submit")).to_be_enabled()


def test_the_test_pack_is_in_plain_sight(open_page, server):
    page = open_page(f"{server.url}/p/ranking")
    with page.expect_download() as started:
        page.get_by_role("link", name="tests (zip)").click()
    assert is_zipfile(started.value.path())


def test_a_phone_shows_no_keyboard_hint(open_page, server):
    desktop = open_page(f"{server.url}/p/books")
    phone = open_page(f"{server.url}/p/books", is_mobile=True, has_touch=True)
    assert [page.get_by_text("Ctrl").is_visible() for page in (desktop, phone)] == [True, False]


def test_no_row_of_the_ranking_sample_wraps(open_page, server):
    page = open_page(f"{server.url}/p/ranking")
    shown = page.locator(".statement pre", has_text=sample("ranking").splitlines()[1]).first
    rows = """pre => {
        const range = new Range();
        range.selectNodeContents(pre);
        return new Set([...range.getClientRects()].map(box => box.top)).size;
    }"""
    assert shown.evaluate(rows) == len(sample("ranking").splitlines())
