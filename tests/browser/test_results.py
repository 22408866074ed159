"""The result page, in real Chromium."""

from math import tau

import pytest
import requests
from playwright.sync_api import expect

import solvers
from tests.solvers.circle.oracle import sets_of
from tests.support import answer, as_text, sample

PHONE = {"viewport": {"width": 390, "height": 800}}


@pytest.fixture
def open_result(open_page, server):
    def open_result(slug, input, output=None, **options):
        files = {"input_file": input} | ({"output_file": output} if output else {})
        return open_page(requests.post(f"{server.url}/p/{slug}", files=files).url, **options)

    return open_result


def test_the_ring_and_its_chooser_always_agree(open_result, server):
    page = open_result("circle", sample("circle"))
    ring = page.locator("#case-5 .ring")  # 1 8 2 6 4 3 5 7
    chooser = ring.get_by_label("Choose a value")
    ring.locator(".node", has_text="6").click()
    expect(ring.locator("[data-after]")).to_have_text("1 3 4 5 7")
    expect(ring.locator(".arc")).to_have_attribute("stroke-dasharray", "5 3")
    page.keyboard.press("ArrowLeft")
    expect(chooser).to_have_value("2")
    for typed, shown in ("3", "3"), ("99", "8"), ("-4", "1"), ("", "1"), ("7", "7"):
        chooser.fill(typed)
        chooser.blur()
        expect(chooser).to_have_value(shown)
        expect(ring.locator(".chosen")).to_have_text(shown)
    page.goto(server.url)
    page.go_back()
    expect(ring.locator(".chosen")).to_have_text(chooser.input_value())


@pytest.mark.parametrize("scripts", [True, False])
def test_a_large_wrong_circle_shows_the_set_beside_what_follows(open_result, scripts):
    text = solvers.generate("circle", size=1000)
    right = list(map(int, solvers.solve("circle", text).output.split()))
    order = [*right[:700], right[701], right[700], *right[702:]]
    page = open_result("circle", text, as_text([order]), java_script_enabled=scripts)
    value = int(page.locator(".pin text").text_content())
    page.locator(".ring summary").click()
    given, after = sets_of(right)[value - 2], sets_of(order)[value - 2]
    for name, values, others in ("given", given, after), ("after", after, given):
        assert page.inner_text(f"[data-{name}]").split() == list(map(str, sorted(values)))
        expect(page.locator(f"[data-{name}] mark")).to_have_text(list(map(str, values - others)))


def test_on_a_phone_a_long_answer_wraps_and_a_cut_table_opens(open_result):
    page = open_result("books", solvers.generate("books", size=100), **PHONE)
    assert page.locator("#answer").evaluate("box => box.scrollWidth <= box.clientWidth")
    assert len(page.inner_text("#answer").split()) == 100
    page.get_by_text("Show all 100 books").click()
    expect(page.locator("details .bars tbody tr").last).to_be_visible()


def test_lines_break_between_names_and_a_class_fits_a_wide_screen(open_result):
    ballot = " ".join(map(str, range(1, 16)))
    page = open_result(
        "ranking", "15\n" + f"罗大佑 欧阳修文 Jean-Luc 司马相如 {ballot}\n" * 15, **PHONE
    )
    heights = "all => all.map(b => b.offsetHeight / parseFloat(getComputedStyle(b).lineHeight))"
    assert max(page.locator("#answer bdi, .standings bdi").evaluate_all(heights)) < 1.5
    page.set_viewport_size({"width": 1280, "height": 800})
    fits = "box => box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight"
    assert page.get_by_role("group", name="Places").evaluate(fits)


@pytest.mark.parametrize("n", [9, 12, 24])
def test_the_places_keep_their_caption_and_ask_to_scroll_only_if_cut(open_result, n):
    line = "a b c d " + " ".join(map(str, range(1, n + 1)))
    page = open_result("ranking", f"{n}\n" + f"{line}\n" * n, java_script_enabled=False)
    view = page.get_by_role("group", name="Places")
    seen = set()
    for width in 280, 320, 390, 450, 600, 750, 900, 1280:
        page.set_viewport_size({"width": width, "height": 800})
        is_cut = view.evaluate("box => box.scrollLeft = box.scrollWidth - box.clientWidth") > 1
        assert page.get_by_text("Scroll right").is_visible() == is_cut
        caption, box = page.get_by_text("Each group’s place").bounding_box(), view.bounding_box()
        assert abs(caption["x"] - box["x"]) + abs(caption["width"] - box["width"]) < 3
        seen.add(is_cut)
    assert seen == {True, False}


