"""Limits, overload, proxies and logs: mostly against real gunicorn, under a memory cap."""

import gzip
import logging
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest
import requests

import solvers
from pastejudge.settings import Settings
from pastejudge.web import create_app, resources
from solvers.limits import MAX_BYTES
from tests import costly_inputs
from tests.servers import gunicorn, serving
from tests.support import answer, link_to, sample, upload

pytestmark = pytest.mark.slow

GZIP = {"Content-Encoding": "gzip"}
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    """One worker that may have 1 GiB of data, counting what it reserves and never touches."""
    command = [
        "sh",
        "-c",
        'ulimit -d 1048576 && exec "$@"',
        "sh",
        *gunicorn("app:app", "--workers=1"),
    ]
    env = {"PASTEJUDGE_STORE": str(tmp_path_factory.mktemp("store")), "OPENBLAS_NUM_THREADS": "1"}
    with serving(command, env) as server:
        yield server


def padded(size):
    """A valid input, so that one that was silently cut off would be answered."""
    return sample("books").encode().ljust(size)


@cache
def bomb():
    return gzip.compress(padded(1 << 24), 1) + gzip.compress(b" " * (1 << 24)) * 120


@pytest.mark.parametrize(
    ("path", "request_"),
    [
        ("/api/v1/books/solve", lambda: {"data": padded(MAX_BYTES + 1)}),
        ("/api/v1/books/solve", lambda: {"data": iter([padded(MAX_BYTES + 1)])}),
        ("/api/v1/books/solve", lambda: {"data": bomb(), "headers": GZIP}),
        ("/api/v1/books/check", lambda: {"data": bomb(), "headers": GZIP}),
        ("/p/books", lambda: {"files": {"input": (None, padded(MAX_BYTES + 1))}}),
        ("/p/books", lambda: {"files": {"input_file": padded(MAX_BYTES + 1)}}),
        ("/p/books", lambda: {"files": {"input_gzip": bomb()}}),
        ("/p/books", lambda: {"data": {"input": "\n" * 7_000_000}}),
        ("/p/books", lambda: {"data": "input=😀".encode().ljust(MAX_BYTES), "headers": FORM}),
        ("/p/books", lambda: {"data": b"input=%F0%9F%98%80".ljust(2 * MAX_BYTES), "headers": FORM}),
    ],
    ids=[
        "raw",
        "chunked",
        "gzip",
        "gzip json",
        "field",
        "file",
        "gzip file",
        "escapes",
        "emoji",
        "escaped emoji",
    ],
)
def test_too_much_is_refused_however_it_is_sent(capped, path, request_):
    assert requests.post(capped.url + path, **request_()).status_code == 413


@pytest.mark.parametrize("unit", [b"%20", b"%ff", b"%", "é1".encode()])
def test_a_small_gzipped_form_of_escapes_fits_in_memory(capped, unit):
    body = gzip.compress(b"input=%20" + unit * 5_900_000)
    reply = requests.post(f"{capped.url}/p/books", body, headers=FORM | GZIP)
    assert (reply.status_code in (413, 422), "multipart/form-data." in reply.text) == (True, False)


def test_json_that_would_swell_is_refused_unparsed(capped):
    body = b'{"input":[' + b"[]," * 25_000_000 + b"[]]}"
    assert requests.post(f"{capped.url}/api/v1/books/check", body).status_code == 422


def test_a_chunked_body_at_the_limit_is_solved(capped):
    response = requests.post(f"{capped.url}/api/v1/books/solve", iter([padded(MAX_BYTES)]))
    assert response.json()["output"] == answer("books")


# The deepest search, the most tokens, and wide text. `make worst` measures them all.
@pytest.mark.parametrize("name", ["n = 5,000", "33 million pages", "non-ASCII spaces"])
def test_the_worst_inputs_inside_the_limits(capped, name):
    slug, status, make = costly_inputs.INPUTS[name]
    posted = requests.post(
        f"{capped.url}/p/{slug}", files={"input_file": make()}, allow_redirects=False
    )
    assert posted.status_code == status
    for path in ("", "/result.json", "/table.csv") if status == 303 else ():
        response = requests.get(posted.headers["Location"] + path)
        assert response.status_code == 200
        assert len(response.content) < 4_000_000


def test_when_busy_large_requests_get_503_and_small_ones_an_answer(client, store, monkeypatch):
    large = padded(2_000_000)
    noisy = solvers.generate("circle", size=1000)
    elsewhere = create_app(Settings(str(store))).test_client()
    links = [link_to(elsewhere, "circle", noisy), link_to(elsewhere, "books", padded(1_100_000))]
    monkeypatch.setattr(resources, "WAIT_SECONDS", 0.01)
    with client.application.extensions["resources"].slots:
        for response in [
            client.post("/api/v1/books/solve", data=large),
            client.post("/api/v1/books/solve", data=gzip.compress(large), headers=GZIP),
            client.post("/p/books", data={"input_gzip": upload(gzip.compress(large))}),
            *map(client.get, links),
        ]:
            assert (response.status_code, response.headers["Retry-After"]) == (503, "5")
        assert client.get(link_to(client, "books", sample("books"))).status_code == 200
    assert client.post("/api/v1/books/solve", data=large + b" 7").status_code == 422
    assert client.post("/api/v1/books/solve", data=large).status_code == 200


def test_a_large_request_waits_for_a_slot(client):
    with ThreadPoolExecutor() as pool:
        with client.application.extensions["resources"].slots:
            waiting = pool.submit(client.post, "/api/v1/books/solve", data=padded(2_000_000))
            with pytest.raises(TimeoutError):
                waiting.result(0.2)
        assert waiting.result().status_code == 200


def test_forwarded_headers_are_believed_only_when_a_setting_says_so(capped):
    headers = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "judge.example"}
    headers["X-Forwarded-Prefix"] = "/class/"
    url, text = "/api/v1/books/solve?link=1", sample("books")
    direct = requests.post(capped.url + url, text, headers=headers).json()["link"]
    assert direct.startswith(f"{capped.url}/r/")
    proxied = create_app(Settings(None, proxies=1)).test_client()
    assert (
        proxied.post(url, data=text, headers=headers)
        .json["link"]
        .startswith("https://judge.example/class/r/")
    )


def test_logs_hold_no_text_and_no_token(client, caplog, monkeypatch):
    name = "".join(["A", "da"])  # so that no source line in a traceback holds it
    link = link_to(create_app(Settings(None)).test_client(), "ranking", f"1\n{name} b c d 1")
    monkeypatch.setattr(solvers, "solve_text", lambda problem, text, admit: int(text))
    assert client.get(link).status_code == 500
    logging.getLogger("werkzeug").error('"GET %s/edit HTTP/1.1"', link)
    assert "ValueError in link_pages.result" in caplog.text
    assert "/r/ranking/TOKEN/edit" in caplog.text
    assert name not in caplog.text
    assert link.split("/")[-1] not in caplog.text
