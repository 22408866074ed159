"""Every row of pastes/index.tsv, through the form, the API and the command line alike."""

import html
import re

import pytest
from click.testing import CliRunner

from pastejudge.cli import main
from tests.support import INDEX, TESTS, paste, reading_buttons, upload

# Each of these three returns the error's message, or else the answer and whether it has notes.


def by_form(client, slug, name):
    response = client.post(f"/p/{slug}", data={"input_file": upload(paste(name))})
    if response.status_code == 422:
        return html.unescape(re.search(r'id="alert".*?<p>(.*?)</p>', response.text, re.S)[1])
    link = response.location
    is_noted = 'aria-label="Notes' in client.get(link).text
    return client.get(f"{link}/output.txt").text, is_noted


def by_api(client, slug, name):
    response = client.post(f"/api/v1/{slug}/solve", data=paste(name))
    if response.status_code == 422:
        if "line" in response.json:
            assert response.json["detail"].startswith(f"Line {response.json['line']}")
        return response.json["detail"]
    return response.json["output"], bool(response.json["notes"])


def by_command(client, slug, name):
    result = CliRunner().invoke(main, ["solve", slug, str(TESTS / "pastes" / name)])
    if result.exit_code == 3:
        assert not result.stdout
        return result.stderr.removeprefix("Bad input. ")
    assert result.exit_code == 0
    return result.stdout, bool(result.stderr)


READINGS = {
    "books-wrapped.txt": [paste("books-sample.txt").decode()],
    "circle-title-or-count.txt": ["1\n3\n3\n1 2\n", "2\n1\n3\n3\n1 2\n"],
}


@pytest.mark.parametrize("name", [row["file"] for row in INDEX if row["expect"] == "asked"])
def test_the_form_offers_each_reading_of_a_paste_that_is_asked_about(client, name):
    address, text = f"/p/{name.split('-')[0]}", paste(name).decode()
    replies = [
        client.post(address, data={"input": text, "reading": button})
        for button in reading_buttons(client.post(address, data={"input": text}))
    ]
    assert [client.get(f"{one.location}/input.txt").text for one in replies] == READINGS[name]


@pytest.mark.parametrize("way", [pytest.param(by_form, marks=pytest.mark.slow), by_api, by_command])
@pytest.mark.parametrize("row", INDEX, ids=lambda row: row["file"])
def test_each_sample_paste_does_what_its_index_says(client, way, row):
    result = way(client, row["file"].split("-")[0], row["file"])
    expected = row["answer_or_line"]
    expect = row["expect"]
    if isinstance(result, str):
        assert expect in ("asked", "refused", "same-or-refused", "not-silent"), result
        assert re.match(rf"Line {expected}\b" if expected.isdecimal() else r"\w", result)
        return
    output, noted = result
    if expect != "not-silent":
        assert expect not in ("asked", "refused")
        assert output == paste(expected).decode()
    if expect in ("clean", "noted", "not-silent"):
        assert noted == (expect != "clean")
