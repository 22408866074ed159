"""A small process that starts a program, and says how long it took and how much memory it used.

A forked child's peak memory starts at its parent's size. pastejudge holds large inputs, so it
cannot be the program's parent. This script is the parent, and it imports little, to stay small.

The launcher reads requests from stdin. Each is a marshalled tuple: (command, folder, paths of
stdin, stdout and stderr, confinement). The launcher replies in lines:

    running PID WALL_SECONDS
        Every 20 ms, so that the runner can apply its limits.
    ended EXIT_STATUS WALL_SECONDS CPU_SECONDS PEAK_BYTES
        Once. A negative exit status is the signal that ended the program.
    failed ERRNO
        In place of `ended`, if the command cannot start.

If pastejudge dies, writing the next line raises, and a `finally` block then kills the program.
"""

import marshal
import os
import signal
import sys
import time

STACK_MIB = 256
PID_PLACEHOLDER = 0x7E57_AB1E
"""Stands for the program's PID in the seccomp filter, which is compiled before the fork."""
_TICK_SECONDS = 0.02
_PR_SET_NO_NEW_PRIVS = 38
_PR_SET_SECCOMP = 22
_SECCOMP_MODE_FILTER = 2
_SYS_LANDLOCK_RESTRICT_SELF = 446

Confinement = tuple[int, bytes, dict[str, int]] | None
"""From sandbox.py: the descriptor of a Landlock ruleset, a seccomp filter, and resource limits."""


def _reply(*fields: object) -> None:
    os.write(1, " ".join(map(str, fields)).encode() + b"\n")


def _run_forked(
    command: list[str], folder: str, stream_paths: list[str], confinement: Confinement
) -> None:
    """Run one command, and reply until it ends."""
    if confinement:
        import ctypes  # noqa: F401 (loaded now, so that it does not count as the program's time)
    started = time.monotonic()
    errno_reader, errno_writer = os.pipe()
    pid = os.fork()
    if pid == 0:
        try:
            _prepare(folder, stream_paths)
            if confinement:
                _confine(*confinement)
            os.execvp(command[0], command)
        except OSError as error:
            os.write(errno_writer, str(error.errno).encode())
        finally:
            os._exit(127)
    os.close(errno_writer)
    errno = os.read(errno_reader, 16)  # empty after a successful exec, which closes the pipe
    os.close(errno_reader)

    signal.signal(signal.SIGALRM, lambda *_: _reply("running", pid, time.monotonic() - started))
    try:
        signal.setitimer(signal.ITIMER_REAL, _TICK_SECONDS, _TICK_SECONDS)
        _, wait_status, usage = os.wait4(pid, 0)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        try:  # noqa: SIM105 (contextlib would make this process larger)
            os.killpg(pid, signal.SIGKILL)
        except OSError:
            pass  # no process is left in the program's group
    if errno:
        _reply("failed", int(errno))
    else:
        exit_status = os.waitstatus_to_exitcode(wait_status)
        cpu_seconds = usage.ru_utime + usage.ru_stime
        peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)  # Linux gives KiB
        _reply("ended", exit_status, time.monotonic() - started, cpu_seconds, peak_bytes)


def _prepare(folder: str, stream_paths: list[str]) -> None:
    """Give this process its group, folder, streams and stack, before it becomes the program."""
    import resource

    os.setsid()  # a group of its own, so that it can be ended with its children
    os.chdir(folder)
    for stream, path in enumerate(stream_paths):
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

    placeholder = PID_PLACEHOLDER.to_bytes(4, sys.byteorder)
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


def _run_spawned(command: list[str], folder: str, stream_paths: list[str], _: Confinement) -> None:
    """Run one command on Windows, which has no fork or wait4. The runner measures CPU and RAM."""
    import subprocess

    if sys.platform == "win32":
        import msvcrt

        # Without this, a crash or a missing DLL in a child opens a dialog and waits for a click.
        msvcrt.SetErrorMode(msvcrt.SEM_NOGPFAULTERRORBOX | msvcrt.SEM_FAILCRITICALERRORS)
    started = time.monotonic()
    streams = list(map(os.open, stream_paths, [os.O_RDONLY, os.O_WRONLY, os.O_WRONLY]))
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
                process.wait(_TICK_SECONDS)
            except subprocess.TimeoutExpired:
                pass
    finally:
        process.kill()
    cpu_seconds = 0
    peak_bytes = 0
    return _reply("ended", process.returncode, time.monotonic() - started, cpu_seconds, peak_bytes)


if __name__ == "__main__":
    run = _run_forked if hasattr(os, "fork") else _run_spawned
    try:
        while True:
            run(*marshal.load(sys.stdin.buffer))
    except (EOFError, OSError, KeyboardInterrupt):
        pass  # pastejudge has finished, or was killed
