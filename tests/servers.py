"""Start a server on loopback, and be sure to stop it."""

from __future__ import annotations

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).parents[1]


class Server(NamedTuple):
    port: int
    pid: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def serving(
    command: Sequence[str | Path], env: Mapping[str, str] = {}, **options: Any
) -> Iterator[Server]:
    """Run a command, with `{port}` in it replaced, until the block ends. Wait until it listens."""
    port = free_port()
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PASTEJUDGE_", "AWS_"))}
    arguments = [str(argument).replace("{port}", str(port)) for argument in command]
    options = {"cwd": ROOT, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, **options}
    process = subprocess.Popen(
        arguments, env={**inherited, **env}, start_new_session=True, **options
    )
    try:
        deadline = time.monotonic() + 30
        while not _listens(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{' '.join(arguments)} did not start")
            time.sleep(0.05)
        yield Server(port, process.pid)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def gunicorn(app: str = "app:app", *flags: str) -> list[str]:
    return [sys.executable, "-m", "gunicorn", "--bind", "127.0.0.1:{port}", *flags, app]


def multipart(**files: bytes) -> tuple[bytes, dict[str, str]]:
    """Return the body and headers of a form that holds these files."""
    head = '--boundary\r\nContent-Disposition: form-data; name="{}"; filename="a"\r\n\r\n'
    parts = [head.format(name).encode() + data + b"\r\n" for name, data in files.items()]
    headers = {"Content-Type": "multipart/form-data; boundary=boundary"}
    return b"".join([*parts, b"--boundary--\r\n"]), headers


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
