"""List the inputs that a paste may mean, and how certain each one is."""

from enum import Enum, auto
from typing import NamedTuple

from solvers.errors import InputError
from solvers.parsing.parser import ParsedInput
from solvers.pastes import cleanup
from solvers.pastes.below import has_answer_below, has_data_below
from solvers.pastes.diagnosis import first_error, has_line_for_each_row, solve_parsed
from solvers.pastes.notes import lines_above, lines_below, notes_on
from solvers.pastes.start import Start, states_count
from solvers.problem import AnyProblem
from solvers.solution import BeforeSolving, Solution
from solvers.text.tokens import Tokens
from solvers.wording import plural, quote

_MAX_PREVIEWED_VALUES = 50_000
"""More than a preview shows. A row may have millions of values, and a copy would take memory."""


class Certainty(Enum):
    SURE = auto()
    """We answer, unless another reading that is not a GUESS has a different answer."""
    ASK = auto()
    """Every line fits, but the user may mean something else. We ask, even beside a SURE reading."""
    GUESS = auto()
    """The paste has an error, which this reading repairs. We offer it if no reading is SURE."""


class Edit(NamedTuple):
    """A change to the paste: `paste[start:stop]` becomes `replacement`."""

    start: int
    stop: int
    replacement: str = ""


class Reading(NamedTuple):
    """One input that a paste may mean."""

    solution: Solution
    certainty: Certainty
    summary: str
    """How it differs from the other readings, such as `Solve 2 cases, and take T = 2 from …`"""
    edit: Edit
    """The change that the summary speaks of, for a preview."""


class Attempt(NamedTuple):
    """The readings from one start, and the error to report if none of them is good enough."""

    readings: list[Reading]
    error: InputError | None


def read_from(problem: AnyProblem, text: str, start: Start, before: BeforeSolving) -> Attempt:
    """Read the paste from one start: first as it is, and then without quote marks and commas."""
    reader = _Reader(problem, text, start, before)
    unchanged = None
    # If the count is quoted, a `>` on a later line is a quote mark too, and never a name.
    is_count_quoted = text.endswith((">", "> "), 0, start.offset)
    if not is_count_quoted:
        unchanged = reader.attempt(reader.text, [])
        if any(reading.certainty is not Certainty.GUESS for reading in unchanged.readings):
            return unchanged

    cleaned, notes = cleanup.clean_up(reader.text, start.offset)
    if unchanged and not notes:
        return unchanged
    del unchanged  # Free its numbers before the text is scanned again.
    return reader.attempt(cleaned, notes)


