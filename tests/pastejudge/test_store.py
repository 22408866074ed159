"""The store on a disk. tests/deploy has it in S3."""

import os
from pathlib import Path

import pytest

from pastejudge.settings import Settings
from pastejudge.store import Folder, StoreError
from pastejudge.web import create_app
from tests.support import link_to, medium


@pytest.fixture
def synced(monkeypatch, store):
    """Record each fsync: its inode, and the texts that had their final names by then."""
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


def test_a_second_paste_costs_no_sync_unless_the_text_had_to_be_written_again(
    client, store, synced
):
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


def test_the_limit_counts_every_text_but_the_one_that_is_written_again(store):
    limited = Folder(str(store), limit_mb=1)
    for _ in range(2):
        limited.put("texts/first", bytes(600_000))
    with pytest.raises(StoreError):
        limited.put("texts/second", bytes(400_001))
    limited.put("texts/third", bytes(400_000))
    assert sorted(file.name for file in store.glob("*/*")) == ["first", "third"]


def test_an_unusable_store_is_logged_at_start_with_its_path(store, caplog):
    create_app(Settings(str(store / "not/yet/made")))
    assert caplog.messages == []
    assert not store.exists()
    store.write_text("a file, where the folder should be")
    create_app(Settings(str(store / "inside")))
    (message,) = caplog.messages
    assert f"{store}/inside" in message
