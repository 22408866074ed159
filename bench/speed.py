"""Measure each figure in docs/speed.md beside its baseline, and print them as a table.

The two sides of a row run in turn, and its ratio is the median of the pairs' ratios, so that a
machine whose speed drifts affects both alike. Arguments choose sections: `make bench ARGS=solve`.
"""

from __future__ import annotations

import os
import socket
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache, partial
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from statistics import median
from sysconfig import get_python_version
from tempfile import TemporaryDirectory

import solvers
from deploy import bundle
from pastejudge import links
from tests.servers import ROOT, gunicorn, multipart, serving

PAIRS = 15
Measure = Callable[[], float]


def row(work: str, ours: Measure, baseline: Measure, unit: str = "ms", pairs: int = PAIRS) -> None:
    """Measure both sides in turn, and print their medians and their ratio as a table's row."""
    ours()  # The first run of each side only warms the caches.
    baseline()
    results = [(ours(), baseline()) for _ in range(pairs)]
    a, b = (median(side) for side in zip(*results, strict=True))
    ratio = median(x / y for x, y in results)
    print(f"| {work} | {a:,.1f} {unit} | {b:,.1f} {unit} | {ratio:.2f} |", flush=True)


def timed(work: Callable[[], object]) -> Measure:
    def measure() -> float:
        start = time.perf_counter()
        work()
        return (time.perf_counter() - start) * 1e3

    return measure


def solving(problem: str, data: bytes) -> Measure:
    return timed(lambda: solvers.solve(problem, data).output)


@cache
def largest(problem: str, family: str = "largest") -> bytes:
    return solvers.generate(problem, family, solvers.PROBLEMS[problem].size.high, 10).encode()


def cpp(folder: Path, data: bytes, *mode: str) -> Measure:
    """Measure bench/read.cpp. It times itself, so starting it is not counted."""
    program, input = folder / "read", folder / "input"
    if not program.exists():
        subprocess.run(
            [os.environ.get("CXX", "c++"), "-O2", "-o", program, ROOT / "bench/read.cpp"],
            check=True,
        )
    input.write_bytes(data)

    def measure() -> float:
        with input.open("rb") as stdin:
            return float(subprocess.check_output([program, *mode], stdin=stdin).split()[1]) * 1e3

    return measure


def solve(folder: Path) -> None:
    """Compare solving the largest inputs with only reading them in C++."""
    data = largest("books")  # first, before a larger input has grown the heap
    row("`books`, largest, against `cin`", solving("books", data), cpp(folder, data), pairs=51)
    data = largest("circle")
    row("The floor: C++ with `fread`, against `cin`", cpp(folder, data, "fread"), cpp(folder, data))
    for family in solvers.PROBLEMS["circle"].families:
        data = largest("circle", family)
        row(f"`circle`, {family}, against `cin`", solving("circle", data), cpp(folder, data))


def forms(folder: Path) -> None:
    """Compare untidy forms of the largest input with the clean one."""

    def attempt(data: bytes) -> None:
        with suppress(solvers.InputError):
            solvers.solve("circle", data)

    clean = largest("circle")
    for form, data in {
        "with CRLF": clean.replace(b"\n", b"\r\n"),
        "on one line": clean.replace(b"\n", b" "),
        "under a label": b"Sample Input 1:\n" + clean,
        "under a Chinese label": "输入样例：\n".encode() + clean,
        "a letter in its last line": clean[:-1] + b"x\n",
        "a repeat in its last line": clean.rsplit(b" ", 1)[0] + b" " + clean.split()[-2] + b"\n",
    }.items():
        row(
            f"`circle` {form}, against clean",
            timed(partial(attempt, data)),
            timed(partial(attempt, clean)),
        )


def memory(folder: Path) -> None:
    def peak(*command: str | Path) -> float:
        # A child inherits its parent's peak, so a small process in between does the starting.
        launch = (
            "import resource, subprocess, sys\n"
            "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)\n"
            "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
        )
        size = subprocess.check_output([sys.executable, "-c", launch, sys.executable, *command])
        return int(size) / (2**20 if sys.platform == "darwin" else 2**10)

    (folder / "input").write_bytes(largest("circle"))
    ours = partial(peak, "-m", "pastejudge", "solve", "circle", folder / "input")
    row(
        "Peak memory of `pastejudge solve circle`, against `import numpy`",
        ours,
        partial(peak, "-c", "import numpy"),
        "MiB",
        3,
    )


