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
PROGRAMS = TESTS / "programs"
PROMPT = "How many shelves?"


def table(result):
    """Return each subtask's verdict and points."""
    rows = re.findall(
        r"^\d: n ≤ \d+ +(\D+?) +\d+/\d+ +[\d.]+ s +\d+ MiB +(\d+)/", result.stdout, re.M
    )
    return [(verdict, int(points)) for verdict, points in rows]


def test_a_right_cpp_program_gets_every_subtask(pastejudge):
    need("g++", hint="install g++ to test C and C++ programs")
    result = pastejudge("test", "circle", "--", TESTS / "programs/circle.cpp")
    assert table(result) == [("Accepted", points) for points in (13, 9, 17, 21, 19, 21)]
    assert result.exit_code == 0
    assert "Score: 100/100" in result.stdout
    assert "512 MiB (our limit" in result.stdout


def test_a_program_keeps_the_subtasks_below_its_first_failure(pastejudge):
    circle = solvers.PROBLEMS["circle"]
    Path("main.py").write_text(
        circle.reference.replace("    bit = ", "    assert n <= 20\n    bit = ")
    )
    result = pastejudge("test", "circle", "--", sys.executable, "-S", "main.py")
    assert table(result) == [("Accepted", 13), ("Accepted", 9), *[("Crash", 0)] * 4]
    assert result.exit_code == 1
    assert "Score: 22/100" in result.stdout
    first = next(test for test in testset.tests(circle) if test.size > 20)
    assert first.name in result.stdout
    assert "AssertionError" in result.stdout


def test_a_program_over_the_time_limit_runs_only_twice(pastejudge):
    Path("runs").touch()
    result = pastejudge(
        "test", "books", "--time-limit=0.1", "--", "sh", "-c", "echo >>runs; while :; do :; done"
    )
    assert result.exit_code == 1
    assert table(result) == [("Time limit", 0)]
    assert len(Path("runs").read_text()) == 2
    assert "stress" not in result.stdout


def test_a_timeout_that_does_not_repeat_is_no_failure(pastejudge):
    code = "import os\nif not os.path.exists('ran'):\n  open('ran', 'w')\n  while True: pass\n"
    Path("main.py").write_text(code + RANKING)
    result = pastejudge("test", "ranking", "--time-limit=1", "--", "main.py")
    assert result.exit_code == 0
    assert "a second run did not" in result.stdout


@pytest.mark.parametrize(
    ("flags", "whose"),
    [([], "the judge’s limit"), (["--memory-limit=40"], "chosen")],
)
def test_a_memory_limit_says_whose_it_is(pastejudge, flags, whose):
    Path("main.py").write_text(f"b'x' * ({50 if flags else 260} << 20)")
    result = pastejudge("test", "books", *flags, "--", "main.py")
    assert table(result) == [("Memory limit", 0)]
    assert whose in result.stdout.split("Memory limit.")[1]


def test_our_assumption_is_blamed_only_when_nothing_else_fails(pastejudge):
    result = pastejudge("test", "ranking", "--", *program("ranking", "dense-ranks"))
    assert result.exit_code == 1
    assert "--lenient" in result.stdout
    code = (TESTS / "programs/ranking.py").read_text() + "assert n < 10"
    result = pastejudge("test", "ranking", "--", sys.executable, "-S", "-c", code, "dense-ranks")
    assert table(result) == [("Crash", 0)]
    assert "--lenient" not in result.stdout


def test_lenient_accepts_dense_ranks_and_nothing_else(pastejudge):
    def status(mistake):
        return pastejudge(
            "test", "ranking", "--lenient", "--", *program("ranking", mistake)
        ).exit_code

    assert status("dense-ranks") == 0
    assert status("no-shared-rank") == 1


def test_a_failure_that_does_not_repeat_says_so(pastejudge):
    code = f"import os\nif not os.path.exists('ran'): open('ran', 'w'); 1 / 0\n{RANKING}"
    result = pastejudge("test", "ranking", "--", sys.executable, "-S", "-c", code)
    assert result.exit_code == 1
    assert "did not repeat" in result.stdout
    assert "did not repeat" not in pastejudge("test", "ranking", "--", "false").stdout


