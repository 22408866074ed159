"""The JSON API."""

import gzip
import json

import pytest

import solvers
from tests.support import SLUGS, answer, paste, sample, upload


@pytest.mark.parametrize(
    "content_type",
    [None, "application/x-www-form-urlencoded", "application/json", "multipart/form-data"],
)
def test_the_body_is_the_input_whatever_its_type(client, content_type):
    response = client.post(
        "/api/v1/ranking/solve", data="1\na+b c%20 d=e f&g 1", content_type=content_type
    )
    assert response.json == {
        "output": "1 a+b c%20 d=e f&g\n",
        "notes": [],
        "doubts": [],
        "link": None,
    }


def test_a_gzip_body_gets_a_plain_text_answer_if_it_asks_for_one(client):
    headers = {"Accept": "text/plain", "Content-Encoding": "gzip"}
    response = client.post(
        "/api/v1/books/solve", data=gzip.compress(paste("books-sample.txt")), headers=headers
    )
    assert response.mimetype == "text/plain"
    assert response.text == answer("books")


@pytest.mark.parametrize(("output", "case"), [(answer("books"), None), ("0 1 2 0 1", 2), ("", 1)])
def test_check_takes_json_fields_or_files_and_its_link_shows_the_same(client, output, case):
    url, texts = "/api/v1/books/check?link=1", {"input": sample("books"), "output": output}
    result = client.post(url, json=texts).json
    assert list(result) == ["verdict", "message", "case", "notes", "doubts", "link"]
    assert result["verdict"] == ("wrong_answer" if case else "accepted")
    assert result["case"] == case
    assert client.post(url, data=texts, content_type="multipart/form-data").json == result
    assert (
        client.post(url, data={name: upload(text) for name, text in texts.items()}).json == result
    )
    assert client.get(result["link"] + "/result.json").json == result | {"output": answer("books")}


def test_an_undecodable_output_is_wrong_on_its_link_too(client):
    texts = {"input": "1\n? b c d 1", "output": "1 \ud800 b c d"}
    result = client.post("/api/v1/ranking/check?link=1", data=json.dumps(texts)).json
    assert result["verdict"] == "wrong_answer"
    assert client.get(result["link"] + "/result.json").json["verdict"] == "wrong_answer"


def test_a_large_json_body_with_escapes_is_read(client):
    texts = {"input": '1\n"{ \\ [ d 1' + "\n" * 2_000_000, "output": '1 "{ \\ [ d'}
    assert client.post("/api/v1/ranking/check", json=texts).json["verdict"] == "accepted"


@pytest.mark.parametrize(
    ("path", "request_", "status", "fields"),
    [
        ("books/solve", {"data": paste("books-letter.txt")}, 422, {"line": 5, "case": 1}),
        ("books/solve", {"data": f"1\n1\n1\n{2**64 + 1}"}, 413, {"line": 4, "case": 1}),
        ("books/solve", {"data": "x", "headers": {"Content-Encoding": "gzip"}}, 400, {}),
        (
            "books/solve",
            {"data": gzip.compress(b"1 1 1 55")[:-4], "headers": {"Content-Encoding": "gzip"}},
            400,
            {},
        ),
        ("books/solve", {"data": "x", "headers": {"Content-Encoding": "br"}}, 415, {}),
        ("books/solve", {"data": {"input": upload("1 1 1 1")}}, 422, {}),
        ("books/solve", {"method": "GET"}, 405, {}),
        ("books/check", {"json": {"input": "0", "output": "0"}}, 422, {"line": 1}),
        ("books/check", {"json": {"input": sample("books")}}, 422, {}),
        ("books/check", {"json": {"input": 1, "output": None}}, 422, {}),
        ("books/check", {"data": "[" * 100_000}, 422, {}),
        ("books/generate?size=101", {"method": "GET"}, 422, {}),
        ("circle/generate?family=largest", {"method": "GET"}, 413, {}),
        ("chess/solve", {}, 404, {}),
    ],
)
def test_an_api_error_is_rfc_9457_json(client, path, request_, status, fields):
    response = client.open(f"/api/v1/{path}", **{"method": "POST", **request_})
    assert response.status_code == status
    assert response.mimetype == "application/problem+json"
    body = response.json
    assert body.pop("detail")
    assert body.pop("title")
    assert body == {"type": "about:blank", "status": status, **fields}


def test_every_listed_family_can_be_generated(client):
    problems = client.get("/api/v1/problems").json["problems"]
    assert [problem["slug"] for problem in problems] == SLUGS
    assert {"name": "n", "min": 1, "max": 1000} in problems[2]["limits"]
    for problem in problems[:2]:  # The largest test of `circle` is too large to send.
        for family in problem["families"]:
            text = client.get(
                f"/api/v1/{problem['slug']}/generate?family={family}&size=4&cases=&seed=9"
            ).text
            assert text == solvers.generate(problem["slug"], family, 4, seed=9)
