"""Take one case out of the tokens, check that its names and numbers are such, and solve it."""

from __future__ import annotations

from bisect import bisect_right

import numpy as np

from solvers import sheet
from solvers.errors import Flaw, InputError, LimitError, quote
from solvers.layout import Place, not_a_number
from solvers.limits import MAX_NAME
from solvers.problem import AnyProblem, Case
from solvers.solution import Solved
from solvers.text import SAVE_AS_UTF8
from solvers.tokens import Tokens


def solve_case(problem: AnyProblem, tokens: Tokens, place: Place, number: int) -> Solved:
    case = Case(place.n, place.lengths, tokens.values[place.start : place.stop])
    stray = tokens.is_word[place.start : place.stop]
    if problem.names:
        starts = case.starts[:-1]
        rows = zip(starts, case.lengths, strict=True)
        names = [_names(tokens, place.start + at, problem.names, size, number) for at, size in rows]
        case = case._replace(names=names)
        stray = stray.copy()
        stray[np.add.outer(starts, range(problem.names))] = False
    if np.count_nonzero(stray):
        offset = int(stray.argmax())
        name = problem.row_name(bisect_right(case.starts, offset) - 1)
        raise not_a_number(tokens, place.start + offset, name, number)
    try:
        return Solved(number, case, problem.solve(case))
    except Flaw as flaw:
        index = place.start + (-1 if flaw.offset is None else flaw.offset)
        raise InputError(flaw.reason, tokens.line(index), number) from None


def _names(tokens: Tokens, start: int, count: int, length: int, case: int) -> list[str]:
    """The `count` names that open the row of `length` values at token `start`."""
    if tokens.line_end(start) == start + length:
        line = tokens.whole_line(start)
        if sheet.cells(line, length) and (spaced := sheet.spaced_cell(line)):
            raise InputError(spaced[1], tokens.line(start), case)
    names = tokens.words(start, start + count)
    for index, name in enumerate(names, start):
        if len(name) > MAX_NAME:
            reason = f"the name {quote(name)} is longer than the limit of {MAX_NAME} characters."
            raise LimitError(reason, tokens.line(index), case)
        if "\ufffd" in name:
            reason = f"the name {quote(name)} was garbled by a wrong encoding. {SAVE_AS_UTF8}"
            raise InputError(reason, tokens.line(index), case)
    return names
