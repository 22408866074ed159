"""Run a command on one input, and stop it if it goes over a limit."""

import marshal
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

import psutil

from pastejudge.programs import environments, launcher, sandbox
from pastejudge.programs.sandbox import Sandbox

MAX_OUTPUT_BYTES = 8 << 20
_MAX_STDERR_BYTES = 64 << 20
_LAUNCHER = [sys.executable, "-I", "-S", launcher.__file__]

_IDLE_SHARE = 0.05
"""A program with less than this share of a core is idle. Even a busy machine gives more."""
_IDLE_TIME_FACTOR = 3
"""We stop an idle program when its wall time is this many times the time limit."""
_MAX_SHARING_PROCESSES = 3
"""While C's `system()` starts a child, this many processes may share the same memory."""

Exceeded = Literal["time", "waiting", "memory", "output", "processes", "disk"]


class Run(NamedTuple):
    output: bytes
    stderr: bytes
    exit_status: int
    """The exit status, or the negated number of the signal that ended the program."""
    seconds: float
    """The CPU time, or the wall time if that is less. It is less when threads share the work."""
    memory_mib: float
    """The most RAM that the program held at once."""
    exceeded: Exceeded | None


@dataclass
class _Usage:
    """What a run has used so far."""

    peak_bytes: int = 0
    cpu_seconds: float = 0
    wall_seconds: float = 0

    @property
    def seconds(self) -> float:
        return min(self.cpu_seconds, self.wall_seconds)

    def update(self, memory_bytes: int, cpu_seconds: float) -> None:
        self.peak_bytes = max(self.peak_bytes, memory_bytes)
        self.cpu_seconds = max(self.cpu_seconds, cpu_seconds)


class Runner:
    """Runs commands through one launcher process, one command at a time.

    A program's three streams are files. A pipe could block us if the program reads nothing, or
    if it leaves a child behind that keeps the pipe open.
    """

    def __init__(
        self,
        folder: Path,
        streams: list[Path],
        process: Popen[bytes],
        confinement: launcher.Confinement,
    ) -> None:
        assert process.stdin
        assert process.stdout
        self.folder = folder
        self._confinement = confinement
        self._requests = process.stdin
        self._replies = process.stdout
        self._stdin, self._stdout, self._stderr = streams
        self._disk_limit = 0.0
        """The bytes that a sandboxed program's folder may hold: its sources + MAX_DISK_BYTES."""

    def run(
        self, command: Sequence[str], cwd: Path, input: bytes, seconds: float, memory_mib: int
    ) -> Run:
        """Run the command until it ends or goes over a limit. Raise OSError if it cannot start.

        We watch the memory, and do not cap it. A cap on the address space would stop Java and the
        sanitizers, which reserve far more than they use.
        """
        streams = {self._stdin: input, self._stdout: b"", self._stderr: b""}
        for path, data in streams.items():
            path.write_bytes(data)
        if self._confinement and not self._disk_limit:
            self._disk_limit = sandbox.disk_used(self.folder) + sandbox.MAX_DISK_BYTES

        usage = _Usage()
        processes: set[psutil.Process] = set()
        exceeded: Exceeded | None = None
        request = list(command), str(cwd), [*map(str, streams)], self._confinement
        try:
            self._requests.write(marshal.dumps(request))
            reply = self._latest_reply()
            while reply[:1] == ["running"]:
                pid = int(reply[1])
                usage.wall_seconds = float(reply[2])
                group = sandbox.process_group(pid) if self._confinement else []
                if len(group) > sandbox.MAX_PROCESSES:
                    exceeded = exceeded or "processes"
                else:
                    processes = _process_tree(processes, pid, group)
                    may_share_memory = len(group) <= _MAX_SHARING_PROCESSES
                    usage.update(*_measure(processes, add_up=not may_share_memory))
                    exceeded = exceeded or self._exceeded(usage, seconds, memory_mib, group)
                if exceeded:
                    self._stop(pid, processes)
                # A judge allows any amount of stderr, but it must not fill the disk.
                if self._stderr.stat().st_size > _MAX_STDERR_BYTES:
                    os.truncate(self._stderr, 0)
                reply = self._latest_reply()
        finally:
            _kill(processes)  # the launcher ends the program's group, but a child may have left it

        match reply:
            case ["ended", exit_status, wall_seconds, cpu_seconds, peak_bytes]:
                usage.wall_seconds = float(wall_seconds)
                usage.update(int(peak_bytes), float(cpu_seconds))
                return Run(
                    output=_read_start(self._stdout, MAX_OUTPUT_BYTES),
                    # The file may have grown past its limit since we last emptied it.
                    stderr=_read_start(self._stderr, 4 * _MAX_STDERR_BYTES),
                    exit_status=int(exit_status),
                    seconds=usage.seconds,
                    memory_mib=usage.peak_bytes / (1 << 20),
                    exceeded=exceeded or self._exceeded(usage, seconds, memory_mib),
                )
            case ["failed", errno]:
                raise OSError(int(errno), os.strerror(int(errno)))
        raise ChildProcessError(0, "The process that starts your program was killed")

    def _exceeded(
        self, usage: _Usage, seconds: float, memory_mib: int, group: Sequence[int] = ()
    ) -> Exceeded | None:
        """Return the limit that the run has gone over, if any."""
        if self._confinement:
            disk_used = sandbox.disk_used(self.folder, group, stop_at=self._disk_limit)
            if disk_used > self._disk_limit:
                return "disk"
        if self._stdout.stat().st_size > MAX_OUTPUT_BYTES:
            return "output"
        if usage.peak_bytes > memory_mib << 20:
            return "memory"
        if usage.seconds > seconds:
            return "time"
        is_idle = usage.cpu_seconds < _IDLE_SHARE * usage.wall_seconds
        if is_idle and usage.wall_seconds > _IDLE_TIME_FACTOR * seconds:
            return "waiting"
        return None

    def _stop(self, pid: int, processes: set[psutil.Process]) -> None:
        """Kill the program and its descendants."""
        if self._confinement:
            with suppress(ProcessLookupError):
                os.killpg(pid, signal.SIGKILL)  # all at once, so that no process can fork first
        else:
            _kill(_process_tree(processes, pid))  # with any child that started since we looked

    @cached_property
    def pause_prompt(self) -> bytes:
        """What `system("pause")` prints in this machine's language. Empty except on Windows."""
        if sys.platform == "win32":
            command = ["cmd", "/c", "pause"]
            return self.run(command, self.folder, b"", seconds=5, memory_mib=512).output
        return b""

    def _latest_reply(self) -> list[str]:
        """Return the launcher's newest line. On a busy machine, lines come faster than we read."""
        lines = self._replies.read(1 << 16).decode().splitlines()
        return lines[-1].split() if lines else []


