"""Limits, measurements and clean-up of a run."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from pastejudge.programs import launcher
from pastejudge.programs import runner as module
from tests.support import PASTEJUDGE, need

pytestmark = pytest.mark.slow


def run(runner, code, input=b"", seconds=600, memory_mib=512):
    return runner.run([sys.executable, "-S", "-c", code], Path.cwd(), input, seconds, memory_mib)


def assert_ends(pid):
    """Wait for a killed process to go. Fail if it is still there after 30 s."""
    with suppress(psutil.NoSuchProcess):
        for _ in range(3000):
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return
            time.sleep(0.01)
        psutil.Process(pid).kill()
        pytest.fail("the process is still running")


@pytest.fixture(params=["with fork", "without fork, as on Windows"])
def either_runner(request, monkeypatch):
    if "without" in request.param:
        script = "import os; del os.fork\n" + Path(launcher.__file__).read_text()
        monkeypatch.setattr(module, "_LAUNCHER", [sys.executable, "-S", "-c", script])
    with module.open_runner() as runner:
        yield runner


def test_streams_and_status_come_back_run_after_run(either_runner):
    code = "import sys; print(input()[::-1]); sys.exit('oops')"
    for text in b"longer", b"ab":
        result = run(either_runner, code, text)
        assert result.output == text[::-1] + b"\n"
        assert result.stderr == b"oops\n"
        assert result.exit_status == 1
        assert result.exceeded is None
    with pytest.raises(FileNotFoundError):
        either_runner.run(["./missing"], Path.cwd(), b"", 600, 512)


@pytest.mark.parametrize(
    ("code", "limits", "exceeded"),
    [
        ("import time; time.sleep(600)", {"seconds": 0.05}, "waiting"),
        ("while True: pass", {"seconds": 0.05}, "time"),
        ("import time; a = b'x' * (64 << 20); time.sleep(600)", {"memory_mib": 48}, "memory"),
        ("while True: print('x' * 99999)", {}, "output"),
    ],
)
def test_a_program_is_stopped_at_each_limit(either_runner, code, limits, exceeded):
    result = run(either_runner, code, **limits)
    assert result.exceeded == exceeded
    assert result.exit_status == -signal.SIGKILL


def test_waiting_is_not_counted_as_time(either_runner):
    result = run(either_runner, "import time; time.sleep(1.2)", seconds=1)
    assert result.exceeded is None
    assert result.seconds < 1


def test_a_childs_work_counts_as_time(runner):
    command = ["sh", "-c", "sh -c 'while :; do :; done' & wait"]
    assert runner.run(command, Path.cwd(), b"", 0.1, 512).exceeded == "time"


def test_a_slow_sampler_skips_the_ticks_that_it_missed(runner, monkeypatch):
    samples = []

    def slowly(processes, add_up):
        samples.append(time.sleep(0.3))
        return 0, 0.0

    monkeypatch.setattr(module, "_measure", slowly)
    assert runner.run(["sleep", "600"], Path.cwd(), b"", 0.2, 512).exceeded == "waiting"
    assert len(samples) < 10  # 30 ticks pass before the limit on the clock


def test_peak_memory_is_the_programs_own():
    ballast = b"x" * (100 << 20)
    with module.open_runner() as runner:
        assert 60 < run(runner, "b'x' * (60 << 20)").memory_mib < 90
        assert run(runner, "pass", ballast[: 20 << 20]).memory_mib < 20


def test_address_space_that_is_never_touched_does_not_count(runner):
    result = run(runner, "import mmap; mmap.mmap(-1, 1 << 30)", memory_mib=64)
    assert result.exit_status == 0
    assert result.exceeded is None


def test_a_child_that_is_left_behind_is_ended(runner):
    result = runner.run(["sh", "-c", "sleep 600 & echo $!"], Path.cwd(), b"x" * 999_999, 600, 512)
    assert result.exit_status == 0
    assert_ends(int(result.output))


def test_a_limit_also_ends_a_child_that_has_its_own_session(runner):
    code = (
        "import subprocess, sys\n"
        "print(subprocess.Popen(['sleep', '600'], start_new_session=True).pid, file=sys.stderr)\n"
        "while True: print('x' * 99999)"
    )
    assert_ends(int(run(runner, code).stderr))


@pytest.mark.parametrize(
    ("command", "ending"),
    [("test", signal.SIGTERM), ("stress", signal.SIGHUP), ("grade", signal.SIGKILL)],
)
def test_no_child_outlives_a_command_that_gets_a_signal(tmp_path, command, ending):
    pids, temporary = tmp_path / "pids", tmp_path / "temporary"
    os.mkfifo(pids)
    temporary.mkdir()
    (tmp_path / "main.py").write_text(
        "import os, subprocess\n"
        "child = subprocess.Popen(['sleep', '600'])\n"
        f"with open({str(pids)!r}, 'w') as pids: print(os.getpid(), child.pid, file=pids)\n"
        "child.wait()"
    )
    flags = ["--no-sandbox"] if command == "grade" else []
    with subprocess.Popen(
        [*PASTEJUDGE, command, "ranking", "--time-limit=600", *flags, "main.py"],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(temporary)},
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as process:
        parent, child = map(int, pids.read_text().split())
        process.send_signal(ending)
    assert_ends(parent)
    assert_ends(child)
    if ending != signal.SIGKILL:
        assert process.returncode == 128 + ending
        assert list(temporary.iterdir()) == []


def test_ctrl_c_during_a_build_leaves_no_file(tmp_path):
    need("gcc", hint="install gcc to test C programs")
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    os.mkfifo(tmp_path / "slow.h")
    (tmp_path / "main.c").write_text(f'#include "{tmp_path}/slow.h"')
    with (
        subprocess.Popen(
            [*PASTEJUDGE, "test", "books", "main.c"],
            cwd=tmp_path,
            env=os.environ | {"TMPDIR": str(temporary)},
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process,
        (tmp_path / "slow.h").open("w"),  # which waits until the compiler reads it
    ):
        assert list(temporary.rglob("cc*"))
        process.send_signal(signal.SIGINT)
        process.wait()
    assert process.returncode == 130
    assert list(temporary.iterdir()) == []
