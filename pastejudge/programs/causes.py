"""Words for why a run failed."""

import os
import re
import signal

from pastejudge.programs import verdicts
from pastejudge.programs.languages import NAMES, CannotRun
from pastejudge.programs.runner import MAX_OUTPUT, Run
from pastejudge.programs.sandbox import MAX_PROCESSES

_WINDOWS_CRASHES = {
    0xC0000005: "an access violation, as from a bad index or pointer",
    0xC000001D: "an illegal instruction",
    0xC0000094: "a division by zero",
    0xC0000095: "an integer overflow",
    0xC00000FD: "a stack overflow",
    0xC0000135: "a missing DLL",
    0xC0000139: "a DLL of the wrong version",
    0xC0000374: "a corrupted heap",
    0xC0000409: "an abort, or an overrun buffer on the stack",
}
# How a sanitizer's report opens. UBSan's has no name in it: `a.cpp:7:9: runtime error: …`.
_SANITIZER = re.compile(rb"==(?:ERROR|WARNING): \w+Sanitizer|: runtime error(?<=\d: runtime error)")
_LIBRARY_FRAME = re.compile(r"\s+at (?:java|jdk|sun)\.")
_NOT_HERE = "which was not given with it. A judge has only the standard library."
_WINDOWS_NAMES = r"__int64|\w*(?:scanf|printf|cpy|cat|gets|open)_s|_?itoa|_?stricmp"
# What a compiler or Python says when something is not here, and what we say to that.
_MISSING = {
    r"fatal error: '?(.+?)(?:: No such file|' file not found)": "It includes {}, " + _NOT_HERE,
    r"(?m)^ModuleNotFoundError: No module named '(.+?)'": "It imports {}, " + _NOT_HERE,
    r"error: package (\S+) does not exist\s+import ": "It imports {}, " + _NOT_HERE,
    r"ImportError: attempted (relative import)": "It has a {}, and we run it as a script.",
    rf"[`'‘]({_WINDOWS_NAMES})\b": "It uses {}, which only Windows has.",
}

ASSUMED = " Only that assumption speaks against your program, so it may well be right."
DID_NOT_REPEAT = " This failure did not repeat: another run on the same input gave “{}”."
AT_THE_LIMIT = " It may be just at the limit."
UNSTEADY = " An uninitialised variable, a bad index or randomness can do that."
VOID_MAIN = " In C, `void main` can do that: write `int main`, and end it with `return 0`."
OPENS_FILES = (
    " The input comes on standard input, and the output goes to standard output. If your program"
    " opens files for them, it should not."
)
GUARD_FREOPEN = " In C and C++, you can keep freopen inside #ifndef ONLINE_JUDGE."
PAST_THE_END = " It read past the end of the input, as a last line that waits for Enter does."
READS_PAST_THE_END = re.compile(r"^EOFError|java\.util\.NoSuchElementException: No line", re.M)


def check_nothing_is_missing(said: str) -> None:
    """Raises CannotRun, since the program may well be right where that thing is."""
    for pattern, reason in _MISSING.items():
        if found := re.search(pattern, said):
            raise CannotRun(reason.format(found[1]))


def past_limit(run: Run, rules: verdicts.Rules) -> tuple[str, str] | None:
    """The verdict and its message."""
    full_heap = run.status and b"Java heap space" in run.stderr
    if run.exceeded == "memory" or full_heap:
        return verdicts.MEMORY_LIMIT, (
            f"Your program needed more than {rules.memory_mib:,} MiB, its stack included. "
            f"That is {rules.memory_from}."
        )
    if run.exceeded == "output":
        return verdicts.WRONG_ANSWER, (
            f"Your program printed more than {MAX_OUTPUT >> 20} MiB, so it may be in an "
            "endless loop. We kept only the start of its output."
        )
    if run.exceeded == "processes":
        return verdicts.RESOURCE_LIMIT, f"Your program had over {MAX_PROCESSES} processes."
    if run.exceeded == "disk":
        return verdicts.RESOURCE_LIMIT, "Your program filled its folder with files."
    if run.exceeded == "time":
        return verdicts.TIME_LIMIT, (
            f"Your program was stopped after {rules.seconds:g} s of CPU time. That is our "
            "limit, not the judge’s."
        )
    if run.exceeded == "waiting":
        return verdicts.TIME_LIMIT, (
            f"Your program was stopped long past our limit of {rules.seconds:g} s, with only "
            f"{run.seconds:.2f} s of CPU time used. It may be asleep, or waiting for a key."
        )
    return None


def not_started(word: str, error: OSError) -> str:
    """Why a command that begins with this word did not start."""
    if os.path.isfile(word):  # noqa: PTH113 (Path would raise for a name that is too long)
        return (
            f"{word} does not run as a command, and is no source file in {NAMES}. "
            "Build it if need be, and give a command as you would type it, such as "
            "`-- ./a.out` or `-- node main.js`."
        )
    reason = f"Cannot run {word}: {error.strerror}."
    if len(word.split()) > 1:
        return f"{reason} If it is a command and its arguments, leave out the quotes: -- {word}"
    return reason


def crash(status: int, output_is_right: bool) -> str:
    if status < 0:
        ending = f"was killed by signal {-status} ({signal.strsignal(-status)})"
    elif status in _WINDOWS_CRASHES:
        ending = f"was ended by Windows for {_WINDOWS_CRASHES[status]} (0x{status:X})"
    else:
        ending = f"exited with status {status if status < 256 else hex(status)}"
    if output_is_right:
        return f"Your output is right, but your program {ending}, which a judge counts as a crash."
    return f"Your program {ending}."


def sanitizer_report(stderr: bytes) -> str | None:
    """Stderr, from the line on which a sanitizer first speaks."""
    if found := _SANITIZER.search(stderr):
        start = max(stderr.rfind(b"\n", 0, found.start()) + 1, found.start() - 150)
        return stderr[start : start + 10_000].decode(errors="replace")
    return None


def last_words(stderr: bytes) -> str:
    """The end of stderr, where a crash is told. Java tells it above a trace of any length."""
    if (start := stderr.rfind(b"Exception in thread")) >= 0:
        trace = stderr[start : start + 20_000].decode(errors="replace").splitlines()
        return "\n".join([line for line in trace if not _LIBRARY_FRAME.match(line)][:4])
    return "\n".join(stderr[-2000:].decode(errors="replace").splitlines()[-10:])
