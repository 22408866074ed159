"""Links last for ever. Add to RELEASED and to stored/, but never change what is there."""

import gzip
import hashlib
import shutil

import pytest

from pastejudge import links
from pastejudge.settings import Settings
from pastejudge.web import create_app
from tests.support import TESTS, answer, link_to, medium, paste, sample, upload

SEVENTY = (
    "1 48 60 55 44 28 7 25 42 24 36 69 29 49 65 32 10 64 41 15 3 43 67 61 30 9 63 46 70 56 6 53 "
    "17 18 20 54 16 59 8 45 66 39 38 22 31 37 62 68 21 50 13 23 57 40 12 35 5 51 2 26 33 47 11 "
    "19 58 27 52 14 34 4\n"
)
RELEASED = [
    ("books/aM-Iy5jJWMFIw4TIEksZcJgqmQD4YchlxmSoYcZkpQCFQhSEXAA71f49591", answer("books"), None),
    (
        "ranking/aM-Z6umfBkx2dCs_m9j2dPVvheV_3k11TFF5s3fq0da2CkYKxgiFXVP7h1Qpe-cWHVyocbi1OVLgw48KmC"
        "xsu7AVKGgGln27ofzajTwFIPd-1CEQ97ZgFop7s2As14L-hAi4zuIwU8OjnMlbA4zwuAA3c262e3e",
        paste("ranking-scripts.ans").decode(),
        "right",
    ),
    (
        "circle/aNY7bFcAgCEP_MwUjiA-U_QdrE2yPD0i4iIEOx-Bx64yj4tSSNqmDwLJNpXvTO2KstKmT2sLo4It_hZvWhA"
        "BHymwWlYhiXSGZFLCUBJ3iEpepgUtA42ObQv-aBFlL6CmN9Rp7bufzAg282a79a1",
        answer("circle"),
        "empty",
    ),
    ("circle/b79479517f85a406b277c51a0fe5069578646938500001b19aa2bc238", SEVENTY, None),
    (
        "circle/b79479517f85a406b277c51a0fe5069578646938500001b19"
        "203e02283bc0b1ba29b904e5ce6eb5e3828d5103000000c8a0cb0682",
        SEVENTY,
        "mirror image",
    ),
]


@pytest.mark.parametrize(("link", "output", "message"), RELEASED)
def test_a_released_link_opens(client, store, link, output, message):
    shutil.copytree(TESTS / "stored", store)
    assert client.get(f"/r/{link}").status_code == 200
    result = client.get(f"/r/{link}/result.json").json
    assert result["output"] == output
    if message:
        assert message in result["message"]
    else:
        assert "verdict" not in result


@pytest.mark.parametrize("text", [sample("circle"), medium()], ids=["self-contained", "stored"])
def test_the_same_text_gives_the_same_link_however_it_arrives(client, text):
    link = link_to(client, "circle", text)
    assert link[-1].isalnum()
    assert client.get(f"{link}).").status_code == 200
    assert link == link_to(client, "circle", text.replace("\n", "\r\n").encode("utf-16"))
    assert link == client.post("/p/circle", data={"input": text, "output": " \r\n"}).location
    assert link == client.post("/api/v1/circle/solve?link=1", data=text).json["link"]
    assert link != link_to(client, "circle", text, "")


@pytest.mark.slow
def test_a_link_is_self_contained_for_as_long_as_it_fits(client, store):
    noise = "".join(hashlib.sha256(bytes([k])).hexdigest() for k in range(60))
    lengths = {}
    for size in range(2200, 2600, 4):
        link = link_to(client, "circle", "1 1", noise[:size])
        lengths.setdefault(link.split("/")[-1][0], []).append(len(link))
        assert store.exists() == ("b" in lengths)
    assert 1790 < max(lengths["a"]) <= 1800
    assert "b" in lengths


def test_a_stored_object_is_plain_gzip_under_the_hash_of_its_text(client, store):
    link = link_to(client, "circle", medium())
    (file,) = (store / "texts").iterdir()
    assert gzip.decompress(file.read_bytes()) == medium().encode()
    assert file.name == hashlib.sha256(medium().encode()).hexdigest()[:40] + ".gz"
    assert file.stem in link


@pytest.mark.parametrize("text", [sample("circle"), medium()], ids=["self-contained", "stored"])
def test_a_link_that_is_cut_or_changed_anywhere_gets_400(client, text):
    prefix, _, token = link_to(client, "circle", text, "1").rpartition("/")
    cut = [token[:size] for size in range(len(token))]
    changed = [
        f"{token[:at]}{'1' if token[at] == '0' else '0'}{token[at + 1 :]}"
        for at in range(1, len(token))
    ]
    for broken in [*cut, *changed, token.replace(token[9], "é"), token * 20]:
        response = client.get(f"{prefix}/{broken}")
        assert response.status_code == 400


@pytest.mark.parametrize("body", ["a!!!", "a", "b" + "0" * 40 + "ffffffff", "c0", "b../../x"])
def test_a_forged_token_is_no_server_error(client, body):
    assert client.get(f"/r/books/{links._with_checksum(body)}").status_code in (400, 404)


@pytest.mark.parametrize(
    ("spoil", "status", "says"),
    [
        (lambda file: file.unlink(), 404, "removed"),
        (lambda file: file.write_bytes(b""), 410, "damaged"),
        (lambda file: file.write_bytes(b"no gzip"), 410, "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:-40]), 410, "damaged"),
        (lambda file: file.write_bytes(gzip.compress(medium(1).encode())), 410, "damaged"),
    ],
)
def test_a_missing_or_damaged_text_has_an_error_page_until_it_is_pasted_again(
    client, store, spoil, status, says
):
    link = link_to(client, "circle", medium())
    spoil(*(store / "texts").iterdir())
    client = create_app(Settings(str(store))).test_client()
    for path in link, f"{link}/output.txt", f"{link}/edit":
        response = client.get(path)
        assert response.status_code == status
        assert says in response.text
    assert client.get(link_to(client, "circle", medium())).status_code == 200


def test_a_full_store_takes_no_new_link_and_drops_no_old_one(client, store):
    old = link_to(client, "circle", medium())
    full = create_app(Settings(str(store), store_limit_mb=0)).test_client()
    response = full.post("/p/circle", data={"input_file": upload(medium(1))})
    assert response.status_code == 200
    assert 'id="link"' not in response.text
    assert full.get(old).status_code == 200
    assert link_to(full, "circle", medium()) == old
