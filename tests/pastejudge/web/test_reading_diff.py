"""The form's questions about an unclear input."""

import html
import re

import pytest

from tests.support import box, reading_buttons, sample, sheet

BOOKS, CIRCLE = sample("books"), sample("circle")


def previews(client, slug, text):
    """Return the lines of each preview, as (kind, line number, text)."""
    page = client.post(f"/p/{slug}", data={"input": text}).text
    row = r'<tr class="(\w+)">\s*<th scope="row">(\w*)</th>\s*<td>(?:<\w+>)?([^<]*)'
    return [
        [(kind, number, html.unescape(line)) for kind, number, line in re.findall(row, table)]
        for table in re.findall(r'class="context preview".*?</table>', page, re.S)
    ]


def changed(preview):
    return [line for line in preview if line[0] != "same"]


def test_the_preview_of_a_wrapped_last_line_shows_that_line(client):
    *lines, last = CIRCLE.splitlines()
    first_value, rest = last.split(" ", 1)
    (preview,) = previews(client, "circle", "\n".join([*lines, first_value, rest]))
    assert changed(preview) == [
        ("removed", "32", first_value),
        ("removed", "33", rest),
        ("added", "add", last),
    ]
    assert preview[0] == ("same", "29", lines[28])


def test_the_preview_of_two_lines_that_ran_together_splits_them(client):
    (preview,) = previews(client, "books", "1\n2\n2 1\n5 6 7\n")
    assert changed(preview) == [
        ("removed", "4", "5 6 7"),
        ("added", "add", "5 6"),
        ("added", "add", "7"),
    ]


def test_the_preview_of_a_remark_shows_the_remark_as_removed(client):
    (preview,) = previews(client, "books", BOOKS + "\n<b>Python 3.11</b>\n")
    assert changed(preview) == [("removed", "12", "<b>Python 3.11</b>")]


def test_the_previews_of_a_title_differ_by_the_added_t(client):
    as_title, as_count = previews(client, "circle", "Set 2\n1\n3\n3\n1 2")
    assert changed(as_title) == [("removed", "1", "Set 2")]
    assert changed(as_count) == [("removed", "1", "Set 2"), ("added", "add", "2")]
    assert as_count[2] == ("same", "2", "1")


def test_the_preview_of_a_missing_t_only_adds_a_line(client):
    (preview,) = previews(client, "books", BOOKS[2:])
    assert changed(preview) == [("added", "add", "2")]
    assert preview[1] == ("same", "1", "3")


def test_a_chosen_reading_keeps_its_notes_and_is_named(client):
    text = f"Sample Input 1\n{BOOKS[2:]}Sample Output 1\n0 1 2\n1 0\nSample Input 2\n1\n1\n1\n5"
    (button,) = reading_buttons(client.post("/p/books", data={"input": text}))
    link = client.post("/p/books", data={"input": text, "reading": button}).location
    page = client.get(link).text
    assert "T = 2" in page
    assert "second input" in page
    assert client.get(f"{link}/paste.txt").text == BOOKS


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
