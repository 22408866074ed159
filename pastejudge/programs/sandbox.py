"""Confine other people's programs, on Linux and without root.

Landlock says which files a program may open, and seccomp says which system calls it may make.
This file makes both sets of rules, and launcher.py applies them. The launcher does not make them
itself, because the libraries would add to each program's peak memory.
"""

import errno
import os
import signal
import site
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile

import solvers
from pastejudge.programs.environments import find_tools
from pastejudge.programs.languages import CannotRun
from pastejudge.programs.launcher import PID_PLACEHOLDER

MAX_PROCESSES = 16
MAX_DISK_BYTES = 512 << 20

_TOOLCHAIN = "bin lib lib64 libexec include *-linux-gnu conf/security conf/*.properties"
"""What a program may read of a toolchain. The rest of a prefix such as `~/.local` is private."""
_SYSTEM = "usr/share", "etc/ld.so.cache", "etc/java*", "etc/python*", "dev/*random", "dev/zero"

# What compilers and runtimes need. Nothing here makes a connection, reaches another process,
# leaves the process group, or changes a file in a way that Landlock does not see, as chmod does.
_CALLS = """
    read readv pread64 write writev pwrite64 sendfile lseek close close_range dup dup2 dup3 pipe
    pipe2 ftruncate fsync fdatasync fadvise64 stat lstat fstat newfstatat statx statfs fstatfs
    access faccessat faccessat2 readlink readlinkat getdents64 getcwd chdir fchdir umask mkdir
    mkdirat rmdir unlink unlinkat rename renameat renameat2 poll ppoll select pselect6 epoll_create1
    epoll_ctl epoll_wait epoll_pwait eventfd2 brk mmap munmap mremap mprotect madvise msync
    membarrier clone fork vfork execve wait4 waitid exit exit_group futex rseq set_robust_list
    set_tid_address arch_prctl sched_yield sched_getaffinity getcpu rt_sigaction rt_sigprocmask
    rt_sigreturn rt_sigsuspend sigaltstack restart_syscall pause alarm setitimer nanosleep
    clock_nanosleep clock_gettime clock_getres gettimeofday time times getrusage getrlimit setrlimit
    getrandom uname sysinfo getpid getppid gettid getpgrp getuid geteuid getgid getegid socketpair
    getsockname getresuid getresgid getgroups
"""
_FIONBIO = 0x5421
_F_SETOWN = 8
_F_DUPFD_CLOEXEC = 1030
_ENTRY_BYTES = 64 << 10
"""Added to the size of each file or folder, so that many empty ones reach the limit too."""


class Sandbox:
    """The rules for untrusted programs.

    No program can read the `private` paths or our own packages, even if they are in a toolchain.
    """

    def __init__(self, private: Iterable[Path]) -> None:
        tools = find_tools()
        prefixes = {Path("/"), Path("/usr"), Path("/usr/local"), Path(sys.base_prefix)}
        prefixes |= {path.parent.parent for tool in tools for path in (tool, tool.resolve())}
        roots = [
            path for prefix in prefixes for name in _TOOLCHAIN.split() for path in prefix.glob(name)
        ]
        roots += [path for name in _SYSTEM for path in Path("/").glob(name)]

        ours = Path(solvers.__file__).parent, Path(__file__).parents[1]
        packages = map(Path, site.getsitepackages([sys.prefix, sys.base_prefix]))
        hidden = {path.resolve() for path in (*private, *ours, *packages)}
        self._readable = {part for root in roots for part in _without(root.resolve(), hidden)}
        self.seccomp_filter = _compile_seccomp_filter()

    @contextmanager
    def ruleset(self, folder: Path, streams: Sequence[Path]) -> Iterator[int]:
        """Make Landlock's rules for a program that owns this folder. Yield their descriptor."""
        from landlockpy import AccessFS as Access
        from landlockpy import Ruleset, Scope

        read = Access.READ_FILE | Access.EXECUTE
        write = read | Access.WRITE_FILE | Access.TRUNCATE
        make_or_remove = Access.MAKE_REG | Access.MAKE_DIR | Access.REMOVE_FILE | Access.REMOVE_DIR
        with Ruleset(scoped=Scope.SIGNAL) as rules:
            for path in filter(Path.exists, self._readable):
                rules.allow_path(path, read | Access.READ_DIR if path.is_dir() else read)
            rules.allow_path(sysconfig.get_path("stdlib"), Access.READ_DIR)
            rules.allow_path(folder, write | make_or_remove | Access.READ_DIR | Access.REFER)
            for path in *streams, Path(os.devnull):  # a program may open /dev/stdin by name
                rules.allow_path(path, write)
            yield rules.fileno()

    def limits(self) -> dict[str, int]:
        """Return limits for the kernel to enforce, because the runner checks only every 20 ms."""
        running_and_all = Path("/proc/loadavg").read_text().split()[3]  # such as 2/310
        tasks = int(running_and_all.partition("/")[2])
        return {
            "RLIMIT_FSIZE": MAX_DISK_BYTES,
            "RLIMIT_NOFILE": 256,
            "RLIMIT_NPROC": tasks + 512,  # this limit counts all of the user's threads
        }


