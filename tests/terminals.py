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
    """Return the command of a right program that answers each case as soon as it has read it."""
    source = BOOKS if slug == "books" else solvers.PROBLEMS[slug].reference
    return [sys.executable, "-S", "-c", f"PROMPT = {prompt!r}\nprint('$ run')\n{source}"]


def after_the_paste(command, text):
    """Delay a command until all of the text is pasted, so its output never mixes with the echo."""
    script = rf'echo; typed=$(head -n {len(text.splitlines())}); printf "%s\n" "$typed" | "$@"'
    return ["sh", "-c", script, "sh", *command]


def window(command, text, piece=None):
    """Run a command in a terminal, paste the text into it, and return all that the window shows.

    We paste after the first line is shown: all at once, or `piece` characters at a time.
    """
    piece = piece or len(text) or 1
    ours, theirs = pty.openpty()
    with (
        subprocess.Popen(command, stdin=theirs, stdout=theirs),
        os.fdopen(ours, "r+b", 0) as screen,
    ):
        os.close(theirs)
        shown = screen.readline()
        with suppress(OSError):  # which is how Linux says that the program has ended
            for start in range(0, len(text), piece):
                screen.write(text[start : start + piece].encode())
                while select.select([screen], [], [], 0.003)[0]:
                    more = screen.read(4096)
                    if not more:
                        break
                    shown += more
            for more in iter(lambda: screen.read(4096), b""):
                shown += more
    return shown.decode()
