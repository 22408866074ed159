"""Forms in any encoding, and uploads when the disk is full."""

import gzip
import tempfile
from urllib.parse import quote

import pytest
import requests

from bench import servers
from bench.servers import gunicorn, serving
from pastejudge.web import site
from tests.support import answer, link_to, sample, upload

BALLOT = "1\n张三 b c d 1\n"


def urlencoded(fields):
    body = "&".join(f"{name}={quote(value)}" for name, value in fields.items())
    return {"data": body, "content_type": "application/x-www-form-urlencoded"}


def unescaped(fields):
    body = b"&".join(name.encode() + b"=" + value for name, value in fields.items())
    return {"data": body, "content_type": "application/x-www-form-urlencoded"}


def multipart(fields, headers=""):
    head = '--b\r\nContent-Disposition: form-data; name="{}"\r\n' + headers + "\r\n"
    parts = [head.format(name).encode() + value + b"\r\n" for name, value in fields.items()]
    return {"data": b"".join(parts) + b"--b--", "content_type": "multipart/form-data; boundary=b"}


@pytest.mark.parametrize("form", [urlencoded, unescaped, multipart])
def test_a_field_is_decoded_as_a_file_is(client, form):
    def post(**fields):
        return client.post("/p/ranking", **form(fields))

    good, gbk = BALLOT.encode(), BALLOT.encode("gbk")
    assert post(input=good).location == link_to(client, "ranking", good)
    refused = post(input=gbk)
    assert (refused.status_code, "UTF-8" in refused.text) == (422, True)
    assert post(input=good, output=gbk).location == link_to(client, "ranking", good, gbk)


def test_the_api_refuses_a_field_that_is_not_utf8(client):
    form = multipart({"input": BALLOT.encode("gbk"), "output": b"x"})
    assert "UTF-8" in client.post("/api/v1/ranking/check", **form).json["detail"]


def test_a_multipart_field_may_declare_latin_1(client):
    text = "1\nZoë b c d 1\n"
    form = multipart(
        {"input": text.encode("latin-1")}, "Content-Type: text/plain; charset=ISO-8859-1\r\n"
    )
    assert client.post("/p/ranking", **form).location == link_to(client, "ranking", text)


def test_a_form_that_is_cut_anywhere_says_so(client):
    form = multipart({"input": b"1 1 1 5", "output": b"1"})
    for size in range(1, len(form["data"])):
        response = client.post("/p/books", **form | {"data": form["data"][:size]})
        assert (response.status_code, "cut short" in response.text) == (400, True)


@pytest.mark.parametrize("form", [urlencoded, multipart])
def test_a_flood_of_fields_is_refused(client, form):
    fields = {f"field{k}": b"\xff" for k in range(100)}
    assert client.post("/p/books", **form(fields)).status_code == 413


def spread(size):
    """An input with its ends far apart, so that one that lost a piece has another link."""
    first, rest = sample("books").split("\n", 1)
    return (first.ljust(size) + "\n" + rest).encode()


@pytest.mark.slow
def test_uploads_arrive_whole_when_the_disk_fills_up_part_of_the_way(client, tmp_path):
    command = ["sh", "-c", 'ulimit -f 3001 && exec "$@"', "sh", *gunicorn("app:app", "--workers=1")]
    with serving(command, {"PASTEJUDGE_STORE": str(tmp_path / "other")}) as server:
        text = spread(5_000_000)
        posted = requests.post(
            f"{server.url}/p/books", files={"input_file": text}, allow_redirects=False
        )
    assert posted.status_code == 303
    assert link_to(client, "books", text).endswith(posted.headers["Location"].split("/")[-1])


@pytest.mark.parametrize("size", [700_000, 1_500_000])
def test_uploads_are_answered_with_no_temporary_files_at_all(client, monkeypatch, size):
    body, headers = servers.multipart(input=spread(size), output=answer("books").encode())
    monkeypatch.setattr(tempfile, "tempdir", "/dev/null/none")
    checked = client.post("/api/v1/books/check", data=body, headers=headers)
    assert checked.json["verdict"] == "accepted"
    assert client.post("/api/v1/books/solve", data=spread(size)).json["output"] == answer("books")


def test_a_large_body_is_held_in_memory_only_under_a_slot(client, monkeypatch):
    monkeypatch.setattr(site, "WAIT_SECONDS", 0)
    with client.application.extensions["site"].slots:
        assert client.post("/upload", data=bytes(2_000_000)).status_code == 200
        monkeypatch.setattr(tempfile, "tempdir", "/dev/null/none")
        assert client.post("/upload", data=bytes(2_000_000)).status_code == 503


def test_damaged_gzip_is_blamed_on_its_type_only_if_it_was_treated_as_text(client):
    packed = gzip.compress(sample("books").encode())
    for body, blamed in (packed.decode(errors="replace"), True), (packed[:-9], False), ("1", False):
        for response in (
            client.post("/api/v1/books/solve", data=body, headers={"Content-Encoding": "gzip"}),
            client.post("/p/books", data={"input_gzip": upload(body)}),
        ):
            assert (response.status_code, "octet-stream" in response.text) == (400, blamed)
