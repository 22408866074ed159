"""The quick tests, as a browser without scripts sees them."""

import html
import re
import subprocess

import pytest

import solvers
from tests.support import SLUGS, action, answer, box, program, quick_inputs, sample


def quick_test(slug, number=1):
    """Return a quick test and a right output, as the form's fields."""
    text = quick_inputs(solvers.PROBLEMS[slug])[number - 1]
    return {"input": text.replace("\n", "\r\n"), "output": solvers.solve(slug, text).output}


@pytest.mark.parametrize("slug", SLUGS)
def test_right_outputs_lead_through_every_quick_test(client, store, slug):
    inputs = quick_inputs(solvers.PROBLEMS[slug])
    page = client.get(f"/p/{slug}?test=1")
    for number, text in enumerate(inputs, 1):
        assert box(page) == text
        assert box(page, "output") == ""
        assert 'id="ending"' not in page.text
        page = client.post(action(page), data=quick_test(slug, number), follow_redirects=True)
    assert "Passed all" in page.text
    assert 'href="#terminal"' in page.text
    assert not list(store.rglob("*.gz"))
    for number in len(inputs) + 1, 0, -1, "x", "":
        assert client.get(f"/p/{slug}?test={number}").status_code == 404


def test_the_ending_claims_only_the_tests_that_were_taken(client):
    last = len(quick_inputs(solvers.PROBLEMS["circle"]))
    data = quick_test("circle", last)
    page = client.post(f"/p/circle?test={last}", data=data, follow_redirects=True)
    assert f"Passed only test {last} " in page.text
    assert f"tests 1 to {last - 1}" in page.text
    assert "Passed all" not in page.text


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"output": " \n"}, "Paste your program’s output"),
        ({"input": sample("books"), "output": answer("books")}, "changed the input"),
        ({"input": ""}, "changed the input"),
    ],
)
def test_no_output_or_another_input_does_not_pass(client, change, says):
    response = client.post("/p/books?test=1", data=quick_test("books") | change)
    assert response.status_code == 422
    assert says in response.text
    assert action(response) == "/p/books?test=1"


def test_a_wrong_output_gets_its_verdict_and_can_be_tried_again(client):
    data = quick_test("circle", 2) | {"output": "0"}
    link = client.post("/p/circle?test=2&passed=1", data=data).location
    assert client.get(f"{link}/result.json").json["verdict"] == "wrong_answer"
    assert action(client.get(f"{link}/edit")) == "/p/circle?test=2"


def test_a_note_on_a_right_output_is_shown_before_the_next_test(client):
    data = quick_test("circle")
    data["output"] = "\n".join(data["output"].split())
    [note] = solvers.check("circle", **data).notes
    page = client.post("/p/circle?test=1", data=data).text
    assert note in html.unescape(page)
    assert 'href="/p/circle?test=2&amp;passed=1"' in page


def test_a_plain_post_of_a_quick_test_gets_its_link(client):
    assert "/r/books/" in client.post("/p/books", data=quick_test("books")).location


def href(page, label):
    """Return the address of the link whose text starts with `label`."""
    return html.unescape(re.search(rf'href="([^"]*)">{label}', page.text)[1])


def attempt(slug, number, mistake=None):
    """Return the form's fields for a quick test, with the output of a right or wrong program."""
    text = quick_inputs(solvers.PROBLEMS[slug])[number - 1]
    if mistake:
        output = subprocess.check_output(program(slug, mistake), input=text, encoding="utf-8")
    else:
        output = solvers.solve(slug, text).output
    return {"input": text, "output": output}


def test_a_failed_test_leads_back_to_itself_from_each_of_its_pages(client):
    link = client.post("/p/circle?test=4", data=attempt("circle", 4, "mirror")).location
    for page in client.get(link), client.get(f"{link}/case/2"):
        assert "quick test 4 of 6, for subtask 2" in page.text
        assert href(page, "Back to test 4") == "/p/circle?test=4"


def extra_text_on(page):
    return re.findall(r'<span class="extra">(.*?)</span>', page.text)


def with_echo(data):
    return data | {"output": data["input"] + data["output"]}


def test_the_input_in_an_output_is_asked_about_once_in_a_run(client):
    page = client.post("/p/books?test=1", data=with_echo(attempt("books", 1)))
    assert '<span class="input">' in page.text
    second = href(page, "No, my console")
    assert second == "/p/books?test=2&passed=1&console=1"
    third = client.post(second, data=with_echo(attempt("books", 2))).location
    assert third == "/p/books?test=3&passed=2&console=1"


def test_other_text_is_asked_about_every_time_and_does_not_count_as_an_echo(client):
    data = attempt("books", 2)
    data["output"] += "<b>done\n" * 9 + "Segmentation fault\n"
    page = client.post("/p/books?test=2&console=1", data=with_echo(data))
    assert extra_text_on(page) == ["&lt;b&gt;done", "Segmentation fault"]
    assert "8 more lines" in page.text
    page = client.post("/p/books?test=2", data=data)
    assert href(page, "No, my console") == "/p/books?test=3&passed=1"


