"""The site under real gunicorn: many visitors, the largest input, a full disk and a crash."""

import gzip
import hashlib
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from urllib.parse import quote

import pytest
import requests

from pastejudge.settings import Settings
from pastejudge.web import create_app
from tests.servers import gunicorn, serving
from tests.support import largest, medium, sample

pytestmark = pytest.mark.slow

URLENCODED = "application/x-www-form-urlencoded"


def test_a_whole_class_opens_the_largest_link_at_once(server):
    link = requests.post(f"{server.url}/api/v1/circle/solve?link=1", largest()[0]).json()["link"]
    with ThreadPoolExecutor(100) as pool:
        statuses = [reply.status_code for reply in pool.map(requests.get, [link] * 100)]
    assert statuses == [200] * 100


@pytest.mark.parametrize("way", ["file", "multipart field", "urlencoded field"])
def test_the_largest_input_goes_from_form_to_link_to_download(server, way):
    text, output = largest()
    form = {
        "file": {"files": {"input_file": ("big.in", text)}},
        "multipart field": {"files": {"input": (None, text.replace("\n", "\r\n"))}},
        "urlencoded field": {
            "data": f"input={quote(text)}",
            "headers": {"Content-Type": URLENCODED},
        },
    }[way]
    page = requests.post(f"{server.url}/p/circle", **form)
    assert [reply.status_code for reply in [*page.history, page]] == [303, 200]
    assert len(page.content) < 500_000
    assert requests.get(f"{page.url}/output.txt").text == output
    assert requests.get(f"{page.url}/input.txt").text == text


def test_a_disk_that_fills_up_during_an_upload_gives_503_and_never_a_cut_input(tmp_path):
    command = ["sh", "-c", 'ulimit -f 3001 && exec "$@"', "sh", *gunicorn("app:app", "--workers=1")]
    with serving(command, {"PASTEJUDGE_STORE": str(tmp_path)}) as server:
        for size, status in (5_000_000, 503), (3001 * 512 + 1, 503), (3001 * 512, 200):
            text = sample("books").ljust(size)
            assert requests.post(f"{server.url}/api/v1/books/solve", text).status_code == status


def test_links_open_after_a_kill_in_the_middle_of_other_writes(client, store):
    handed_out, seeds = {}, count()

    def write(url):
        with suppress(requests.RequestException):
            for seed in seeds:
                reply = requests.post(f"{url}/api/v1/circle/solve?link=1", medium(seed)).json()
                handed_out[reply["link"].removeprefix(url)] = reply["output"]

    with (
        ThreadPoolExecutor(8) as pool,
        serving(gunicorn(), {"PASTEJUDGE_STORE": str(store)}) as server,
    ):
        writers = [pool.submit(write, server.url) for _ in range(8)]
        while len(handed_out) < 60 and not any(writer.done() for writer in writers):
            time.sleep(0.01)
        os.killpg(server.pid, signal.SIGKILL)
    assert len(handed_out) >= 60
    assert {link: client.get(f"{link}/output.txt").text for link in handed_out} == handed_out
    for file in store.glob("texts/*.gz"):
        assert hashlib.sha256(gzip.decompress(file.read_bytes())).hexdigest().startswith(file.stem)


def test_forwarded_headers_are_trusted_only_when_a_setting_says_so(server):
    headers = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "judge.example"}
    headers["X-Forwarded-Prefix"] = "/class/"
    url, text = "/api/v1/books/solve?link=1", sample("books")
    direct = requests.post(server.url + url, text, headers=headers).json()["link"]
    assert direct.startswith(f"{server.url}/r/")
    proxied = create_app(Settings(None, proxies=1)).test_client()
    link = proxied.post(url, data=text, headers=headers).json["link"]
    assert link.startswith("https://judge.example/class/r/")
