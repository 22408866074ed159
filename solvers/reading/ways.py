"""The ways in which a paste may be meant, in the order in which to try them."""

from collections.abc import Iterator
from contextlib import suppress

from solvers.errors import InputError, LimitError, quote
from solvers.problem import AnyProblem
from solvers.reading import sheet
from solvers.reading.layout import Reading, TableReading
from solvers.reading.prefixes import without_prefixes
from solvers.reading.start import Start, numbers_in_title, starts
from solvers.text.tokens import Tokens


def ways_to_read(problem: AnyProblem, text: str) -> Iterator[Reading]:
    # Line numbers go first, since read as values they can add up to an input by chance.
    if bare := without_prefixes(text):
        yield from _ways(problem, *bare)
    for reading in _ways(problem, text):
        reading.explains &= not bare
        yield reading


def _ways(problem: AnyProblem, text: str, *mends: str) -> Iterator[Reading]:
    try:
        yield from _from_each_start(problem, tokens := Tokens(text), *mends)
    except LimitError:  # a long row of a sheet is one huge token, until its cells are told apart
        if sheet.separator(text) in (None, "\t"):
            raise
    if (mark := sheet.separator(text)) and (cells := sheet.to_tabs(text, mark)) != text:
        tokens = Tokens(text, cells)
        if not problem.read_table:
            note = f"Read as a spreadsheet, with {sheet.SEPARATORS[mark]} between cells."
            yield from _from_each_start(problem, tokens, *mends, note)
    if tokens and problem.read_table:
        top = next((start.at for start in starts(tokens) if start.labelled), 0)
        yield TableReading(problem, tokens, Start(top), mends)


def _from_each_start(problem: AnyProblem, tokens: Tokens, *mends: str) -> Iterator[Reading]:
    def reads(start: Start) -> bool:
        with suppress(InputError):
            return not Reading(problem, tokens, start).read().goes_on
        return False

    for start in starts(tokens) if tokens else ():
        rivals = list(numbers_in_title(tokens, start))
        if start.title is not None and any(map(reads, rivals)) and reads(start):
            reason = (
                f"{quote(tokens.line_from(start.title))} may be a title, or give the first count: "
                "the input reads both ways. Remove the line, or leave only the count on it."
            )
            raise tokens.error(reason, start.title)
        for one in start, *rivals:
            yield Reading(problem, tokens, one, mends)
