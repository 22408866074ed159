"""A problem's form, as a browser without scripts sees it."""

import html
import re

import pytest

import solvers
from pastejudge import links
from pastejudge.web.render_form import MAX_EDITABLE
from tests.support import (
    answer,
    box,
    largest,
    link_to,
    reading_buttons,
    sample,
    sheet,
    upload,
)


def test_an_error_keeps_both_texts_and_shows_the_line(client):
    text = "\n" + sample("books").replace("4 5", "4 </textarea>\x07")
    response = client.post("/p/books", data={"input_file": upload(text), "output": "0 1"})
    assert response.status_code == 422
    assert box(response) == text
    assert box(response, "output") == "0 1"
    assert 'data-line="6" data-column="2"' in response.text
    assert "&lt;/textarea&gt;&lt;U+0007&gt;" in response.text


@pytest.mark.slow
def test_an_error_in_a_large_input_shows_only_its_lines(client):
    response = client.post("/p/circle", data={"input_file": upload(largest()[0][:-1] + "x")})
    assert response.status_code == 422
    assert box(response) == ""
    assert '<th scope="row">10001</th>' in response.text
    assert len(response.data) < 40_000


def test_a_text_too_large_to_edit_is_kept_for_the_next_post(client):
    output = answer("books") + "\n" * MAX_EDITABLE + '"<'
    response = client.post("/p/books", data={"input": "x", "output_file": upload(output)})
    assert box(response, "output") == ""
    kept = html.unescape(re.search(r'name="output_kept" value="(.*?)"', response.text, re.S)[1])
    link = client.post("/p/books", data={"input": sample("books"), "output_kept": kept}).location
    assert client.get(f"{link}/your-output.txt").text == output


def test_a_file_that_cannot_be_decoded_leaves_what_was_typed(client):
    data = {"input": "typed", "input_file": upload(b"\xff1"), "output": "printed"}
    page = client.post("/p/books", data=data)
    assert page.status_code == 422
    assert box(page) == "typed"
    assert box(page, "output") == "printed"
    assert "before you chose the file" in page.text


@pytest.mark.parametrize("sizes", [(MAX_EDITABLE, MAX_EDITABLE), (690_000, 690_000)])
def test_a_refilled_form_stays_under_4_mb(client, sizes):
    data = {"input_file": upload('"' * sizes[0]), "output_file": upload("&" * sizes[1])}
    assert MAX_EDITABLE < len(client.post("/p/books", data=data).data) < 4_000_000


def test_a_file_replaces_the_box_and_an_empty_output_file_is_a_wrong_answer(client):
    data = {
        "input": "junk",
        "input_file": upload(sample("books")),
        "output": answer("books"),
        "output_file": upload(""),
    }
    link = client.post("/p/books", data=data).location
    assert link == link_to(client, "books", sample("books"), "")
    assert client.get(f"{link}/result.json").json["verdict"] == "wrong_answer"
    assert box(client.get(f"{link}/edit"), "output") == ""


def test_the_largest_legal_books_input_is_editable(client):
    case = "100\n" + "100 " * 100 + "\n" + ("1000 " * 100 + "\n") * 100
    text = "10\n" + case * 10
    assert box(client.get(link_to(client, "books", text) + "/edit")) == text


@pytest.mark.parametrize("below", ["", "/case/1"])
def test_a_large_input_is_edited_without_coming_back_to_the_browser(client, below):
    text = solvers.generate("circle", size=600)
    form = client.get(link_to(client, "circle", text) + below + "/edit")
    assert box(form) == ""
    assert client.get(re.search(r'href="([^"]*paste.txt)"', form.text)[1]).text == text
    source = re.search(r'name="input_source" value="(.*?)"', form.text)[1]
    link = client.post("/p/circle", data={"input_source": source, "output": "1"}).location
    assert link == link_to(client, "circle", text, "1")


def test_editing_a_case_of_a_refused_input_opens_the_whole_text(client):
    response = client.get(links.make(links.Paste("2\nx\n"), "/r/books/", None) + "/case/2/edit")
    assert response.status_code == 422
    assert box(response) == "2\nx\n"


def test_every_address_on_the_form_keeps_a_path_prefix(client):
    link = link_to(client, "circle", solvers.generate("circle", size=600))
    for path in link.removeprefix("http://localhost") + "/edit", "/p/books?test=1":
        page = client.get(path, base_url="http://localhost/judge").text
        addresses = re.findall(r'(?:href|action|src|data-parts)="(/.*?)"', page)
        assert {address.split("/")[1] for address in addresses} == {"judge"}


def test_a_chosen_reading_keeps_its_notes_and_is_named(client):
    books = sample("books")
    text = f"Sample Input 1\n{books[2:]}Sample Output 1\n0 1 2\n1 0\nSample Input 2\n1\n1\n1\n5"
    (button,) = reading_buttons(client.post("/p/books", data={"input": text}))
    link = client.post("/p/books", data={"input": text, "reading": button}).location
    page = client.get(link).text
    assert "T = 2" in page
    assert "second input" in page
    assert client.get(f"{link}/paste.txt").text == books


@pytest.mark.parametrize("input", ["", " \n"])
def test_a_text_in_the_output_box_alone_can_be_moved_to_the_input(client, input):
    form = {"input": input, "output": sheet("plain-form.csv")}
    assert 'name="move_output"' in client.post("/p/ranking", data=form).text
    moved = client.post("/p/ranking", data=form | {"move_output": "1"})
    assert box(moved) == form["output"]
    assert box(moved, "output") == ""


def test_moving_the_output_never_replaces_an_input(client):
    reply = client.post("/p/books", data={"input": "x", "output": "1", "move_output": "1"})
    assert box(reply) == "x"
    assert 'name="move_output"' not in reply.text
