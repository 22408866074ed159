"""The most costly inputs that we know inside the hard limits, each posted with a 64 MiB output.

Prints the time from form post to result page, and the worker's peak memory. Linux only.
"""

from __future__ import annotations

import gzip
import json
import re
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from solvers import PROBLEMS
from tests.costly_inputs import INPUTS, filled, wide_cells
from tests.servers import gunicorn, multipart, serving

Body = tuple[bytes, dict[str, str]]


def as_files(make: Callable[[], bytes]) -> Body:
    return multipart(input_file=make(), output_file=filled("😀", " "))


def as_text_fields() -> Body:
    body, headers = multipart(input=wide_cells(), output=filled("😀", " "))
    return re.sub(rb'; filename="[^"]*"', b"", body), headers


def as_json() -> Body:
    texts = {"input": wide_cells().decode()[:-9000], "output": "😀" + " " * 16_000_000}
    return json.dumps(texts, ensure_ascii=False).encode(), {}


def urlencoded(text: bytes) -> Body:
    headers = {"Content-Type": "application/x-www-form-urlencoded", "Content-Encoding": "gzip"}
    return gzip.compress(b"input=" + text), headers


def posts() -> Iterator[tuple[str, str, int, Callable[[], Body]]]:
    """Yield the name, the path, the status to expect, and the body of each post."""
    for name, (problem, status, make) in INPUTS.items():
        yield name, f"/p/{problem}", status, partial(as_files, make)
    yield "wide cells in text fields", "/p/books", 422, as_text_fields
    yield "the same to the API", "/api/v1/books/check", 422, as_text_fields
    yield "the same as JSON", "/api/v1/books/check", 422, as_json
    yield "6 million escapes", "/p/books", 422, lambda: urlencoded(b"%20" * 5_900_000)
    cells = "😀%0A1,1%0A".encode() + b"1," * 16_500_000
    yield "urlencoded cells", "/p/books", 422, lambda: urlencoded(cells)


def main() -> None:
    print("| Input | Post | Result page | Peak memory |\n| --- | --: | --: | --: |")
    for name, path, status, make in posts():
        with (
            TemporaryDirectory() as store,
            serving(gunicorn("app:app", "--workers=1"), {"PASTEJUDGE_STORE": store}) as server,
            closing(HTTPConnection("127.0.0.1", server.port)) as connection,
        ):
            for slug in PROBLEMS:  # A new worker prepares these pages, so wait for that.
                urlopen(f"{server.url}/p/{slug}?test=1").close()
            body = make()
            start = time.monotonic()
            connection.request("POST", path, *body)
            reply = connection.getresponse()
            reply.read()
            assert reply.status == status, (name, reply.status)
            posted, page = time.monotonic(), "refused"
            link = reply.getheader("Location")
            if link:
                connection.request("GET", link.removeprefix(server.url))
                connection.getresponse().read()
                page = f"{time.monotonic() - posted:.1f} s"
            worker = Path(f"/proc/{server.pid}/task/{server.pid}/children").read_text().strip()
            (peak,) = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{worker}/status").read_text())
            print(
                f"| {name} | {posted - start:.1f} s | {page} | {int(peak) >> 10} MiB |", flush=True
            )


if __name__ == "__main__":
    main()
