"""Large requests take turns, and small requests do not wait for them."""

import gzip
from concurrent.futures import ThreadPoolExecutor

import pytest

import solvers
from pastejudge.settings import Settings
from pastejudge.web import create_app, resources
from tests.support import link_to, sample, upload

GZIP = {"Content-Encoding": "gzip"}


def test_when_busy_large_requests_get_503_and_small_ones_an_answer(client, store, monkeypatch):
    large = sample("books").encode().ljust(2_000_000)
    noisy = solvers.generate("circle", size=1000)
    elsewhere = create_app(Settings(str(store))).test_client()
    links = [
        link_to(elsewhere, "circle", noisy),
        link_to(elsewhere, "books", sample("books").encode().ljust(1_100_000)),
    ]
    monkeypatch.setattr(resources, "WAIT_SECONDS", 0.01)
    with client.application.extensions["resources"].slots:
        for response in [
            client.post("/api/v1/books/solve", data=large),
            client.post("/api/v1/books/solve", data=gzip.compress(large), headers=GZIP),
            client.post("/p/books", data={"input_gzip": upload(gzip.compress(large))}),
            *map(client.get, links),
        ]:
            assert response.status_code == 503
            assert response.headers["Retry-After"] == "5"
        assert client.get(link_to(client, "books", sample("books"))).status_code == 200
    assert client.post("/api/v1/books/solve", data=large + b" 7").status_code == 422
    assert client.post("/api/v1/books/solve", data=large).status_code == 200


def test_a_large_request_waits_for_a_slot(client):
    with ThreadPoolExecutor() as pool:
        with client.application.extensions["resources"].slots:
            waiting = pool.submit(
                client.post, "/api/v1/books/solve", data=sample("books").encode().ljust(2_000_000)
            )
            with pytest.raises(TimeoutError):
                waiting.result(0.2)
        assert waiting.result().status_code == 200


def test_a_short_link_with_many_cases_counts_as_large(client, monkeypatch):
    link = link_to(create_app(Settings(None)).test_client(), "circle", "2000\n" + "1\n" * 2000)
    assert len(link) < 200
    monkeypatch.setattr(resources, "WAIT_SECONDS", 0)
    with client.application.extensions["resources"].slots:
        assert client.get(link).status_code == 503
    assert client.get(link).status_code == 200