@pytest.mark.parametrize(
    ("word", "status", "says"),
    [
        ("true", 1, "standard input"),
        ("broken.py", 1, "SyntaxError"),
        ("python3 broken.py", 2, "leave out the quotes: -- python3 broken.py"),
        ("a.out", 2, "./a.out"),
        ("main.rs", 2, "source file in C (.c), C++"),
        ("missing.cpp", 2, "cannot run missing.cpp"),
    ],
)
def test_a_beginners_mistake_in_the_command_gets_a_hint(pastejudge, word, status, says):
    Path("broken.py").write_text("def")
    Path("a.out").touch()
    Path("main.rs").touch()
    result = pastejudge("test", "ranking", "--", word)
    assert result.exit_code == status
    assert says in result.output


def test_a_failing_test_is_saved_whole(pastejudge):
    code = f"import os\nassert os.fstat(0).st_size < 500\n{RANKING}"
    result = pastejudge("test", "ranking", "--out=a/b", "--", sys.executable, "-S", "-c", code)
    (file,) = Path("a/b").iterdir()
    ranking = solvers.PROBLEMS["ranking"]
    (test,) = (test for test in testset.tests(ranking) if test.name == file.stem)
    assert file.read_text() == drafts.to_text(ranking, test.drafts)
    assert str(file) in result.stdout


def test_the_stress_command_is_offered_unless_the_input_is_the_smallest(pastejudge):
    Path("my main.py").write_text(f"{RANKING}\nassert n < 3")
    printed = pastejudge("test", "ranking", "--", "my main.py").stdout
    assert "pastejudge stress ranking -- 'my main.py'" in printed
    assert "pastejudge stress" not in pastejudge("test", "ranking", "--", "false").stdout


def test_a_missing_module_gets_the_hint_to_give_a_command(pastejudge):
    Path("a.py").write_text("import numpy")
    result = pastejudge("test", "ranking", "--", "a.py")
    assert result.exit_code == 2
    assert "-- python main.py" in result.stderr


def test_several_sources_are_built_together(pastejudge):
    Path("main.py").write_text("import solution")
    Path("solution.py").write_text(RANKING)
    assert pastejudge("test", "ranking", "--", "solution.py", "main.py").exit_code == 0


def test_a_prompt_is_called_the_only_mistake_after_every_test_ran(pastejudge):
    result = pastejudge("test", "books", "--", PROGRAMS / "books_prompts.py")
    assert table(result) == [("Wrong answer", 0)]
    assert PROMPT in result.stdout
    assert f"no other mistake in {len(testset.tests(solvers.PROBLEMS['books']))} " in result.stdout


@pytest.mark.parametrize("command", ["test", "stress", "grade"])
def test_a_prompt_and_a_wrong_order_are_both_reported(pastejudge, command):
    printed = pastejudge(command, "books", "--", PROGRAMS / "books_prompts_unsorted.py").stdout
    (message,) = (line for line in printed.splitlines() if "Wrong answer" in line and "“" in line)
    assert PROMPT in message
    assert "total" in message
    assert "no other mistake" not in message


def test_a_prompt_and_a_later_crash_are_both_reported(pastejudge):
    code = (PROGRAMS / "books_prompts.py").read_text() + "    assert n < 50\n"
    Path("main.py").write_text(code)
    result = pastejudge("test", "books", "--", "main.py")
    assert table(result) == [("Crash", 0)]
    assert PROMPT in result.stdout.split("Crash.")[1]


@pytest.mark.parametrize("command", ["test", "stress", "grade"])
def test_a_print_in_a_loop_gets_no_advice_for_a_console(pastejudge, command):
    result = pastejudge(command, "books", "--out=out", "--", PROGRAMS / "books_prints_in_loop.py")
    texts = [result.stdout, *(file.read_text() for file in Path("out").glob("*.feedback.txt"))]
    assert "Wrong answer" in result.stdout
    assert not re.search(r"(?i)console|copy|last (output|run)|several runs", "".join(texts))


@pytest.mark.parametrize("command", ["test", "stress", "grade"])
def test_a_damaged_name_is_shown_beside_the_name_that_we_expected(pastejudge, command):
    damage = "*(name[:19] for name in names[group]))"
    Path("main.py").write_text(RANKING.replace("*names[group])", damage))
    printed = pastejudge(command, "ranking", "--out=out", "--", "main.py").stdout
    (failing,) = Path("out").glob("*.in")
    answer = solvers.solve("ranking", failing.read_text()).output
    name = next(word for word in answer.split() if len(word) == 20)
    message = printed.split("Wrong answer")[-1]
    assert name in message
    assert command == "grade" or "We expected:" in printed
    assert re.search(rf"{re.escape(name[:19])}[ ”]", message)
