"""A class's ballots for `ranking`, from a spreadsheet."""

from solvers import ranking
from solvers.pastes.attempt import Attempt
from solvers.pastes.sheets import table

PROBLEM = ranking.PROBLEM


class RowsAttempt(Attempt):
    def read(self) -> Attempt:
        super().read()
        if self.tokens.scanned is not self.tokens.text and not self.is_wrapped:
            self.cases = []  # cells in whole rows are left to the table reader
        return self


class SheetAttempt(Attempt):
    """It finds no cases in a paste that is no table."""

    def read(self) -> Attempt:
        if case := table.read(self.cursor):
            self.cases.append(case)
        return self
