"""Links, as they come back from chat apps."""

import re

import pytest

from tests.support import answer, link_to, sample

AFTER = [
    "/",
    ".",
    ").",
    "！",
    "%3F",
    "？",
    "】",
    "”",
    "'",
    "/).",
    "。你看",
    "你看第2组",
    "を見て",
    "é",
]


@pytest.mark.parametrize("after", AFTER)
def test_a_problems_address_opens_with_text_after_it(client, after):
    assert client.get(f"/p/books{after}").text == client.get("/p/books").text
    posted = client.post(f"/p/books{after}", data={"input": sample("books")})
    assert posted.location == link_to(client, "books", sample("books"))


@pytest.mark.parametrize("after", AFTER)
@pytest.mark.parametrize("case", ["", "/case/2"])
def test_a_link_and_its_downloads_open_with_text_after_them(client, case, after):
    link = link_to(client, "books", sample("books")) + case
    page = client.get(link + after)
    assert page.text == client.get(link).text
    download = re.search(r'id="download" href="(.*?)"', page.text)[1]
    assert download == f"{link}/output.txt"
    assert client.get(download + after).text == ("1 0\n" if case else answer("books"))


def test_the_link_to_a_case_cannot_become_another_by_losing_a_digit(client):
    link = link_to(client, "circle", "200\n" + "1\n" * 200)
    offered = re.findall(r'href="([^"]*/case/[^"]*)"', client.get(f"{link}?from=123").text)[2]
    assert "Answer to case 123" in client.get(offered).text
    start = len(f"{link}/case/")
    for at in range(start, len(offered)):
        for broken in offered[:at], offered[:at] + offered[at + 1 :]:
            assert client.get(broken).status_code == 400
    assert client.get(f"{link}/case/123").status_code == 200
