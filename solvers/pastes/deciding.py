"""Answer a paste that has one meaning. Ask about a paste that has several, and refuse the rest."""

from solvers.errors import InputError
from solvers.pastes.notes import lines_above
from solvers.pastes.readings import Certainty, read_from
from solvers.pastes.start import find_starts
from solvers.problem import AnyProblem
from solvers.solution import BeforeSolving, Solution


def answer_or_ask(problem: AnyProblem, text: str, before: BeforeSolving) -> Solution:
    """Solve a paste that is not just an input. Raises InputError, with any readings to offer."""
    starts = find_starts(text)
    if not starts:
        raise _no_input(problem, text)
    attempts = [read_from(problem, text, start, before) for start in starts]
    readings = [reading for attempt in attempts for reading in attempt.readings]

    likely = [reading for reading in readings if reading.certainty is not Certainty.GUESS]
    sure = [reading for reading in likely if reading.certainty is Certainty.SURE]
    if sure and len({reading.solution.output for reading in likely}) == 1:
        return sure[0].solution

    error = attempts[0].error  # The first start is the likeliest.
    if error is None or len(likely) > 1:
        error, readings = InputError("This text can be read in more than one way."), likely
    error_in_line = error.otherwise or error
    if error_in_line.line:
        error_in_line.ignored_lines = lines_above(text, starts[0].offset)
    error.readings = readings
    raise error


def _no_input(problem: AnyProblem, text: str) -> InputError:
    if not text or text.isspace():
        error = InputError("The input is empty.")
        error.is_empty = True
        return error
    return InputError(
        "We did not find an input in this text. "
        f"An input starts with a line that has {problem.limits[0].described}."
    )