def open_sandbox(private: Iterable[Path]) -> Sandbox:
    """Make the sandbox. Raise CannotRun where the system cannot confine a program."""
    if sys.platform == "linux":
        import landlockpy

        if landlockpy.supported():
            return Sandbox(private)
    raise CannotRun(
        "This system has no sandbox, so we ran no program. Grade on Linux 5.13 or later, with "
        "Landlock on. On Windows, use WSL 2. You can also add --no-sandbox. But then each "
        "student’s program can read, change and send all of your files."
    )


def _without(path: Path, hidden: set[Path]) -> Iterator[Path]:
    """Yield paths that cover `path`, except what is hidden. Landlock allows only whole trees."""
    if path in hidden:
        return
    within = {other for other in hidden if other.is_relative_to(path)}
    if not within:
        yield path
        return
    for child in path.iterdir():
        if not child.is_symlink():
            yield from _without(child, within)


def _compile_seccomp_filter() -> bytes:
    """Have libseccomp compile the filter of system calls. Raise CannotRun if it is missing."""
    try:
        from pyseccomp import ALLOW, EQ, ERRNO, LT, MASKED_EQ, NE, Arg, SyscallFilter
    except RuntimeError:
        raise CannotRun(
            "The sandbox needs the library libseccomp, so we ran no program. Install it with "
            "`sudo apt install libseccomp2` or `sudo dnf install libseccomp`."
        ) from None

    calls = SyscallFilter(ERRNO(errno.ENOSYS))
    for name in _CALLS.split():
        with suppress(ValueError):  # an old libseccomp does not know the newest calls
            calls.add_rule(ALLOW, name)
    # Before Linux 6.2, Landlock misses O_TRUNC on a file that is not opened for writing.
    # A rule without conditions would override the others, so each case has its own rule.
    for name, flags_index in ("openat", 2), ("open", 1):
        calls.add_rule(ALLOW, name, Arg(flags_index, MASKED_EQ, os.O_TRUNC, 0))
        for mode in range(os.O_ACCMODE + 1):
            action = ALLOW if mode in (os.O_WRONLY, os.O_RDWR) else ERRNO(errno.EACCES)
            truncates = Arg(flags_index, MASKED_EQ, os.O_ACCMODE | os.O_TRUNC, mode | os.O_TRUNC)
            calls.add_rule(action, name, truncates)
    calls.add_rule(ALLOW, "ioctl", Arg(1, EQ, _FIONBIO))
    calls.add_rule(ERRNO(errno.ENOTTY), "ioctl", Arg(1, NE, _FIONBIO))
    calls.add_rule(ALLOW, "prlimit64", Arg(0, EQ, 0))  # its own limits only
    # abort() sends SIGABRT to the program's own process.
    calls.add_rule(ALLOW, "tgkill", Arg(0, EQ, PID_PLACEHOLDER), Arg(2, EQ, signal.SIGABRT))
    calls.add_rule(ALLOW, "fcntl", Arg(1, LT, _F_SETOWN))  # F_SETOWN would aim signals at others
    calls.add_rule(ALLOW, "fcntl", Arg(1, EQ, _F_DUPFD_CLOEXEC))
    with TemporaryFile() as file:
        calls.export_bpf(file)
        file.seek(0)
        return file.read()


def remove_folder(folder: Path) -> None:
    """Delete a program's folder. It may be locked, or nested deeper than Python can follow."""
    for command in ["chmod", "-R", "u+rwx"], ["rm", "-rf"]:
        subprocess.run([*command, folder], env={"PATH": os.defpath}, capture_output=True)


def process_group(leader: int) -> list[int]:
    """Return a sandboxed program's processes, orphans too. No process can leave the group."""
    found = []
    for pid in map(int, filter(str.isdigit, os.listdir("/proc"))):  # noqa: PTH208 (for speed)
        with suppress(OSError):
            if os.getpgid(pid) == leader:
                found.append(pid)
    return found


def disk_used(folder: Path, pids: Iterable[int] = (), stop_at: float = float("inf")) -> float:
    """Count the bytes in a folder, and in deleted files that these processes hold open."""
    used = 0
    folders = [str(folder)]
    while folders and used <= stop_at:
        try:
            for entry in list(os.scandir(folders.pop())):
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                used += entry.stat(follow_symlinks=False).st_size + _ENTRY_BYTES
        except (FileNotFoundError, NotADirectoryError):
            continue  # the program has just removed it
        except OSError:
            return float("inf")  # a folder that we cannot enter could hide any amount
    for pid in pids:
        with suppress(OSError):
            held = [file.stat() for file in Path(f"/proc/{pid}/fd").iterdir()]
            used += sum(status.st_size for status in held if not status.st_nlink)
    return used
