"""A class's ballots for `ranking`, from a spreadsheet.

cells.py splits the text, and table.py finds the ballots in it. guess.py chooses what each row and
column is, and doubts.py says what else they may be. choices.py makes the judge's input from such
choices: the user's in the sheet step, or ours in unasked.py.
"""

from solvers import ranking
from solvers.errors import InputError
from solvers.pastes.attempt import Attempt
from solvers.pastes.sheets import tabs, unasked
from solvers.pastes.sheets.doubts import doubts
from solvers.pastes.sheets.guess import Guess as Guess
from solvers.pastes.sheets.guess import guesses
from solvers.problem import Case
from solvers.ranking.rules import MEMBERS, NAME_LENGTH, N

PROBLEM = ranking.PROBLEM


class RowsAttempt(Attempt):
    """A try at the judge's layout, which minds that the rows may have come from cells."""

    def read(self) -> list[Case]:
        (course,) = super().read()
        if self.has_cells and not self.is_wrapped:
            return []  # cells in whole rows are left to SheetAttempt
        tabs.check(self, course)
        return [course]


class SheetAttempt(Attempt):
    """A try at a table. It finds no cases in a paste that is none."""

    @property
    def top(self) -> int:
        """The character after the label, if there is one."""
        return self.tokens.span(self.start.at - 1)[1] if self.start.at else 0

    def guesses(self) -> list[Guess]:
        return list(guesses(self.tokens.text, self.top))

    def read(self) -> list[Case]:
        found = self.guesses()
        if not found:
            return []
        guess = found[-1] if _mixes_tabs_and_spaces(found) else found[0]
        self.is_sheet = found[0].separator != " "
        sheet = unasked.read(guess)
        self.doubts += [doubt.text for doubt in doubts(guess, sheet)]
        self.is_sheet |= bool(self.doubts)
        self.mends.append(unasked.note_on(guess, sheet))
        course, cursor, stop = sheet.course, self.cursor, guess.rows[-1].stop
        self.mends += tabs.notes_on_names(course)
        cursor.measure(N, course.n)
        cursor.measure(NAME_LENGTH, *(len(name) for names, _ in course.groups for name in names))
        cursor.free_text.append(self.tokens.text[self.top : stop])
        cursor.at = self.tokens.index_at(stop)
        return [course]

    def first_cause(self, error: InputError) -> InputError:
        if self.is_sheet and type(error) is InputError:
            error.is_sheet = True
            error.advice = " Paste the table into the site’s form, which can ask about its columns."
        return error


def _mixes_tabs_and_spaces(found: list[Guess]) -> bool:
    """Whether a row such as `Ann Bob⇥Cy Dee⇥2⇥1` has its four names only between spaces too."""
    first, last = found[0], found[-1]
    width = MEMBERS + first.table.n
    has_too_few_cells = any(row.width < width for row in first.table.rows)
    has_four_words = all(row.width == width for row in last.table.rows)
    return (first.separator, last.separator) == ("\t", " ") and has_too_few_cells and has_four_words
