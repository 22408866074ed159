"""A small process that starts a program, and says how long it took and how much memory it used.

The system counts a process's peak memory from its parent's size, so pastejudge, which holds large
inputs, cannot be the parent. This script is, and imports as little as it can to stay small.

It reads requests from stdin, each a marshalled (command, folder, paths of the three streams,
confinement), and answers in lines:

    running PID CLOCK              every 20 ms, so that the runner can apply its limits
    ended STATUS CLOCK CPU BYTES   once; a negative status is a signal, and times are in seconds
    failed ERRNO                   instead, if the command cannot start

If pastejudge dies, in whatever way, the next line cannot be written, and that ends the program.
"""

import marshal
import os
import signal
import sys
import time

STACK_MIB = 256
OWN_PID = 0x7E57_AB1E
"""Stands for the program's process id in a seccomp filter, which is made before there is one."""
_TICK = 0.02

Confinement = tuple[int, bytes, dict[str, int]] | None
"""From sandbox.py: the descriptor of a Landlock ruleset, a seccomp filter, and resource limits."""


def _say(*words: object) -> None:
    os.write(1, " ".join(map(str, words)).encode() + b"\n")


def _run_forked(command: list[str], folder: str, paths: list[str], rules: Confinement) -> None:
    if rules:
        import ctypes  # noqa: F401 (here, loading it is no part of the program's time)
    started = time.monotonic()
    errors_in, errors_out = os.pipe()
    if (pid := os.fork()) == 0:
        try:
            _prepare(folder, paths)
            if rules:
                _confine(*rules)
            os.execvp(command[0], command)
        except OSError as error:
            os.write(errors_out, str(error.errno).encode())
        finally:
            os._exit(127)
    os.close(errors_out)
    errno = os.read(errors_in, 16)  # empty if the program started, as that closes the pipe
    os.close(errors_in)

    signal.signal(signal.SIGALRM, lambda *_: _say("running", pid, time.monotonic() - started))
    try:
        signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
        _, status, usage = os.wait4(pid, 0)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        try:  # noqa: SIM105 (contextlib would make this process larger)
            os.killpg(pid, signal.SIGKILL)
        except OSError:
            pass  # nothing is left of its group
    if errno:
        _say("failed", int(errno))
    else:
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        cpu = usage.ru_utime + usage.ru_stime
        _say("ended", os.waitstatus_to_exitcode(status), time.monotonic() - started, cpu, peak)


def _prepare(folder: str, paths: list[str]) -> None:
    import resource

    os.setsid()  # a group of its own, so that it can be ended with its children
    os.chdir(folder)
    for stream, path in enumerate(paths):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND if stream else os.O_RDONLY), stream)
    for ignored_by_python in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(ignored_by_python, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    _, most = resource.getrlimit(resource.RLIMIT_STACK)
    stack = STACK_MIB << 20 if most == resource.RLIM_INFINITY else min(STACK_MIB << 20, most)
    try:  # noqa: SIM105
        resource.setrlimit(resource.RLIMIT_STACK, (stack, most))
    except ValueError:
        pass  # macOS may refuse, so a build from source also asks the linker for the stack


def _confine(ruleset: int, filter: bytes, limits: dict[str, int]) -> None:
    """Holds this process and all its descendants to the rules, for good."""
    import ctypes
    import resource

    for name, most in limits.items():
        _, ceiling = resource.getrlimit(getattr(resource, name))
        most = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
        resource.setrlimit(getattr(resource, name), (most, most))

    class Program(ctypes.Structure):
        _fields_ = ("instructions", ctypes.c_ushort), ("code", ctypes.c_char_p)

    stand_in, own = (pid.to_bytes(4, sys.byteorder) for pid in (OWN_PID, os.getpid()))
    filter = filter.replace(stand_in, own)
    os.set_inheritable(ruleset, False)
    libc, program = ctypes.CDLL(None, use_errno=True), Program(len(filter) // 8, filter)
    for function, *arguments in (
        (libc.prctl, 38, 1, 0, 0, 0),  # PR_SET_NO_NEW_PRIVS
        (libc.syscall, 446, ruleset, 0),  # landlock_restrict_self
        (libc.prctl, 22, 2, ctypes.addressof(program)),  # PR_SET_SECCOMP, with a filter
    ):
        if function(*map(ctypes.c_ulong, arguments)):
            raise OSError(ctypes.get_errno(), "It could not be confined")


def _run_spawned(command: list[str], folder: str, paths: list[str], _: Confinement) -> None:
    """For Windows, which has no fork and no wait4: the runner's samples give time and memory."""
    import subprocess

    if sys.platform == "win32":
        import msvcrt

        # Else a crash, or a missing DLL, opens a dialog and waits for a click. Children inherit it.
        msvcrt.SetErrorMode(msvcrt.SEM_NOGPFAULTERRORBOX | msvcrt.SEM_FAILCRITICALERRORS)
    started = time.monotonic()
    streams = [os.open(p, os.O_WRONLY if k else os.O_RDONLY) for k, p in enumerate(paths)]
    try:
        process = subprocess.Popen(
            command, cwd=folder, stdin=streams[0], stdout=streams[1], stderr=streams[2]
        )
    except OSError as error:
        return _say("failed", error.errno)
    finally:
        for stream in streams:
            os.close(stream)
    try:
        while process.poll() is None:
            _say("running", process.pid, time.monotonic() - started)
            try:  # noqa: SIM105
                process.wait(_TICK)
            except subprocess.TimeoutExpired:
                pass
    finally:
        process.kill()
    return _say("ended", process.returncode, time.monotonic() - started, 0, 0)


if __name__ == "__main__":
    run = _run_forked if hasattr(os, "fork") else _run_spawned
    try:
        while True:
            run(*marshal.load(sys.stdin.buffer))
    except (EOFError, OSError, KeyboardInterrupt):
        pass  # pastejudge has finished, or has gone
