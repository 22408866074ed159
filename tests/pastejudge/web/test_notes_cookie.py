"""The notes on a paste stay with its link, and never make a header too large."""

from random import Random

import pytest
from flask import redirect, request

from pastejudge.links import MAX_URL
from pastejudge.web.notes_cookie import notes_for, save_notes
from tests.support import link_to, sample


def books(number):
    return f"1\n1\n1\n{number}\n"


def chinese_notes(count, length, seed=0):
    """Make notes that quote random Chinese text, which hardly compresses."""
    rng = Random(seed)
    quotes = (
        "".join(chr(rng.randint(0x4E00, 0x9FA5)) for _ in range(length)) for _ in range(count)
    )
    return [
        f"We ignored the column “{quote}”, because it is not part of a ballot." for quote in quotes
    ]


@pytest.fixture
def save(client):
    """Save any notes for the longest link. Return the reply, and the notes that then come back."""

    @client.application.post("/notes/<token>")
    def post(token):
        reply = redirect(token.rjust(MAX_URL, "/"), 303)
        save_notes(reply, token, request.json)
        return reply

    client.application.add_url_rule("/notes/<token>", "get", lambda token: list(notes_for(token)))

    def save(notes, token="00000000"):
        reply = client.post(f"/notes/{token}", json=notes, base_url="https://localhost")
        return reply, client.get(f"/notes/{token}", base_url="https://localhost").json

    return save


def test_each_of_thirty_links_keeps_its_own_notes(client):
    links = {f"Title{k}x": link_to(client, "books", f"Title{k}x\n{books(k)}") for k in range(1, 31)}
    without_notes = link_to(client, "books", sample("books"))
    for title, link in links.items():
        page = client.get(link).text
        assert [other for other in links if other in page] == [title]
    assert "Title" not in client.get(without_notes).text


def test_five_notes_with_chinese_text_come_back_whole(save):
    notes = chinese_notes(5, 40)
    assert save(notes)[1] == notes


@pytest.mark.parametrize(("count", "length"), [(20, 40), (2, 2000)])
def test_notes_that_do_not_fit_are_left_out_whole_and_counted(save, count, length):
    notes = chinese_notes(count, length)
    *kept, last = save(notes)[1]
    assert kept == notes[: len(kept)]
    assert f" {count - len(kept)} more" in last


def test_no_number_of_links_makes_a_header_too_large(client, save):
    for number in range(40):
        notes = chinese_notes(number % 20 + 1, 40, seed=number)
        reply, kept = save(notes, f"{number:08}")
        assert kept[0] == notes[0]
        # nginx allows 4,096 bytes, and gunicorn adds a status line and three headers.
        assert len(str(reply.headers)) < 4096 - 150
    sent = client.get("/", base_url="https://localhost").request.headers["Cookie"]
    assert len(sent) < 2000


def test_a_paste_without_notes_sets_no_cookie(client):
    assert "Set-Cookie" not in client.post("/p/books", data={"input": books(1)}).headers


@pytest.mark.parametrize("value", ["x", "eA==", "é", "eNr7DwABAAEA"])
def test_a_damaged_cookie_is_replaced(client, value):
    client.set_cookie("paste_notes", value)
    assert "Week" in client.get(link_to(client, "books", f"Week\n{books(1)}")).text
