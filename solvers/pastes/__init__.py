"""Turn a paste into one solved input, or into a question about what the paste means.

Nearly every paste is just an input, and this file solves it at once. A table from a spreadsheet
goes to the problem's own reader. Any other paste goes through these files:

    start.py      finds where the input may start, below titles and labels
    cleanup.py    blanks out quote marks, line numbers and commas
    below.py      decides whether the text below the input can be ignored
    readings.py   parses and solves from each start, and so lists what the paste may mean
    deciding.py   answers if there is one meaning, and asks or refuses if not

labels.py knows words such as `Sample Input`. notes.py and diagnosis.py write the notes and errors.
"""

from collections.abc import Iterable
from contextlib import suppress

from solvers.errors import InputError, LimitError
from solvers.parsing.parser import ParsedInput
from solvers.pastes.diagnosis import solve_parsed
from solvers.pastes.labels import MAX_SEARCHED
from solvers.pastes.notes import notes_on
from solvers.pastes.start import find_starts
from solvers.problem import AnyProblem
from solvers.solution import BeforeSolving, Solution, solve_cases
from solvers.text.tokens import Tokens

# A paste that fails is also tried on the other problems, if it is within these sizes.
_MAX_TRIED_CHARACTERS = 2_000_000
_MAX_TRIED_LINES = 5000
_MAX_TRIED_CASES = 100


def solve_paste(problem: AnyProblem, text: str, before: BeforeSolving) -> Solution:
    """Solve the input in a paste. Raises InputError, which has `readings` if it is unclear."""
    opening = text[:MAX_SEARCHED].lstrip()
    if problem.tables:
        has_count = opening.split("\n")[0].strip().isdecimal() or bool(find_starts(text))
        table = problem.tables.read(text, has_count)
        if table:
            solution = solve_cases(problem, [table.case], table.limit_notes, before)
            return solution.with_cleanup_notes(table.cleanup_notes)

    parsed = _parse_clean_input(problem, text) if opening[:1].isdecimal() else None
    if parsed:
        return solve_parsed(parsed, before).with_cleanup_notes(notes_on(parsed))

    from solvers.pastes.deciding import answer_or_ask  # only here, to keep a cold start short

    return answer_or_ask(problem, text, before)


def first_that_fits(problems: Iterable[AnyProblem], text: str, before: BeforeSolving) -> str | None:
    """Return the slug of the first problem that can solve the paste. A large paste is not tried."""
    if len(text) > _MAX_TRIED_CHARACTERS or text.count("\n") > _MAX_TRIED_LINES:
        return None

    def refuse_many_cases(sizes: list[int]) -> None:
        if len(sizes) > _MAX_TRIED_CASES:
            raise InputError("It would take too long to try.")
        before(sizes)

    for problem in problems:
        with suppress(InputError):
            solve_paste(problem, text, refuse_many_cases)
            return problem.slug
    return None


def _parse_clean_input(problem: AnyProblem, text: str) -> ParsedInput | None:
    """Parse a text that is an input and nothing else. Return None for any other text."""
    try:
        parsed = ParsedInput(problem, Tokens(text))
    except LimitError:  # A long row of CSV is one huge token, until its commas are blanked out.
        return None
    is_clean = parsed.has_all_values and not parsed.is_wrapped and parsed.end == len(parsed.tokens)
    return parsed if is_clean else None