def test_of_two_runs_in_one_console_window_the_last_run_counts(client):
    right, wrong = (with_echo(attempt("books", 1, mistake)) for mistake in (None, "unstable"))

    def post(first, last):
        output = f"{first['output']}$ ./a.out\n{last['output']}"
        return client.post("/p/books?test=1&console=1", data=right | {"output": output})

    assert "/r/books/" in post(right, wrong).location
    assert 'class="passed"' in post(wrong, right).text


def test_a_console_that_still_shows_the_test_before_passes(client):
    first, second = attempt("books", 1), attempt("books", 2)
    output = f"$ ./a.out < 1.in\n{first['output']}$ ./a.out < 2.in\n{second['output']}$ "
    page = client.post("/p/books?test=2&passed=1", data=second | {"output": output})
    assert href(page, "No, my console") == "/p/books?test=3&passed=2"


def test_an_output_that_is_not_judged_is_told_to_use_a_file_and_fails_nothing(client):
    address = "/p/books?test=2&passed=1"
    page = client.post(address, data=attempt("books", 2) | {"output": "Enter n: Killed"})
    assert page.status_code == 422
    assert action(page) == address
    assert "Enter n: Killed" in page.text
    assert 'class="advice"' in page.text
    assert "./a.out < books-quick-2.in > my-output.txt" in html.unescape(page.text)
    assert 'name="value_lines"' not in page.text


def test_the_lines_of_values_of_a_short_output_lead_to_its_verdict(client):
    data = attempt("books", 1)
    data["output"] = data["output"].splitlines()[0] + "\nKilled\n"
    assert 'name="value_lines"' in client.post("/p/books?test=1", data=data).text
    link = client.post("/p/books?test=1", data=data | {"value_lines": "1"}).location
    assert client.get(f"{link}/result.json").json["case"] == 2


def test_right_lines_of_values_pass_only_after_a_question_about_the_other_text(client):
    data = attempt("books", 1) | {"value_lines": "1"}
    data["output"] = "Result:\n" + "\n".join(data["output"].split())
    page = client.post("/p/books?test=1", data=data)
    assert extra_text_on(page) == ["Result:"]
    assert href(page, "No, my console") == "/p/books?test=2&passed=1"


def test_a_prompt_after_the_last_answer_is_asked_about(client):
    data = attempt("books", 1)
    data["output"] = data["input"] + data["output"].rstrip() + "li@pc:~/oj$ "
    page = client.post("/p/books?test=1", data=data)
    assert extra_text_on(page) == ["li@pc:~/oj$ "]
    assert href(page, "No, my console") == "/p/books?test=2&passed=1&console=1"


def test_a_run_can_stop_with_its_subtask(client):
    page = client.post(
        "/p/circle?test=3&passed=2", data=attempt("circle", 3), follow_redirects=True
    )
    ending = client.get(href(page, "stop at subtask 1"))
    assert "Passed the quick tests up to subtask 1" in ending.text
    assert href(ending, "Continue with subtask 2") == "/p/circle?test=4&passed=3"
    assert "stop at" not in client.get("/p/circle?test=3&passed=2").text


@pytest.mark.parametrize("address", ["/p/books?stop=1", "/p/circle?stop=1", "/p/circle?stop=7"])
def test_a_run_cannot_stop_where_no_subtask_ends(client, address):
    assert client.get(address).status_code == 404


def test_after_a_failed_test_a_run_can_still_stop_with_the_subtask_before(client):
    verdict = client.post(
        "/p/circle?test=5&passed=4", data=attempt("circle", 5, "mirror"), follow_redirects=True
    )
    ending = client.get(href(verdict, "stop at subtask 1"))
    assert "Passed the quick tests up to subtask 1" in ending.text
    # Back at the test, the program may have been changed, so nothing counts as passed.
    again = client.get(href(verdict, "Back to test 5"))
    ending = client.get(href(again, "stop at subtask 1"))
    assert "Stopped at subtask 1" in ending.text
    assert "Passed" not in ending.text


def test_a_run_that_goes_on_past_our_assumption_counts_every_test(client):
    page = client.get("/p/ranking?test=1")
    for number in range(1, 6):
        data = attempt("ranking", number, "dense-ranks")
        data["output"] = data["input"] + data["output"]
        page = client.post(page.request.url, data=data, follow_redirects=True)
        if 'class="passed"' in page.text:
            page = client.get(href(page, "(?:Continue|No, my console)"))
    assert "Passed all 5" in page.text
    assert re.search('id="assumed">[^<]*1, 1, 3', page.text)
