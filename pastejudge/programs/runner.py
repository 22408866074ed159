"""Run a command on one input, within limits, whatever it does."""

import marshal
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

import psutil

from pastejudge.programs import environments, launcher, sandbox
from pastejudge.programs.sandbox import Sandbox

MAX_OUTPUT = 8 << 20
_MAX_STDERR = 64 << 20
_LAUNCHER = [sys.executable, "-I", "-S", launcher.__file__]

# A program only waits if it has had less than this share of a core, which even a busy machine
# gives to one that works. It is then stopped by the clock, after so many times the time limit.
_IDLE_SHARE, _WAITING_LIMITS = 0.05, 3

Exceeded = Literal["time", "waiting", "memory", "output", "processes", "disk"]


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


class Runner:
    """A program's three streams are files. Unlike pipes, they cannot block us when it reads
    nothing, or when a child that it left behind keeps them open.
    """

    def __init__(
        self, folder: Path, streams: list[Path], process: Popen[bytes], rules: launcher.Confinement
    ) -> None:
        assert process.stdin
        assert process.stdout
        self.folder, self._confinement = folder, rules
        self._requests, self._replies = process.stdin, process.stdout
        self._stdin, self._stdout, self._stderr = streams
        self._room = 0.0
        """What the folder of a confined program may hold: its sources, and MAX_DISK more."""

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
        if self._confinement and not self._room:
            self._room = sandbox.disk_used(self.folder) + sandbox.MAX_DISK
        peak, cpu = 0, 0.0

        def exceeded(clock: float, group: Sequence[int] = ()) -> Exceeded | None:
            if self._confinement and sandbox.disk_used(self.folder, group, self._room) > self._room:
                return "disk"
            if self._stdout.stat().st_size > MAX_OUTPUT:
                return "output"
            if peak > memory_mib << 20:
                return "memory"
            if min(cpu, clock) > seconds:
                return "time"
            is_idle = cpu < _IDLE_SHARE * clock
            return "waiting" if is_idle and clock > _WAITING_LIMITS * seconds else None

        processes: set[psutil.Process] = set()
        stopped_for: Exceeded | None = None
        request = list(command), str(cwd), [*map(str, streams)], self._confinement
        try:
            self._requests.write(marshal.dumps(request))
            while (reply := self._latest_reply())[:1] == ["running"]:
                pid, clock = int(reply[1]), reply[2]
                group = sandbox.group(pid) if self._confinement else []
                if len(group) > sandbox.MAX_PROCESSES:
                    stopped_for = stopped_for or "processes"
                else:
                    processes = _process_tree(processes, pid, group)
                    memory, used = _usage(processes, add_up=len(group) > 3)
                    peak, cpu = max(peak, memory), max(cpu, used)
                    stopped_for = stopped_for or exceeded(float(clock), group)
                if stopped_for and self._confinement:
                    with suppress(ProcessLookupError):
                        os.killpg(pid, signal.SIGKILL)  # all at once, so that none can outrun it
                elif stopped_for:
                    _kill(_process_tree(processes, pid))  # with any child born since the sample
                if self._stderr.stat().st_size > _MAX_STDERR:  # no fault, but the disk is finite
                    os.truncate(self._stderr, 0)
        finally:
            _kill(processes)  # the launcher ends the program's group, but a child may have left it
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
        folder, streams = root / "program", [root / name for name in ("in", "out", "err")]
        folder.mkdir()
        for path in streams:
            path.touch()
        rules = None
        if confined_by:
            ruleset = stack.enter_context(confined_by.ruleset(folder, streams))
            rules = ruleset, confined_by.filter, confined_by.limits()
            stack.callback(sandbox.remove, folder)
        process = Popen(
            _LAUNCHER,
            bufsize=0,
            stdin=PIPE,
            stdout=PIPE,
            env=environment(folder),
            start_new_session=True,
            pass_fds=rules[:1] if rules else (),
        )
        yield Runner(folder, streams, stack.enter_context(process), rules)


def _start(path: Path, most: int) -> bytes:
    with path.open("rb") as file:
        return file.read(min(most, path.stat().st_size))


def _process_tree(
    processes: set[psutil.Process], pid: int, group: Sequence[int] = ()
) -> set[psutil.Process]:
    """Return the program and its descendants, with earlier ones that have lost their parent."""
    processes = {process for process in processes if process.is_running()}
    for member in group or [pid]:
        with suppress(psutil.Error):
            process = psutil.Process(member)
            processes |= {process} if group else {process, *process.children(recursive=True)}
    return processes


def _usage(processes: set[psutil.Process], add_up: bool) -> tuple[int, float]:
    """The bytes of RAM that the largest holds, or all do, and the CPU seconds that all have used.

    While `system` starts a child, up to three processes share their memory, so a sum would mislead.
    """
    memory, cpu = [0], 0.0
    for process in processes:
        with suppress(psutil.Error):
            if sys.platform == "win32":
                memory.append(process.memory_info().peak_wset)
                # By thread, since Wine answers `cpu_times` with the times of whoever asks.
                cpu += sum(thread.user_time + thread.system_time for thread in process.threads())
            else:
                memory.append(process.memory_info().rss)
                cpu += sum(process.cpu_times()[:4])  # with the children that it has waited for
    return sum(memory) if add_up else max(memory), cpu


def _kill(processes: set[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
