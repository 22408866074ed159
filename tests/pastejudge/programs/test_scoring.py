"""`pastejudge test`."""

import re
import sys
from pathlib import Path

import pytest

import solvers
from solvers.generating import drafts, testset
from tests.support import TESTS, need, program

pytestmark = pytest.mark.slow

RANKING = solvers.PROBLEMS["ranking"].reference


def table(result):
    """Each subtask's verdict and points."""
    rows = re.findall(
        r"^\d: n ≤ \d+ +(\D+?) +\d+/\d+ +[\d.]+ s +\d+ MiB +(\d+)/", result.stdout, re.M
    )
    return [(verdict, int(points)) for verdict, points in rows]


def test_a_right_cpp_program_gets_every_subtask(pastejudge):
    need("g++", hint="install g++ to test C and C++ programs")
    result = pastejudge("test", "circle", "--", TESTS / "programs/circle.cpp")
    assert table(result) == [("Accepted", points) for points in (13, 9, 17, 21, 19, 21)]
    assert (result.exit_code, "Score: 100/100" in result.stdout) == (0, True)
    assert "512 MiB (our limit" in result.stdout


def test_a_program_keeps_the_subtasks_below_its_first_failure(pastejudge):
    circle = solvers.PROBLEMS["circle"]
    Path("main.py").write_text(
        circle.reference.replace("    bit = ", "    assert n <= 20\n    bit = ")
    )
    result = pastejudge("test", "circle", "--", sys.executable, "-S", "main.py")
    assert table(result) == [("Accepted", 13), ("Accepted", 9), *[("Crash", 0)] * 4]
    assert (result.exit_code, "Score: 22/100" in result.stdout) == (1, True)
    first = next(test for test in testset.tests(circle) if test.size > 20)
    assert f"The smallest failing test is {first.name}." in result.stdout
    assert "AssertionError" in result.stdout


def test_a_slow_program_waits_out_one_test_and_its_rerun(pastejudge):
    Path("runs").touch()
    result = pastejudge(
        "test", "books", "--time-limit=0.1", "--", "sh", "-c", "echo >>runs; while :; do :; done"
    )
    assert (result.exit_code, table(result)) == (1, [("Time limit", 0)])
    assert len(Path("runs").read_text()) == 2
    assert "stress" not in result.stdout


def test_a_timeout_that_does_not_repeat_is_no_failure(pastejudge):
    code = "import os\nif not os.path.exists('ran'):\n  open('ran', 'w')\n  while True: pass\n"
    Path("main.py").write_text(code + RANKING)
    result = pastejudge("test", "ranking", "--time-limit=1", "--", "main.py")
    assert (result.exit_code, "a second one did not" in result.stdout) == (0, True)


@pytest.mark.parametrize(
    ("flags", "whose"),
    [([], "256 MiB, its stack included. That is the judge’s"), (["--memory-limit=40"], "chosen")],
)
def test_a_memory_limit_says_whose_it_is(pastejudge, flags, whose):
    Path("main.py").write_text(f"b'x' * ({50 if flags else 260} << 20)")
    result = pastejudge("test", "books", *flags, "--", "main.py")
    assert table(result) == [("Memory limit", 0)]
    assert whose in result.stdout.split("Memory limit.")[1]


def test_our_assumption_is_blamed_only_when_nothing_else_fails(pastejudge):
    result = pastejudge("test", "ranking", "--", *program("ranking", "dense-ranks"))
    assert (result.exit_code, "Only that assumption" in result.stdout) == (1, True)
    code = (TESTS / "programs/ranking.py").read_text() + "assert n < 10"
    result = pastejudge("test", "ranking", "--", sys.executable, "-S", "-c", code, "dense-ranks")
    assert (table(result), "assumption" in result.stdout) == ([("Crash", 0)], False)


def test_lenient_accepts_the_other_ranks_and_nothing_else(pastejudge):
    def status(mistake):
        return pastejudge(
            "test", "ranking", "--lenient", "--", *program("ranking", mistake)
        ).exit_code

    assert (status("dense-ranks"), status("no-shared-rank")) == (0, 1)


def test_a_failure_that_does_not_repeat_says_so(pastejudge):
    code = f"import os\nif not os.path.exists('ran'): open('ran', 'w'); 1 / 0\n{RANKING}"
    result = pastejudge("test", "ranking", "--", sys.executable, "-S", "-c", code)
    assert (result.exit_code, "did not repeat" in result.stdout) == (1, True)
    assert "did not repeat" not in pastejudge("test", "ranking", "--", "false").stdout


@pytest.mark.parametrize(
    ("word", "status", "says"),
    [
        ("true", 1, "freopen"),
        ("broken.py", 1, "SyntaxError"),
        ("python3 broken.py", 2, "leave out the quotes: -- python3 broken.py"),
        ("a.out", 2, "./a.out"),
        ("main.rs", 2, "no source file in C (.c), C++"),
        ("missing.cpp", 2, "Cannot run missing.cpp"),
    ],
)
def test_a_first_try_gets_a_hint(pastejudge, word, status, says):
    Path("broken.py").write_text("def")
    Path("a.out").touch()
    Path("main.rs").touch()
    result = pastejudge("test", "ranking", "--", word)
    assert (result.exit_code, says in result.output) == (status, True)


def test_a_failing_test_is_saved_whole(pastejudge):
    code = f"import os\nassert os.fstat(0).st_size < 500\n{RANKING}"
    result = pastejudge("test", "ranking", "--out=a/b", "--", sys.executable, "-S", "-c", code)
    (file,) = Path("a/b").iterdir()
    ranking = solvers.PROBLEMS["ranking"]
    (test,) = (test for test in testset.tests(ranking) if test.name == file.stem)
    assert file.read_text() == drafts.to_text(ranking, test.drafts)
    assert f"saved as {file}. `stress`" in result.stdout


def test_several_sources_are_built_together(pastejudge):
    Path("main.py").write_text("import solution")
    Path("solution.py").write_text(RANKING)
    assert pastejudge("test", "ranking", "--", "solution.py", "main.py").exit_code == 0
