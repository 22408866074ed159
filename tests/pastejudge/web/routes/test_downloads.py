"""The files that a link offers."""

import csv
import io

import pytest

from tests.support import answer, box, link_to, sample


@pytest.mark.parametrize("slug", ["books", "ranking", "circle"])
def test_downloads_are_exact_and_named_for_their_problem(client, slug):
    messy = "Input:\n" + "\u3000".join(sample(slug).split()).replace("2", "+0２", 1)
    link = link_to(client, slug, messy)
    for name in "output.txt", "input.txt", "result.json", "table.csv":
        assert (
            client.get(f"{link}/{name}").headers["Content-Disposition"]
            == f'attachment; filename="{slug}-{name}"'
        )
    assert client.get(f"{link}/output.txt").text == answer(slug)
    assert client.get(f"{link}/input.txt").text == sample(slug)
    assert client.get(f"{link}/result.json").json["link"] == link
    assert box(client.get(f"{link}/edit")) == sample(slug)


def test_the_table_is_safe_for_excel(client):
    link = link_to(client, "ranking", '1\n张三 =1+1 a,"b a;=2+2 1')
    data = client.get(f"{link}/table.csv").data
    assert data.startswith(b"\xef\xbb\xbfrank,group,sum,member 1,")
    assert list(csv.reader(io.StringIO(data.decode())))[1] == [
        "1",
        "1",
        "1",
        "张三",
        "'=1+1",
        'a,"b',
        "a;'=2+2",
    ]
