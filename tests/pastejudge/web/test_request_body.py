"""Forms however they are framed, and uploads when the disk is full."""

import gzip
import tempfile
from random import Random
from urllib.parse import parse_qs, quote

import pytest

from tests import servers
from tests.support import answer, box, link_to, sample, upload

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
def test_a_field_gives_the_same_link_as_a_file(client, form):
    posted = client.post("/p/ranking", **form({"input": BALLOT.encode()}))
    assert posted.location == link_to(client, "ranking", BALLOT)


def test_a_long_urlencoded_field_reads_as_the_standard_library_reads_it(client):
    rng = Random(0)
    value = "".join(rng.choices(["%E5%BC%A0", "%2b", "+", "%z", "=", "é", "%0A"], k=99_999))
    page = client.post("/p/books", **unescaped({"input": value.encode()}))
    assert box(page) == parse_qs(f"input={value}")["input"][0]


def test_a_file_that_is_not_utf8_is_refused(client):
    gbk = BALLOT.encode("gbk")
    for response in (
        client.post("/p/ranking", data={"input_file": upload(gbk)}),
        client.post("/api/v1/ranking/check", data={"input": upload(gbk), "output": "x"}),
    ):
        assert response.status_code == 422
        assert "not valid UTF-8" in response.text


def test_a_multipart_field_may_declare_latin_1(client):
    text = "1\nZoë b c d 1\n"
    form = multipart(
        {"input": text.encode("latin-1")}, "Content-Type: text/plain; charset=ISO-8859-1\r\n"
    )
    assert client.post("/p/ranking", **form).location == link_to(client, "ranking", text)


def test_a_form_that_is_cut_anywhere_is_called_incomplete(client):
    form = multipart({"input": b"1 1 1 5", "output": b"1"})
    for size in range(1, len(form["data"])):
        response = client.post("/p/books", **form | {"data": form["data"][:size]})
        assert response.status_code == 400
        assert "incomplete" in response.text


@pytest.mark.parametrize("form", [urlencoded, multipart])
def test_a_form_with_too_many_fields_is_refused(client, form):
    fields = {f"field{k}": b"x" for k in range(100)}
    assert client.post("/p/books", **form(fields)).status_code == 413


def test_only_a_large_upload_needs_the_temporary_folder(client, monkeypatch):
    def check(size):
        text = sample("books").ljust(size).encode()
        body, headers = servers.multipart(input=text, output=answer("books").encode())
        return client.post("/api/v1/books/check", data=body, headers=headers)

    monkeypatch.setattr(tempfile, "tempdir", "/dev/null/none")
    assert check(900_000).json["verdict"] == "accepted"
    refused = check(1_500_000)
    assert refused.status_code == 503
    assert "temporary folder" in refused.json["detail"]


def test_damaged_gzip_is_blamed_on_its_type_only_if_it_was_treated_as_text(client):
    packed = gzip.compress(sample("books").encode())
    for body, blamed in (packed.decode(errors="replace"), True), (packed[:-9], False), ("", False):
        for response in (
            client.post("/api/v1/books/solve", data=body, headers={"Content-Encoding": "gzip"}),
            client.post("/p/books", data={"input_gzip": upload(body)}),
        ):
            assert response.status_code == 400
            assert ("octet-stream" in response.text) == blamed
