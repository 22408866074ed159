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

import numpy as np

from bench.servers import gunicorn, multipart, serving
from solvers import PROBLEMS
from solvers.circle.format import Hidden
from solvers.generating import drafts
from solvers.limits import MAX_BYTES


def filled(head: str, unit: str, tail: str = "") -> bytes:
    """`unit` as often as the limit allows. `{}` in `head` stands for how often that is."""
    times = (MAX_BYTES - 20 - len((head + tail).encode())) // len(unit.encode())
    return head.format(times).encode() + unit.encode() * times + tail.encode()


def circle(n: int, cases: int = 1) -> bytes:
    return drafts.to_text(PROBLEMS["circle"], [Hidden([*range(n, 0, -1)], 0)] * cases).encode()


def unfitting(n: int) -> bytes:
    """Each set is the lowest or the highest values that it can be: deep, and at odds."""
    rows = [np.setdiff1d(np.arange(1, n + 1), [i])[:: (-1) ** i][: i - 1] for i in range(2, n + 1)]
    return f"1\n{n}\n".encode() + "\n".join(" ".join(map(str, r.tolist())) for r in rows).encode()


def wide_cells() -> bytes:
    return filled("😀\n1,1\n", "1," * 9999 + "9" * 12 + "\n")


ONE_BOOK = "1\n1\n{}\n"
INPUTS: dict[str, tuple[str, int, Callable[[], bytes]]] = {
    "10,000 tiny cases": ("circle", 303, lambda: circle(20, 10_000)),
    "n = 5,000": ("circle", 303, lambda: circle(5000)),
    "n = 5,000 that nothing fits": ("circle", 422, lambda: unfitting(5000)),
    "200,000 books": (
        "books",
        303,
        lambda: b"2\n" + (b"100000\n" + b"1 " * 10**5 + b"\n7" * 10**5 + b"\n") * 2,
    ),
    "a table of a million cells": ("ranking", 413, lambda: (b"1," * 9990 + b"1\n") * 100),
    "one huge token": ("ranking", 413, lambda: filled("1\n", "x")),
    "blank lines": ("books", 303, lambda: filled("1\n1\n1\n", "\n", "5")),
    "non-ASCII spaces": ("ranking", 303, lambda: filled("1\na", "\u3000", "b c d 1")),
    "33 million pages": ("books", 303, lambda: filled(ONE_BOOK, "1 ")),
    "33 million lines under an emoji": ("books", 422, lambda: filled("😀\n" + ONE_BOOK, "1\n")),
    "negative values": ("books", 303, lambda: filled(ONE_BOOK, "-1 ")),
    "full-width digits": ("books", 303, lambda: filled(ONE_BOOK, "１ ")),
    "33 million cells": ("books", 303, lambda: filled(ONE_BOOK, "1,")),
    "cells under an emoji": ("books", 303, lambda: filled("😀\n" + ONE_BOOK + "-", "1,")),
    "quoted cells that fail": ("books", 422, lambda: filled("> 😀\n", "> 1,1\n")[:24_000_000]),
    "33 million words": ("ranking", 422, lambda: filled("", "a ")),
    "wide and narrow numbers": (
        "books",
        422,
        lambda: filled("😀\n1\n", "1\n" * 9999 + "9" * 12 + "\n"),
    ),
    "the same below a row of cells": (
        "books",
        422,
        lambda: filled("😀\n1,1\n", "1\n" * 9999 + "9" * 12 + "\n"),
    ),
    "wide and narrow cells": ("books", 422, wide_cells),
    "wide cells after a numbered label": (
        "books",
        422,
        lambda: filled("😀\nInput 1 1,1,", "1," * 9999 + "9" * 12 + "\n"),
    ),
    "numbered lines of wide values": (
        "books",
        422,
        lambda: filled("😀\n1 1\n2 1\n", "\n1" * 9999 + "9" * 12)[:24_000_000],
    ),
    "negative values under a label": ("books", 303, lambda: filled("Input\n" + ONE_BOOK, "-1 ")),
}
"""The problem, the status that the form should give, and the input."""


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
    """The name, the path, the status that it should give, and the body of each."""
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
            body = make()
            start = time.monotonic()
            connection.request("POST", path, *body)
            (reply := connection.getresponse()).read()
            assert reply.status == status, (name, reply.status)
            posted, page = time.monotonic(), "refused"
            if link := reply.getheader("Location"):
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