def scaling(folder: Path) -> None:
    """Show how time and memory grow with the size of the input."""

    def allocated(problem: str, data: bytes) -> float:
        tracemalloc.start()
        solvers.solve(problem, data)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak / 2**10

    def ranking(n: int) -> bytes:
        return f"{n}\n".encode() + f"a b c d {' '.join(map(str, range(n, 0, -1)))}\n".encode() * n

    books = largest("books")
    for problem, (small, large) in {
        "books": (books, b"100\n" + books.partition(b"\n")[2] * 10),
        "ranking": (ranking(93), ranking(300)),
        "circle": (solvers.generate("circle", size=316, cases=10).encode(), largest("circle")),
    }.items():
        work = f"`{problem}` with ten times the numbers"
        row(f"{work}: time", solving(problem, large), solving(problem, small))
        row(
            f"{work}: memory",
            partial(allocated, problem, large),
            partial(allocated, problem, small),
            "KiB",
            1,
        )


def cases(folder: Path) -> None:
    def many(n: int) -> bytes:
        ten = solvers.generate("circle", size=n, cases=10).partition("\n")[2]
        return f"10000\n{ten * 1000}".encode()

    for n in 1, 5, 20:
        work = f"10,000 `circle` cases with n = {n}, against the largest input"
        row(work, solving("circle", many(n)), solving("circle", largest("circle")), pairs=5)


def site(folder: Path) -> None:
    data, spaces = largest("circle"), count()
    command = gunicorn("app:app", "--workers=1")
    with serving(command, {"PASTEJUDGE_STORE": str(folder / "store")}) as server:

        def post_and_open() -> float:
            body, headers = multipart(input_file=data + b" " * next(spaces))  # new to the store
            with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
                start = time.perf_counter()
                connection.request("POST", "/p/circle", body, headers)
                reply = connection.getresponse()
                reply.read()
                connection.request("GET", reply.headers["Location"].removeprefix(server.url))
                page = connection.getresponse()
                page.read()
                assert page.status == 200
                return (time.perf_counter() - start) * 1e3

        row(
            "`circle` from form post to result page, against `cin`",
            post_and_open,
            cpp(folder, data),
        )


def api(folder: Path) -> None:
    def rate(port: int, problem: str) -> float:
        """Count requests a second on four connections. Bare sockets keep the client cheap."""
        body = solvers.PROBLEMS[problem].sample
        head = f"POST /api/v1/{problem}/solve HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}"
        clients = [socket.create_connection(("127.0.0.1", port)) for _ in range(4)]
        start, laps = time.perf_counter(), 150
        for _ in range(laps):
            for client in clients:
                client.sendall(f"{head}\r\n\r\n{body}".encode())
            for client in clients:
                reply = b""
                while not reply.endswith(b"}\n"):
                    reply += client.recv(1 << 16)
                assert reply.startswith(b"HTTP/1.1 200")
        took = time.perf_counter() - start
        for client in clients:
            client.close()
        return laps * len(clients) / took

    one = "--workers=1"
    with (
        serving(gunicorn("app:app", one)) as ours,
        serving(gunicorn("bench.bare:app", one)) as bare,
    ):
        for problem in solvers.PROBLEMS:
            work = f"The `{problem}` sample through the API, against a bare route"
            row(work, partial(rate, ours.port, problem), partial(rate, bare.port, problem), "/s")


def start(folder: Path) -> None:
    """Measure cold starts from the Lambda bundle, with Lambda's Python if that is installed."""
    status, _ = subprocess.getstatusoutput(f"python{bundle.RUNTIME} -V")
    version = get_python_version() if status else bundle.RUNTIME
    bundle.build(folder / "bundle", version)
    env = os.environ | {"AWS_LAMBDA_FUNCTION_NAME": "bench"}

    def python(code: str) -> Measure:
        # Nobody waits for an instance to shut down, so neither side spends time on that.
        command = [f"python{version}", "-c", f"{code}; import os; os._exit(0)"]
        return timed(lambda: subprocess.run(command, cwd=folder / "bundle", env=env, check=True))

    sample = solvers.PROBLEMS["circle"].sample
    answer = solvers.solve("circle", sample).output
    for name, method, path in [
        ("an API call", "POST", "/api/v1/circle/solve"),
        ("the form", "GET", "/p/circle"),
        ("a small result", "GET", links.make(links.Paste(sample), "/r/circle/", None)),
        ("a verdict", "GET", links.make(links.Paste(sample, answer[::-1]), "/r/circle/", None)),
    ]:
        http = {"method": method, "sourceIp": "127.0.0.1", "protocol": "HTTP/1.1"}
        event: dict[str, object] = {"version": "2.0", "rawPath": path, "rawQueryString": ""}
        event |= {
            "headers": {"host": "localhost"},
            "requestContext": {"http": http},
            "body": sample,
        }
        row(
            f"Cold start and {name}, against `import flask, numpy`",
            python(f"import app; assert app.handler({event}, None)['statusCode'] == 200"),
            python("import flask, numpy"),
            pairs=31,
        )


if __name__ == "__main__":
    print("| Work | Measured | Baseline | Ratio |\n| --- | --: | --: | --: |")
    with TemporaryDirectory() as scratch:
        for section in solve, forms, memory, scaling, cases, site, api, start:
            if section.__name__ in sys.argv or len(sys.argv) == 1:
                section(Path(scratch))