class _Reader:
    def __init__(self, problem: AnyProblem, text: str, start: Start, before: BeforeSolving) -> None:
        self.problem = problem
        self.start = start
        self.before = before
        self.text = text[: start.stop]
        self.paste_length = len(text)

    def attempt(self, cleaned: str, notes: list[str]) -> Attempt:
        """Read a cleaned copy of the text: with its first number as T, and as cases with no T."""
        try:
            tokens = Tokens(self.text, cleaned, self.start.offset)
        except InputError as error:
            return Attempt([], error.detached())
        with_count = self._with_count(tokens, notes)
        may_lack_count = self.problem.cases and (with_count.error or self.start.titles)
        if not may_lack_count or self.start.stop:
            return with_count

        try:
            reading, question = self._without_count(tokens, notes)
        except InputError as error:
            is_count_in_title = any(map(states_count, self.start.titles))
            got_further = with_count.error and (error.line or 0) > (with_count.error.line or 0)
            if is_count_in_title and got_further:
                return Attempt(with_count.readings, error.detached())
            return with_count
        if with_count.readings:
            return Attempt([*with_count.readings, reading], with_count.error)
        question.otherwise = with_count.error
        return Attempt([reading], question)

    def _with_count(self, tokens: Tokens, notes: list[str]) -> Attempt:
        parsed = ParsedInput(self.problem, tokens)
        if not parsed.has_all_values or (parsed.is_wrapped and has_line_for_each_row(parsed)):
            return Attempt([], first_error(parsed).detached())
        try:
            solution = solve_parsed(parsed, self.before).with_cleanup_notes(
                [*notes, *notes_on(parsed)]
            )
        except InputError as error:
            return Attempt([], error.detached())

        has_extra_data = _has_extra_data(parsed, solution)
        if parsed.is_wrapped:
            readings = [] if has_extra_data else [_with_line_breaks_corrected(parsed, solution)]
            return Attempt(readings, first_error(parsed))
        size = _size_of(solution)
        if has_extra_data:
            summary = f"Solve {size}, and ignore {lines_below(parsed)}."
            edit = Edit(tokens.span(parsed.end)[0], self.paste_length)
            return Attempt([Reading(solution, Certainty.GUESS, summary, edit)], first_error(parsed))
        if self.start.stop:
            summary = f"Solve {size} from line {tokens.line(0)}, and ignore the second input."
            edit = Edit(self.start.stop, self.paste_length)
            return Attempt([Reading(solution, Certainty.ASK, summary, edit)], None)
        above = lines_above(self.text, self.start.offset)
        summary = f"Solve {size}, and ignore {above}." if above else f"Solve {size}."
        return Attempt([Reading(solution, Certainty.SURE, summary, Edit(0, tokens.start))], None)

    def _without_count(self, tokens: Tokens, notes: list[str]) -> tuple[Reading, InputError]:
        """Read the data as cases with no T. Return the reading, and the question to ask."""
        parsed = ParsedInput(self.problem, tokens, has_count=False)
        if not parsed.has_all_values or parsed.is_wrapped:
            raise first_error(parsed)
        solution = solve_parsed(parsed, self.before)
        if _has_extra_data(parsed, solution):
            raise first_error(parsed)

        count = len(parsed.cases)
        title = self.start.title_with(count)
        if title is None:
            certainty = Certainty.GUESS
            summary = f"Solve {plural(count, 'case')}, and add a first line with T = {count}."
            question = f"The text has {plural(count, 'case')}. Is the first line missing?"
        else:
            certainty = Certainty.SURE if states_count(title) else Certainty.ASK
            summary = f"Solve {plural(count, 'case')}, and take T = {count} from {quote(title)}."
            question = f"Is it the {count} in {quote(title)}?"
            notes = [f"We took T = {count} from {quote(title)}.", *notes]
        is_title_used = self.start.titles == (title,)
        solution = solution.with_cleanup_notes([*notes, *notes_on(parsed, is_title_used)])
        reading = Reading(solution, certainty, summary, Edit(0, tokens.start, f"{count}\n"))
        return reading, InputError(
            f"We did not find {self.problem.limits[0].described}. {question}"
        )


def _has_extra_data(parsed: ParsedInput, solution: Solution) -> bool:
    return has_data_below(parsed) and not has_answer_below(parsed, solution)


def _size_of(solution: Solution) -> str:
    if solution.problem.cases:
        return plural(len(solution.solved), "case")
    return f"the input with n = {solution.solved[0].case.n}"


def _with_line_breaks_corrected(parsed: ParsedInput, solution: Solution) -> Reading:
    """Offer a wrapped input. The preview shows the first wrong row, on one line of its own."""
    tokens, row = parsed.tokens, parsed.cursor.mismatch
    assert row
    row_stop = row.start + min(row.length, _MAX_PREVIEWED_VALUES)
    start, stop = tokens.extent(row.start, row_stop)
    line = " ".join(tokens.scanned[start:stop].split())
    if tokens.line_end(row_stop - 1) > row_stop:  # More values follow on the row's last line.
        line += "\n"
        stop = tokens.span(row_stop)[0]
    summary = "Keep the same values, and correct the line breaks."
    return Reading(solution, Certainty.GUESS, summary, Edit(start, stop, line))