@pytest.mark.parametrize(
    ("n", "step", "says"),
    [(29, 1, "All are"), (30, 1, "All are"), (50, 1, "All are"), (1000, 50, "One in 50 is")],
)
def test_a_ring_labels_every_value_or_says_which(open_result, n, step, says):
    text = solvers.generate("circle", size=n)
    page = open_result("circle", text)
    labels = page.locator(".ring .label").all_text_contents()
    assert labels == solvers.solve("circle", text).output.split()[::step]
    expect(page.locator(".ring figcaption")).to_contain_text(f"{says} labelled")


def test_the_shortest_arc_of_a_large_ring_is_in_view(open_result):
    text = solvers.generate("circle", size=1000)
    position = solvers.solve("circle", text).output.split().index("2")
    page = open_result("circle", text)
    page.get_by_label("Choose a value").fill("2")
    page.locator(".ring svg").scroll_into_view_if_needed()
    topmost = """(arc, turn) => {
        const radius = arc.r.baseVal.value + 6;  // on the arc, beside the track
        const point = new DOMPoint(radius * Math.cos(turn), radius * Math.sin(turn));
        const { x, y } = point.matrixTransform(arc.getScreenCTM());
        return document.elementFromPoint(x, y) === arc;
    }"""
    on_top = [
        page.locator(".arc").evaluate(topmost, tau * (position + after) / 1000) for after in (3, 20)
    ]
    assert on_top == [True, False]


def test_each_letter_stands_on_its_own_block_when_blocks_nest(open_result):
    order = [8, 9, 7, 3, 12, 1, 2, 11, 6, 5, 4, 10]
    page = open_result("circle", as_text([[1], [12], *map(sorted, sets_of(order))]))
    page.locator(".ring svg").scroll_into_view_if_needed()
    on_own_block = """letters => letters.map(letter => {
        const { x, y, width, height } = letter.getBoundingClientRect();
        const below = document.elementsFromPoint(x + width / 2, y + height / 2);
        return [letter.textContent, below.includes(letter.previousElementSibling)];
    })"""
    found = page.locator(".block + text").evaluate_all(on_own_block)
    assert dict(found) == dict.fromkeys(page.locator(".chip b").all_text_contents(), True)
    assert len(found) == 4


def test_the_books_overview_has_a_caption_a_scale_and_the_tables_colours(open_result):
    totals = [7, 7, *range(20, 48)]
    page = open_result("books", as_text([[1], [30], [1] * 30, *([total] for total in totals)]))
    overview = page.get_by_role("figure", name="all 30 books")
    expect(overview.locator(".scale span")).to_have_text(["47", "0", "position 1", "30"])
    expect(page.get_by_role("table", name="positions 1 to 10")).to_be_visible()
    fills = "bars => bars.slice(0, 3).map(bar => getComputedStyle(bar).fill)"
    tie, other_tie, plain = overview.locator("rect").evaluate_all(fills)
    assert tie == other_tie != plain
    assert page.locator(".bars rect").evaluate_all(fills) == [tie, tie, plain]


def test_nothing_moves_when_the_answer_is_copied(open_result):
    page = open_result("books", sample("books"), permissions=["clipboard-read", "clipboard-write"])
    boxes = "all => all.map(one => JSON.stringify(one.getBoundingClientRect()))"
    before = page.locator("main a, main input, main button").evaluate_all(boxes)
    for name in "Copy the link", "Copy the answer":
        page.get_by_role("button", name=name).click()
    expect(page.get_by_role("button", name="Copied").last).to_have_attribute("data-copy", "answer")
    assert page.locator("main a, main input, main button").evaluate_all(boxes) == before
    assert page.evaluate("navigator.clipboard.readText()") == answer("books")
