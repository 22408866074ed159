"""Answer a paste that is not just an input, if it has one meaning. Otherwise ask, or refuse."""

from solvers.errors import InputError, Option
from solvers.parsing.parser import Solve, Walk
from solvers.pastes import sheets
from solvers.pastes.readings import Reading, Readings, Trust
from solvers.problem import AnyProblem
from solvers.solution import Solution
from solvers.text.tokens import Tokens


def decide(problem: AnyProblem, text: str, solve: Solve) -> Solution:
    def solve_rows(walk: Walk) -> Solution:
        solution = solve(walk)
        sheets.refuse_rows_from_cells(walk)
        return solution

    has_sheets = problem is sheets.PROBLEM
    readings = Readings(problem, text, solve_rows if has_sheets else solve)
    if fitting := [reading for reading in readings.found if reading.trust is not Trust.GUESS]:
        return _the_only(fitting)
    if readings.error and readings.error.is_sheet:
        raise readings.error
    if has_sheets and (plain := sheets.as_judge_input(text, has_count=bool(readings.error))):
        judge_input, notes = plain
        return solve(Walk(problem, Tokens(judge_input))).with_mends(notes)
    error = readings.error or _no_input(problem, text)
    raise _asking(error, readings.found) if readings.found else error


def _the_only(readings: list[Reading]) -> Solution:
    sure = [reading.solution for reading in readings if reading.trust is Trust.SURE]
    if sure and len({reading.solution.output for reading in readings}) == 1:
        return sure[0]
    if len(readings) > 1:
        raise _asking(InputError("This paste can be read in more than one way."), readings)
    raise _asking(InputError("This paste reads only by a guess that could hide a slip."), readings)


def _asking(error: InputError, readings: list[Reading]) -> InputError:
    error.options = [Option(one.meaning, one.solution.write_input) for one in readings]
    error.advice = (
        f" It may be {', or '.join(reading.meaning for reading in readings)}. To settle it, give "
        "the input alone, with its first count, and with one line for each row."
    )
    return error


def _no_input(problem: AnyProblem, text: str) -> InputError:
    if not text or text.isspace():
        return InputError("The input is empty, so there is nothing to solve.")
    count = problem.limits[0].name
    return InputError(f"We find no input in this text: one starts with the number {count}.")
