"""Uploads in parts, through a real S3 server."""

import gzip

import pytest

from pastejudge.settings import Settings
from pastejudge.web import create_app
from solvers.limits import MAX_BYTES
from tests.support import link_to, medium


@pytest.fixture
def instance(minio, store_at):
    """Give a function that returns a client of a new instance of the site."""
    bucket = store_at(minio["AWS_ENDPOINT_URL"])
    return lambda: create_app(Settings(bucket.location)).test_client()


def send(client, data, size=2000):
    pieces = [data[start : start + size] for start in range(0, len(data), size)]
    return [client.post("/api/parts", data=piece).json["part"] for piece in pieces]


def join(client, names):
    return client.post("/p/circle", data={"input_parts": ",".join(names)})


def test_parts_are_joined_by_another_instance_and_again_if_the_reply_was_lost(instance, client):
    names = send(instance(), gzip.compress(medium().encode()))
    links = {join(instance(), names).location for _ in range(2)}
    assert links == {link_to(client, "circle", medium())}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda names: names[:-1],
        lambda names: [names[0], *names[2:]],
        lambda names: [names[0], names[2], names[1], *names[3:]],
        lambda names: [*names, "../texts/x"],
        lambda names: [*names, "0" * 32],
    ],
)
def test_a_missing_or_misplaced_part_is_an_error(instance, spoil):
    client = instance()
    response = join(client, spoil(send(client, gzip.compress(medium().encode()))))
    assert response.status_code == 400


def test_parts_are_limited_in_size_in_number_and_in_what_they_unpack_to(instance):
    client = instance()
    assert client.post("/api/parts", data=bytes(3_000_001)).status_code == 413
    assert join(client, send(client, b"x") * 30).status_code == 413
    assert join(client, send(client, gzip.compress(bytes(MAX_BYTES + 1)), 10**6)).status_code == 413


def test_only_a_bucket_takes_parts_and_a_disk_needs_none(client, store):
    assert client.post("/api/parts", data=b"x").status_code == 413
    assert not store.exists()
    assert '"part": null' in client.get("/p/books").text
