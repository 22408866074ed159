"""Run a Python program in this process, which is a thousand times quicker than starting one."""

from __future__ import annotations

import io
import signal
import sys
from functools import cache, lru_cache, partial
from types import CodeType

import solvers
from solvers.judging.verdict import judge

_solved = cache(solvers.solve)


def passes(slug: str, source: str, input: str) -> bool:
    """Return whether the program prints a right output for the input.

    The limit on CPU time only ends endless loops. It is far above what a right program needs.
    """
    output = io.StringIO()
    stdin, sys.stdin = sys.stdin, io.StringIO(input)
    variables = {"print": partial(print, file=output)}
    signal.signal(signal.SIGPROF, _stop)
    try:
        try:
            signal.setitimer(signal.ITIMER_PROF, 0.1 + len(input) / 50_000)
            exec(_compiled(source), variables)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except Exception:
        return False
    finally:
        sys.stdin = stdin
        variables.clear()  # frees at once what a runaway mutant has piled up
    return _accepted(slug, input, output.getvalue())


def _stop(*_: object) -> None:
    raise TimeoutError


@lru_cache(1)
def _compiled(source: str) -> CodeType:
    return compile(source, "program", "exec")


@lru_cache(10_000)
def _accepted(slug: str, input: str, output: str) -> bool:
    return judge(_solved(slug, input), output).accepted
