"""Two loads on gunicorn, on loopback: a class that opens one link, and many clients that post.

Fails if a visitor does not get the page or a repeat view costs over 5 form pages; or on a wrong
answer, a lost link, a 5xx other than 503 for a large input, or memory that keeps growing.
The argument is the number of seconds, 60 by default.
"""

from __future__ import annotations

import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from itertools import count
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

import solvers
from tests.servers import Server, gunicorn, multipart, serving

SMALL_CLIENTS, LARGE_CLIENTS, VISITORS = 50, 4, 100


class Job(NamedTuple):
    """An input to post, and the answer that the site should give."""

    problem: str
    input: bytes
    answer: bytes

    @classmethod
    def of(cls, problem: str, family: str, size: int, seed: int) -> Job:
        text = solvers.generate(problem, family, size, seed=seed)
        return cls(problem, text.encode(), solvers.solve(problem, text).output.encode())


class Load:
    """Clients that post until a deadline, and the statuses and times that they saw."""

    def __init__(self, server: Server, seconds: float) -> None:
        self.server = server
        self.deadline = time.monotonic() + seconds
        self.statuses: list[tuple[str, int]] = []
        self.seconds: dict[str, list[float]] = {"small": [], "large": []}
        self.links: dict[str, bytes] = {}
        self.wrong = 0
        self.fresh = count()

    def request(self, kind: str, path: str, file: bytes | None = None) -> tuple[int, str, bytes]:
        with closing(HTTPConnection("127.0.0.1", self.server.port, timeout=60)) as connection:
            start = time.monotonic()
            if file is None:
                connection.request("GET", path)
            else:
                connection.request("POST", path, *multipart(input_file=file))
            reply = connection.getresponse()
            body = reply.read()
        self.seconds[kind].append(time.monotonic() - start)
        self.statuses.append((kind, reply.status))
        return reply.status, reply.getheader("Location", "").removeprefix(self.server.url), body

    def client(self, kind: str, jobs: list[Job], seed: int) -> None:
        """Post, download the answer, and do it again at once."""
        rng = Random(seed)
        while time.monotonic() < self.deadline:
            job = rng.choice(jobs)
            padding = b" " * next(self.fresh) if kind == "large" else b""  # so that it is stored
            status, link, _ = self.request(kind, f"/p/{job.problem}", job.input + padding)
            if status == 303:
                self.links[link] = job.answer
                status, _, body = self.request(kind, f"{link}/output.txt")
                self.wrong += status == 200 and body != job.answer

    def memory(self) -> float:
        """Return the resident memory of all workers, in MiB."""
        workers = psutil.Process(self.server.pid).children()
        return float(sum(worker.memory_info().rss for worker in workers)) / 2**20


def open_link_at_once(job: Job) -> bool:
    """Open one link from many visitors at once, on a new server. Return whether all went well."""
    with TemporaryDirectory() as store:
        with serving(gunicorn(), {"PASTEJUDGE_STORE": store}) as server:
            link = Load(server, 0).request("large", f"/p/{job.problem}", job.input)[1]
        with serving(gunicorn(), {"PASTEJUDGE_STORE": store}) as server:
            load = Load(server, 0)
            with ThreadPoolExecutor(VISITORS) as pool:
                statuses = Counter(
                    pool.map(lambda _: load.request("large", link)[0], range(VISITORS))
                )
            slowest = max(load.seconds["large"])
            print(f"{VISITORS} at once: statuses {dict(statuses)}, all within {slowest:.1f} s")
            load = Load(server, 0)
            for _ in range(200):
                load.request("large", link)
                load.request("small", f"/p/{job.problem}")
    view, form = (median(load.seconds[kind]) * 1e3 for kind in ("large", "small"))
    print(f"a repeat view: {view:.1f} ms, or {view / form:.1f} times a form page")
    return statuses[200] == VISITORS and view <= 5 * form


def main(seconds: float) -> int:
    small = [
        Job.of(slug, "random", min(size, problem.size.high), seed)
        for slug, problem in solvers.PROBLEMS.items()
        for size in (5, 10, 60)
        for seed in range(30)
    ]
    large = [Job.of("circle", "largest", 1, 0)]
    link_is_fast = open_link_at_once(large[0])
    with TemporaryDirectory() as store, serving(gunicorn(), {"PASTEJUDGE_STORE": store}) as server:
        load, memory = Load(server, seconds), []
        with ThreadPoolExecutor(SMALL_CLIENTS + LARGE_CLIENTS) as pool:
            clients = [pool.submit(load.client, "small", small, k) for k in range(SMALL_CLIENTS)]
            clients += [pool.submit(load.client, "large", large, k) for k in range(LARGE_CLIENTS)]
            while time.monotonic() < load.deadline:
                memory.append(load.memory())
                time.sleep(0.1)
            for client in clients:
                client.result()
        statuses = Counter(load.statuses)
        for kind, times in load.seconds.items():
            cuts = quantiles(times, n=100, method="inclusive")
            found = {status: n for (of, status), n in sorted(statuses.items()) if of == kind}
            print(f"{kind}: statuses {found}, median {cuts[49]:.2f} s, 99% within {cuts[98]:.2f} s")
        lost = sum(
            load.request("large", f"{link}/output.txt")[2] != answer
            for link, answer in load.links.items()
        )

    peaks = [max(memory[len(memory) * k // 4 : len(memory) * (k + 1) // 4]) for k in range(4)]
    print(f"{load.wrong} wrong answers, {lost} of {len(load.links)} links lost")
    print("peak MiB in each quarter:", ", ".join(f"{peak:.0f}" for peak in peaks))
    unexpected = {key for key in statuses if key[1] not in (200, 303) and key != ("large", 503)}
    starved = not statuses["large", 200]
    growing = max(peaks[2:]) > 1.2 * max(peaks[:2])
    return int(bool(unexpected or load.wrong or lost or starved or growing or not link_is_fast))


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1]) if len(sys.argv) > 1 else 60))
