"""gunicorn's settings, shared by `pastejudge serve` and gunicorn.conf.py."""

import ctypes
import os
import platform
from typing import Any

_M_ARENA_MAX = -8


def _use_one_heap(_arbiter: object) -> None:
    """glibc gives each thread a heap, and each would keep the room that one large input took."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


SETTINGS: dict[str, Any] = {
    "bind": "127.0.0.1:8000",  # even if PORT is set, on which gunicorn would bind every interface
    "workers": int(os.environ.get("WEB_CONCURRENCY") or 2),
    # A slow upload then holds one thread, not a whole worker.
    "worker_class": "gthread",
    "threads": 16,
    "on_starting": _use_one_heap,
    "control_socket_disable": True,
    # PASTEJUDGE_PROXIES alone decides whether forwarded headers are believed.
    "forwarded_allow_ips": "",
}


def serve(host: str, port: int) -> None:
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
