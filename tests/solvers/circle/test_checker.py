"""circle's checker.cpp gives the verdicts that `solvers.check` gives, under each convention."""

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
ACCEPTED, WRONG, NO_VERDICT = (0, 42), (1, 43), (3, 3)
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
    """Gives the status as testlib's and as Kattis's, and the message, which is the same in both."""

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
    """An answer as it is, and changed on one line in ways that may or may not leave it right."""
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
    """Returns how many outputs were accepted (True) and how many were not (False)."""
    solution, seen = solvers.solve("circle", input), Counter()
    for output in outputs:
        accepted = judge(solution, output).accepted
        statuses, message = check(input, output, solution.output)
        assert statuses == (ACCEPTED if accepted else WRONG), (output[:200], message)
        seen[accepted] += 1
    return seen


def test_of_all_permutations_it_accepts_the_rotations_of_both_circles(check):
    outputs = map(" ".join, permutations("1234"))
    assert assert_agrees(check, TWO_CIRCLES, outputs) == {True: 8, False: 16}


@pytest.mark.parametrize("family", CIRCLE.sized_families)
def test_it_agrees_on_right_and_damaged_outputs(check, family):
    seen = Counter()
    for size in 1, 2, 6, 40:
        input = solvers.generate("circle", family, size, cases=3, seed=size)
        outputs = variants(solvers.solve("circle", input).output, Random(f"{family}{size}"))
        seen += assert_agrees(check, input, outputs)
    assert min(seen[True], seen[False]) >= 8


def test_it_agrees_at_the_largest_size(check):
    input, right = largest()
    _, rotated, _, swapped, *_ = variants(right, Random(0))
    outputs = [rotated, swapped, right.rsplit(maxsplit=1)[0]]
    assert assert_agrees(check, input, outputs) == {True: 1, False: 2}


def test_it_agrees_on_spacing_and_spelling(check):
    right = ["1 2 3 4", "1\r\n2\r\n3\r\n4\r\n", "\n\n 1\t2  3 4 \n\n", "\ufeff1 2 3 4\n"]
    spellings = "01", "+1", "-1", "0", "1.0", "1,", "1\0", "１", "4294967297", "1" * 100_000
    wrong = ["", "\n", "1234", "1 2 3 4 x", "1 2 3 4 1 2 3 4", b"\xef1 2 3 4", b"\xff 2 3 4"]
    wrong += [f"{word} 2 3 4" for word in spellings]
    seen = assert_agrees(check, TWO_CIRCLES, right + wrong)
    assert seen == {True: len(right), False: len(wrong)}


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("1 2 3", "Case 1: it ends before value number 4."),
        ("1 2 2 4", "Case 1: it has the value 2 twice."),
        ("0 1 2 3", 'Case 1: expected a value from 1 to 4, but found "0".'),
        ("4 3 2 1", "Case 1: S_2 does not hold 1, which is value number 1 after 2."),
        ("1 2 3 4 5", 'It goes on after the last case, with "5".'),
    ],
)
def test_the_message_names_the_mistake(check, output, message):
    assert check(TWO_CIRCLES, output, "1 2 3 4") == (WRONG, f"wrong answer {message}\n")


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
def test_a_bad_input_is_not_the_contestants_fault(check, input):
    with pytest.raises(solvers.InputError):
        solvers.solve("circle", input)
    assert check(input, "1 2 3 4", "1 2 3 4")[0] == NO_VERDICT


@pytest.mark.parametrize("wrong", ["", "\n", "\ufeff", "4 3 2 1", "1 2 3", "1 2 3 4 1"])
def test_it_accepts_only_if_both_files_fit_so_a_judge_may_pass_the_output_last(check, wrong):
    assert check(TWO_CIRCLES, "1 2 3 4", answer=wrong)[0] == NO_VERDICT
    assert check(TWO_CIRCLES, wrong, answer=wrong)[0] == NO_VERDICT


def test_both_files_may_be_different_right_answers(check):
    files = paste("circle-published.out"), answer("circle")
    assert (
        check(sample("circle"), *files)[0] == check(sample("circle"), *files[::-1])[0] == ACCEPTED
    )


def test_a_missing_argument_or_file_is_no_verdict_and_a_fourth_is_the_report(checker, tmp_path):
    def status(*arguments):
        return subprocess.run([checker, *arguments], cwd=tmp_path).returncode

    (tmp_path / "in").write_text(sample("circle"))
    (tmp_path / "ans").write_text(answer("circle"))
    assert status("in", "ans") == status("in", "ans", "no-such-folder/") == 3
    assert status("in", "ans", "ans", "report") == 0
    assert (tmp_path / "report").read_text().startswith("ok ")


@pytest.mark.parametrize(
    ("arguments", "written"),
    [
        ("in ans ans --testset tests --group 1", set()),
        ("--testset tests in ans ans report", {"report"}),
        ("in ans ans --group 1 report", {"report"}),
    ],
)
def test_testlibs_options_are_no_files(checker, tmp_path, arguments, written):
    (tmp_path / "in").write_text(sample("circle"))
    (tmp_path / "ans").write_text(answer("circle"))
    assert subprocess.run([checker, *arguments.split()], cwd=tmp_path).returncode == 0
    assert {file.name for file in tmp_path.iterdir()} == {"in", "ans", *written}
