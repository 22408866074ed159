"""What a result says of an output, without scripts."""

import re

import pytest

import solvers
from tests.support import TESTS, link_to, sample

BOOKS = (TESTS / "outputs/books.in").read_text()


def verdict_on(client, name):
    return link_to(client, "books", BOOKS, (TESTS / f"outputs/{name}.out").read_bytes())


def test_wrong_cases_are_drawn_and_the_others_folded(client):
    page = client.get(verdict_on(client, "banner-wrong")).text
    cases = re.findall(r'<(\w+) class="card case.*?id="case-(\d)"', page)
    assert cases == [("section", "2"), ("details", "1"), ("details", "3")]
    dimmed = re.findall(r'<tr class="extra"><th scope="row">(\d+)', page)
    assert dimmed == ["1", "6"]


def test_after_a_crash_only_the_first_case_with_no_line_is_drawn(client):
    page = client.get(link_to(client, "books", BOOKS, "1 0 2\n")).text
    assert re.findall(r'<section class="card case.*?id="case-(\d)"', page) == ["2"]


def test_a_label_is_dimmed_within_the_line_of_its_answer(client):
    page = client.get(verdict_on(client, "numbered-labels")).text
    assert '<span class="extra">Case 1 </span><span class="values">1 0 2</span>' in page


def test_checking_again_uses_only_the_lines_of_values_without_the_echo(client):
    copy = f"$ ./a\n{BOOKS}1 0 2\n3 1 2\n1 0\n$ "
    page = client.get(link_to(client, "books", BOOKS, copy)).text
    assert "<h1>Not judged" in page
    link = client.post(re.search(r'method="post" action="(.*?)"', page)[1]).location
    assert client.get(f"{link}/your-output.txt").text == "1 0 2\n3 1 2\n1 0\n"
    assert client.get(f"{link}/result.json").json["case"] == 2


@pytest.mark.parametrize("name", ["totals-behind-labels", "console-wrong", "console-right"])
def test_checking_again_is_not_offered_if_it_would_show_nothing_new(client, name):
    link = verdict_on(client, name)
    assert "value-lines" not in client.get(link).text
    assert client.post(f"{link}/value-lines").location == link


def test_the_page_advises_a_file_and_the_api_gives_only_facts(client):
    link = verdict_on(client, "console-mixed")
    assert "&gt; my-output.txt" in client.get(link).text
    assert "output.txt" not in client.get(f"{link}/result.json").json["message"]


def headline_of(client, name):
    page = client.get(verdict_on(client, name)).text
    return re.search(r'<header class="headline.*?</header>', page, re.S)[0]


def test_right_answers_in_a_console_are_not_red_and_the_headline_excuses_the_console(client):
    headline = headline_of(client, "console-right")
    assert 'class="headline unsure"' in headline
    assert "not a mistake" in headline


def test_a_wrong_case_in_a_console_is_red(client):
    assert 'class="headline bad"' in headline_of(client, "console-wrong")


def test_the_headline_on_labelled_lines_that_are_not_judged_says_to_remove_the_label(client):
    assert "remove" in headline_of(client, "totals-behind-labels")


def test_the_page_leads_with_the_wrong_case_and_its_line(client):
    page = client.get(verdict_on(client, "console-wrong")).text
    assert '"lead">Case 2 (line 14)' in page


def test_among_many_cases_the_page_opens_at_the_first_wrong_one(client):
    link = link_to(client, "circle", "500\n" + "1\n" * 500, "1\n" * 344 + "2\n" * 156)
    assert re.findall(r'id="case-(\d+)"', client.get(link).text)[0] == "345"
    assert re.findall(r'id="case-(\d+)"', client.get(f"{link}?from=9999").text)[-1] == "500"


@pytest.mark.parametrize("slug", ["books", "ranking", "circle"])
@pytest.mark.parametrize(
    "spoil",
    [
        lambda words: [*words, "99"],
        lambda words: ["-1"] * len(words),
        lambda words: words[1:],
        lambda words: words[:1] * len(words),
        lambda words: words * 30,
    ],
)
def test_any_wrong_output_has_a_page_and_is_wrong_on_its_own_too(client, slug, spoil):
    problem = solvers.PROBLEMS[slug]
    text = solvers.generate(slug, size=problem.size.clamp(40), cases=min(2, problem.max_cases))
    first, *rest = solvers.solve(slug, text).output.splitlines()
    output = "\n".join([" ".join(spoil(first.split())), *rest])
    link, verdict = link_to(client, slug, text, output), solvers.check(slug, text, output)
    page = client.get(link).text
    assert "<h1>Wrong answer" in page
    assert "out of order" not in page
    on_its_own = client.get(f"{link}/case/{verdict.case}")
    assert "<h1>Wrong answer on case 1" in on_its_own.text


@pytest.mark.parametrize(
    ("output", "heading"),
    [
        (BOOKS.replace("4 5", "4 n:\n5") + "1 0 2\n", "Not judged"),
        ("1 " * 1_600_000, "Wrong answer"),
    ],
    ids=["mixed", "flood"],
)
def test_an_output_that_cannot_be_split_into_cases_blames_no_case(client, output, heading):
    link = link_to(client, "books", BOOKS, output)
    page, reply = client.get(link).text, client.get(f"{link}/result.json").json
    assert f"<h1>{heading}" in page
    assert "✗" not in page
    assert reply["verdict"] == "wrong_answer"
    assert reply["case"] is None


def test_markup_in_extra_text_stays_text(client):
    page = client.get(link_to(client, "books", sample("books"), "<Output>\n0 1\n1 0")).text
    assert "&lt;Output&gt;" in page
    assert "<Output>" not in page
