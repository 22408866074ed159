"""What to say of a walk that was mended, or that left something out."""

from collections.abc import Iterator

from solvers.errors import quote
from solvers.parsing.parser import Walk
from solvers.pastes import labels
from solvers.text import BREAK, BREAKS, SPACES, ZERO_WIDTH, unusual


def notes_on(walk: Walk) -> Iterator[str]:
    tokens, cursor = walk.tokens, walk.cursor
    marks = '>`"' if tokens.scanned is not tokens.text else ""  # which have their own note
    if above := tokens.text[: tokens.start].strip(SPACES + BREAKS + ZERO_WIDTH + marks):
        yield (
            f"The input starts on line {tokens.line(0)}. What comes before it, from "
            f"{quote(BREAK.split(above[:200])[0].strip())} on, was ignored."
        )
    if cursor.spelt:
        yield (
            f"Line {tokens.line(cursor.spelt[0])} gives a count in words, starting "
            f"{quote(tokens.word(cursor.spelt[0]))}. It was read as a number; a judge sends digits."
        )
    if cursor.mismatch and not walk.is_wrapped:
        yield (
            f"The input is flattened onto line {tokens.line(0)}, so it was read by tokens. "
            "A program that reads by line would fail on it: input.txt has the judge’s layout."
        )
    below = tokens.scanned[tokens.span(cursor.at)[0] :] if cursor.at < len(tokens) else ""
    if tokens.unusual and tokens.unusual > sum(map(unusual, [below, *cursor.free_text])):
        yield (
            "The input has special spaces, invisible characters or full-width digits. They were "
            "read as they look, but may trip a program: input.txt has plain ones."
        )
    if below:
        yield (
            f"The input ends on line {tokens.line(cursor.at - 1)}. What comes after it, from "
            f"{quote(tokens.line_from(cursor.at))} on, was ignored."
        )
        if any(labels.is_label(line, labels.INPUT) for line in below[:5000].splitlines()):
            yield "The paste seems to hold another input further down. Only the first was used."
