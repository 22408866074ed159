"""`pastejudge stress`."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import solvers
from solvers.generating import drafts, testset
from tests.pastejudge.cli.support import fetch
from tests.support import PASTEJUDGE, TESTS, assert_legal, program

pytestmark = pytest.mark.slow

TEST_SET_ONLY = "--duration=1e-9"
"""The inputs are then the same, however fast the machine is."""


@pytest.fixture
def stress(pastejudge):
    """Run `stress`. Return the exit status, what it printed, and the failing input."""

    def stress(slug, command, *flags):
        result = pastejudge("stress", slug, TEST_SET_ONLY, *flags, "--", *command)
        failing = Path("failing.in").exists() and Path("failing.in").read_text()
        if failing:
            assert_legal(slug, failing)
        return result.exit_code, result.stdout_bytes.decode(), failing

    return stress


def python(code):
    return [sys.executable, "-S", "-c", code]


@pytest.mark.parametrize(
    ("slug", "mistake"),
    [
        ("books", "unstable"),
        ("books", "stale-state"),
        ("ranking", "dense-ranks"),
        ("circle", "greedy"),
    ],
)
def test_a_wrong_program_is_caught_on_at_most_25_tokens(stress, slug, mistake):
    status, printed, failing = stress(slug, program(slug, mistake))
    assert status == 1
    assert len(failing.split()) <= 25
    output = subprocess.check_output(program(slug, mistake), input=failing.encode())
    verdict = solvers.check(slug, failing, output)
    assert verdict.finding in printed
    assert ("may be right" in printed) == (mistake == "dense-ranks")


def test_a_program_that_sorts_downward_is_never_told_of_page_counts(stress):
    status, printed, _ = stress("books", [TESTS / "programs/books_descending.py"])
    assert status == 1
    assert "page" not in printed
    assert "largest total" in printed


def test_the_cause_comes_from_the_input_before_it_was_shrunk(stress):
    _, printed, failing = stress("books", program("books", "unstable"))
    output = subprocess.check_output(program("books", "unstable"), input=failing.encode())
    assert solvers.check("books", failing, output).likely_cause is None
    assert re.search(r"Likely cause: .* equal totals", printed)


def test_a_tie_broken_by_page_count_shrinks_to_two_tiny_books(stress):
    code = (TESTS / "programs/books.py").read_text()
    code = code.replace('"page-count": pages', '"page-count": list(zip(totals, pages))')
    _, _, failing = stress("books", [*python(code), "page-count"])
    assert failing.split() == ["1", "2", "2", "1", "1", "1", "2"]


def test_stress_ends_with_no_larger_an_input_than_test_shows(stress, pastejudge):
    # A failure at a limit is not shrunk, so this one would stay as large as it was found.
    circle = solvers.PROBLEMS["circle"]
    code = circle.reference.replace("    bit = ", "    b'x' * (n > 31 and 50 << 20)\n    bit = ")
    pastejudge("test", "circle", "--memory-limit=40", "--out=shown", "--", *python(code))
    (shown,) = Path("shown").iterdir()
    status, _, failing = stress("circle", python(code), "--memory-limit=40")
    assert status == 1
    assert len(failing) <= len(shown.read_text())


def test_a_crash_that_needs_50_books_shrinks_to_50_tiny_books(stress):
    # awk starts in a tenth of Python's time, and this takes hundreds of runs.
    code = """
        NR == 1 { next }
        left { total[n - left--] = 0; for (i = 1; i <= NF; i++) total[n - left - 1] += $i
               if (!left) for (k = 0; k < n; k++) { best = 0
                   for (i = 1; i < n; i++) if (total[i] < total[best]) best = i
                   print best; total[best] = 1e9 }
               next }
        counts { counts = 0; left = n; next }
        { n = $1; counts = 1; if (n >= 50) { print "no room" > "/dev/stderr"; exit 7 } }"""
    status, printed, failing = stress("books", ["awk", code])
    assert status == 1
    assert failing.split() == ["1", "50", *["1"] * 100]
    assert "no room" in printed
    assert re.search(r"Crash\. .* status 7", printed)


def test_a_right_program_meets_the_test_set_first_and_gets_its_figures_and_notes(stress):
    ranking = solvers.PROBLEMS["ranking"]
    code = ranking.reference.replace("*names[group])", "*names[group], end=' ')")
    logged = 'tee -a inputs | exec "$@"'
    status, printed, failing = stress("ranking", ["sh", "-c", logged, "sh", *python(code)])
    assert status == 0
    assert not failing
    assert "n = 10." in printed
    assert re.search(r"[\d.]+ s .* \d+ MiB", printed)
    assert "Note: " in printed
    texts = {drafts.to_text(ranking, test.drafts) for test in testset.tests(ranking)}
    start = Path("inputs").read_text()[: sum(map(len, texts))]
    assert all(text in start for text in texts)


def test_random_inputs_follow_the_test_set_and_a_seed_keeps_them(stress):
    ranking = solvers.PROBLEMS["ranking"]
    known = [drafts.to_text(ranking, test.drafts) for test in testset.tests(ranking)]
    code = f"assert open(0, closefd=False).read() in {known}; import os; os.lseek(0, 0, 0)\n"
    flags = "--duration=600", "--seed=3"
    first, again = (stress("ranking", python(code + ranking.reference), *flags) for _ in "ab")
    assert first[0] == 1
    assert first[2] not in known
    assert first[2] == again[2]


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("while True: print('\\x1b[2J' * 9999)", "printed more than 8 MiB"),
        ("import os; os.abort()", "signal 6"),
        ("import sys; sys.stderr.write('x' * 3_000_000); sys.exit('\\nlast words')", "last words"),
    ],
)
def test_stress_survives_a_misbehaving_program(stress, code, says):
    status, printed, failing = stress("circle", python(code))
    assert status == 1
    assert says in printed
    assert failing == "1\n1\n"
    assert "\x1b" not in printed
    assert len(printed) < 1000


def test_a_timeout_is_not_shrunk_and_its_link_holds_no_verdict(stress, server):
    flags = "--time-limit=0.1", f"--site={server.url}"
    status, printed, _ = stress("books", ["sleep", "600"], *flags)
    assert status == 1
    assert "our limit" in printed
    assert "after 1 run." in printed
    result = json.loads(fetch(re.search(r"http\S+", printed)[0] + "/result.json"))
    assert result["output"] == "0\n"
    assert "verdict" not in result


def test_a_large_failure_at_a_limit_is_summed_up_and_stored_by_the_site(stress, server):
    code = "import os\nif os.fstat(0).st_size > 20_000: b'x' * (50 << 20)\n"
    code += solvers.PROBLEMS["books"].reference
    flags = "--memory-limit=40", f"--site={server.url}"
    _, printed, failing = stress("books", python(code), *flags)
    assert len(failing) > 20_000
    assert len(printed) < 1000
    assert fetch(re.search(r"http\S+", printed)[0] + "/input.txt") == failing


@pytest.mark.parametrize(
    ("code", "link_kind"), [("print(7)", "a"), ("import os; print(os.urandom(3000).hex())", "b")]
)
def test_the_link_opens_the_verdict(stress, server, code, link_kind):
    _, printed, _ = stress("circle", python(code), f"--site={server.url}/")
    link = re.search(rf"{server.url}/r/circle/{link_kind}\S+", printed)[0]
    assert json.loads(fetch(f"{link}/result.json"))["message"] in printed


def test_a_file_that_does_not_compile_exits_with_2_and_saves_no_input(stress):
    Path("main.py").write_text("def")
    assert stress("books", ["main.py"]) == (2, "", False)


def test_ctrl_c_keeps_the_smallest_failure_so_far(folder):
    # It fails with several cases, and hangs once it has failed: that is, while being shrunk.
    code = (
        "import os, sys, time\n"
        "if os.path.exists('failed'): open('hanging', 'w').close(); time.sleep(600)\n"
        "if input() != '1': open('failed', 'w'); sys.exit(1)\n"
        f"os.lseek(0, 0, 0); os.execv(sys.executable, {program('books', 'none')})"
    )
    os.mkfifo("hanging")
    with subprocess.Popen(
        [*PASTEJUDGE, "stress", "books", "--time-limit=600", "--out=found", "--", *python(code)],
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        Path("hanging").read_text()
        process.send_signal(signal.SIGINT)
        assert "stopped the search" in process.communicate()[0]
    assert process.returncode == 1
    assert int(Path("found/failing.in").read_text().split()[0]) > 1
