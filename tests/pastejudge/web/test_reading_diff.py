"""The previews in the form's question about an unclear input."""

import html
import re

from tests.support import sample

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
