"""A small process that starts a program, and says how long it took and how much memory it used.

The system counts a process's peak memory from its parent's size, so pastejudge, which holds large
inputs, cannot be the parent. This script is, and imports as little as it can to stay small.

It reads requests from stdin, each a marshalled (command, folder, paths of the three streams,
confinement), and replies in lines:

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
_PR_SET_NO_NEW_PRIVS = 38
_PR_SET_SECCOMP = 22
_SECCOMP_MODE_FILTER = 2
_SYS_LANDLOCK_RESTRICT_SELF = 446

Confinement = tuple[int, bytes, dict[str, int]] | None
"""From sandbox.py: the descriptor of a Landlock ruleset, a seccomp filter, and resource limits."""


def _reply(*words: object) -> None:
    os.write(1, " ".join(map(str, words)).encode() + b"\n")


def _run_forked(
    command: list[str], folder: str, paths: list[str], confinement: Confinement
) -> None:
    """Run one command, and reply until it ends."""
    if confinement:
        import ctypes  # noqa: F401 (loaded now, so that it does not count as the program's time)
    started = time.monotonic()
    errors_in, errors_out = os.pipe()
    pid = os.fork()
    if pid == 0:
        try:
            _prepare(folder, paths)
            if confinement:
                _confine(*confinement)
            os.execvp(command[0], command)
        except OSError as error:
            os.write(errors_out, str(error.errno).encode())
        finally:
            os._exit(127)
    os.close(errors_out)
    errno = os.read(errors_in, 16)  # empty if the program started, as that closes the pipe
    os.close(errors_in)

    signal.signal(signal.SIGALRM, lambda *_: _reply("running", pid, time.monotonic() - started))
    try:
        signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
        _, status, usage = os.wait4(pid, 0)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        try:  # noqa: SIM105 (contextlib would make this process larger)
            os.killpg(pid, signal.SIGKILL)
        except OSError:
            pass  # no process is left in the program's group
    if errno:
        _reply("failed", int(errno))
    else:
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        cpu = usage.ru_utime + usage.ru_stime
        _reply("ended", os.waitstatus_to_exitcode(status), time.monotonic() - started, cpu, peak)


def _prepare(folder: str, paths: list[str]) -> None:
    """Give this process its group, folder, streams and stack, before it becomes the program."""
    import resource

    os.setsid()  # a group of its own, so that it can be ended with its children
    os.chdir(folder)
    for stream, path in enumerate(paths):
        flags = os.O_RDONLY if stream == 0 else os.O_WRONLY | os.O_APPEND
        os.dup2(os.open(path, flags), stream)
    for ignored_by_python in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(ignored_by_python, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    _, ceiling = resource.getrlimit(resource.RLIMIT_STACK)
    stack = STACK_MIB << 20 if ceiling == resource.RLIM_INFINITY else min(STACK_MIB << 20, ceiling)
    try:  # noqa: SIM105
        resource.setrlimit(resource.RLIMIT_STACK, (stack, ceiling))
    except ValueError:
        pass  # macOS may refuse, so a build from source also asks the linker for the stack


def _confine(ruleset: int, seccomp_filter: bytes, limits: dict[str, int]) -> None:
    """Apply the sandbox to this process and all its descendants. This cannot be undone."""
    import ctypes
    import resource

    for name, limit in limits.items():
        _, ceiling = resource.getrlimit(getattr(resource, name))
        limit = limit if ceiling == resource.RLIM_INFINITY else min(limit, ceiling)
        resource.setrlimit(getattr(resource, name), (limit, limit))

    class SockFprog(ctypes.Structure):
        """The kernel's `struct sock_fprog`. Each instruction takes 8 bytes."""

        _fields_ = ("instructions", ctypes.c_ushort), ("code", ctypes.c_char_p)

    placeholder = OWN_PID.to_bytes(4, sys.byteorder)
    code = seccomp_filter.replace(placeholder, os.getpid().to_bytes(4, sys.byteorder))
    fprog = SockFprog(len(code) // 8, code)
    os.set_inheritable(ruleset, False)
    libc = ctypes.CDLL(None, use_errno=True)
    for function, *arguments in (
        (libc.prctl, _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0),
        (libc.syscall, _SYS_LANDLOCK_RESTRICT_SELF, ruleset, 0),
        (libc.prctl, _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(fprog)),
    ):
        if function(*map(ctypes.c_ulong, arguments)):
            raise OSError(ctypes.get_errno(), "The sandbox could not be applied")


def _run_spawned(command: list[str], folder: str, paths: list[str], _: Confinement) -> None:
    """Run one command on Windows, which has no fork or wait4. The runner measures the command."""
    import subprocess

    if sys.platform == "win32":
        import msvcrt

        # Without this, a crash or a missing DLL in a child opens a dialog and waits for a click.
        msvcrt.SetErrorMode(msvcrt.SEM_NOGPFAULTERRORBOX | msvcrt.SEM_FAILCRITICALERRORS)
    started = time.monotonic()
    streams = list(map(os.open, paths, [os.O_RDONLY, os.O_WRONLY, os.O_WRONLY]))
    try:
        process = subprocess.Popen(
            command, cwd=folder, stdin=streams[0], stdout=streams[1], stderr=streams[2]
        )
    except OSError as error:
        return _reply("failed", error.errno)
    finally:
        for stream in streams:
            os.close(stream)
    try:
        while process.poll() is None:
            _reply("running", process.pid, time.monotonic() - started)
            try:  # noqa: SIM105
                process.wait(_TICK)
            except subprocess.TimeoutExpired:
                pass
    finally:
        process.kill()
    return _reply("ended", process.returncode, time.monotonic() - started, 0, 0)


if __name__ == "__main__":
    run = _run_forked if hasattr(os, "fork") else _run_spawned
    try:
        while True:
            run(*marshal.load(sys.stdin.buffer))
    except (EOFError, OSError, KeyboardInterrupt):
        pass  # pastejudge has finished, or was killed
