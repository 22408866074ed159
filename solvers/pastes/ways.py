"""The ways in which a paste may be meant, in the order in which to try them."""

from collections.abc import Iterator

from solvers.errors import LimitError
from solvers.pastes import separators, sheets
from solvers.pastes.attempt import Attempt, TitleAttempt
from solvers.pastes.prefixes import without_prefixes
from solvers.pastes.start import Start, labelled_start, starts
from solvers.problem import AnyProblem
from solvers.text.tokens import Tokens

_MAX_TOKEN_BYTES = 32 << 20
"""Past this a text is no sheet, whose rows make few tokens, and a second scan could pass 1 GiB."""


def ways_to_read(problem: AnyProblem, text: str) -> Iterator[Attempt]:
    # Line numbers go first, since read as values they can add up to an input by chance.
    if bare := without_prefixes(text):
        yield from _ways(problem, bare[0], [bare[1]])
    for attempt in _ways(problem, text, []):
        attempt.is_last_resort = bool(bare)
        yield attempt


def sheet_in(text: str) -> sheets.Guess | None:
    """Our likeliest guess at the text as a table of ballots, for the user to confirm or correct."""
    for attempt in ways_to_read(sheets.PROBLEM, text):
        if isinstance(attempt, sheets.SheetAttempt) and (found := attempt.guesses()):
            return found[0]
    return None


def _ways(problem: AnyProblem, text: str, mends: list[str]) -> Iterator[Attempt]:
    """As it stands, then with commas or the like as spacing, and last as a table of ballots."""
    try:
        tokens = Tokens(text)
    except LimitError:  # a long row of a sheet is one huge token, until its cells are told apart
        if separators.separator(text) in (None, "\t"):
            raise
    else:
        yield from _from_each_start(problem, tokens, mends)
        if tokens.values.nbytes + tokens.line_ends.nbytes > _MAX_TOKEN_BYTES:
            return
    if (mark := separators.separator(text)) and (cells := separators.to_tabs(text, mark)) != text:
        tokens = Tokens(text, cells)
        note = f"Read as a spreadsheet, with {separators.SEPARATORS[mark]} between cells."
        yield from _from_each_start(problem, tokens, [*mends, note])
    if tokens and problem is sheets.PROBLEM:
        yield sheets.SheetAttempt(problem, tokens, Start(labelled_start(tokens)), mends)


def _from_each_start(problem: AnyProblem, tokens: Tokens, mends: list[str]) -> Iterator[Attempt]:
    kind = sheets.RowsAttempt if problem is sheets.PROBLEM else Attempt
    for start in starts(tokens) if tokens else ():
        first = kind(problem, tokens, start, mends)
        # Ballots need no count from a title, since their length gives it.
        from_titles = [one for one in start.rivals if one.is_from_title and kind is Attempt]
        # Below `2 tests` the title's number is the likelier count, and below `Set 2` it is not.
        yield from (TitleAttempt(first, one) for one in from_titles if one.is_likely)
        yield first
        yield from (TitleAttempt(first, one) for one in from_titles)
        for rival in start.rivals:
            if not rival.is_from_title:
                yield kind(problem, tokens, rival, mends)
