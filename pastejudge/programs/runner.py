"""Run a command on one input, within limits, whatever it does. This is no sandbox."""

from __future__ import annotations

import marshal
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

import psutil

from pastejudge.programs import launcher

MAX_OUTPUT = 8 << 20
_MAX_STDERR = 64 << 20
_LAUNCHER = [sys.executable, "-I", "-S", launcher.__file__]

# A program only waits if it has had less than this share of a core, which even a busy machine
# gives to one that works. It is then stopped by the clock, after so many times the time limit.
_IDLE_SHARE, _WAITING_LIMITS = 0.05, 3

Exceeded = Literal["time", "waiting", "memory", "output"]


class Run(NamedTuple):
    output: bytes
    stderr: bytes
    status: int
    """The exit status, or minus the signal that ended it."""
    seconds: float
    """CPU time; or the time on the clock if that is less, as when threads share the work."""
    memory_mib: float
    """The most that it held in RAM at once."""
    exceeded: Exceeded | None


@contextmanager
def open_runner() -> Iterator[Runner]:
    """When the block ends, no program is left running and the runner's folder is gone."""
    with TemporaryDirectory(prefix="pastejudge-", ignore_cleanup_errors=True) as folder:
        # A judge does not mind memory that is never freed, but AddressSanitizer would.
        env = {"ASAN_OPTIONS": "detect_leaks=0", **os.environ}
        # A compiler that is killed leaves its temporary files, so they too go in our folder.
        env |= dict.fromkeys(["TMPDIR", "TMP", "TEMP"], folder)
        with Popen(
            _LAUNCHER, bufsize=0, stdin=PIPE, stdout=PIPE, env=env, start_new_session=True
        ) as process:
            yield Runner(Path(folder).resolve(), process)


class Runner:
    """A program's three streams are files. Unlike pipes, they cannot block us when it reads
    nothing, or when a child that it left behind keeps them open.
    """

    def __init__(self, folder: Path, launcher: Popen[bytes]) -> None:
        assert launcher.stdin
        assert launcher.stdout
        self.folder = folder
        self._requests, self._replies = launcher.stdin, launcher.stdout
        self._stdin, self._stdout, self._stderr = (folder / n for n in ("in", "out", "err"))

    def run(
        self, command: Sequence[str], cwd: Path, input: bytes, seconds: float, memory_mib: int
    ) -> Run:
        """Raises OSError if the command cannot start.

        Memory is watched, and not capped: a cap on the address space would stop Java and the
        sanitizers, which reserve far more than they use.
        """
        streams = {self._stdin: input, self._stdout: b"", self._stderr: b""}
        for path, data in streams.items():
            path.write_bytes(data)
        peak, cpu = 0, 0.0

        def exceeded(clock: float) -> Exceeded | None:
            if self._stdout.stat().st_size > MAX_OUTPUT:
                return "output"
            if peak > memory_mib << 20:
                return "memory"
            if min(cpu, clock) > seconds:
                return "time"
            is_idle = cpu < _IDLE_SHARE * clock
            return "waiting" if is_idle and clock > _WAITING_LIMITS * seconds else None

        family: set[psutil.Process] = set()
        stopped_for = None
        try:
            self._requests.write(marshal.dumps((list(command), str(cwd), [*map(str, streams)])))
            while (reply := self._latest_reply())[:1] == ["running"]:
                family = _grown(family, int(reply[1]))
                memory, used = _usage(family)
                peak, cpu = max(peak, memory), max(cpu, used)
                stopped_for = stopped_for or exceeded(float(reply[2]))
                if stopped_for:
                    _kill(_grown(family, int(reply[1])))  # with any child born since the sample
                if self._stderr.stat().st_size > _MAX_STDERR:  # no fault, but the disk is finite
                    os.truncate(self._stderr, 0)
        finally:
            _kill(family)  # the launcher ends the program's group, but a child may have left it
        match reply:
            case ["ended", status, clock, final_cpu, final_peak]:
                peak, cpu = max(peak, int(final_peak)), max(cpu, float(final_cpu))
                return Run(
                    _start(self._stdout, MAX_OUTPUT),
                    _start(self._stderr, 4 * _MAX_STDERR),
                    int(status),
                    min(cpu, float(clock)),
                    peak / (1 << 20),
                    stopped_for or exceeded(float(clock)),
                )
            case ["failed", errno]:
                raise OSError(int(errno), os.strerror(int(errno)))
        raise ChildProcessError(0, "The process that starts it was killed")

    @cached_property
    def pause_prompt(self) -> bytes:
        """What `system("pause")` prints on this machine, in its language. Only Windows has it."""
        if sys.platform == "win32":
            return self.run(["cmd", "/c", "pause"], self.folder, b"", 5, 512).output
        return b""

    def _latest_reply(self) -> list[str]:
        """On a busy machine, ticks come faster than we handle them. Only the last is of use."""
        lines = self._replies.read(1 << 16).decode().splitlines()
        return lines[-1].split() if lines else []


def _start(path: Path, most: int) -> bytes:
    with path.open("rb") as file:
        return file.read(min(most, path.stat().st_size))


def _grown(family: set[psutil.Process], pid: int) -> set[psutil.Process]:
    """The program and its descendants, with those seen earlier that have since been orphaned."""
    family = {process for process in family if process.is_running()}
    with suppress(psutil.Error):
        program = psutil.Process(pid)
        family |= {program, *program.children(recursive=True)}
    return family


def _usage(processes: set[psutil.Process]) -> tuple[int, float]:
    """The bytes of RAM that the largest holds, and the seconds of CPU time that all have used.

    A sum of their memory would count it twice while `system` starts a child that shares it.
    """
    memory, cpu = 0, 0.0
    for process in processes:
        with suppress(psutil.Error):
            if sys.platform == "win32":
                memory = max(memory, process.memory_info().peak_wset)
                # By thread, since Wine answers `cpu_times` with the times of whoever asks.
                cpu += sum(thread.user_time + thread.system_time for thread in process.threads())
            else:
                memory = max(memory, process.memory_info().rss)
                cpu += sum(process.cpu_times()[:4])  # with the children that it has waited for
    return memory, cpu


def _kill(processes: set[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
