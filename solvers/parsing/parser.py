"""Parse all the cases of an input, from its first token on."""

from collections.abc import Iterator

from solvers.errors import BrokenRule, InputError, LimitError
from solvers.limits import MAX_ITEMS
from solvers.parsing.cursor import Cursor
from solvers.problem import AnyProblem, Case
from solvers.text.tokens import Tokens

_MAX_CASES_WITHOUT_COUNT = 500
"""Far more than any judge sends. The limit keeps a long list of numbers quick to try."""


class ParsedInput:
    """The cases at the start of some tokens, and what went wrong while they were parsed.

    A bad input raises nothing here. The caller looks at `has_all_values` and `is_wrapped`, and
    decides what to report. Parsing costs O(1) Python steps for each row.
    """

    def __init__(
        self, problem: AnyProblem, tokens: Tokens, has_count: bool = True, by_lines: bool = False
    ) -> None:
        """Parse the tokens.

        If `has_count` is false, there is no T, and we read cases until the numbers end.
        If `by_lines` is true, each row takes one whole line, however many values the line has.
        """
        self.problem = problem
        self.tokens = tokens
        self.cursor = Cursor(tokens, by_lines)
        self.cases: list[Case] = []
        self.fatal_error: InputError | None = None
        """The error that stopped the parser before the last case."""
        self._case_starts: list[int] = []
        """The index of each case's first token."""
        try:
            self._read_cases(has_count)
        except InputError as error:
            self.fatal_error = error.with_traceback(None)

    @property
    def end(self) -> int:
        """The index of the first token after the last case."""
        return self.cursor.at

    @property
    def has_all_values(self) -> bool:
        """Whether every value that the counts call for is there, and is of the right type."""
        return not (self.fatal_error or self.cursor.bad_value)

    @property
    def is_wrapped(self) -> bool:
        """Whether the line breaks are wrong. An input that is all on one line is not wrapped."""
        is_on_one_line = not self.end or self.tokens.line_end(0) >= self.end
        return bool(self.cursor.mismatch) and not is_on_one_line

    def locate(self, rule: BrokenRule) -> InputError:
        """Turn a broken rule into an error that has the line and the case."""
        case_number = rule.case_index + 1 if self.problem.cases else None
        token = self._case_starts[rule.case_index] + rule.offset
        return self.tokens.error(rule.reason, token, case_number)

    def _read_cases(self, has_count: bool) -> None:
        items = 0
        for number in self._case_numbers(has_count):
            self.cursor.case = number
            self._case_starts.append(self.cursor.at)
            self.cases.append(self.problem.read(self.cursor))
            items += self.cases[-1].n
            if items > MAX_ITEMS:
                reason = f"the sum of n over all cases is more than our limit of {MAX_ITEMS:,}."
                raise self.cursor.error(reason, self._case_starts[-1], LimitError)

    def _case_numbers(self, has_count: bool) -> Iterator[int | None]:
        """Yield the number of each case before it is read, or None for a problem with no T."""
        cursor, limit = self.cursor, self.problem.cases
        if not limit:
            yield None
        elif has_count:
            yield from range(1, cursor.count(limit) + 1)
        else:
            for number in range(1, _MAX_CASES_WITHOUT_COUNT + 1):
                yield number
                if cursor.at == len(self.tokens) or self.tokens.is_word[cursor.at]:
                    break
            cursor.case = None
            cursor.note_if_beyond(limit, len(self.cases))
