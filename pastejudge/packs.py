"""A problem's test pack: its sample, every family at two sizes, every limit and every subtask."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Iterator

import solvers
from solvers.problem import AnyProblem


def files(problem: AnyProblem) -> Iterator[dict[str, bytes]]:
    """Each test, smallest first, as `NAME.in` and `NAME.out`. Each is made when it is asked for."""
    for number, (name, text) in enumerate(_inputs(problem), 1):
        answer = solvers.solve(problem.slug, text).output
        yield {f"{number:02}-{name}.in": text.encode(), f"{number:02}-{name}.out": answer.encode()}


def zipped(problem: AnyProblem, most: int) -> bytes:
    """As many of the tests as fit in `most` bytes."""
    archive = io.BytesIO()
    for test in files(problem):
        fitting = archive.getvalue()
        with zipfile.ZipFile(archive, "a") as folder:
            for name, data in test.items():
                folder.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 1)
        if archive.getbuffer().nbytes > most:
            return fitting
    return archive.getvalue()


def _inputs(problem: AnyProblem) -> Iterator[tuple[str, str]]:
    top, many = problem.size.high, problem.most_cases
    families = problem.sized_families
    plan = [("minimum", "random", 1, 1)]
    plan += [(f"{family}-small", family, 7, many) for family in families]
    # Several cases of the largest n are left to the last test, or a pack would be 100 MB or more.
    plan += [
        (f"subtask{number}", "random", n, many if n < top else 1)
        for number, (n, _) in enumerate(problem.subtasks, 1)
    ]
    plan += [(f"{family}-large", family, top, 1) for family in families]
    plan += [("largest", "largest", top, many)]
    yield "sample", problem.sample
    for seed, (name, family, size, cases) in enumerate(plan):
        yield name, solvers.generate(problem.slug, family, problem.size.clamp(size), cases, seed)
