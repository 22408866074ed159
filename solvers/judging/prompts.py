"""Extra text that shares a line with an answer: `Enter n: 1 0 2`, or `1 0 2li@pc:~$`."""

import re

from solvers.judging.mistakes import LIST_MARK
from solvers.judging.output import NUMBER, Output, is_made_of

_JOINED = re.compile(r".*[^-+.,\d](\d+)")
"""A number with no space between it and the text before, as in `n:1` but not in `0,1`."""
_GOES_ON = re.compile(r"\W*\d|[-'\w]+\s*$")
"""How a wrong answer may go on: with a further number, or the rest of a longer number or name."""
_LAST_LINES = 20
"""How far from the end the last answer is looked for."""


def cut_text_before(output: Output) -> None:
    """Set aside a program's prompts and labels."""
    texts = {line: output.texts[line] for line in output.filled()}
    start_in = {text: _start_of_values(text, output.values) for text in set(texts.values())}
    if not (any(start_in.values()) or output.answer_like()):  # beside answers, a list is debugging
        start_in = {text: _start_of_list(text, output.values) for text in start_in}
    labels = {line: text[: start_in[text]] for line, text in texts.items() if start_in[text]}
    # One number after text is often no answer, as in `exit code 0`. We take it for one if a
    # longer answer has the same label, or if the first answer does and it ends like a prompt.
    longer = {line for line in labels if len(texts[line][len(labels[line]) :].split()) > 1}
    known = {_last_word(labels[line]) for line in longer}
    first = min([*labels, *output.answer_like()], default=0)
    if first in labels and not labels[first].rstrip()[-1].isalpha():
        known.add(_last_word(labels[first]))
    has_lone_values = 1 in output.lengths
    for line, label in labels.items():
        if line in longer or (has_lone_values and _last_word(label) in known):
            output.keep_only(line, len(label), len(texts[line]))


def _last_word(label: str) -> str:
    """Without its digits, so that `Case #1:` and `Case #2:` are alike."""
    return NUMBER.sub("", label.split()[-1])


def _start_of_values(text: str, values: set[str]) -> int:
    """Where a line turns from text to what looks like an answer, or else 0."""
    words = text.split()
    if not words or NUMBER.fullmatch(words[0].rstrip(",")):
        return 0
    tail = []
    while words and (words[-1] in values or NUMBER.fullmatch(words[-1])):
        tail.append(words.pop())
    if not words:
        return 0
    start = len(text.rsplit(maxsplit=len(tail))[0])
    if joined := _JOINED.fullmatch(words[-1]):
        start -= len(joined[1])
    rest = text[start:].lstrip()
    is_answer = rest[:1].isdigit() and is_made_of(rest.split(), values)
    return len(text) - len(rest) if is_answer else 0


def _start_of_list(text: str, values: set[str]) -> int:
    """Where a line turns from text to a list such as `[1, 0, 2]`, or else 0."""
    start = max(text.find("["), 0)
    items = LIST_MARK.sub(" ", text[start:]).split()
    return start if text.rstrip().endswith("]") and is_made_of(items, values) else 0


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
            closes_a_list = rest.strip() in ("]", ")", "}")
            if rest.strip() and not is_more and not closes_a_list:
                output.keep_only(line, 0, len(text) - len(rest))
            return
