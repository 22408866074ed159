import base64
import csv
import html
import io
import re
import zipfile

import pytest
import requests

import solvers
from pastejudge import links
from pastejudge.settings import Settings
from pastejudge.web import create_app
from tests.support import SLUGS, answer, largest, link_to, medium, paste, sample


def box(response, name="input"):
    return html.unescape(
        re.search(rf'<textarea id="{name}".*?>\n(.*?)</textarea>', response.text, re.S)[1]
    )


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
    assert box(client.get(f"{link}/edit")) == messy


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
        "urlencoded field": {"data": {"input": text}},
    }[way]
    page = requests.post(f"{server.url}/p/circle", **form)
    assert [reply.status_code for reply in [*page.history, page]] == [303, 200]
    assert len(page.content) < 500_000
    assert requests.get(f"{page.url}/output.txt").text == output
    assert requests.get(f"{page.url}/input.txt").text == text


@pytest.mark.parametrize("output", [None, "reversed"])
def test_the_page_of_the_largest_books_input_is_light(client, output):
    text = solvers.generate("books", "largest")
    output = output and " ".join(solvers.solve("books", text).output.split()[::-1])
    assert len(client.get(link_to(client, "books", text, output)).data) < 500_000


def test_one_case_is_an_input_of_its_own_with_its_share_of_the_output(client):
    link = link_to(client, "books", sample("books"), "0 1 2\n0 1\n")
    assert client.get(f"{link}/case/2/input.txt").text == "1\n2\n5 2\n6 6 6 6 6\n1 1\n"
    assert box(client.get(f"{link}/case/2/edit"), "output") == "0 1\n"
    assert "<h1>Accepted" in client.get(f"{link}/case/1").text
    page = client.get(f"{link}/case/2").text
    assert "<h1>Wrong answer on case 2" in page
    assert 'og:title" content="Wrong answer, case 2' in page
    assert "Case 2: your output has" in page
    assert "case 1" not in page.lower()
    assert [client.get(f"{link}/case/{k}").status_code for k in (0, 3)] == [404, 404]


def test_among_many_cases_the_page_opens_at_the_first_wrong_one(client):
    link = link_to(client, "circle", "500\n" + "1\n" * 500, "1\n" * 344 + "2\n" * 156)
    assert re.findall(r'id="case-(\d+)"', client.get(link).text)[0] == "345"
    assert re.findall(r'id="case-(\d+)"', client.get(f"{link}?from=9999").text)[-1] == "500"


def test_a_preview_holds_no_name_and_is_not_indexed(client):
    response = client.get(link_to(client, "ranking", "1\nAda b c d 1", "1 Eve b c d"))
    head = response.text.partition("<link")[0]
    assert 'og:title" content="Wrong answer: Course Design Ranking"' in head
    assert "Ada" not in head
    assert "Eve" not in head
    assert '"noindex"' in head
    assert response.headers["X-Robots-Tag"] == "noindex"


@pytest.mark.parametrize("path", ["/", "/p/books", "/nowhere", "/healthz", "/static/style.css"])
def test_security_headers_and_no_cookies(client, path):
    with client.get(path) as response:
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]
        assert "unsafe" not in response.headers["Content-Security-Policy"]
        assert response.headers["Referrer-Policy"] == "no-referrer"
        assert "Set-Cookie" not in response.headers


@pytest.mark.parametrize("broken", [False, True])
def test_without_a_working_store_the_answer_still_downloads(store, broken):
    store.write_text("a file, where the folder should be")
    client = create_app(Settings(str(store) if broken else None)).test_client()
    response = client.post("/p/circle", data={"input": medium()})
    assert (response.status_code, "No link could be made" in response.text) == (200, True)
    download = re.search(r'href="data:.*?base64,(.*?)"', response.text)[1]
    assert base64.b64decode(download).decode() == solvers.solve("circle", medium()).output
    assert client.post("/api/v1/circle/solve?link=1", data=medium()).json["link"] is None
    assert client.get(link_to(client, "circle", paste("circle-sample.txt"))).status_code == 200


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


@pytest.mark.parametrize("slug", SLUGS)
@pytest.mark.parametrize(
    "spoil",
    [
        lambda words: [*words, "done"],
        lambda words: ["ans:", *words],
        lambda words: ["x"] * len(words),
        lambda words: words[1:],
        lambda words: words[:1] * len(words),
        lambda words: words * 30,
        lambda words: [*words, " " * 3000000],
    ],
)
def test_any_wrong_output_has_a_page_and_is_wrong_on_its_own_too(client, slug, spoil):
    problem = solvers.PROBLEMS[slug]
    text = solvers.generate(slug, size=problem.size.clamp(40), cases=min(2, problem.most_cases))
    first, *rest = solvers.solve(slug, text).output.splitlines()
    output = "\n".join([" ".join(spoil(first.split())), *rest])
    link, verdict = link_to(client, slug, text, output), solvers.check(slug, text, output)
    page = client.get(link).text
    assert "<h1>Wrong answer" in page
    assert "out of order" not in page
    on_its_own = client.get(f"{link}/case/{verdict.case}")
    assert "<h1>Wrong answer on case 1" in on_its_own.text


def test_a_case_is_judged_on_its_own_only_if_its_line_is_known(client):
    link = link_to(client, "circle", "3" + " 2 1" * 2 + " 3 3 1 2", "1 2\n1 2 3")
    assert "verdict" not in client.get(f"{link}/case/2/result.json").json
    assert client.get(f"{link}/case/3/result.json").json["verdict"] == "accepted"


@pytest.mark.parametrize("slug", SLUGS)
def test_a_problems_page_can_be_pasted_whole(client, slug):
    page = client.get(f"/p/{slug}").text.partition("<main")[2]
    page = re.sub(r"</?(?:p|h\d|pre|li|div|summary|label|option|tr)\b.*?>", "\n", page, flags=re.S)
    text = html.unescape(re.sub(r"<.*?>", "", page, flags=re.S))
    assert solvers.solve(slug, text).output == answer(slug)


def test_an_input_that_suits_another_problem_better_leads_there(client):
    text = "1\n8\n1\n1 2\n3 2 1\n3 7 6 4\n3 4 7 1 2\n3 4 8 5 2 1\n5 6 3 7 4 1 2\n"
    page = client.get(link_to(client, "books", text)).text
    other = re.search(r'href="(.*?)">Solve it as Hidden', page)[1]
    assert client.get(f"{other}/output.txt").text == solvers.solve("circle", text).output


def test_a_link_whose_paste_is_now_refused_opens_the_form_with_the_reason(client):
    text = paste("ranking-group-as-name.txt").decode()
    link = links.make(links.Paste(text, "1 2 Eve"), "/r/ranking/", None)
    for path in link, f"{link}/case/1":
        page = client.get(path)
        assert (page.status_code, box(page), box(page, "output")) == (200, text, "1 2 Eve")
        assert "names in 3 columns" in page.text
    assert client.get(f"{link}/paste.txt").text == text


def test_a_case_on_its_own_keeps_what_only_the_whole_output_shows(client):
    link = link_to(client, "books", sample("books"), "1 0\n")
    assert "seems to be missing" in client.get(f"{link}/case/1/result.json").json["message"]


def test_an_input_that_is_pasted_as_the_output_is_noticed(client):
    assert "same text" in client.get(link_to(client, "books", *[sample("books")] * 2)).text
