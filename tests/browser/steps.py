"""Steps that several journeys take, on a Playwright page."""

from functools import cache

from playwright.sync_api import expect

import solvers

expect.set_options(timeout=30_000)
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
MY_INPUT = "1\n2\n1 1\n5\n3\n"
"""A `books` input that is not the sample."""


@cache
def too_large_to_edit():
    """Return a `circle` input of about 690 KB."""
    return solvers.generate("circle", size=600)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def solve(page):
    page.click("#submit")


def see_result(page):
    page.wait_for_url(lambda url: "/r/" in url and "/edit" not in url)


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).click()
    return started.value.path().read_text()


def paste_text(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.focus("#input")
    page.keyboard.press("ControlOrMeta+V")


def choose(page, data, field="input", name="a.in"):
    buffer = data if isinstance(data, bytes) else data.encode()
    file = {"name": name, "mimeType": "text/plain", "buffer": buffer}
    page.set_input_files(f"[name={field}_file]", file)


def card(page, field="input"):
    return page.locator(f"[data-field={field}] .attachment")


def generate(page, family, **numbers):
    if not page.is_visible("#generate"):
        page.get_by_text("Generate a test").click()
    page.select_option("[name=family]", family)
    for name, value in numbers.items():
        page.fill(f"[name={name}]", str(value))
    with page.expect_navigation():
        page.click("#generate button")


def expect_texts(page, input, output=""):
    expect(page.locator("#input")).to_have_value(input)
    expect(page.locator("#output")).to_have_value(output)


def hold_next(page, pattern, action):
    """Call `action`, and return the request that it makes. The request waits for the test."""
    held = []
    page.route(pattern, lambda route: held.append(route), times=1)
    action()
    while not held:
        page.wait_for_timeout(10)
    return held[0]
