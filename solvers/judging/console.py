"""What a console adds to an output: the echo of the input, and line wraps."""

import re

from solvers.judging.output import EXTRA, INPUT, Output

_LEAST_ECHO = 5
"""Fewer of the input's first lines than this may stand in an output by chance."""
_NARROWEST = 40
"""No window wraps its lines at fewer characters."""
_SEAM = re.compile(r"(?s)(?=(.{10}\n.{10}))")
"""A line break with the text around it. An answer seldom shares one with the input."""
_LEAST_SEAMS, _MOST_SEAMS, _MOST_SEARCHED = 3, 300, 200_000


def set_aside_echo(output: Output) -> bool:
    """Set the echo aside, with all that stands above it. False if it cannot be taken out whole."""
    # Of a large input, we write only a little more than the output could hold.
    input = output.matching.solution.write_input(len(output.matching.tokens.text) + 10_000)
    typed = input.splitlines()
    start = _start_of_last_run(output, typed)
    echo = _find_echo(output, typed, start)
    if len(echo) >= min(len(typed), _LEAST_ECHO):
        for line in range(start):
            if output.words[line]:
                output.set_aside(line, EXTRA)
        for line, prompt in echo.items():
            output.keep_only(line, prompt, len(output.texts[line]))
            output.set_aside(line, INPUT)
        # An echo stops short if the program dies. It is broken if its rest is there, in pieces.
        rest = "".join(typed[len(echo) :]).replace(" ", "")
        if rest and _is_subsequence(rest, "".join(output.texts[max(echo) + 1 :])):
            return False
    return not _holds_part_of(input, output)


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


def _find_echo(output: Output, typed: list[str], start: int) -> dict[int, int]:
    """The lines that echo the typed ones, in order, each with the length of its prompt."""
    echo: dict[int, int] = {}
    for line in range(start, len(output.texts)):
        prompt = _prompt_before(typed[len(echo)], output.texts[line])
        if prompt is not None:
            echo[line] = prompt
        if len(echo) == len(typed):
            break
    return echo


def _prompt_before(typed: str, text: str) -> int | None:
    """For a typed `3`: 2 in `n:3`, and 0 in `3`. None if the line is no echo of it, as `1 3` is."""
    text = text.rstrip()
    if not text.endswith(typed):
        return None
    prompt = text.removesuffix(typed).rstrip()
    return None if prompt[-1:].isdigit() else len(prompt)


def _is_subsequence(wanted: str, text: str) -> bool:
    """Whether the text has all these characters in order, with or without others between them."""
    unread = iter(text)
    return all(character in unread for character in wanted)  # `in` reads on to the next match


def _holds_part_of(input: str, output: Output) -> bool:
    """Whether some of the input is left in the output, as when a copy starts halfway down."""
    left = "\n".join(output.texts[line].rstrip() for line in output.filled())[-_MOST_SEARCHED:]
    seams = set(_SEAM.findall(input[:_MOST_SEARCHED])[:_MOST_SEAMS])
    return sum(seam in left for seam in seams) >= _LEAST_SEAMS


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
