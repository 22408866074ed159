"""What the verdict page and the quick tests make of a console's copy, without scripts."""

import html
import re
import subprocess

import solvers
from solvers.generating.testset import quick_inputs
from tests.support import TESTS, link_to, program

BOOKS = (TESTS / "outputs/books.in").read_text()


def verdict_on(client, name):
    return link_to(client, "books", BOOKS, (TESTS / f"outputs/{name}.out").read_bytes())


def href(page, label):
    return html.unescape(re.search(rf'href="([^"]*)">{label}', page.text)[1])


def attempt(slug, number, mistake=None):
    text = quick_inputs(solvers.PROBLEMS[slug])[number - 1]
    if mistake:
        output = subprocess.check_output(program(slug, mistake), input=text, encoding="utf-8")
    else:
        output = solvers.solve(slug, text).output
    return {"input": text, "output": output}


def test_wrong_cases_are_drawn_and_the_others_folded(client):
    page = client.get(verdict_on(client, "banner-wrong")).text
    cases = re.findall(r'<(\w+) class="card case.*?id="case-(\d)"', page)
    assert cases == [("section", "2"), ("details", "1"), ("details", "3")]
    dimmed = re.findall(r'<tr class="dim"><th scope="row">(\d+)', page)
    assert dimmed == ["1", "6"]


def test_after_a_crash_only_the_first_case_with_no_line_is_drawn(client):
    page = client.get(link_to(client, "books", BOOKS, "1 0 2\n")).text
    assert re.findall(r'<section class="card case.*?id="case-(\d)"', page) == ["2"]


def test_an_output_can_be_judged_without_its_strays(client):
    page = client.get(verdict_on(client, "console-wrong")).text
    fields = dict(re.findall(r'name="(\w+_source|drop_strays)" value="(.*?)"', page))
    link = client.post("/p/books", data=fields).location
    assert client.get(f"{link}/your-output.txt").text == "1 0 2\n3 2 1 0\n1 0\n"
    assert client.get(f"{link}/result.json").json["message"].startswith("Case 2: your output has")


def test_a_blank_line_is_corrected_in_a_box(client):
    page = client.get(verdict_on(client, "blank-ends") + "/case/1/edit").text
    assert "The link’s output" not in page


def test_a_failed_test_leads_back_to_itself_from_each_of_its_pages(client):
    link = client.post("/p/circle?test=4", data=attempt("circle", 4, "mirror")).location
    for page in client.get(link), client.get(f"{link}/case/2"):
        assert "quick test 4 of 6, for subtask 2" in page.text
        assert href(page, "Back to test 4") == "/p/circle?test=4"


def test_an_echo_passes_and_other_lines_are_asked_about(client):
    data = attempt("books", 1)
    data["output"] = data["input"] + data["output"]
    assert client.post("/p/books?test=1", data=data).location == "/p/books?test=2&passed=1"
    data["output"] += "<b>done\n" * 9
    page = client.post("/p/books?test=1", data=data)
    assert "Did your program print this?" in page.text
    assert (page.text.count("<td>&lt;b&gt;done"), "1 more line" in page.text) == (8, True)
    assert href(page, "No, go on") == "/p/books?test=2&passed=1"


def test_a_prompt_after_the_last_answer_is_asked_about_and_can_be_dropped(client):
    data = attempt("books", 1)
    data["output"] = data["input"] + data["output"].rstrip() + "li@pc:~/oj$ "
    page = client.post("/p/books?test=1", data=data)
    assert "<td>li@pc:~/oj$" in page.text
    assert "if that tells of a crash" in page.text
    assert href(page, "No, go on") == "/p/books?test=2&passed=1"
    link = client.post("/p/books", data=data | {"drop_strays": "1"}).location
    assert client.get(f"{link}/result.json").json["verdict"] == "accepted"


def test_the_page_leads_with_the_mistake_and_the_message_with_the_echo(client):
    link = verdict_on(client, "console-wrong")
    page = client.get(link).text
    assert page.index('"lead">Case 2 (line 14) is wrong') < page.index("also holds the input")
    assert client.get(f"{link}/result.json").json["message"].startswith("Your output also holds")


def test_a_run_can_stop_with_its_subtask(client):
    page = client.post(
        "/p/circle?test=3&passed=2", data=attempt("circle", 3), follow_redirects=True
    )
    ending = client.get(href(page, "stop at subtask 1"))
    assert "Passed the quick tests up to subtask 1" in ending.text
    assert href(ending, "Go on to subtask 2") == "/p/circle?test=4&passed=3"
    assert "stop at" not in client.get("/p/circle?test=3&passed=2").text
    assert client.get("/p/circle?stop=7&passed=1").status_code == 404


def test_a_run_that_goes_on_past_our_assumption_counts_every_test(client):
    page = client.get("/p/ranking?test=1")
    for number in range(1, 6):
        data = attempt("ranking", number, "dense-ranks")
        data["output"] = data["input"] + data["output"]
        page = client.post(page.request.url, data=data, follow_redirects=True)
        if "1, 1, 2 after a tie" in page.text:
            page = client.get(href(page, "Go on"))
    assert "Passed all 5" in page.text
    assert "only from our assumption" in page.text
