"""Words for why a run failed."""

from __future__ import annotations

import re
import signal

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

ASSUMED = " Only that assumption speaks against your program, so it may well be right."
AT_THE_LIMIT = " It may be just at the limit."
UNSTEADY = " An uninitialised variable, a bad index or randomness can do that."
VOID_MAIN = " In C, `void main` can do that: write `int main`, and end it with `return 0`."
OPENS_FILES = (
    " The input comes on standard input, and the output goes to standard output. If your program"
    " opens files for them, it should not."
)
GUARD_FREOPEN = " In C and C++, you can keep freopen inside #ifndef ONLINE_JUDGE."
PAST_THE_END = (
    " It tried to read past the end of the input. A last line that waits for Enter does that."
)
READS_PAST_THE_END = re.compile(r"^EOFError|java\.util\.NoSuchElementException: No line", re.M)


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