@contextmanager
def open_runner(
    environment: Callable[[Path], dict[str, str]] = environments.for_command,
    confined_by: Sandbox | None = None,
) -> Iterator[Runner]:
    """Start a runner with a temporary folder. `environment` gives the variables for that folder.

    When the block ends, no program is left running and the folder is gone.
    """
    with ExitStack() as stack:
        temporary = TemporaryDirectory(prefix="pastejudge-", ignore_cleanup_errors=True)
        root = Path(stack.enter_context(temporary)).resolve()
        folder = root / "program"
        streams = [root / name for name in ("in", "out", "err")]
        folder.mkdir()
        for path in streams:
            path.touch()
        confinement = None
        if confined_by:
            ruleset = stack.enter_context(confined_by.ruleset(folder, streams))
            confinement = ruleset, confined_by.seccomp_filter, confined_by.limits()
            stack.callback(sandbox.remove_folder, folder)
        process = Popen(
            _LAUNCHER,
            bufsize=0,
            stdin=PIPE,
            stdout=PIPE,
            env=environment(folder),
            start_new_session=True,
            pass_fds=[ruleset] if confined_by else [],
        )
        yield Runner(folder, streams, stack.enter_context(process), confinement)


def _read_start(path: Path, max_bytes: int) -> bytes:
    with path.open("rb") as file:
        return file.read(min(max_bytes, path.stat().st_size))


def _process_tree(
    processes: set[psutil.Process], pid: int, group: Sequence[int] = ()
) -> set[psutil.Process]:
    """Return the program and its descendants, and those of `processes` that still run.

    An orphan is no longer a descendant, so only `processes`, the last call's result, still has it.
    """
    processes = {process for process in processes if process.is_running()}
    for member in group or [pid]:
        with suppress(psutil.Error):
            process = psutil.Process(member)
            processes.add(process)
            if not group:  # a sandbox's group already lists every descendant
                processes.update(process.children(recursive=True))
    return processes


def _measure(processes: set[psutil.Process], add_up: bool) -> tuple[int, float]:
    """Return the bytes of RAM, and the CPU seconds of all the processes together.

    The RAM is the sum if `add_up` is set, and otherwise the RAM of the largest process.
    """
    memory = [0]
    cpu_seconds = 0.0
    for process in processes:
        with suppress(psutil.Error):
            if sys.platform == "win32":
                memory.append(process.memory_info().peak_wset)
                # We add up the threads, because under Wine `cpu_times` gives the caller's times.
                for thread in process.threads():
                    cpu_seconds += thread.user_time + thread.system_time
            else:
                memory.append(process.memory_info().rss)
                # User and system time, of the process and of the children that it has waited for.
                cpu_seconds += sum(process.cpu_times()[:4])
    return sum(memory) if add_up else max(memory), cpu_seconds


def _kill(processes: set[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
