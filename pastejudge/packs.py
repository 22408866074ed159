"""A problem's test set as files, for a folder or a zip."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Iterator, Sequence
from typing import Any

import solvers
from solvers.generating import drafts, testset
from solvers.problem import AnyProblem, Test

_README = """\
Tests for {title} ({slug})

NAME.in is a legal input, and NAME.out is our answer. The smallest come first.

Run your program on one test, and have its output judged:

    ./a.out < {first}.in > mine.txt
    pastejudge check {slug} {first}.in mine.txt

On Windows, write "py -m pastejudge" for "pastejudge", and run the program with:

    cmd /c "a.exe < {first}.in > mine.txt"

With nothing installed, paste both into the problem's page instead.

Or run them all with online-judge-tools. Put these files in a folder named
"test", with no space anywhere in its path, and from the folder above it run:

    oj t -c ./a.out --judge-command "pastejudge check {slug}"

A problem with many right answers, such as circle, needs that checker: NAME.out
is only one of them, so comparing with it would fail a right program.

{completeness}
"""

_LEFT_OUT = """\
To keep the download small, this zip leaves out the largest tests:

{names}

"pastejudge pack {slug} test" writes every test, and
"pastejudge test {slug} -- PROGRAM" runs them all and gives the score."""


def files(problem: AnyProblem) -> Iterator[dict[str, bytes]]:
    """Each test, smallest first, as `NAME.in` and `NAME.out`. Each is made when it is asked for."""
    return (_pair(problem, test) for test in testset.tests(problem))


def zipped(problem: AnyProblem, most: int) -> bytes:
    """As many of the smallest tests as fit in `most` bytes, and a README that names the rest."""
    tests = testset.tests(problem)
    room = most - len(_added(b"", _readme(problem, tests, 0)))
    archive, kept = b"", 0
    for test in tests:
        larger = _added(archive, _pair(problem, test))
        if len(larger) > room:
            break
        archive, kept = larger, kept + 1
    return _added(archive, _readme(problem, tests, kept))


def _pair(problem: AnyProblem, test: Test[Any]) -> dict[str, bytes]:
    text = drafts.to_text(problem, test.drafts)
    answer = solvers.solve(problem.slug, text).output
    return {f"{test.name}.in": text.encode(), f"{test.name}.out": answer.encode()}


def _readme(problem: AnyProblem, tests: Sequence[Test[Any]], kept: int) -> dict[str, bytes]:
    names = "\n".join(f"    {test.name} (n = {test.size})" for test in tests[kept:])
    left_out = _LEFT_OUT.format(names=names, slug=problem.slug)
    text = _README.format(
        title=problem.title,
        slug=problem.slug,
        first=tests[0].name,
        completeness=left_out if names else "This zip holds every test, and leaves out none.",
    )
    # It has no extension because oj refuses a test folder with any but .in and .out.
    return {"README": text.encode()}


def _added(archive: bytes, contents: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO(archive)
    with zipfile.ZipFile(buffer, "a") as folder:
        for name, data in contents.items():
            folder.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 1)
    return buffer.getvalue()
