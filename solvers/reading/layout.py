"""Walk over every case of an input, as its problem states the format."""

from solvers.cursor import Cursor
from solvers.errors import BrokenRule, InputError, LimitError
from solvers.limits import MAX_ITEMS
from solvers.problem import AnyProblem, Case


class Layout:
    """The cases from a cursor's place on. The cursor keeps what did not fit the format."""

    def __init__(self, problem: AnyProblem, cursor: Cursor) -> None:
        self.problem, self.cursor = problem, cursor
        self.cases: list[Case] = []
        self.firsts: list[int] = []
        """The token at which each case starts."""

    def walk(self) -> list[Case]:
        """Raises InputError if the counts cannot be followed. The cases before that stay."""
        problem, cursor, items = self.problem, self.cursor, 0
        for number in range(1, cursor.count(problem.cases) + 1) if problem.cases else [0]:
            cursor.case = number or None
            self.firsts.append(cursor.at - len(cursor.given))
            self.cases.append(problem.read(cursor))
            items += self.cases[-1].n
            if items > MAX_ITEMS:
                reason = f"the answer would have more than {MAX_ITEMS:,} items, which is the limit."
                raise cursor.error(reason, self.firsts[-1], LimitError)
        return self.cases

    def locate(self, rule: BrokenRule, index: int) -> InputError:
        """The error for a rule that `cases[index]` breaks."""
        case = index + 1 if self.problem.cases else None
        return self.cursor.tokens.error(rule.reason, self.firsts[index] + rule.offset, case)
