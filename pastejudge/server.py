"""gunicorn's settings, shared by `pastejudge serve` and gunicorn.conf.py."""

import os
from typing import Any

SETTINGS: dict[str, Any] = {
    "bind": "127.0.0.1:8000",  # even if PORT is set, on which gunicorn would bind every interface
    "workers": int(os.environ.get("WEB_CONCURRENCY") or 2),
    # A slow upload then holds one thread, not a whole worker.
    "worker_class": "gthread",
    "threads": 16,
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
