"""What one process shares between requests: its settings, store, cache and room for large work."""

from __future__ import annotations

import gc
from threading import Semaphore

from flask import current_app, g
from werkzeug.exceptions import ServiceUnavailable

from pastejudge.settings import Settings
from pastejudge.store import Folder, open_store
from pastejudge.web.cache import Cache

LARGE = 1_000_000
"""The work from which a request counts as large, in bytes of text."""
CACHE_BYTES = 256 << 20
"""Room for two of the largest legal inputs, solved, with their pages and downloads."""
MAX_RESPONSE = 3_900_000
"""Stays under 4 MB, and as base64 under Lambda's 6 MiB."""
PAGE_TEXT_BYTES = 3_500_000
"""Bytes of a page that the input and output may take, escaped. The page must stay under 4 MB."""
WAIT_SECONDS = 3
_MAX_WAITING = 4


class Resources:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.store = open_store(settings.store, settings.store_limit_mb) if settings.store else None
        if isinstance(self.store, Folder):  # a bucket takes longer, so server.py checks that
            self.store.check()
        self.cache = Cache(CACHE_BYTES)
        self.slots = Semaphore(settings.large_inputs)
        # Waiting takes a thread, so only a few may wait: the other threads serve small requests.
        self.queue = Semaphore(_MAX_WAITING)


def resources() -> Resources:
    found: Resources = current_app.extensions["resources"]
    return found


def work_of(text: str, sizes: list[int]) -> int:
    """Estimate the work of solving a text, in bytes. A short text can hold many cases."""
    return len(text) + 1000 * len(sizes) + 20 * sum(sizes)


def reserve(size: int) -> None:
    """Take a slot for large work, and hold it until the request ends. Raise 503 if none is free."""
    if size <= LARGE or "slot" in g:
        return
    if resources().queue.acquire(blocking=False):
        admitted = resources().slots.acquire(timeout=WAIT_SECONDS)
        resources().queue.release()
        if admitted:
            g.slot = resources().slots
            return
    reason = "The server is busy with other large inputs. Try again in a few seconds."
    raise ServiceUnavailable(reason)


def release(_error: BaseException | None) -> None:
    if slot := g.pop("slot", None):
        # A rendered template is a reference cycle, and holds the text and its tokens. Python
        # would leave hundreds of megabytes so until enough small objects had piled up.
        gc.collect()
        slot.release()
