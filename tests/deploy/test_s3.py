"""The store in a real S3 server, over a network that is good, slow or dead."""

import random
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
import requests

import solvers
from pastejudge.settings import Settings
from pastejudge.store import StoreError
from pastejudge.web import create_app
from tests.deploy.relay import PIECE, relay
from tests.servers import gunicorn, serving
from tests.support import medium

LINK = "/api/v1/circle/solve?link=1"
DATA = random.Random(0).randbytes(100 * PIECE)


@pytest.fixture
def port(minio):
    return urlsplit(minio["AWS_ENDPOINT_URL"]).port


def fresh_client(store):
    return create_app(Settings(store.location)).test_client()


def test_a_link_opens_only_if_its_text_is_in_the_bucket(minio, store_at, client):
    unknown = client.post(LINK, data=medium(1)).json["link"]
    store = store_at(minio["AWS_ENDPOINT_URL"])
    known = fresh_client(store).post(LINK, data=medium(2)).json["link"]
    assert [fresh_client(store).get(link).status_code for link in (known, unknown)] == [200, 404]


def test_a_missing_bucket_is_a_failure_of_the_store_and_is_logged(minio, store_at, client, caplog):
    link = client.post(LINK, data=medium()).json["link"]
    store_at(minio["AWS_ENDPOINT_URL"])
    missing = create_app(Settings("s3://mistyped/pastejudge")).test_client()
    assert missing.get(link).status_code == 503
    assert "s3://mistyped/pastejudge" in caplog.text
    assert link.rpartition("/b")[2][:40] not in caplog.text


def test_a_signed_address_gives_the_object_with_its_headers(minio, store_at):
    store = store_at(minio["AWS_ENDPOINT_URL"])
    headers = {"Content-Type": "text/csv", "Content-Disposition": 'attachment; filename="a.csv"'}
    store.put("downloads/a", b"a,b", headers)
    response = requests.get(store.signed_url("downloads/a"))
    assert response.text == "a,b"
    assert {name: response.headers[name] for name in headers} == headers


def test_a_slow_download_outlasts_the_timeout(minio, port, store_at):
    store_at(minio["AWS_ENDPOINT_URL"]).put("parts/slow", DATA)
    with relay(port, pause=0.025) as url:  # so that it takes at least 2.5 s
        assert store_at(url, timeout=2).get("parts/slow") == DATA


def test_an_upload_and_a_download_fail_if_the_connection_dies(minio, port, store_at):
    store_at(minio["AWS_ENDPOINT_URL"]).put("parts/whole", DATA)
    with relay(port, dies_after=PIECE) as url:
        store = store_at(url, timeout=0.1)
        with pytest.raises(StoreError):
            store.put("parts/half", DATA)
        with pytest.raises(StoreError):
            store.get("parts/whole")
    assert store_at(minio["AWS_ENDPOINT_URL"]).get("parts/half") is None


def test_an_upload_is_tried_again_after_a_reset_connection(port, store_at):
    with relay(port, resets=1) as url:
        store = store_at(url)
        store.put("parts/again", DATA)
        assert store.get("parts/again") == DATA


def test_a_refused_upload_is_logged_with_its_cause_and_not_its_key(
    minio, store_at, monkeypatch, caplog
):
    store = store_at(minio["AWS_ENDPOINT_URL"])
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "mistyped")
    with pytest.raises(StoreError):
        store.put("texts/private", b"x")
    (message,) = caplog.messages
    assert store.location in message
    assert "PermissionDeniedError" in message
    assert "private" not in message


def test_an_unusable_bucket_is_logged_at_start_with_its_path(minio, tmp_path):
    env = minio | {"PASTEJUDGE_STORE": "s3://mistyped/pastejudge"}
    with (tmp_path / "log").open("w") as log, serving(gunicorn(), env, stderr=log) as server:
        assert requests.get(f"{server.url}/healthz").ok
    assert "s3://mistyped/pastejudge" in (tmp_path / "log").read_text()


@pytest.mark.parametrize("listening", [False, True], ids=["refusing", "silent"])
def test_with_s3_unreachable_the_answer_still_comes(client, store_at, listening):
    link = client.post(LINK, data=medium()).json["link"]
    with socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        if listening:
            dead.listen()
        store = store_at(f"http://127.0.0.1:{dead.getsockname()[1]}", timeout=0.1)
        reply = fresh_client(store).post(LINK, data=medium()).json
        assert reply["output"] == solvers.solve("circle", medium()).output
        assert reply["link"] is None
        assert "link" in reply["notes"][0]
        assert fresh_client(store).get(link).status_code == 503


FIRST_USE = """
import sys, threading, time
from concurrent.futures import ThreadPoolExecutor
from pastejudge.store import Bucket

def slow_down_import(event, details):
    if event == "import" and details[0].startswith("obstore"):
        time.sleep(0.02)

def use(turn):
    together.wait()
    return store.signed_url("none") if turn % 2 else store.get("none")

assert "obstore" not in sys.modules
sys.addaudithook(slow_down_import)
store, together = Bucket("s3://bucket/pastejudge"), threading.Barrier(8)
with ThreadPoolExecutor(8) as pool:
    list(pool.map(use, range(8)))
"""


def test_threads_can_be_the_first_to_use_the_store_together(minio, store_at):
    store_at(minio["AWS_ENDPOINT_URL"])
    subprocess.run([sys.executable, "-c", FIRST_USE], check=True)
