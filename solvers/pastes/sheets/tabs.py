"""Rows that read in the judge's layout, but that a sheet's cells may have misled."""

import re
from collections.abc import Iterator

from solvers.errors import quote
from solvers.pastes.attempt import Attempt
from solvers.problem import Case
from solvers.ranking.rules import MEMBERS, Course

_TWO_SEPARATORS = re.compile(r"(?<=[^\s,;])([,;\t]) ?\1(?= ?[^\s,;])")


def check(attempt: Attempt, course: Case) -> None:
    """Raises InputError if the cells say otherwise, and adds a doubt if they may."""
    assert isinstance(course, Course)
    width = MEMBERS + course.n
    if "\t" in attempt.tokens.scanned:
        for start in range(attempt.cursor.at - course.n * width, attempt.cursor.at, width):
            if start + width > attempt.fits_up_to:
                _refuse_empty_cell(attempt, start, width)
            else:
                _compare_with_cells(attempt, start, width)
    first_names = [names[0] for names, _ in course.groups]
    if course.n > 1 and sorted(first_names) == sorted(map(str, range(1, course.n + 1))):
        attempt.doubts.append(
            f"We took the numbers 1 to {course.n}, with which the rows start, for names. They may "
            "be the groups’ numbers, and then each group lacks a member."
        )
    attempt.mends += notes_on_names(course)


def notes_on_names(course: Course) -> Iterator[str]:
    if all(any(name.endswith((",", ";", ":")) for name in names) for names, _ in course.groups):
        yield "Some names end in a comma or the like. They were left so, as a judge leaves them."


def _refuse_empty_cell(attempt: Attempt, start: int, width: int) -> None:
    """In a wrapped row, the next value would silently take the place of an empty cell."""
    tokens = attempt.tokens
    for pair in _TWO_SEPARATORS.finditer(tokens.text, *tokens.extent(start, start + width)):
        if tokens.scanned[pair.start()] == "\t":
            raise tokens.error("the row has an empty cell.", start)


def _compare_with_cells(attempt: Attempt, start: int, width: int) -> None:
    """In a row with tabs, `Ann Lee` may be one member's cell, though it makes two words."""
    tokens, n = attempt.tokens, width - MEMBERS
    first, last = tokens.extent(start, start + width)
    cells = tokens.text[first:last].split("\t", 4 * width)
    spaced = next((cell.strip() for cell in cells[:-n] if len(cell.split(None, 1)) > 1), None)
    if not spaced:
        return
    opens_with_empty_cell = tokens.text.endswith("\t", 0, first)
    if width in (len(cells), len(cells) + opens_with_empty_cell):
        raise tokens.error(f"the cell {quote(spaced)} holds a space, which a name cannot.", start)
    if len(cells) > n + 1 and not attempt.doubts:
        attempt.doubts.append(
            f"We took {quote(spaced)} on line {tokens.line(start)} for separate names. It stands "
            "between tabs, so it may be one person, and then the group lacks a member."
        )
        attempt.is_sheet = True
