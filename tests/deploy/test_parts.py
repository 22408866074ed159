import gzip

import pytest

from pastejudge.settings import Settings
from pastejudge.web import create_app
from tests.support import link_to, medium


@pytest.fixture
def parts(client):
    packed = gzip.compress(medium().encode())
    pieces = [packed[start : start + 2000] for start in range(0, len(packed), 2000)]
    return [client.post("/upload", data=piece).json["part"] for piece in pieces]


def test_parts_are_joined_by_another_instance_and_again_if_the_reply_was_lost(client, store, parts):
    other = create_app(Settings(str(store))).test_client()
    link = other.post("/p/circle", data={"input_parts": ",".join(parts)}).location
    assert link == link_to(client, "circle", medium())
    assert link == client.post("/p/circle", data={"input_parts": ",".join(parts)}).location


def test_a_part_that_is_sent_again_takes_no_more_room(client, store):
    assert client.post("/upload", data=b"x").json == client.post("/upload", data=b"x").json
    assert len(list(store.glob("parts/*"))) == 1


@pytest.mark.parametrize(
    "spoil",
    [
        lambda names, folder: names.pop(),
        lambda names, folder: names.pop(1),
        lambda names, folder: names.insert(1, names.pop(2)),
        lambda names, folder: names.append("../texts/x"),
        lambda names, folder: (folder / names[1]).unlink(),
        lambda names, folder: (folder / names[1]).write_bytes(bytes(2000)),
    ],
)
def test_a_missing_or_damaged_part_is_an_error(client, store, parts, spoil):
    spoil(parts, store / "parts")
    response = client.post("/p/circle", data={"input_parts": ",".join(parts)})
    assert (response.status_code, "Send it again" in response.text) == (400, True)


def test_parts_are_limited_in_size_and_number(client, parts):
    assert client.post("/upload", data=bytes(3_000_001)).status_code == 413
    assert client.post("/p/circle", data={"input_parts": ",".join(parts * 10)}).status_code == 413


def test_without_a_store_a_part_is_refused_plainly():
    response = create_app(Settings(None)).test_client().post("/upload", data=b"x")
    assert (response.status_code, "has no store" in response.text) == (413, True)
