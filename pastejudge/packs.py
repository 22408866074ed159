"""A problem's test set as files, for a folder, another judge or a zip."""

from __future__ import annotations

import io
import textwrap
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import solvers
from pastejudge.programs.defaults import DEFAULT_MEMORY_MIB, DEFAULT_SECONDS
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

_JUDGE_README = """\
{title} ({slug}), for another judge

NAME.in is a legal input, and NAME.out is our answer. The smallest come first.
{notes}
LIMITS

{limits}

Time: {seconds:g} s a test. Memory: {memory_mib} MiB, the stack included. "pastejudge test" uses
these limits by default. Your judge may need other limits.

SUBTASKS

A program gets a subtask's points only if it passes all of the subtask's tests.

{subtasks}

JUDGING AN OUTPUT

{judging}

SET UP HUSTOJ

1. Add the problem{hustoj_option}.
2. In this folder, run these commands. Set DATA to the problem's folder on the
   server first, such as /home/judge/data/1000.

    cp *.in *.out "$DATA"
{hustoj_commands}
SET UP DOMJUDGE OR KATTIS

1. In this folder, run these commands. They make a problem package in the
   legacy format, without subtasks.

    mkdir -p package/data/sample package/data/secret
    cp *.in package/data/secret
    for out in *.out; do cp "$out" "package/data/secret/${{out%.out}}.ans"; done
    mv package/data/secret/*-sample.* package/data/sample
    echo 'name: {title}' > package/problem.yaml
{package_commands}
2. For DOMjudge, zip the contents of "package", import the zip, and set the
   limits. For Kattis, add a statement, an input validator and a right program.
   Then check the package with verifyproblem.

After the set-up, submit one right program and one wrong program.
"""

_BY_TOKENS = {
    "judging": """\
Each input has one right answer, so no checker is needed. Compare the output
with NAME.out, token by token. Upper case and lower case are different.""",
    "hustoj_option": "",
    "hustoj_commands": "",
    "package_commands": """\
    echo 'validator_flags: case_sensitive' >> package/problem.yaml
""",
}

_BY_CHECKER = {
    "judging": """\
An input has many right answers, so comparing with NAME.out would fail a right
program. Give your judge checker.cpp, which needs no other file. A judge can
call it in three ways:

                                                      accepted  wrong
    testlib  checker INPUT OUTPUT ANSWER                     0      1
    Kattis   checker INPUT ANSWER FEEDBACK_DIR < OUTPUT     42     43
    HUSTOJ   checker INPUT ANSWER OUTPUT                     0      3

On Hydro, choose the checker type "testlib". The checker also reads NAME.out,
so the judge must have those files. Except on HUSTOJ, status 3 means that a
test is damaged. The message goes to standard error, or for Kattis to
FEEDBACK_DIR/judgemessage.txt.""",
    "hustoj_option": ', and turn on "Special Judge"',
    "hustoj_commands": """\
    g++ -std=c++11 -O2 -o "$DATA/spj" checker.cpp

   The checker's name must be "spj". HUSTOJ does not run it under our name.
""",
    "package_commands": """\
    echo 'validation: custom' >> package/problem.yaml
    mkdir -p package/output_validators/checker
    cp checker.cpp package/output_validators/checker

   For the format 2023-07, leave out the line "validation: custom", and put
   checker.cpp in package/output_validator instead.
""",
}


def files(problem: AnyProblem, for_judge: bool = False) -> Iterator[dict[str, bytes]]:
    """Each test, smallest first, as `NAME.in` and `NAME.out`. Each is made when it is asked for.

    What another judge needs comes last.
    """
    tests = testset.tests(problem)
    notes: list[str] = []
    for test in tests:
        pair, its_notes = _solved(problem, test)
        notes += its_notes
        yield pair
    if for_judge:
        yield _for_judge(problem, tests, dict.fromkeys(notes))


def zipped(problem: AnyProblem, most: int) -> bytes:
    """As many of the smallest tests as fit in `most` bytes, and a README that names the rest."""
    tests = testset.tests(problem)
    room = most - len(_added(b"", _readme(problem, tests, 0)))
    archive, kept = b"", 0
    for test in tests:
        pair, _ = _solved(problem, test)
        larger = _added(archive, pair)
        if len(larger) > room:
            break
        archive, kept = larger, kept + 1
    return _added(archive, _readme(problem, tests, kept))


def _solved(problem: AnyProblem, test: Test[Any]) -> tuple[dict[str, bytes], Sequence[str]]:
    """A test's two files, and the notes on its answer, such as what we had to assume."""
    text = drafts.to_text(problem, test.drafts)
    solution = solvers.solve(problem.slug, text)
    pair = {f"{test.name}.in": text.encode(), f"{test.name}.out": solution.output.encode()}
    return pair, solution.notes


def _for_judge(
    problem: AnyProblem, tests: Sequence[Test[Any]], notes: Iterable[str]
) -> dict[str, bytes]:
    """Return a README, and the checker if the problem's folder has one."""
    checkers = {file.name: file.read_bytes() for file in problem.folder.glob("checker.cpp")}
    paragraphs = [textwrap.fill(f"A note on some tests: {note}", 80) for note in notes]
    text = _JUDGE_README.format(
        title=problem.title,
        slug=problem.slug,
        notes="".join(f"\n{paragraph}\n" for paragraph in paragraphs),
        limits="\n".join(f"    {one.low} <= {one.name} <= {one.high}" for one in problem.limits),
        seconds=DEFAULT_SECONDS,
        memory_mib=problem.memory_mib or DEFAULT_MEMORY_MIB,
        subtasks="\n".join(_subtasks(problem, tests)),
        **(_BY_CHECKER if checkers else _BY_TOKENS),
    )
    return {"README": text.encode(), **checkers}


def _subtasks(problem: AnyProblem, tests: Sequence[Test[Any]]) -> Iterator[str]:
    """Yield a line for each subtask. The tests are sorted by size, so its tests are one range."""
    for number, (size, points) in enumerate(problem.subtasks or [(problem.size.high, 100)], 1):
        names = [test.name for test in tests if test.size <= size]
        yield f"    {number}: n <= {size}, {points} points, from {names[0]} to {names[-1]}"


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
