"""The form's "Generate a test"."""

from dataclasses import replace

import pytest

import solvers
from tests.support import SLUGS, box


def test_the_form_generates_a_test(client):
    response = client.get("/p/books?family=ties&size=5&seed=3")
    assert box(response) == solvers.generate("books", "ties", 5, seed=3)
    assert client.get("/p/books?family=ties&size=x").status_code == 422


@pytest.mark.parametrize("path", ["/api/v1/books/generate", "/p/books/generated.txt"])
def test_a_default_size_that_the_problem_does_not_allow_is_lowered(client, monkeypatch, path):
    books = solvers.PROBLEMS["books"]
    monkeypatch.setitem(solvers.PROBLEMS, "books", replace(books, size=books.size._replace(high=6)))
    assert client.get(path).text == solvers.generate("books", size=6)


@pytest.mark.parametrize(
    ("query", "flags"),
    [
        ("family=largest&size=5&cases=1&seed=3", "--family largest --seed 3"),
        ("family=random&size=1000&cases=4", "--family random --size 1000 --cases 4 --seed 0"),
    ],
)
def test_a_test_that_is_too_large_to_send_gets_its_command(client, query, flags):
    response = client.get(f"/p/circle?{query}")
    assert response.status_code == 413
    assert f"<code>pastejudge generate circle {flags}</code>" in response.text


@pytest.mark.parametrize("slug", SLUGS)
def test_the_largest_test_is_offered_only_if_the_form_can_send_it(client, slug):
    page = client.get(f"/p/{slug}").text
    is_sent = client.get(f"/p/{slug}?family=largest").status_code == 200
    assert ('<option value="largest"' in page) == is_sent
    assert (f"pastejudge generate {slug} --family largest" in page) != is_sent


@pytest.mark.slow
@pytest.mark.parametrize("slug", SLUGS)
def test_every_family_works_at_its_own_size(client, slug):
    families = solvers.PROBLEMS[slug].families
    for name in solvers.PROBLEMS[slug].sized_families:
        size = solvers.PROBLEMS[slug].size.clamp(families[name].size)
        response = client.get(f"/p/{slug}?family={name}&size=&seed=0")
        assert box(response) == solvers.generate(slug, name, size)
    assert client.get(f"/api/v1/{slug}/generate").text == solvers.generate(slug)
