"""Turn a problem's test set into files: for a folder, for another judge, or as a zip."""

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

Each test has two files. NAME.in is the input, and NAME.out is our answer.
The smallest tests come first.

{completeness}

TRY ONE TEST

Run your program on the input, and then check your output:

    ./a.out < {first}.in > mine.txt
    pastejudge check {slug} {first}.in mine.txt

On Windows:

    cmd /c "a.exe < {first}.in > mine.txt"
    py -m pastejudge check {slug} {first}.in mine.txt

If you have not installed pastejudge, paste the input and your output into the
problem's page.

Some problems have many right answers. Your output can then be right even if it
is different from NAME.out. So use "pastejudge check", and not "diff".

TRY ALL TESTS

This command runs every test, and gives your program a score:

    pastejudge test {slug} -- ./a.out

You can also use online-judge-tools. Put these files in a folder named "test".
The folder's path must have no spaces. Then, in the folder above it, run:

    oj t -c ./a.out --judge-command "pastejudge check {slug}"
"""

_LEFT_OUT = """\
To keep the download small, this zip leaves out the largest tests:

{names}

To save every test in the folder "test", run: pastejudge pack {slug} test"""


_JUDGE_README = """\
{title} ({slug}), for another judge

Each test has two files. NAME.in is the input, and NAME.out is our answer.
The smallest tests come first.
{notes}
LIMITS

{limits}

By default, "pastejudge test" allows {seconds:g} s for each test, and {memory_mib} MiB of memory.
The stack counts as memory. Your judge may need other limits.

SUBTASKS

A program gets a subtask's points only if it passes all of the subtask's tests.

{subtasks}

JUDGING AN OUTPUT

{judging}

SET UP HUSTOJ

1. Add the problem{hustoj_option}.
2. Set DATA to the problem's folder on the server, such as
   /home/judge/data/1000. Then run this in the folder of this README:

    cp *.in *.out "$DATA"
{hustoj_commands}
SET UP DOMJUDGE OR KATTIS

1. Run these commands in the folder of this README. They make a problem package
   in the legacy format, without subtasks.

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
An input has many right answers, so do not compare the output with NAME.out.
Use checker.cpp as your judge's checker. It builds with no other file. A judge
can call the checker in three ways, each with its own exit statuses:

                                                      Accepted  Wrong  Damaged
                                                        output output     test
    testlib  checker INPUT OUTPUT ANSWER                     0      1        3
    Kattis   checker INPUT ANSWER FEEDBACK_DIR < OUTPUT     42     43        3
    HUSTOJ   checker INPUT ANSWER OUTPUT                     0      3   1 or 3

The checker also reads NAME.out, so the judge must have those files. The checker
writes its message to standard error. On Kattis, the message goes to
FEEDBACK_DIR/judgemessage.txt.

On Hydro, choose the checker type "testlib".""",
    "hustoj_option": ', and turn on "Special Judge"',
    "hustoj_commands": """\
    g++ -std=c++11 -O2 -o "$DATA/spj" checker.cpp

   Keep the name "spj". HUSTOJ does not find the checker under another name.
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
    """Yield the files of each test, smallest test first. Each test is made when it is needed.

    With `for_judge`, the last item holds the README and the checker for another judge.
    """
    tests = testset.tests(problem)
    notes: list[str] = []
    for test in tests:
        pair, test_notes = _make_test(problem, test)
        notes += test_notes
        yield pair
    if for_judge:
        yield _for_judge(problem, tests, dict.fromkeys(notes))


def zipped(problem: AnyProblem, max_bytes: int) -> bytes:
    """Zip as many of the smallest tests as fit, with a README that names the other tests."""
    tests = testset.tests(problem)
    longest_readme = _readme(problem, tests, kept_count=0)
    max_archive_bytes = max_bytes - len(_add_to_zip(b"", longest_readme))
    archive = b""
    kept_count = 0
    for test in tests:
        pair, _ = _make_test(problem, test)
        larger = _add_to_zip(archive, pair)
        if len(larger) > max_archive_bytes:
            break
        archive = larger
        kept_count += 1
    return _add_to_zip(archive, _readme(problem, tests, kept_count))


def _make_test(problem: AnyProblem, test: Test[Any]) -> tuple[dict[str, bytes], Sequence[str]]:
    """Return a test's two files, and the notes on its answer, such as our assumptions."""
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
        limits="\n".join(
            f"    {limit.low} <= {limit.name} <= {limit.high}" for limit in problem.limits
        ),
        seconds=DEFAULT_SECONDS,
        memory_mib=problem.memory_mib or DEFAULT_MEMORY_MIB,
        subtasks="\n".join(_subtasks(problem, tests)),
        **(_BY_CHECKER if checkers else _BY_TOKENS),
    )
    return {"README": text.encode(), **checkers}


def _subtasks(problem: AnyProblem, tests: Sequence[Test[Any]]) -> Iterator[str]:
    """Yield a line for each subtask. The tests are sorted by size, so its tests are one range."""
    for number, (size, points) in enumerate(problem.scored_subtasks, 1):
        names = [test.name for test in tests if test.size <= size]
        yield f"    {number}: n <= {size}, {points} points, from {names[0]} to {names[-1]}"


def _readme(problem: AnyProblem, tests: Sequence[Test[Any]], kept_count: int) -> dict[str, bytes]:
    """Return the README of a zip that holds the first `kept_count` tests."""
    names = "\n".join(f"    {test.name} (n = {test.size})" for test in tests[kept_count:])
    left_out = _LEFT_OUT.format(names=names, slug=problem.slug)
    text = _README.format(
        title=problem.title,
        slug=problem.slug,
        first=tests[0].name,
        completeness=left_out if names else "This zip holds every test.",
    )
    # The name has no extension, because oj refuses a folder with any other than .in and .out.
    return {"README": text.encode()}


def _add_to_zip(archive: bytes, contents: dict[str, bytes]) -> bytes:
    """Return a copy of a zip, with these files added."""
    buffer = io.BytesIO(archive)
    with zipfile.ZipFile(buffer, "a") as folder:
        for name, data in contents.items():
            folder.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()
