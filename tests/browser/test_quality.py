"""What must hold on every page."""

import pytest
import requests
from axe_playwright_python.sync_playwright import Axe

import solvers
from tests.browser.steps import choose, solve
from tests.support import answer, paste, sample

HOSTILE = "2\n<script>alert(1)</script> </svg><img/src=x> </pre>&amp; {} 1 2\ne f g h 2 1".format(
    "w" * 200
)


def generated(slug, family, size, spoil):
    text = solvers.generate(slug, family, size)
    words = solvers.solve(slug, text).output.split()
    return slug, text, " ".join(words[::-1]) if spoil else None


LARGE_BOOKS = sample("books") + " " * 600_000
RESULTS = {
    "ranking": ("ranking", sample("ranking"), None),
    "accepted": ("circle", "1 3 3 1 2", "2 3 1"),
    "books wrong": ("books", sample("books"), "0 2 1\n1 0"),
    "circle wrong": ("circle", sample("circle"), answer("circle").replace("3 5 7", "7 5 3")),
    "ranking wrong": (
        "ranking",
        paste("ranking-twelve.txt"),
        paste("ranking-twelve.ans").replace(b"12 w", b"7 w"),
    ),
    "hostile names": ("ranking", HOSTILE, "1 " + " ".join(HOSTILE.split()[1:5]) + "\n2 e f g h"),
    "hostile output": ("ranking", HOSTILE, "1 <script>alert(2)</script> b c d 1 e f g h"),
    "many books wrong": generated("books", "ties", 30, True),
    "large circle": generated("circle", "blocks", 1000, False),
    "large circle wrong": generated("circle", "random", 1000, True),
}
# With "error", which is on the form of `books`, these show every problem's page.
PATHS = ["/", "/nowhere", "/p/circle?test=2&passed=1", "/p/ranking?passed=9"]


def result_url(server, name):
    slug, input, output = RESULTS[name]
    files = {"input_file": input} | ({"output_file": output} if output else {})
    return requests.post(f"{server.url}/p/{slug}", files=files).url


def violations(page, **options):
    """Return the violations that axe finds. Its list of passed rules is too slow to fetch."""
    return page.evaluate(
        """async options => (await axe.run({ ...options, resultTypes: ["violations"] })).violations
            .map(({ id, nodes }) => [id, nodes.slice(0, 3).map(node => node.html)])""",
        options,
    )


@pytest.mark.parametrize("name", [*PATHS, *RESULTS, "error", "large edit"])
def test_a_page_is_accessible_and_fits_the_screen(open_page, server, name):
    if name == "large edit":
        url = requests.post(f"{server.url}/p/books", {"input": LARGE_BOOKS}).url + "/edit"
    elif name in RESULTS:
        url = result_url(server, name)
    else:
        url = server.url + ("/p/books" if name == "error" else name)
    page = open_page(url, viewport={"width": 360, "height": 800})
    if name == "error":
        choose(page, sample("ranking"))
        solve(page)
        page.wait_for_selector(".context")
        choose(page, "1 0", "output")
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.evaluate(Axe().axe_script)
    assert violations(page) == []

    # Of axe's rules, these are the ones that the theme and the width bear on.
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 1280, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 1280
    rules = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]
    assert violations(page, runOnly=rules) == []


@pytest.mark.parametrize("width", [360, 1280])
def test_the_answer_keeps_a_distance_from_its_buttons(open_page, server, width):
    page = open_page(result_url(server, "ranking"), viewport={"width": width, "height": 800})
    buttons = page.locator(".answer > .row").bounding_box()
    assert page.locator("#answer").bounding_box()["y"] >= buttons["y"] + buttons["height"] + 8


def test_on_a_phone_stacked_buttons_are_equally_wide(open_page, server):
    page = open_page(result_url(server, "ranking"), viewport={"width": 360, "height": 800})
    download, copy = page.locator(".answer :is(.button, button)").all()
    assert download.bounding_box()["width"] == copy.bounding_box()["width"]


def test_no_button_covers_the_box_of_a_scrolled_quick_test(open_page, server):
    page = open_page(f"{server.url}/p/circle?test=1", viewport={"width": 360, "height": 500})
    page.locator("#input").evaluate("box => box.scrollIntoView()")
    buttons = page.locator(".tools").bounding_box()
    assert buttons["y"] + buttons["height"] <= page.locator("#input").bounding_box()["y"]


def test_markup_in_a_name_is_shown_as_text(open_page, server):
    page = open_page(result_url(server, "hostile names"))
    assert page.locator("main script, main img").count() == 0
    assert page.locator(".standings bdi").all_inner_texts()[:4] == HOSTILE.split()[1:5]


def test_markup_in_an_output_is_shown_as_text(open_page, server):
    page = open_page(result_url(server, "hostile output"))
    assert page.locator("main script, main img").count() == 0
    assert "<script>alert(2)</script>" in page.inner_text("#listing")


def test_the_form_is_under_100_kb_and_loads_nothing_from_another_origin(open_page, server):
    page = open_page(f"{server.url}/p/circle")
    loaded = "performance.getEntries().filter(entry => 'decodedBodySize' in entry)"
    entries = page.evaluate(f"{loaded}.map(entry => [entry.name, entry.decodedBodySize])")
    assert all(name.startswith(server.url) for name, _ in entries)
    assert 20_000 < sum(size for _, size in entries) < 100_000


def test_the_sample_can_be_solved_with_only_the_keyboard(open_page, server):
    page = open_page(f"{server.url}/p/books")
    for label in "Load the sample", "Solve":
        for _ in range(15):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.textContent") == label:
                page.keyboard.press("Enter")
                break
    assert page.wait_for_selector("#answer").text_content() == answer("books")


def test_a_second_form_takes_one_request(server, open_page):
    page = open_page(f"{server.url}/p/books")
    fetched = "performance.getEntriesByType('resource').filter(r => r.transferSize).length"
    assert page.evaluate(fetched) > 0
    assert page.evaluate("document.querySelector('.brand img').naturalWidth") > 0
    page.goto(f"{server.url}/p/circle")
    assert page.evaluate(fetched) == 0
