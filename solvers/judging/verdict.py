"""Judge an output, and collect the facts about it in a Verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from solvers.errors import LimitError
from solvers.judging import messages
from solvers.judging.explaining import Mismatch, Piece, PieceKind, explain
from solvers.judging.matching import CaseResult, Matching
from solvers.judging.mistakes import MIN_SIZE_FOR_A_CAUSE, Fault
from solvers.judging.output import Output
from solvers.limits import MAX_OUTPUT
from solvers.problem import Mistake
from solvers.solution import Solution
from solvers.text import count_non_ascii, decode_output, line_number
from solvers.text.tokens import Tokens

_MAX_LINES = 100_000
"""Ten for each case of the largest input. Explaining that many lines takes a few seconds."""


class Counts(NamedTuple):
    """How long an output or an answer is. Blank lines do not count."""

    lines: int = 0
    tokens: int = 0


@dataclass(frozen=True)
class Verdict:
    """What `check` returns.

    Its public part is `accepted`, `message`, `case`, `notes`, `doubts` and `assumed`.
    """

    solution: Solution = field(repr=False, compare=False)
    accepted: bool
    results: Sequence[CaseResult] = field(repr=False)
    """A result for each case."""
    output_notes: tuple[str, ...] = ()
    """The notes on the output alone. The solution has the notes on the input."""
    pieces: Sequence[Piece] = field(default=(), repr=False)
    """The lines of a rejected output, cut into answers and other text."""
    first_mismatch: Mismatch | None = None
    """If we could not find the answers, the first line that is not an answer."""
    likely_cause: str | None = None
    fault: Fault | None = None
    output_counts: Counts = field(default=Counts(), repr=False)
    answer_counts: Counts = field(default=Counts(), repr=False)
    """The two counts are filled in only for a rejected output that we explain."""

    @cached_property
    def case(self) -> int | None:
        """The number of the first case that is surely wrong."""
        numbered = zip(self.solution.solved, self.results, strict=True)
        return next((solved.number for solved, result in numbered if result.mistake), None)

    @property
    def notes(self) -> tuple[str, ...]:
        return self.solution.notes + self.output_notes

    @property
    def doubts(self) -> tuple[str, ...]:
        return self.solution.doubts

    @cached_property
    def extra_text(self) -> list[Piece]:
        """The pieces that are not answers, including the echo of the input."""
        return [piece for piece in self.pieces if piece.kind != PieceKind.VALUES]

    @property
    def not_judged(self) -> bool:
        """Whether we could not find the answers in the output."""
        return self.first_mismatch is not None

    @property
    def cases_are_right(self) -> bool:
        return all(result.right for result in self.results)

    @property
    def mistakes_are_assumed(self) -> bool:
        """Whether the cases are wrong only by our assumption, such as the rank after a tie."""
        if self.cases_are_right:
            return False
        mistakes = (result.mistake for result in self.results if not result.right)
        return all(mistake and mistake.assumed for mistake in mistakes)

    @property
    def assumed(self) -> bool:
        """Whether `mistakes_are_assumed`, and nothing else is wrong with the output."""
        return self.mistakes_are_assumed and not self.extra_text

    @property
    def message(self) -> str:
        parts = self.finding, self.extra_text_message, self.cause_message
        return " ".join(filter(None, parts))

    @property
    def finding(self) -> str:
        """The main part of the message: what is right or wrong."""
        return messages.describe_finding(self)

    @property
    def extra_text_message(self) -> str:
        return messages.describe_extra_text(self)

    @property
    def cause_message(self) -> str:
        return messages.describe_likely_cause(self)


def judge(solution: Solution, output: str | bytes) -> Verdict:
    """Judge any output without raising. Bytes that cannot be decoded become U+FFFD."""
    text = decode_output(output)
    if len(text) > MAX_OUTPUT:
        return reject(solution, [], Fault.TOO_LONG)
    try:
        tokens = Tokens(text)
    except LimitError:
        return reject(solution, [], Fault.TOO_LONG)
    if not len(tokens):
        empty = CaseResult(False, mistake=Mistake(messages.EMPTY_REASON))
        return reject(solution, [empty], Fault.EMPTY)

    matching = Matching(solution, tokens)
    if len(tokens) == matching.expected_count:
        results = list(matching.by_tokens())
        if all(result.right for result in results):
            notes = tuple(_whitespace_warnings(matching))
            return Verdict(solution, accepted=True, results=results, output_notes=notes)

    if line_number(text, len(text)) > _MAX_LINES:
        return reject(solution, [], Fault.TOO_MANY_LINES)
    lines = Output(matching)
    results, pieces, first_mismatch = explain(lines)
    return replace(
        reject(solution, results, _fault_of(matching)),
        pieces=pieces,
        first_mismatch=first_mismatch,
        likely_cause=_likely_cause(solution, results),
        output_counts=Counts(len(lines.non_blank), len(tokens)),
        answer_counts=Counts(len(lines.rows), matching.expected_count),
    )


def reject(solution: Solution, results: list[CaseResult], fault: Fault | None = None) -> Verdict:
    """Reject an output, given the results of its first cases. The other cases are not judged."""
    results = results + [CaseResult(None)] * (len(solution.solved) - len(results))
    return Verdict(solution, accepted=False, results=results, fault=fault)


def _fault_of(matching: Matching) -> Fault | None:
    text = matching.tokens.text
    if "\ufffd" in text:
        return Fault.NOT_UTF8
    has_too_few_values = len(matching.tokens) < matching.expected_count
    if has_too_few_values and "".join(text.split()) == "".join(matching.solution.output.split()):
        return Fault.NO_SPACES
    return None


def _likely_cause(solution: Solution, results: list[CaseResult]) -> str | None:
    """Return the one typical bug that would print every case's output, unless it may be chance."""
    if len(results) < len(solution.solved) or not all(one.is_well_formed for one in results):
        return None
    cases = list(zip(solution.solved, results, strict=True))
    wrong_sizes = [solved.case.n for solved, result in cases if not result.right]
    if max(wrong_sizes, default=0) < MIN_SIZE_FOR_A_CAUSE:
        return None
    fitting = [
        bug
        for bug, would_print in solution.problem.guesses.items()
        if all(would_print(solved.answer, result.tokens or []) for solved, result in cases)
    ]
    return fitting[0] if len(fitting) == 1 else None


def _whitespace_warnings(matching: Matching) -> Iterator[str]:
    """Yield notes on an accepted output that a stricter judge might reject."""
    tokens = matching.tokens
    if tokens.non_ascii:
        non_ascii_in_tokens = count_non_ascii("".join(tokens.words(0, len(tokens))))
        if tokens.non_ascii > non_ascii_in_tokens:
            yield messages.SPECIAL_SPACES
    lengths = (len(line) for lines in matching.answers for line in lines)
    if tokens.line_ends.tolist() != list(accumulate(lengths)):
        yield messages.OTHER_LINE_BREAKS
