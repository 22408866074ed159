"""What a console adds to an output: the echo of the input, earlier runs, and line wraps."""

import re
from itertools import groupby
from typing import NamedTuple

from solvers.judging.output import EARLIER, EXTRA, INPUT, Output

_LEAST_ECHO = 5
"""Fewer of the input's first lines than this may stand in an output by chance."""
_MOST_PASTED = 200_000
"""Characters of a console in which we look for a broken echo."""
_NARROWEST = 40
"""No window wraps its lines at fewer characters."""


class Echo(NamedTuple):
    lines: dict[int, int]
    """The lines that end in input, each with the length of the prompt before it, if any."""
    shared: dict[int, int]
    """The lines that start with input and end in an answer, each with where that starts."""
    unseen: list[str]
    """The input's last lines, if they were not found."""


def set_aside_echo(output: Output) -> bool:
    """Set the echo aside, with all that stands above it. False if it cannot be taken out whole."""
    # Of a large input, we write only a little more than the output could hold.
    input = output.matching.solution.write_input(len(output.marks) + 10_000)
    typed = input.splitlines()
    start = _start_of_last_run(output, typed)
    echo = _find_echo(output, typed, start, answers=[])
    if echo.unseen and len(input) < _MOST_PASTED:
        echo = _find_echo(output, typed, start, answers=output.rows)
    if not echo.unseen or len(echo.lines) >= _LEAST_ECHO:
        _set_aside_above(output, start)
        for line, prompt in echo.lines.items():
            output.keep_only(line, EXTRA, start=prompt)
            output.set_aside(line, INPUT)
        for line, cut in echo.shared.items():
            output.keep_only(line, INPUT, start=cut)
        # An echo stops short if the program dies. It is broken if its rest is there, in pieces.
        below = iter("".join(output.texts[max(echo.lines, default=0) :]))
        if echo.unseen and all(c in below for c in "".join(echo.unseen).replace(" ", "")):
            return False
    # Nor may a part of the input be left, such as its end. We know it by its line breaks.
    kept = "\n".join(output.texts[line].rstrip() for line in output.filled())[-_MOST_PASTED:]
    seams = re.findall(r"(?s)(?=(.{10}\n.{10}))", input[:10_000])[:300]
    return sum(seam in kept for seam in set(seams)) < 3


def _start_of_last_run(output: Output, typed: list[str]) -> int:
    """The last line from which the input's first lines follow each other, or else 0."""
    first_case = "".join(output.matching.solution.solved[0].case.write())
    head = typed[: min(first_case.count("\n") + 1, _LEAST_ECHO)]

    def starts_in(texts: list[str]) -> list[int]:
        starts = list(range(len(texts) - len(head) + 1))
        for k, wanted in enumerate(head):
            starts = [at for at in starts if _prompt_before(wanted, texts[at + k]) is not None]
        return starts

    come_once = len(starts_in(typed)) == 1
    return max(starts_in(output.texts), default=0) if come_once else 0


def _prompt_before(typed: str, text: str) -> int | None:
    """For a typed `3`: 2 in `n:3`, and 0 in `3`. None if the line is no echo of it, as `1 3` is."""
    text = text.rstrip()
    if not text.endswith(typed):
        return None
    prompt = text.removesuffix(typed).rstrip()
    return None if prompt[-1:].isdigit() else len(prompt)


def _find_echo(
    output: Output, typed: list[str], start: int, answers: list[tuple[str, ...]]
) -> Echo:
    """Look for the input's lines in order, and part them from `answers` that fell into them.

    A terminal echoes a paste while the program answers, so the typed `2 1 1 1` and the answer
    `1 0 2` may show as `2 1 1 0 2` and `1 1`. Such a line ends in the values that are due, in any
    order. That the rest of the input then follows shows that we parted it in the right place.
    """
    lines, shared = {}, {}
    unseen, due = typed[::-1], [sorted(row) for row in answers[::-1]]  # the next of each is last
    widths = [len(" ".join(row)) for row in due]
    for line in range(start, len(output.words)):
        if not unseen:
            break
        text = output.texts[line].rstrip()
        if (prompt := _prompt_before(unseen[-1], text)) is not None:
            lines[line] = prompt
            unseen.pop()
        elif due and sorted(text[-widths[len(due) - 1] :].split()) == due[-1]:
            before = text[: -widths[len(due) - 1]]
            due.pop()
            if before.strip() and unseen[-1].startswith(before.strip()):
                shared[line] = len(before)
                if rest := unseen.pop().removeprefix(before.strip()).strip():
                    unseen.append(rest)
    return Echo(lines, shared, unseen[::-1])


def wraps_an_answer(output: Output) -> bool:
    """Whether more lines have the values of a row once the longest are joined to their next."""
    text = output.text_of(output.filled())
    width = max(map(len, text.split("\n")))
    if width < _NARROWEST:
        return False
    # A line that is one short may have lost a space at its end.
    joined = re.sub(rf"(?m)^(.{{{width - 1}}})(.?)\n", lambda m: m[1] + (m[2] or " "), text)
    rows = {tuple(sorted(row)) for row in output.rows}

    def rows_in(text: str) -> int:
        return len(rows & {tuple(sorted(line.split())) for line in set(text.split("\n"))})

    return rows_in(joined) > rows_in(text)


def set_aside_earlier_runs(output: Output) -> None:
    """With no echo to go by, a run is a block of lines in the answer's form, below other text."""
    is_answer = set(output.answer_like()).__contains__
    blocks = [list(lines) for fits, lines in groupby(output.filled(), is_answer) if fits]
    if len(blocks) < 2 or output.lengths_of(blocks[-1]) != output.lengths:
        return
    # A lone number above it, or one answer of several, is no run.
    if sum(length > 1 for length in output.lengths_of(blocks[-2])) >= min(len(output.rows), 2):
        _set_aside_above(output, blocks[-1][0])


def _set_aside_above(output: Output, start: int) -> None:
    """The lines down to the last that looks like an answer are an earlier run. Others are stray."""
    earlier = max((line for line in output.answer_like() if line < start), default=-1)
    for line in range(start):
        if line <= earlier or output.words[line]:
            output.set_aside(line, EARLIER if line <= earlier else EXTRA)
