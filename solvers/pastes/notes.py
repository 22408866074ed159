"""What to say of a paste that was read: what else it may mean, and what was mended or ignored."""

from collections.abc import Iterator

from solvers.errors import quote
from solvers.pastes import labels
from solvers.pastes.attempt import Attempt
from solvers.text import unusual


def doubts_on(attempt: Attempt) -> Iterator[str]:
    tokens, start = attempt.tokens, attempt.start
    if rival := attempt.rival_that_reads():
        yield (
            f"We took {attempt.count_at(start)}, but the input also reads with "
            f"{attempt.count_at(rival)}. To settle it, leave nothing before the count."
        )
    elif start.is_from_title and not start.is_likely:
        yield f"We took {attempt.count_at(start)}. If that is a title, the input below is broken."
    if attempt.is_run_together:
        line = attempt.cursor.mismatches[0].error(tokens)
        yield (
            "The values add up only when the lines are run together, so we took the input to be "
            f"wrapped. A value may be missing or extra instead. {line}"
        )
    yield from attempt.doubts


def mends_on(attempt: Attempt) -> Iterator[str]:
    tokens, start, cursor = attempt.tokens, attempt.start, attempt.cursor
    yield from attempt.mends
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
    if cursor.spelt is not None:
        yield (
            f"Line {tokens.line(cursor.spelt)} gives a count in words, starting "
            f"{quote(tokens.word(cursor.spelt))}. It was read as a number; a judge sends digits."
        )
    if attempt.is_wrapped and not attempt.is_run_together:
        yield (
            f"The input is flattened onto line {tokens.line(start.at)}, so it was read by tokens. "
            "A program that reads by line would fail on it: input.txt has the judge’s layout."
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
