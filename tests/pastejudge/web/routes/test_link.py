"""A new link holds the input as we read it. An old link gives back the text that it holds."""

import html
import re

import pytest

from pastejudge import links
from tests.support import answer, box, link_to, paste, sample, sheet

BOOKS, FORM = sample("books"), sheet("plain-form.csv")
UNCLEAR = "Set 2\n1\n3\n3\n1 2"
PASTES = [
    ("ranking", FORM, "example.org", "Email"),
    ("books", f"Ann’s secret\n{BOOKS}Output\nmy password", "password", "Ann’s secret"),
]


def texts_of(client, link):
    return "".join(
        client.get(link + end).text for end in ("", "/edit", "/paste.txt", "/result.json")
    )


@pytest.mark.parametrize(("slug", "text", "private", "noted"), PASTES)
def test_only_the_browser_that_pasted_sees_the_notes_on_ignored_text(
    client, slug, text, private, noted
):
    link = link_to(client, slug, text, "1")
    assert noted in client.get(link).text
    assert client.get(link).headers["Cache-Control"] == "private"
    seen = texts_of(client.application.test_client(), link)
    assert private not in seen
    assert noted not in seen
    assert link == link_to(client, slug, client.get(f"{link}/input.txt").text, "1")
    assert noted not in client.get(link).text


@pytest.mark.parametrize(("slug", "text", "private", "noted"), PASTES)
def test_a_link_from_the_api_holds_no_ignored_text(client, slug, text, private, noted):
    reply = client.post(f"/api/v1/{slug}/solve?link=1", data=text).json
    assert noted in " ".join(reply["notes"])
    seen = texts_of(client, reply["link"])
    assert private not in seen
    assert noted not in seen


def test_a_link_keeps_the_spacing_of_an_input_that_needed_no_cleanup(client):
    text = BOOKS.replace(" ", "\t  ").replace("\n", "\n\n")
    assert client.get(f"{link_to(client, 'books', text)}/paste.txt").text == text


def old_link(slug, text, output=None):
    """Make a link of the whole paste, as earlier releases did."""
    return links.make(links.Paste(text, output), f"/r/{slug}/", None)


def test_an_old_link_keeps_its_texts_and_its_answer(client):
    text = f"Input\n{BOOKS}Output\n{answer('books')}"
    link = old_link("books", text)
    assert client.get(f"{link}/paste.txt").text == text
    assert client.get(f"{link}/output.txt").text == answer("books")
    assert "ignored" in client.get(link).text


@pytest.mark.parametrize(
    ("slug", "text", "asks"),
    [("circle", UNCLEAR, 'name="reading"'), ("ranking", sheet("coded-places.csv"), "Q1")],
)
def test_an_old_link_to_an_unclear_paste_opens_at_the_question(client, slug, text, asks):
    link = old_link(slug, text, "my output")
    page = client.get(link)
    assert page.status_code == 200
    assert all(part in page.text for part in (asks, text, "my output"))
    assert client.get(f"{link}/paste.txt").text == text
    assert client.get(f"{link}/your-output.txt").text == "my output"
    assert client.get(f"{link}/output.txt").status_code == 422


def test_a_readings_button_solves_it_unless_the_text_has_changed(client):
    page = client.post("/p/circle", data={"input": UNCLEAR}).text
    buttons = [html.unescape(value) for value in re.findall(r'name="reading" value="(.*?)"', page)]
    replies = [client.post("/p/circle", data={"input": UNCLEAR, "reading": one}) for one in buttons]
    answers = [client.get(f"{reply.location}/output.txt").text for reply in replies]
    assert answers == ["1 2 3\n", "1\n1 2 3\n"]
    changed = {"input": UNCLEAR.replace("Set", "Week"), "reading": buttons[1]}
    assert client.post("/p/circle", data=changed).status_code == 422


def test_a_plain_text_reply_is_never_a_guess(client):
    reply = client.post("/api/v1/circle/solve", data=UNCLEAR, headers={"Accept": "text/plain"})
    assert reply.status_code == 422
    assert "2 cases" in reply.json["detail"]


def test_a_link_whose_paste_is_now_refused_opens_the_form_with_the_reason(client):
    text = paste("ranking-repeat.txt").decode()
    link = links.make(links.Paste(text, "1 2 Eve"), "/r/ranking/", None)
    for path in link, f"{link}/case/1":
        page = client.get(path)
        assert page.status_code == 200
        assert box(page) == text
        assert box(page, "output") == "1 2 Eve"
        assert "group 1 twice" in page.text
    assert client.get(f"{link}/paste.txt").text == text
