"""The empty table of ballots, and the page for a table that is refused."""

import csv
import io

import pytest

from tests.support import box, sheet


def test_the_empty_table_has_a_row_for_each_group(client):
    reply = client.get("/p/ranking/ballots.csv?n=3")
    assert reply.data.decode("utf-8-sig").splitlines() == [
        "Group,Member 1,Member 2,Member 3,Member 4,1st,2nd,3rd",
        "1,,,,,,,",
        "2,,,,,,,",
        "3,,,,,,,",
    ]
    assert reply.data.startswith(b"\xef\xbb\xbf")


@pytest.mark.parametrize("n", [1, 23, 113])
def test_the_empty_table_is_ranked_once_it_is_filled_in(client, n):
    text = client.get(f"/p/ranking/ballots.csv?n={n}").data.decode("utf-8-sig")
    header, *rows = csv.reader(io.StringIO(text))
    ballot = [str(group) for group in range(n, 0, -1)]
    filled = [header, *([row[0], f"a{row[0]}", "b", "c", "d", *ballot] for row in rows)]
    reply = client.post("/api/v1/ranking/solve", data="\n".join(map(",".join, filled)))
    assert reply.json["output"].startswith(f"1 a{n} b c d\n")


def test_the_empty_table_is_refused_until_it_is_filled_in(client):
    reply = client.post("/api/v1/ranking/solve", data=client.get("/p/ranking/ballots.csv?n=3").data)
    assert reply.status_code == 422
    assert "group 1, group 2, group 3" in reply.json["detail"]


@pytest.mark.parametrize("query", ["", "?n=0", "?n=301", "?n=x", "?n=2.5", "?n=-1"])
def test_a_bad_n_for_the_empty_table_is_told_the_range(client, query):
    reply = client.get(f"/p/ranking/ballots.csv{query}")
    assert reply.status_code == 422
    assert "1 to 300" in reply.text


def test_a_problem_that_has_no_tables_has_no_empty_table(client):
    assert client.get("/p/books/ballots.csv?n=3").status_code == 404


def test_a_refused_table_keeps_its_text_and_shows_both_layouts(client):
    text = sheet("places-talk-order.csv")
    reply = client.post("/p/ranking", data={"input": text})
    assert box(reply) == text
    assert "<th>1st</th>" in reply.text
    assert "<th>Place of group 1</th>" in reply.text
    assert 'href="#blank-table"' in reply.text
