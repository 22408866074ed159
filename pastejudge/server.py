"""gunicorn's settings, shared by `pastejudge serve` and gunicorn.conf.py."""

import ctypes
import gc
import logging
import os
import platform
import socket
import struct
import time
from contextlib import suppress
from threading import Thread
from typing import Any

from pastejudge.settings import Settings
from pastejudge.store import Bucket, open_store

SILENCE_SECONDS = 30.0
"""How long a client may pause while it sends a request or reads a response."""
LINGER_SECONDS = 2.0
"""How long a client may be silent after its last response, before we close the connection."""
DRAIN_SECONDS = 300.0
"""How long a client may go on sending a body that we have refused."""

_M_ARENA_MAX = -8
"""The number of the `mallopt` option that limits the heaps, from glibc's malloc.h."""


def _use_one_heap(_arbiter: object) -> None:
    """Make all threads share one heap. Each of glibc's heaps would keep a large input's memory."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _drop_silent_clients(_arbiter: object, worker: Any) -> None:
    """Add timeouts to each connection. gunicorn's threads would wait for ever on a client.

    gunicorn has no setting for this, so we patch its worker, and pyproject.toml bounds its version.
    """
    from gunicorn.workers.gthread import ThreadWorker

    if not isinstance(worker, ThreadWorker):
        return
    handle = worker.handle
    timeval = struct.pack("ll", *divmod(round(SILENCE_SECONDS * 10**6), 10**6))

    def handle_with_timeouts(connection: Any) -> object:
        # gunicorn resets Python's own timeout. So we set the system's timeout, which ends a
        # wait with BlockingIOError.
        with suppress(OSError):  # The client may be gone already.
            for option in socket.SO_RCVTIMEO, socket.SO_SNDTIMEO:
                connection.sock.setsockopt(socket.SOL_SOCKET, option, timeval)
        keep_open = handle(connection)
        if not keep_open:
            # gunicorn would linger in its main loop, where a silent client would block the whole
            # worker. So we linger in this thread, and gunicorn only closes the socket.
            _linger(connection.sock)
            connection.close = lambda graceful=False: connection.sock.close()
        return keep_open

    worker.handle = handle_with_timeouts
    worker.log.error_log.addFilter(_is_not_a_timeout)


def _linger(client: socket.socket) -> None:
    """Read and drop what the client still sends, until it hangs up.

    Closing on unread bytes resets the connection. A client that sends its whole body before it
    reads, as urllib and nginx may, would then never see the 413 that is waiting for it.
    """
    deadline = time.monotonic() + DRAIN_SECONDS
    with suppress(OSError):  # The client was silent for too long, or is gone.
        client.shutdown(socket.SHUT_WR)
        client.settimeout(LINGER_SECONDS)
        while time.monotonic() < deadline and client.recv(1 << 16):
            pass


def _is_not_a_timeout(record: logging.LogRecord) -> bool:
    return not (record.exc_info and isinstance(record.exc_info[1], BlockingIOError))


def _visit_each_form(app: Any) -> None:
    """Request each problem's page, so that the first visitor finds its slow parts ready.

    The page says how many tests the zip has, and building the zip can take more than a second.
    """
    from werkzeug.test import Client

    from solvers import PROBLEMS

    for slug in PROBLEMS:
        Client(app).get(f"/p/{slug}?test=1")


def _prepare_worker(worker: Any) -> None:
    # A bucket is checked in each worker, since its client's threads would not survive a fork.
    store = open_store(Settings.from_environment().store or "")
    if isinstance(store, Bucket):
        store.check()
    # All that is loaded by now lives for ever, so garbage collection can skip it.
    gc.freeze()
    # In the background, so that the worker answers other requests at once.
    Thread(target=_visit_each_form, args=[worker.wsgi], daemon=True).start()


SETTINGS: dict[str, Any] = {
    # Without this, gunicorn would listen on every interface if PORT is set.
    "bind": "127.0.0.1:8000",
    "workers": int(os.environ.get("WEB_CONCURRENCY") or 2),
    # With threads, a slow upload holds one thread, and not a whole worker.
    "worker_class": "gthread",
    "threads": 16,
    "on_starting": _use_one_heap,
    "post_fork": _drop_silent_clients,
    "post_worker_init": _prepare_worker,
    "control_socket_disable": True,
    # PASTEJUDGE_PROXIES alone decides whether forwarded headers are trusted.
    "forwarded_allow_ips": "",
}


def serve(host: str, port: int) -> None:
    """Run the site under gunicorn until it is stopped."""
    from gunicorn.app.base import BaseApplication

    from pastejudge.web import create_app

    app = create_app()
    address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in (SETTINGS | {"bind": address}).items():
                self.cfg.set(name, value)

        def load(self) -> object:
            return app

    Server().run()
