"""The page of a result."""

import base64
import re

import pytest

import solvers
from pastejudge.settings import Settings
from pastejudge.web import create_app
from tests.support import link_to, medium, paste


@pytest.mark.parametrize("output", [None, "reversed"])
def test_the_page_of_the_largest_books_input_is_under_500_kb(client, output):
    text = solvers.generate("books", "largest")
    output = output and " ".join(solvers.solve("books", text).output.split()[::-1])
    assert len(client.get(link_to(client, "books", text, output)).data) < 500_000


def test_a_links_chat_preview_holds_no_name_and_its_page_is_not_indexed(client):
    response = client.get(link_to(client, "ranking", "1\nAda b c d 1", "2 Ada b c d"))
    head = response.text.partition("</head>")[0]
    assert 'og:title" content="Wrong answer: Course Design Ranking"' in head
    assert "Ada" not in head
    assert '"noindex"' in head
    assert response.headers["X-Robots-Tag"] == "noindex"


@pytest.mark.parametrize("broken", [False, True])
def test_without_a_working_store_the_answer_still_downloads(store, broken):
    store.write_text("a file, where the folder should be")
    client = create_app(Settings(str(store) if broken else None)).test_client()
    response = client.post("/p/circle", data={"input": medium()})
    assert response.status_code == 200
    assert "link" in re.search(r'class="notes".*?</section>', response.text, re.S)[0]
    download = re.search(r'href="data:.*?base64,(.*?)"', response.text)[1]
    assert base64.b64decode(download).decode() == solvers.solve("circle", medium()).output
    assert client.post("/api/v1/circle/solve?link=1", data=medium()).json["link"] is None
    assert client.get(link_to(client, "circle", paste("circle-sample.txt"))).status_code == 200
