"""A problem's form and its quick tests, as a browser without scripts sees them."""

import base64
import html
import re

import pytest

import solvers
from pastejudge import links
from pastejudge.web.rendering.form_page import MAX_EDITABLE
from solvers.generating.testset import quick_inputs
from tests.support import SLUGS, answer, largest, link_to, sample, upload


def box(response, name="input"):
    found = re.search(rf'<textarea id="{name}".*?>\n(.*?)</textarea>', response.text, re.S)
    return html.unescape(found[1])


def action(response):
    return html.unescape(re.search(r'<form id="solve".*?action="(.*?)"', response.text)[1])


def quick_test(slug, number=1):
    """A quick test and a right output, as the form's fields."""
    text = quick_inputs(solvers.PROBLEMS[slug])[number - 1]
    return {"input": text.replace("\n", "\r\n"), "output": solvers.solve(slug, text).output}


def test_an_error_keeps_both_texts_and_shows_the_line(client):
    text = "\n" + sample("books").replace("4 5", "4 </textarea>\x07")
    response = client.post("/p/books", data={"input_file": upload(text), "output": "0 1"})
    assert response.status_code == 422
    assert (box(response), box(response, "output")) == (text, "0 1")
    assert 'data-line="6" data-column="2"' in response.text
    assert "&lt;/textarea&gt;&lt;U+0007&gt;" in response.text


@pytest.mark.slow
def test_an_error_in_a_large_input_shows_only_its_lines(client):
    response = client.post("/p/circle", data={"input_file": upload(largest()[0][:-1] + "x")})
    assert (response.status_code, box(response)) == (422, "")
    assert '<th scope="row">10001</th>' in response.text
    assert len(response.data) < 40_000


def test_a_text_too_large_to_edit_is_offered_as_a_download(client):
    text = "x\n" * (MAX_EDITABLE // 2) + "y"
    response = client.post("/p/books", data={"input_file": upload(text)})
    assert (box(response), "too large to edit" in response.text) == ("", True)
    assert base64.b64decode(re.search(r'base64,(.*?)" download', response.text)[1]) == text.encode()


@pytest.mark.parametrize("sizes", [(MAX_EDITABLE, MAX_EDITABLE), (2_500_000, 2_500_000)])
def test_a_refilled_form_stays_under_4_mb(client, sizes):
    data = {"input_file": upload('"' * sizes[0]), "output_file": upload("&" * sizes[1])}
    assert 2_500_000 < len(client.post("/p/books", data=data).data) < 4_000_000


def test_a_file_wins_over_the_field_and_an_empty_one_is_a_wrong_answer(client):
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
    assert (response.status_code, box(response)) == (422, "2\nx\n")


def test_the_form_generates_a_test_or_gives_the_command(client):
    response = client.get("/p/books?family=ties&size=5&seed=3")
    assert box(response) == solvers.generate("books", "ties", 5, seed=3)
    command = "<code>pastejudge generate circle --family largest"
    assert command in client.get("/p/circle?family=largest").text
    assert client.get("/p/books?family=ties&size=x").status_code == 422


@pytest.mark.slow
@pytest.mark.parametrize("slug", SLUGS)
def test_every_family_on_offer_works_at_its_own_size(client, slug):
    families = solvers.PROBLEMS[slug].families
    offered = re.findall(r'<option value="(.*?)"', client.get(f"/p/{slug}").text)
    assert offered == [name for name in families if (slug, name) != ("circle", "largest")]
    for name in offered:
        response = client.get(f"/p/{slug}?family={name}&size=&seed=0")
        assert box(response) == solvers.generate(slug, name, families[name].size)
    assert client.get(f"/api/v1/{slug}/generate").text == solvers.generate(slug, size=8)


@pytest.mark.parametrize("slug", SLUGS)
def test_right_outputs_lead_through_every_quick_test(client, store, slug):
    inputs = quick_inputs(solvers.PROBLEMS[slug])
    page = client.get(f"/p/{slug}?test=1")
    for number, text in enumerate(inputs, 1):
        assert (box(page), box(page, "output"), "Passed all" in page.text) == (text, "", False)
        page = client.post(action(page), data=quick_test(slug, number), follow_redirects=True)
    assert "Passed all" in page.text
    assert "say little about size and speed" in page.text
    assert not list(store.rglob("*.gz"))
    for number in len(inputs) + 1, 0, -1, "x", "":
        assert client.get(f"/p/{slug}?test={number}").status_code == 404


def test_the_ending_claims_only_the_tests_that_were_taken(client):
    last = len(quick_inputs(solvers.PROBLEMS["circle"]))
    data = quick_test("circle", last)
    page = client.post(f"/p/circle?test={last}", data=data, follow_redirects=True)
    assert f"Passed test {last} of {last}" in page.text
    assert "Passed all" not in page.text


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"output": " \n"}, "Paste your program’s output"),
        ({"input": sample("books"), "output": answer("books")}, "no longer that of quick test 1"),
        ({"input": ""}, "no longer that of quick test 1"),
    ],
)
def test_no_output_or_another_input_does_not_pass(client, change, says):
    response = client.post("/p/books?test=1", data=quick_test("books") | change)
    assert (response.status_code, says in response.text) == (422, True)
    assert action(response) == "/p/books?test=1"


def test_a_wrong_output_gets_its_verdict_and_can_be_tried_again(client):
    data = quick_test("circle", 2) | {"output": "0"}
    link = client.post("/p/circle?test=2&passed=1", data=data).location
    assert client.get(f"{link}/result.json").json["verdict"] == "wrong_answer"
    assert action(client.get(f"{link}/edit")) == "/p/circle?test=2"


def test_a_remark_on_a_right_output_is_shown_before_going_on(client):
    data = quick_test("circle")
    data["output"] = "\n".join(data["output"].split())
    [note] = solvers.check("circle", **data).notes
    page = client.post("/p/circle?test=1", data=data).text
    assert note in html.unescape(page)
    assert 'href="/p/circle?test=2&amp;passed=1"' in page


def test_a_plain_post_of_a_quick_test_gets_its_link(client):
    assert "/r/books/" in client.post("/p/books", data=quick_test("books")).location


def test_every_address_on_the_form_keeps_a_path_prefix(client):
    link = link_to(client, "circle", solvers.generate("circle", size=600))
    for path in link.removeprefix("http://localhost") + "/edit", "/p/books?test=1":
        page = client.get(path, base_url="http://localhost/judge").text
        addresses = re.findall(r'(?:href|action|data-upload|data-api)="(/.*?)"', page)
        assert {address.split("/")[1] for address in addresses} == {"judge"}
