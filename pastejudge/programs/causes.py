"""Say why a run failed, from what the system and the compiler report. No source is searched."""

import errno
import os
import re
import signal

from pastejudge.programs.judged_run import Rules, Status
from pastejudge.programs.languages import LANGUAGE_NAMES, C, CannotRun, Language, MissingFile
from pastejudge.programs.runner import MAX_OUTPUT_BYTES, Run
from pastejudge.programs.sandbox import MAX_PROCESSES
from solvers.wording import quote

_WINDOWS_CRASHES = {
    0xC0000005: "an access violation",
    0xC000001D: "an illegal instruction",
    0xC0000094: "a division by zero",
    0xC0000095: "an integer overflow",
    0xC00000FD: "a stack overflow",
    0xC0000135: "a missing DLL",
    0xC0000139: "a DLL of the wrong version",
    0xC0000374: "a corrupted heap",
    0xC0000409: "an abort, or a buffer overflow on the stack",
}
# How a sanitizer's report opens. UBSan's has no name in it: `a.cpp:7:9: runtime error: …`.
_SANITIZER = re.compile(rb"==(?:ERROR|WARNING): \w+Sanitizer|: runtime error(?<=\d: runtime error)")
_LIBRARY_FRAME = re.compile(r"\s+at (?:java|jdk|sun)\.")

# How much of stderr we keep.
_MAX_REPORT_BYTES = 20_000
_MAX_PREFIX_BYTES = 150
"""The text before a sanitizer's words, on the same line. The program may have filled that line."""
_MAX_JAVA_TRACE_LINES = 4
_MAX_TAIL_BYTES = 2000
_MAX_TAIL_LINES = 10
_MAX_QUOTED_CHARACTERS = 200

_WINDOWS_NAME = r"[`'‘](__int64|\w*(?:scanf|printf|cpy|cat|gets|open)_s|_?itoa|_?stricmp)['’]"
_NO_FILE = "We did not find {}. If you wrote that file, give it with your other source files."
_NO_MODULE = (
    "We did not find the module {}. A program can import only the standard library and its own "
    "files. If you wrote this module, give its file too. If you did not, remove the import."
)
_COMPILED_AS_C = (
    "We did not find {}. Your file’s name ends in .c, so we compiled the file as C. "
    "If your program is C++, change the name to end in .cpp."
)
_WINDOWS_ONLY = "We did not find {}. Only Windows compilers have it. Use standard C or C++ instead."
_RELATIVE_IMPORT = (
    "A {} (“from . import …”) does not work in the main file. Import by name instead."
)
# How a compiler or Python reports that something is missing, and what we say then.
_MISSING = {
    r"fatal error: '?(.+?)(?:: No such file|' file not found)": _NO_FILE,
    r"^ModuleNotFoundError: No module named '(.+?)'": _NO_MODULE,
    r"error: package (\S+) does not exist(?=\s+import )": _NO_MODULE,
    r"^ImportError: attempted (relative import)": _RELATIVE_IMPORT,
    rf"(?:undefined reference to|undeclared identifier|type name) {_WINDOWS_NAME}": _WINDOWS_ONLY,
    rf"{_WINDOWS_NAME} (?:undeclared|(?:was not|has not been) declared|does not name)": (
        _WINDOWS_ONLY
    ),
}
# Landlock refuses with EACCES, which Java renames. Our seccomp filter refuses with ENOSYS.
_REFUSAL_MESSAGES = os.strerror(errno.EACCES), os.strerror(errno.ENOSYS), "AccessDeniedException"

DID_NOT_REPEAT = "This failure did not repeat. Another run on the same input got the verdict “{}”."


def check_nothing_is_missing(errors: str, language: Language) -> None:
    """Raise CannotRun if the errors say that a header, a module or a Windows name is missing.

    The program may be right on a machine that has it.
    """
    for pattern, reason in _MISSING.items():
        found = re.search(pattern, errors, re.M)
        if not found:
            continue
        name = found[1]
        if reason is _NO_FILE and language is C and "." not in name:  # C's headers end in .h
            reason = _COMPILED_AS_C
        error = MissingFile if reason in (_NO_FILE, _NO_MODULE) else CannotRun
        line_index = errors.count("\n", 0, found.start())
        line = errors.split("\n")[line_index]
        raise error(f"{reason.format(name)} {_quote_error(line)}")


