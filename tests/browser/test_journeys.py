"""What people do, in real Chromium against real gunicorn."""

import pytest
from playwright.sync_api import expect

import solvers
from bench.servers import gunicorn, serving
from tests.support import SLUGS, answer, largest, medium, paste, sample

expect.set_options(timeout=60_000)
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).click()
    return started.value.path().read_text()


def paste_text(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.focus("#input")
    page.keyboard.press("ControlOrMeta+V")


def solve(page):
    page.get_by_role("button", name="Solve", exact=True).click()


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("slug", SLUGS)
def test_from_the_sample_to_the_download(open_page, server, slug, scripts):
    page = open_page(server.url, java_script_enabled=scripts)
    page.get_by_role("link", name=solvers.PROBLEMS[slug].title).click()
    page.get_by_role("button", name="Load the sample").click()
    expect(page.locator("#input")).to_have_value(sample(slug))
    solve(page)
    assert download(page, "output.txt") == answer(slug)
    assert page.get_by_role("button", name="Copy the answer").count() == scripts
    page.get_by_role("link", name="Edit").click()
    expect(page.locator("#input")).to_have_value(sample(slug))


def test_an_error_takes_the_cursor_to_its_line_where_it_is_repaired(open_page, server):
    page = open_page(f"{server.url}/p/books")
    page.fill("#input", paste("books-short-line.txt").decode())
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("Line 4 (case 1)")
    expect(page.locator("#input")).to_be_focused()
    page.keyboard.type("1 2 3")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#answer")).to_have_text(answer("books"))
    page.go_back()
    expect(page.locator("#input")).to_have_value(sample("books"))
    expect(page.locator("#alert")).to_be_empty()


def test_an_input_for_another_problem_is_offered_to_that_one(open_page, server):
    page = open_page(f"{server.url}/p/books")
    page.fill("#input", sample("ranking"))
    solve(page)
    page.get_by_role("button", name="Solve it as Course Design Ranking").click()
    expect(page.locator("#answer")).to_have_text(answer("ranking"))


def test_a_wrong_answer_is_shared_and_going_back_keeps_the_text(open_page, server):
    page = open_page(f"{server.url}/p/books", **CLIPBOARD)
    page.fill("#input", sample("books"))
    page.fill("#output", "0 1 2\n0 1")
    solve(page)
    page.get_by_role("button", name="Copy the link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    friend = open_page(page.evaluate("navigator.clipboard.readText()"))
    expect(friend.locator("h1")).to_have_text("Wrong answer")
    expect(friend.locator("#case-2 mark")).to_have_text(["0", "1"])
    expect(friend.locator("#case-2 .bars tr.bad")).to_have_count(2)
    expect(friend.locator("#case-1 .badge")).to_contain_text("right")
    page.go_back()
    expect(page.locator("#input")).to_have_value(sample("books"))
    expect(page.locator("#output")).to_have_value("0 1 2\n0 1")


def test_copying_works_on_plain_http(open_page, server):
    page = open_page(f"http://plain.test:{server.port}/p/books?sample")
    assert page.evaluate("navigator.clipboard") is None
    solve(page)
    page.get_by_role("button", name="Copy the answer").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    page.go_back()
    page.focus("#output")
    page.keyboard.press("ControlOrMeta+V")
    expect(page.locator("#output")).to_have_value(answer("books"))


def test_the_largest_paste_is_held_outside_the_box_and_survives_a_failed_part(open_page, server):
    text, output = largest()
    page = open_page(f"{server.url}/p/circle", **CLIPBOARD)
    paste_text(page, text)
    card = page.locator("[data-field=input] [data-attachment]")
    expect(card).to_contain_text("Pasted text (19.4 MB)")
    expect(card).to_contain_text(text[:20])
    assert page.input_value("#input") == ""
    page.route("**/upload", lambda route: route.abort(), times=1)
    solve(page)
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator("h1")).to_have_text("Answer")
    assert download(page, "output.txt") == output
    assert download(page, "input.txt") == text
    page.go_back()
    expect(page.get_by_label("Keep the link’s input (19.4 MB)")).to_be_checked()
    page.fill("#output", output)
    solve(page)
    expect(page.locator("h1")).to_have_text("Accepted")


def test_an_error_in_an_attachment_leaves_it_attached(open_page, server):
    page = open_page(f"{server.url}/p/circle", **CLIPBOARD)
    paste_text(page, solvers.generate("circle", size=400) + "x")
    solve(page)
    expect(page.locator(".context .bad")).to_have_text("402x")
    page.get_by_role("button", name="Remove the attached input").click()
    expect(page.locator("#input")).to_be_visible()


def test_a_dropped_file_takes_the_place_of_the_text(open_page, server):
    page = open_page(f"{server.url}/p/ranking")
    page.fill("#input", "not this")
    transfer = page.evaluate_handle(
        """bytes => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], "<b>class.txt"));
            return transfer;
        }""",
        list(paste("ranking-powershell.txt")),
    )
    page.dispatch_event("#solve", "drop", {"dataTransfer": transfer})
    expect(page.locator("#input")).to_be_hidden()
    expect(page.locator("[data-field=input] .attachment")).to_contain_text("<b>class.txt")
    expect(page.locator("[data-field=input] .attachment")).to_contain_text("张三")
    solve(page)
    assert download(page, "output.txt") == paste("ranking-scripts.ans").decode()


def test_generating_fills_the_form_or_gives_the_command(open_page, server):
    page = open_page(f"{server.url}/p/circle")
    page.select_option("[name=family]", "blocks")
    page.get_by_role("button", name="Generate").click()
    expect(page.locator("#input")).to_have_value(solvers.generate("circle", "blocks"))
    page.select_option("[name=family]", "largest")
    page.get_by_role("button", name="Generate").click()
    expect(page.get_by_role("alert")).to_contain_text("pastejudge generate circle --family largest")
    page.select_option("[name=family]", "blocks")
    page.fill("[name=size]", "1000")
    page.get_by_role("button", name="Generate").click()
    expect(page.locator("[data-field=input] .attachment")).to_contain_text("Generated test")
    solve(page)
    expect(page.locator(".ring")).to_contain_text("362,880 different circles")


def test_the_ring_follows_the_pointer_and_the_keyboard(open_page, server):
    page = open_page(f"{server.url}/p/circle?sample")
    solve(page)
    ring = page.locator("#case-5 .ring")  # 1 8 2 6 4 3 5 7
    ring.locator(".node", has_text="6").click()
    expect(ring.locator("[data-arc]")).to_have_text("4, 3, 5, 7, 1")
    expect(ring.locator(".arc")).to_have_attribute("stroke-dasharray", "5 3")
    page.keyboard.press("ArrowLeft")
    expect(ring.locator("[data-arc]")).to_have_text("6")
    ring.get_by_label("Choose a value").fill("3")
    expect(ring.locator("[data-arc]")).to_have_text("5, 7")
    expect(ring.locator(".chosen")).to_have_text("3")


@pytest.mark.parametrize(
    ("env", "says"),
    [({"VERCEL": "1"}, "has no store"), ({"PASTEJUDGE_STORE_LIMIT_MB": "0"}, "full or down")],
)
def test_without_a_store_an_attachment_is_answered_or_stays_for_another_try(
    open_page, store, env, says
):
    with serving(
        gunicorn(), env if "VERCEL" in env else env | {"PASTEJUDGE_STORE": str(store)}
    ) as server:
        page = open_page(f"{server.url}/p/circle")
        for text in medium(), largest()[0]:
            page.set_input_files(
                "[name=input_file]",
                {"name": "a.in", "mimeType": "text/plain", "buffer": text.encode()},
            )
            solve(page)
            if len(text) < 10**6:
                assert download(page, "output.txt") == solvers.solve("circle", text).output
                page.go_back()
        expect(page.get_by_role("alert")).to_contain_text(says)
        expect(page.locator("[data-field=input] .attachment")).to_contain_text("a.in (19.4 MB)")
        expect(page.get_by_role("button", name="Solve", exact=True)).to_be_enabled()
