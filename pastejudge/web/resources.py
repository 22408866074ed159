"""What the requests of one process share: settings, the store, the cache, and slots.

A large input needs up to 1 GiB of memory. So a request must hold one of a few slots while it works
on such an input. The request holds its slot until it ends.
"""

from __future__ import annotations

import gc
from threading import Semaphore

from flask import current_app, g
from werkzeug.exceptions import ServiceUnavailable

from pastejudge.settings import Settings
from pastejudge.store import Folder, open_store
from pastejudge.web.cache import Cache

LARGE = 1_000_000
"""A request needs a slot if its work is more than this many bytes of text."""
_WORK_PER_CASE = 1000
_WORK_PER_ITEM = 20
"""An item, such as a book, is as much work to solve as this many bytes are to read."""
CACHE_BYTES = 256 << 20
"""Room for two of the largest legal inputs, solved, with their pages and downloads."""
MAX_RESPONSE = 3_900_000
"""The most bytes in a response. As base64, this stays under Lambda's limit of 6 MiB."""
PAGE_TEXT_BYTES = 3_500_000
"""Bytes of a page that the input and output may take, escaped. The page must stay under 4 MB."""
WAIT_SECONDS = 3
_MAX_WAITING = 4


class Resources:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.store = open_store(settings.store, settings.store_limit_mb) if settings.store else None
        if isinstance(self.store, Folder):  # A bucket is slow to check, so server.py does that.
            self.store.check()
        self.cache = Cache(CACHE_BYTES)
        self.slots = Semaphore(settings.large_inputs)
        # Waiting takes a thread, so only a few may wait: the other threads serve small requests.
        self.queue = Semaphore(_MAX_WAITING)


def resources() -> Resources:
    """Return the resources of the running app."""
    found: Resources = current_app.extensions["resources"]
    return found


def estimate_work(text: str, sizes: list[int]) -> int:
    """Estimate the work of solving a text, in bytes. `sizes` has the n of each case."""
    return len(text) + _WORK_PER_CASE * len(sizes) + _WORK_PER_ITEM * sum(sizes)


def take_slot_if_large(work: int) -> None:
    """Take a slot if `work` (in bytes) is large. Raise 503 if no slot becomes free in time."""
    if work <= LARGE or "slot" in g:
        return
    if resources().queue.acquire(blocking=False):
        has_slot = resources().slots.acquire(timeout=WAIT_SECONDS)
        resources().queue.release()
        if has_slot:
            g.slot = resources().slots
            return
    reason = "The server is busy with other large inputs. Try again in a few seconds."
    raise ServiceUnavailable(reason)


def release_slot(_error: BaseException | None) -> None:
    slot = g.pop("slot", None)
    if slot:
        # A rendered template is a reference cycle, and holds the text and its tokens. Without
        # this call, those hundreds of megabytes would stay until Python's next full collection.
        gc.collect()
        slot.release()