def check_nothing_was_refused(errors: str) -> None:
    """Raise CannotRun if the errors of a build or a run in the sandbox report a refusal."""
    for line in errors.splitlines():
        if any(refusal in line for refusal in _REFUSAL_MESSAGES):
            raise CannotRun(
                "The program tried to do something that our safety rules (the sandbox) do not "
                f"allow. So we do not know if the program is right. {_quote_error(line)}"
            )


def _quote_error(line: str) -> str:
    return f"The error was {quote(line.strip(), _MAX_QUOTED_CHARACTERS)}."


def exceeded_limit(run: Run, rules: Rules) -> tuple[Status, str] | None:
    """Return the status and its reason, if the run went over a limit."""
    is_heap_full = run.exit_status != 0 and b"Java heap space" in run.stderr
    if run.exceeded == "memory" or is_heap_full:
        return Status.MEMORY_LIMIT, (
            f"Your program needed more than {rules.memory_mib:,} MiB of memory. "
            f"That is {rules.memory_description}. The stack counts too."
        )
    if run.exceeded == "output":
        return Status.WRONG_ANSWER, (
            f"Your program printed more than {MAX_OUTPUT_BYTES >> 20} MiB, so we stopped it. "
            "Look for an endless loop. We kept only the start of your output."
        )
    if run.exceeded == "processes":
        return Status.RESOURCE_LIMIT, f"Your program had more than {MAX_PROCESSES} processes."
    if run.exceeded == "disk":
        return Status.RESOURCE_LIMIT, "Your program wrote too much to files."
    if run.exceeded == "time":
        return Status.TIME_LIMIT, (
            f"We stopped your program after {rules.seconds:g} s of CPU time. "
            "That is our limit. The judge’s limit may be different."
        )
    if run.exceeded == "waiting":
        return Status.TIME_LIMIT, (
            f"Your program did not end within our limit of {rules.seconds:g} s, so we stopped it. "
            f"It used only {run.seconds:.2f} s of CPU time. It was sleeping or waiting."
        )
    return None


def describe_start_error(executable: str, error: OSError) -> str:
    """Say why a command that begins with `executable` did not start."""
    if os.path.isfile(executable):  # noqa: PTH113 (Path would raise for a name that is too long)
        return (
            f"We cannot run {executable}. It is not a command, and not a source file in "
            f"{LANGUAGE_NAMES}. After `--`, give the command that runs your program, such as "
            "`-- ./a.out` or `-- node main.js`."
        )
    reason = f"We cannot run {executable}: {error.strerror}."
    if len(executable.split()) > 1:
        return (
            f"{reason} If it is a command and its arguments, leave out the quotes: -- {executable}"
        )
    if isinstance(error, FileNotFoundError):
        return f"{reason} Check the name that you gave."
    return reason


def describe_crash(exit_status: int, output_is_right: bool) -> str:
    """Say how a program ended, from an exit status that is not 0."""
    if exit_status < 0:
        ending = (
            f"was stopped with the error “{signal.strsignal(-exit_status)}” (signal {-exit_status})"
        )
    elif exit_status in _WINDOWS_CRASHES:
        ending = (
            f"was stopped by Windows because of {_WINDOWS_CRASHES[exit_status]} (0x{exit_status:X})"
        )
    else:
        number = exit_status if exit_status < 256 else hex(exit_status)
        ending = f"ended with an error (exit status {number})"
    if output_is_right:
        return f"Your output is right, but your program {ending}. A judge needs exit status 0."
    return f"Your program {ending}."


def sanitizer_report(stderr: bytes) -> str | None:
    """Return stderr from the first line of a sanitizer's report, if there is a report."""
    found = _SANITIZER.search(stderr)
    if not found:
        return None
    line_start = stderr.rfind(b"\n", 0, found.start()) + 1
    start = max(line_start, found.start() - _MAX_PREFIX_BYTES)
    return stderr[start : start + _MAX_REPORT_BYTES].decode(errors="replace")


def crash_report(stderr: bytes) -> str:
    """Return the part of stderr that describes a crash: its end, or the top of a Java trace."""
    start = stderr.rfind(b"Exception in thread")
    if start >= 0:
        trace = stderr[start : start + _MAX_REPORT_BYTES].decode(errors="replace").splitlines()
        own_lines = [line for line in trace if not _LIBRARY_FRAME.match(line)]
        return "\n".join(own_lines[:_MAX_JAVA_TRACE_LINES])
    tail = stderr[-_MAX_TAIL_BYTES:].decode(errors="replace").splitlines()
    return "\n".join(tail[-_MAX_TAIL_LINES:])
