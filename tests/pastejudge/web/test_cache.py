"""Visitors of one link share its work, within a bound on memory and time."""

from concurrent.futures import ThreadPoolExecutor
from threading import Condition, Semaphore

import pytest

import solvers
from pastejudge.settings import Settings
from pastejudge.web import cache, create_app, resources
from tests.support import largest, link_to, medium


@pytest.fixture
def solved(monkeypatch):
    """Record each text that is solved."""
    texts, solve = [], solvers.solve_text

    def recording(problem, text, before_solving=lambda sizes: None):
        texts.append(text)
        return solve(problem, text, before_solving)

    monkeypatch.setattr(solvers, "solve_text", recording)
    return texts


def test_a_text_is_solved_once_for_its_post_pages_and_downloads(client, solved):
    link = link_to(client, "circle", medium())
    for path in "", "", "?from=1", "/output.txt", "/input.txt", "/table.csv", "/result.json":
        assert client.get(link + path).status_code == 200
    assert len(solved) == 1


def test_the_first_view_is_the_page_that_any_other_instance_shows(client, store):
    link = link_to(client, "circle", "Input:\r\n" + medium(), "1 2 3\r\n")
    first_view = client.application.test_client().get(link).text
    assert first_view == create_app(Settings(str(store))).test_client().get(link).text


@pytest.mark.slow
def test_two_of_the_largest_links_are_kept_together(client, solved, monkeypatch):
    text = largest()[0]
    monkeypatch.setattr(cache, "monotonic", lambda: 0)
    client.application.extensions["resources"].cache = cache.Cache(resources.CACHE_BYTES)
    links = [link_to(client, "circle", text + end) for end in ("", " ")]
    solved.clear()
    for path in "", "?from=2", "/output.txt", "/input.txt", "/table.csv":
        assert [client.get(link + path).status_code for link in links] == [200, 200]
    assert len(solved) == 0


def test_every_page_of_a_removed_link_stops_opening_within_a_minute(store, monkeypatch):
    now = 0
    monkeypatch.setattr(cache, "monotonic", lambda: now)
    client = create_app(Settings(str(store))).test_client()
    link = link_to(client, "circle", medium())
    next((store / "texts").iterdir()).unlink()
    files = "", "/output.txt", "/paste.txt", "/edit"
    paths = [case + file for case in ("", "/case/1") for file in files]
    now = cache.KEPT_SECONDS - 1  # the last moment at which a page can be made
    assert 200 in [client.get(link + path).status_code for path in paths]
    now += cache.KEPT_SECONDS - 1  # the last moment at which that page is in the cache
    assert client.get(f"{link}/case/1?from=1").status_code == 404
    now = 45  # The rest of the minute is for making the pages.
    assert {client.get(link + path).status_code for path in paths} == {404}


def test_the_cache_drops_the_least_recently_used_value_and_skips_a_huge_value():
    kept, made = cache.Cache(10**6), []
    kept.put("huge", None, 10**6)
    for key, size in ("a", 4), ("b", 4), ("huge", 10), ("a", 4), ("c", 4), ("a", 4), ("b", 4):
        kept.get(key, lambda key=key: made.append(key), lambda _, size=size: size * 10**5)
    assert made == ["a", "b", "huge", "c", "b"]


@pytest.mark.parametrize("outcome", ["value", KeyError()])
def test_waiting_callers_share_a_value_or_an_error_and_only_a_value_is_cached(outcome, monkeypatch):
    waiting, calls = Semaphore(0), []

    class Watched(Condition):
        def wait(self):
            waiting.release()
            return super().wait()

    def work():
        calls.append(1)
        if len(calls) == 1:
            assert all(waiting.acquire(timeout=30) for _ in range(3))
            assert kept.get("other", lambda: "meanwhile", len) == "meanwhile"
        if outcome != "value":
            raise outcome
        return outcome

    monkeypatch.setattr(cache, "Condition", Watched)
    kept = cache.Cache(10**6)
    with ThreadPoolExecutor(4) as pool:
        callers = [pool.submit(kept.get, "key", work, len) for _ in range(4)]
    assert [one.exception() or one.result() for one in callers] == [outcome] * 4
    assert len(calls) == 1
    assert kept.get("key", lambda: "anew", len) == ("value" if outcome == "value" else "anew")
