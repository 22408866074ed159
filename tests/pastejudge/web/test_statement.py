"""The statement on a problem's page."""

import html
import re

import pytest

import solvers
from tests.solvers.circle.oracle import circles
from tests.support import SLUGS, answer


def statement(client, slug):
    return re.search(
        r'<article class="statement".*</article>', client.get(f"/p/{slug}").text, re.S
    )[0]


def text_of(markup):
    return html.unescape(re.sub(r"<.*?>", "", markup))


@pytest.mark.parametrize("slug", SLUGS)
def test_a_statement_ends_with_its_reference_solution_folded_away(client, slug):
    last = statement(client, slug).rsplit("<details>", 1)[1]
    shown = re.search(r"<pre.*?>(.*?)</pre>", last, re.S)[1]
    assert html.unescape(shown) == solvers.PROBLEMS[slug].reference


@pytest.mark.parametrize("slug", SLUGS)
def test_no_line_above_the_sample_could_be_taken_for_its_count(client, slug):
    above, _ = statement(client, slug).split("Sample input")
    assert re.findall(r"^\s*\d.*", text_of(above), re.M) == []


def test_the_worked_example_has_the_one_answer_that_it_gives(client):
    example = text_of(statement(client, "circle").split("An example")[1])
    sets = tuple(frozenset(map(int, s.split(","))) for s in re.findall(r"S\d = {(.*?)}", example))
    answer = re.search(r"the answer is ([\d ]+)", example)[1]
    assert circles(6)[sets] == [list(map(int, answer.split()))]


@pytest.mark.parametrize("slug", SLUGS)
def test_a_problems_page_can_be_pasted_whole(client, slug):
    page = client.get(f"/p/{slug}").text.partition("<main")[2]
    page = re.sub(r"</?(?:p|h\d|pre|li|div|summary|label|option|tr)\b.*?>", "\n", page, flags=re.S)
    text = html.unescape(re.sub(r"<.*?>", "", page, flags=re.S))
    assert solvers.solve(slug, text).output == answer(slug)
