"""Notes on what was ignored in a paste, and on what a program might trip over."""

from collections.abc import Iterator

from solvers.errors import quote
from solvers.pastes import labels
from solvers.pastes.attempt import Attempt
from solvers.text import unusual


def notes_on(reading: Attempt) -> Iterator[str]:
    tokens, start, cursor = reading.tokens, reading.start, reading.cursor
    yield from reading.mends
    if start.given is not None:
        yield (
            f"The first count, {start.given}, was taken from other text on line "
            f"{tokens.line(start.source)}. All else before the input was ignored."
        )
    elif start.at:
        skipped = tokens.line_from(0, min(tokens.extent(0, start.at)[1] - tokens.span(0)[0], 200))
        yield (
            f"The input starts on line {tokens.line(start.at)}. What comes before it, from "
            f"{quote(skipped)} on, was ignored."
        )
    yield from cursor.notes.values()
    if reading.is_wrapped:
        yield (
            f"From line {tokens.line(cursor.mismatches[0].start)} on, the input is flattened or "
            "wrapped, so it was read by tokens. A program that reads by line would fail on it: "
            "input.txt has the judge’s layout."
        )
    above = tokens.text[: tokens.span(start.at)[0]] if start.at else ""
    below = tokens.text[tokens.span(cursor.at)[0] :] if cursor.at < len(tokens) else ""
    if tokens.unusual and tokens.unusual > sum(map(unusual, [above, below, *cursor.free_text])):
        yield (
            "The input has special spaces, invisible characters or full-width digits. They were "
            "read as they look, but may trip a program: input.txt has plain ones."
        )
    if below:
        yield (
            f"The input ends on line {tokens.line(cursor.at - 1)}. What comes after it, from "
            f"{quote(tokens.line_from(cursor.at))} on, was ignored."
        )
        if any(labels.INPUT_LABEL.match(line[:40]) for line in below[:20_000].splitlines()):
            yield "The paste seems to hold another input further down. Only the first was used."
