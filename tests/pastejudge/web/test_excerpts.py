"""What a page shows of a long text."""

import html
import re

import pytest

import solvers
from tests.support import answer, link_to, sample


def panes(page):
    """Return the text of each case's output and answer, with `[…]` around each highlight."""
    found = re.findall(
        r'<h3>(?:Your output|Our answer)</h3><pre class="lines">(.*?)</pre>', page, re.S
    )
    marked = [pane.replace("<mark>", "[").replace("</mark>", "]") for pane in found]
    return [html.unescape(re.sub("<.*?>", "", pane)) for pane in marked]


def test_the_panes_show_the_values_that_the_message_names(client):
    text = solvers.generate("circle", size=1000)
    words = solvers.solve("circle", text).output.split()
    a, b = words[700:702]
    words[700:702] = b, a
    yours, ours = panes(client.get(link_to(client, "circle", text, " ".join(words))).text)
    assert f"[{b}] [{a}]" in yours
    assert f"[{a}] [{b}]" in ours
    assert "more …" in yours


def test_the_pane_of_the_output_keeps_its_spacing(client):
    output = answer("ranking").replace(" zhaomin", "").replace("yangguo ", "yangguo   ")
    yours, ours = panes(client.get(link_to(client, "ranking", sample("ranking"), output)).text)
    assert yours == output.strip()
    assert "[zhaomin]" in ours


@pytest.mark.parametrize("flood", ["7 " * 2_000_000, "7" * 300_000], ids=["values", "one token"])
def test_a_huge_output_shows_only_its_start(client, flood):
    page = client.get(link_to(client, "books", sample("books"), flood)).text
    assert panes(page)[0].startswith(flood[:100])
    assert len(page) < 100_000


def test_an_error_far_along_a_line_shows_its_value(client):
    text = "1\n1\n1000\n" + "1 " * 900 + "x" + " 2" * 99
    assert "1 1 <mark>x</mark> 2 2" in client.post("/p/books", data={"input": text}).text
