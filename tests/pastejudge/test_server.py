"""gunicorn's hooks. tests/deploy runs them in a real server."""

import gc
import threading
from types import SimpleNamespace

from pastejudge import built, packs, server
from tests.support import SLUGS


def test_a_new_worker_builds_the_zips_before_a_visitor_asks_for_a_form(client, monkeypatch):
    monkeypatch.setattr(built, "values", {})
    monkeypatch.setattr(gc, "freeze", lambda: None)
    threads_before = set(threading.enumerate())
    server.SETTINGS["post_worker_init"](SimpleNamespace(wsgi=client.application))
    for thread in set(threading.enumerate()) - threads_before:
        thread.join()

    monkeypatch.delattr(packs, "zipped")
    for slug in SLUGS:
        assert client.get(f"/p/{slug}").status_code == 200
