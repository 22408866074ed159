"""The store on a disk. tests/deploy has it in S3."""

import os
import time
from pathlib import Path

import pytest

from pastejudge.settings import Settings
from pastejudge.store import Store, StoreError
from pastejudge.web import create_app
from tests.support import link_to, medium


@pytest.fixture
def synced(monkeypatch, store):
    """For each fsync, the inode, and the texts that had their final names by then."""
    log = []

    def record(descriptor):
        log.append((os.fstat(descriptor).st_ino, list(store.glob("texts/*.gz"))))

    monkeypatch.setattr(os, "fsync", record)
    return log


def inode(path):
    return Path(path).stat().st_ino


def test_a_text_is_synced_before_it_is_named_and_its_folders_before_the_link(client, store, synced):
    link_to(client, "circle", medium())
    (file,) = store.glob("texts/*")
    assert (inode(file), []) in synced
    assert (inode(file.parent), [file]) in synced
    assert {inode(store), inode(store.parent)} <= dict(synced).keys()


def test_a_text_that_another_writer_left_is_synced_too(client, store, synced):
    link_to(client, "circle", medium())
    synced.clear()
    link_to(create_app(Settings(str(store))).test_client(), "circle", medium())
    assert {*map(inode, [store / "texts", *store.glob("texts/*")])} <= dict(synced).keys()


def test_a_repeat_costs_no_sync_unless_the_text_had_to_be_written_again(client, store, synced):
    link_to(client, "circle", medium())
    synced.clear()
    link_to(client, "circle", medium())
    assert synced == []
    next(store.glob("texts/*")).write_bytes(b"damaged")
    link_to(client, "circle", medium())
    assert inode(store / "texts") in dict(synced)


def test_a_text_that_cannot_be_synced_gets_no_link_and_leaves_no_file(client, store, monkeypatch):
    def fail(descriptor):
        raise OSError

    (store / "texts").mkdir(parents=True)
    monkeypatch.setattr(os, "fsync", fail)
    assert client.post("/api/v1/circle/solve?link=1", data=medium()).json["link"] is None
    assert list(store.glob("texts/*")) == []


def age(path, minutes):
    os.utime(path, (0, time.time() - 60 * minutes))


def names(folder):
    return sorted(file.name for file in folder.glob("*/*"))


def test_parts_make_way_for_a_text_oldest_first_and_only_if_that_helps(store):
    limited = Store(str(store), limit_mb=1)
    for name in "parts/new", "parts/old", "texts/first":
        limited.put(name, bytes(300_000))
    age(store / "parts/old", 1)
    with pytest.raises(StoreError):
        limited.put("texts/too-large", bytes(800_000))
    assert names(store) == ["first", "new", "old"]
    limited.put("texts/second", bytes(300_000))
    assert names(store) == ["first", "new", "second"]


def test_a_part_pushes_out_an_idle_part_but_not_an_upload_in_progress(store):
    limited = Store(str(store), limit_mb=1)
    limited.put("parts/first", bytes(600_000))
    limited.put("parts/first", bytes(600_000))
    with pytest.raises(StoreError):
        limited.put("parts/second", bytes(600_000))
    age(store / "parts/first", 11)
    limited.put("parts/second", bytes(600_000))
    assert names(store) == ["second"]


def test_abandoned_parts_and_interrupted_writes_are_swept(store):
    for name in "texts/whole.gz", "texts/half.gz#1", "parts/abandoned":
        (store / name).parent.mkdir(parents=True, exist_ok=True)
        (store / name).touch()
        age(store / name, 61)
    Store(str(store)).put("parts/fresh", b"x")
    assert names(store) == ["fresh", "whole.gz"]
