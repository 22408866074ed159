"""circle's checker.cpp gives the verdicts that `solvers.check` gives, under each convention."""

import re
import subprocess
from collections import Counter
from itertools import permutations
from random import Random

import pytest

import solvers
from solvers.judging.verdict import judge
from tests.support import answer, largest, need, paste, sample

pytestmark = pytest.mark.slow

CIRCLE = solvers.PROBLEMS["circle"]
# The exit statuses: first by testlib's convention, and then by Kattis's.
ACCEPTED = (0, 42)
WRONG = (1, 43)
NO_VERDICT = (3, 3)
TESTLIB_PREFIXES = {0: b"ok ", 1: b"wrong answer ", 3: b"FAIL "}
"""By exit status. Hydro ignores the status, and reads only the prefix."""
TWO_CIRCLES = "1\n4\n3\n4 1\n1 2 3\n"


@pytest.fixture(scope="module")
def checker(tmp_path_factory):
    compiler = need("g++", "clang++", hint="install a C++ compiler to test the checker")
    built = tmp_path_factory.mktemp("checker") / "checker"
    # The library's assertions turn an index out of range into a crash.
    flags = "-std=c++11 -pedantic -Wall -Wextra -Werror -O1 -D_GLIBCXX_ASSERTIONS"
    source = CIRCLE.folder / "checker.cpp"
    subprocess.run([compiler, *flags.split(), "-o", built, source], check=True)
    return built


@pytest.fixture
def check(checker, tmp_path):
    """Provide a function that runs the checker both ways, and returns the statuses and message."""

    def check(input, output, answer):
        for name, text in ("in", input), ("out", output), ("ans", answer):
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        testlib = subprocess.run([checker, "in", "out", "ans"], cwd=tmp_path, capture_output=True)
        with (tmp_path / "out").open() as stdin:
            kattis = subprocess.run([checker, "in", "ans", "./", "flag"], cwd=tmp_path, stdin=stdin)
        assert (tmp_path / "judgemessage.txt").read_bytes() == testlib.stderr
        assert testlib.stderr.startswith(TESTLIB_PREFIXES[testlib.returncode])
        return (testlib.returncode, kattis.returncode), testlib.stderr.decode("ascii")

    return check


def variants(text, rng):
    """Return an answer as it is, and with one line changed in ways that may leave it right."""
    lines = text.splitlines()
    k = rng.randrange(len(lines))
    row = lines[k].split()
    a, b = rng.randrange(len(row)), rng.randrange(len(row))
    swapped = list(row)
    swapped[a], swapped[b] = row[b], row[a]
    rows = [row, row[a:] + row[:a], row[::-1], swapped, row[:-1], [*row, row[0]], []]
    rows += [[*row[:a], word, *row[a + 1 :]] for word in (row[b], str(len(row) + 1))]
    return ["\n".join([*lines[:k], " ".join(new), *lines[k + 1 :]]) for new in rows]


def assert_agrees(check, input, outputs):
    """Assert that the checker agrees with `judge`. Count the outputs by whether they are right."""
    solution = solvers.solve("circle", input)
    seen = Counter()
    for output in outputs:
        accepted = judge(solution, output).accepted
        statuses, message = check(input, output, solution.output)
        assert statuses == (ACCEPTED if accepted else WRONG), (output[:200], message)
        seen[accepted] += 1
    return seen


def test_the_checker_accepts_only_the_rotations_of_both_circles(check):
    outputs = map(" ".join, permutations("1234"))
    assert assert_agrees(check, TWO_CIRCLES, outputs) == {True: 8, False: 16}


@pytest.mark.parametrize("family", CIRCLE.sized_families)
def test_the_checker_agrees_with_check_on_right_and_damaged_outputs(check, family):
    seen = Counter()
    for size in 1, 2, 6, 40:
        input = solvers.generate("circle", family, size, cases=3, seed=size)
        outputs = variants(solvers.solve("circle", input).output, Random(f"{family}{size}"))
        seen += assert_agrees(check, input, outputs)
    assert min(seen[True], seen[False]) >= 8


def test_the_checker_agrees_with_check_at_the_largest_size(check):
    input, right = largest()
    _, rotated, _, swapped, *_ = variants(right, Random(0))
    outputs = [rotated, swapped, right.rsplit(maxsplit=1)[0]]
    assert assert_agrees(check, input, outputs) == {True: 1, False: 2}


