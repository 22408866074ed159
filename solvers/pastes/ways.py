"""The ways in which a paste may be meant, in the order in which to try them."""

import re
from collections.abc import Iterator

from solvers.errors import InputError, LimitError, quote
from solvers.pastes import separators, sheets
from solvers.pastes.attempt import Attempt
from solvers.pastes.prefixes import without_prefixes
from solvers.pastes.start import Start, starts
from solvers.problem import AnyProblem
from solvers.text.tokens import Tokens

_MAX_TOKEN_BYTES = 32 << 20
"""Past this a text is no sheet, whose rows make few tokens, and a second scan could pass 1 GiB."""


def ways_to_read(problem: AnyProblem, text: str) -> Iterator[Attempt]:
    # Line numbers go first, since read as values they can add up to an input by chance.
    if bare := without_prefixes(text):
        yield from _ways(problem, *bare)
    for reading in _ways(problem, text):
        reading.explains &= not bare
        yield reading


def _ways(problem: AnyProblem, text: str, *mends: str) -> Iterator[Attempt]:
    try:
        tokens = Tokens(text)
    except LimitError:  # a long row of a sheet is one huge token, until its cells are told apart
        if separators.separator(text) in (None, "\t"):
            raise
    else:
        yield from _from_each_start(problem, tokens, *mends)
        if tokens.values.nbytes + tokens.line_ends.nbytes > _MAX_TOKEN_BYTES:
            return
    if (mark := separators.separator(text)) and (cells := separators.to_tabs(text, mark)) != text:
        tokens = Tokens(text, cells)
        note = f"Read as a spreadsheet, with {separators.SEPARATORS[mark]} between cells."
        yield from _from_each_start(problem, tokens, *mends, note)
    if tokens and problem is sheets.PROBLEM:
        top = next((start.at for start, *_ in starts(tokens) if start.labelled), 0)
        yield sheets.SheetAttempt(problem, tokens, Start(top), mends)


def _from_each_start(problem: AnyProblem, tokens: Tokens, *mends: str) -> Iterator[Attempt]:
    for start, *rivals in starts(tokens) if tokens else ():
        for rival in rivals:
            if _reads_both_ways(problem, tokens, start, rival):
                reason = (
                    f"{quote(tokens.line_from(rival.source))} has a number that may be a title’s "
                    "or the first count: the input reads both ways. Leave nothing before the count."
                )
                raise tokens.error(reason, rival.source)
        for one in start, *rivals:
            kind = sheets.RowsAttempt if problem is sheets.PROBLEM else Attempt
            yield kind(problem, tokens, one, mends)


def _reads_both_ways(problem: AnyProblem, tokens: Tokens, start: Start, rival: Start) -> bool:
    """Whether the whole text reads from both. A wrapped reading is no rival to an exact one."""
    try:
        other = Attempt(problem, tokens, rival._replace(exact=False)).read()
        one = Attempt(problem, tokens, start).read()
    except InputError:
        return False
    # In `Input 2 … Output …` the 2 is the count: a label's own would come again in `Output 2`.
    if rival.given is None and one.cursor.at < len(tokens):
        number = tokens.word(min(start.at, rival.at))
        if re.findall(r"\d+", tokens.line_from(one.cursor.at))[:1] != [number]:
            return False
    return not (one.goes_on or other.goes_on) and (one.is_wrapped or not other.is_wrapped)
