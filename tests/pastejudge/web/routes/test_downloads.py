import csv
import io
import re
import zipfile
from urllib.parse import quote

import pytest
import requests

import solvers
from solvers.generating import testset
from tests.support import SLUGS, answer, box, largest, link_to, sample

URLENCODED = "application/x-www-form-urlencoded"


@pytest.mark.parametrize("slug", SLUGS)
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


@pytest.mark.slow
@pytest.mark.parametrize("way", ["file", "multipart field", "urlencoded field"])
def test_the_largest_input_goes_from_form_to_link_to_download(server, way):
    text, output = largest()
    form = {
        "file": {"files": {"input_file": ("big.in", text)}},
        "multipart field": {"files": {"input": (None, text.replace("\n", "\r\n"))}},
        "urlencoded field": {
            "data": f"input={quote(text)}",
            "headers": {"Content-Type": URLENCODED},
        },
    }[way]
    page = requests.post(f"{server.url}/p/circle", **form)
    assert [reply.status_code for reply in [*page.history, page]] == [303, 200]
    assert len(page.content) < 500_000
    assert requests.get(f"{page.url}/output.txt").text == output
    assert requests.get(f"{page.url}/input.txt").text == text


@pytest.mark.parametrize("slug", SLUGS)
def test_the_form_says_how_many_tests_the_zip_has_and_how_to_get_the_rest(client, slug):
    with zipfile.ZipFile(io.BytesIO(client.get(f"/p/{slug}/tests.zip").data)) as folder:
        zipped = sum(name.endswith(".out") for name in folder.namelist())
    total = len(testset.tests(solvers.PROBLEMS[slug]))
    paragraph = re.search(r'<p id="zip">(.*?)</p>', client.get(f"/p/{slug}").text, re.S)[1]
    assert set(map(int, re.findall(r"\d+", paragraph))) == {zipped, total}
    assert (f"pastejudge pack {slug}" in paragraph) == (zipped < total)


@pytest.mark.slow
@pytest.mark.parametrize("slug", SLUGS)
def test_the_zip_holds_right_tests_and_fits_a_response(client, slug):
    data = client.get(f"/p/{slug}/tests.zip").data
    assert len(data) < 4_000_000
    with zipfile.ZipFile(io.BytesIO(data)) as folder:
        names = [name for name in folder.namelist() if name.endswith(".in")]
        assert len(names) >= 10
        for name in names:
            assert solvers.check(slug, folder.read(name), folder.read(name[:-2] + "out")).accepted
