"""The costliest inputs that we know within the hard limits. `make worst` measures them."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from solvers import PROBLEMS
from solvers.circle.format import CircleDraft
from solvers.generating import drafts
from solvers.limits import MAX_BYTES


def filled(head: str, unit: str, tail: str = "") -> bytes:
    """Repeat `unit` up to the size limit. `{}` in `head` stands for the number of repeats."""
    times = (MAX_BYTES - 20 - len((head + tail).encode())) // len(unit.encode())
    return head.format(times).encode() + unit.encode() * times + tail.encode()


def circle(n: int, cases: int = 1) -> bytes:
    return drafts.to_text(PROBLEMS["circle"], [CircleDraft([*range(n, 0, -1)], 0)] * cases).encode()


def unsolvable_circle(n: int) -> bytes:
    """Make a case with no answer. Its sets take the lowest and the highest values in turn."""
    rows = [np.setdiff1d(np.arange(1, n + 1), [i])[:: (-1) ** i][: i - 1] for i in range(2, n + 1)]
    return f"1\n{n}\n".encode() + "\n".join(" ".join(map(str, r.tolist())) for r in rows).encode()


def wide_cells() -> bytes:
    return filled("😀\n1,1\n", "1," * 9999 + "9" * 12 + "\n")


ONE_BOOK = "1\n1\n{}\n"
INPUTS: dict[str, tuple[str, int, Callable[[], bytes]]] = {
    "10,000 tiny cases": ("circle", 303, lambda: circle(20, 10_000)),
    "n = 5,000": ("circle", 303, lambda: circle(5000)),
    "n = 5,000 that nothing fits": ("circle", 422, lambda: unsolvable_circle(5000)),
    "200,000 books": (
        "books",
        303,
        lambda: b"2\n" + (b"100000\n" + b"1 " * 10**5 + b"\n7" * 10**5 + b"\n") * 2,
    ),
    "a table of a million cells": ("ranking", 413, lambda: (b"1," * 9990 + b"1\n") * 100),
    "one huge token": ("ranking", 413, lambda: filled("1\n", "x")),
    "blank lines": ("books", 303, lambda: filled("1\n1\n1\n", "\n", "5")),
    "non-ASCII spaces": ("ranking", 303, lambda: filled("1\na", "\u3000", "b c d 1")),
    "33 million pages": ("books", 303, lambda: filled(ONE_BOOK, "1 ")),
    "33 million lines under an emoji": ("books", 422, lambda: filled("😀\n" + ONE_BOOK, "1\n")),
    "negative values": ("books", 303, lambda: filled(ONE_BOOK, "-1 ")),
    "full-width digits": ("books", 303, lambda: filled(ONE_BOOK, "１ ")),
    "33 million cells": ("books", 303, lambda: filled(ONE_BOOK, "1,")),
    "cells under an emoji": ("books", 303, lambda: filled("😀\n" + ONE_BOOK + "-", "1,")),
    "quoted cells that fail": ("books", 422, lambda: filled("> 😀\n", "> 1,1\n")[:24_000_000]),
    "33 million words": ("ranking", 422, lambda: filled("", "a ")),
    "wide and narrow numbers": (
        "books",
        422,
        lambda: filled("😀\n1\n", "1\n" * 9999 + "9" * 12 + "\n"),
    ),
    "the same below a row of cells": (
        "books",
        422,
        lambda: filled("😀\n1,1\n", "1\n" * 9999 + "9" * 12 + "\n"),
    ),
    "wide and narrow cells": ("books", 422, wide_cells),
    "wide cells after a numbered label": (
        "books",
        422,
        lambda: filled("😀\nInput 1 1,1,", "1," * 9999 + "9" * 12 + "\n"),
    ),
    "numbered lines of wide values": (
        "books",
        422,
        lambda: filled("😀\n1 1\n2 1\n", "\n1" * 9999 + "9" * 12)[:24_000_000],
    ),
    "negative values under a label": ("books", 303, lambda: filled("Input\n" + ONE_BOOK, "-1 ")),
}
"""The problem, the status that the form should give, and the input."""
