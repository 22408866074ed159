"""From a paste to its one meaning, or to a question.

walk.py reads the cases from a known start. For a text that is more than an input, start.py finds
where that may start, and marks.py blanks out what quoting added. readings.py lists what comes of
those, and deciding.py answers or asks. A table of ballots is left to sheets/.
"""

from solvers.errors import LimitError
from solvers.parsing.parser import Solve, Walk
from solvers.pastes.notes import notes_on
from solvers.problem import AnyProblem
from solvers.solution import Solution
from solvers.text.tokens import Tokens


def one_meaning(problem: AnyProblem, text: str, solve: Solve) -> Solution:
    """Raises InputError, with the readings as its `options` if there are any."""
    if walk := _as_it_stands(problem, text):
        return solve(walk).with_mends(notes_on(walk))
    from solvers.pastes.deciding import decide  # only here, to keep a cold start short

    return decide(problem, text, solve)


def _as_it_stands(problem: AnyProblem, text: str) -> Walk | None:
    """The walk, if the text is an input and no more. Nearly every text is."""
    if not text[:100].lstrip()[:1].isdecimal():
        return None
    try:
        walk = Walk(problem, Tokens(text))
    except LimitError:  # a long row of a sheet is one huge token, until its cells are parted
        return None
    is_whole = walk.adds_up and not walk.is_wrapped and walk.cursor.at == len(walk.tokens)
    may_be_cells = walk.cursor.free_text and "\t" in text  # where `Ann Lee` is one name
    return walk if is_whole and not may_be_cells else None