def test_the_checker_agrees_with_check_on_spacing_and_spelling(check):
    right = ["1 2 3 4", "1\r\n2\r\n3\r\n4\r\n", "\n\n 1\t2  3 4 \n\n", "\ufeff1 2 3 4\n"]
    spellings = "01", "+1", "-1", "0", "1.0", "1,", "1\0", "１", "4294967297", "1" * 100_000
    wrong = ["", "\n", "1234", "1 2 3 4 x", "1 2 3 4 1 2 3 4", b"\xef1 2 3 4", b"\xff 2 3 4"]
    wrong += [f"{word} 2 3 4" for word in spellings]
    seen = assert_agrees(check, TWO_CIRCLES, right + wrong)
    assert seen == {True: len(right), False: len(wrong)}


@pytest.mark.parametrize(
    ("output", "named"),
    [
        ("1 2 3", ["Case 1", "4"]),
        ("1 2 2 4", ["Case 1", "2"]),
        ("0 1 2 3", ["Case 1", "4", "0"]),
        ("4 3 2 1", ["Case 1", "S_2"]),
        ("1 2 3 4 5", ["5"]),
    ],
)
def test_the_checkers_message_names_the_case_and_the_values(check, output, named):
    statuses, message = check(TWO_CIRCLES, output, "1 2 3 4")
    assert statuses == WRONG
    assert [fact for fact in named if not re.search(rf"\b{fact}\b", message)] == []


@pytest.mark.parametrize(
    "input",
    [
        "",
        "1\n4\n3\n4 1\n1 2",
        "1\n4\n3\n4 1\n1 2 5",
        "1\n4\n3\n4 4\n1 2 3",
        "1\n4\n3\n4 3\n1 2 3",
        "1\n4\n3\n2 1\n1 2 3",
        "1\n2000000000\n3",
        TWO_CIRCLES + "7",
    ],
)
def test_the_checker_gives_no_verdict_on_a_bad_input(check, input):
    with pytest.raises(solvers.InputError):
        solvers.solve("circle", input)
    assert check(input, "1 2 3 4", "1 2 3 4")[0] == NO_VERDICT


@pytest.mark.parametrize("wrong", ["", "\n", "\ufeff", "4 3 2 1", "1 2 3", "1 2 3 4 1"])
def test_the_checker_gives_no_verdict_if_the_answer_file_is_wrong(check, wrong):
    """Some judges pass the output last, in the place of the answer."""
    assert check(TWO_CIRCLES, "1 2 3 4", answer=wrong)[0] == NO_VERDICT
    assert check(TWO_CIRCLES, wrong, answer=wrong)[0] == NO_VERDICT


def test_the_checkers_two_files_may_be_different_right_answers(check):
    published = paste("circle-published.out")
    assert check(sample("circle"), published, answer("circle"))[0] == ACCEPTED
    assert check(sample("circle"), answer("circle"), published)[0] == ACCEPTED


@pytest.fixture
def status(checker, tmp_path):
    """Provide a function that runs the checker in a folder that has the files `in` and `ans`."""
    (tmp_path / "in").write_text(sample("circle"))
    (tmp_path / "ans").write_text(answer("circle"))
    return lambda arguments: subprocess.run([checker, *arguments.split()], cwd=tmp_path).returncode


@pytest.mark.parametrize("arguments", ["in ans", "in ans no-such-folder/"])
def test_the_checker_gives_no_verdict_if_an_argument_or_file_is_missing(status, arguments):
    assert status(arguments) == 3


def test_the_checkers_fourth_argument_is_its_report_file(status, tmp_path):
    assert status("in ans ans report") == 0
    assert (tmp_path / "report").read_text().startswith("ok ")


@pytest.mark.parametrize(
    ("arguments", "written"),
    [
        ("in ans ans --testset tests --group 1", set()),
        ("--testset tests in ans ans report", {"report"}),
        ("in ans ans --group 1 report", {"report"}),
    ],
)
def test_the_checker_does_not_take_testlibs_options_for_files(status, tmp_path, arguments, written):
    assert status(arguments) == 0
    assert {file.name for file in tmp_path.iterdir()} == {"in", "ans", *written}
