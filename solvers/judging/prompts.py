"""Stray text that shares a line with an answer: `Enter n: 1 0 2`, or `1 0 2li@pc:~$`."""

import re

from solvers.judging.output import EXTRA, Output, is_made_of

_NUMBER = re.compile(r"[-+]?\d+")
_JOINED = re.compile(r".*[^-+.,\d](\d+)")
"""A number with no space between it and the text before, as in `n:1` but not in `0,1`."""
_GOES_ON = re.compile(r"\W*\d|[-'\w]+\s*$")
"""How a wrong answer may go on: with a further number, or the rest of a longer number or name."""
_LAST_LINES = 20
"""How far from the end the last answer is looked for."""


def cut_text_before(output: Output) -> None:
    """Set aside a program's prompts and labels."""
    start_in = {text: _start_of_values(text, output.values) for text in set(output.texts)}
    plain = [line for line in output.answer_like() if not start_in[output.texts[line]]]
    # Among the lines of a whole answer, `before sorting: 0 1 2` is a debug line.
    first = plain[-1] if output.lengths_of(plain) == output.lengths else 0
    has_lone_values = 1 in output.lengths
    for line in range(first, len(output.words)):
        text = output.texts[line]
        if not (start := start_in[text]):
            continue
        if len(text[start:].split()) == 1:
            # Much ends in one number, as `exit code 0` does. So we ask more of its text.
            is_above_the_rest = not plain or line < plain[0]
            if not (has_lone_values and is_above_the_rest) or text[:start].rstrip()[-1].isalpha():
                continue
        output.keep_only(line, EXTRA, start)


def _start_of_values(text: str, values: set[str]) -> int:
    """Where a line turns from text to what looks like an answer, or else 0."""
    words = text.split()
    if not words or _NUMBER.fullmatch(words[0]):
        return 0
    tail = []
    while words and (words[-1] in values or _NUMBER.fullmatch(words[-1])):
        tail.append(words.pop())
    if not words:
        return 0
    start = len(text.rsplit(maxsplit=len(tail))[0])
    if joined := _JOINED.fullmatch(words[-1]):
        start -= len(joined[1])
    rest = text[start:].lstrip()
    is_answer = rest[:1].isdigit() and is_made_of(rest.split(), values)
    return len(text) - len(rest) if is_answer else 0


def cut_text_after(output: Output) -> None:
    """If the output has no final newline, what a console shows next joins its last answer."""
    row = output.rows[-1]
    values = set(row)
    for line in reversed(output.filled()[-_LAST_LINES:]):
        text = output.texts[line]
        first_number = re.search(r"(?<!\d)\d+\s", text) if len(row) > 1 else None  # past a prompt
        answer = text[first_number.start() :] if first_number else text
        *words, end = answer.split(maxsplit=len(row) - 1) or [""]
        last = max(filter(end.startswith, values), key=len, default="")
        if last and len(words) == len(row) - 1 and is_made_of([*words, last], values):
            rest = end.removeprefix(last)
            is_more = _GOES_ON.match(rest) or is_made_of(rest[:200].split(), output.values)
            if rest.strip() and not is_more:
                output.keep_only(line, EXTRA, stop=-len(rest))
            return
