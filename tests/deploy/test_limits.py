"""Requests at and past the limits, against real gunicorn with 1 GiB of memory."""

import gzip
from functools import cache

import pytest
import requests

from solvers.limits import MAX_BYTES
from tests import costly_inputs
from tests.servers import gunicorn, serving
from tests.support import answer, sample

pytestmark = pytest.mark.slow

GZIP = {"Content-Encoding": "gzip"}
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    """Start one worker that may have 1 GiB of data, including memory that it never touches."""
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
    """Return a valid input of this size. If the site silently cut it, it would get an answer."""
    return sample("books").encode().ljust(size)


@cache
def bomb():
    """Return a small gzip file that unpacks to 2 GB."""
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
    assert reply.status_code in (413, 422)
    assert "multipart/form-data." not in reply.text


def test_json_that_would_grow_in_memory_is_refused_unparsed(capped):
    body = b'{"input":[' + b"[]," * 25_000_000 + b"[]]}"
    assert requests.post(f"{capped.url}/api/v1/books/check", body).status_code == 422


def test_a_chunked_body_at_the_limit_is_solved(capped):
    response = requests.post(f"{capped.url}/api/v1/books/solve", iter([padded(MAX_BYTES)]))
    assert response.json()["output"] == answer("books")


# The deepest search, the most tokens, and wide text. `make worst` measures them all.
@pytest.mark.parametrize("name", ["n = 5,000", "33 million pages", "non-ASCII spaces"])
def test_the_worst_inputs_inside_the_limits_fit_in_memory(capped, name):
    slug, status, make = costly_inputs.INPUTS[name]
    posted = requests.post(
        f"{capped.url}/p/{slug}", files={"input_file": make()}, allow_redirects=False
    )
    assert posted.status_code == status
    for path in ("", "/result.json", "/table.csv") if status == 303 else ():
        response = requests.get(posted.headers["Location"] + path)
        assert response.status_code == 200
        assert len(response.content) < 4_000_000
