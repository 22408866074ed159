"""Paste a text into a real pseudo-terminal, and copy what its window shows."""

import os
import select
import subprocess
import sys
from contextlib import suppress

import pytest

import solvers

pty = pytest.importorskip("pty")

BOOKS = """
import sys
numbers = (int(word) for line in sys.stdin for word in line.split())
for _ in range(next(numbers)):
    print(PROMPT, end="", flush=True)
    pages = [next(numbers) for _ in range(next(numbers))]
    totals = [sum(next(numbers) for _ in range(count)) for count in pages]
    print(*sorted(range(len(pages)), key=totals.__getitem__))
"""


def right_program(slug, prompt=""):
    """A command that answers each case as soon as it has read it, as a contestant's does."""
    source = BOOKS if slug == "books" else solvers.PROBLEMS[slug].reference
    return [sys.executable, "-S", "-c", f"PROMPT = {prompt!r}\nprint('$ run')\n{source}"]


def after_the_paste(command, text):
    """A command that starts only when all of the text is pasted, so its window is never mixed."""
    script = rf'echo; typed=$(head -n {len(text.splitlines())}); printf "%s\n" "$typed" | "$@"'
    return ["sh", "-c", script, "sh", *command]


def window(command, text, piece=None):
    """The paste comes at once, or in pieces of so many characters, after the first line shown."""
    ours, theirs = pty.openpty()
    with (
        subprocess.Popen(command, stdin=theirs, stdout=theirs),
        os.fdopen(ours, "r+b", 0) as screen,
    ):
        os.close(theirs)
        shown = screen.readline()
        with suppress(OSError):  # which is how Linux says that the program has ended
            for start in range(0, len(text), piece or len(text) or 1):
                screen.write(text[start : start + (piece or len(text))].encode())
                while select.select([screen], [], [], 0.003)[0] and (more := screen.read(4096)):
                    shown += more
            while more := screen.read(4096):
                shown += more
    return shown.decode()
