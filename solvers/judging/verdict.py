"""Collect the facts about an output in a Verdict, and make its message from them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from itertools import accumulate, takewhile
from operator import eq

from solvers.errors import LimitError
from solvers.judging.explaining import Kind, Mismatch, Piece, explain
from solvers.judging.matching import CaseResult, Matching
from solvers.judging.output import Output
from solvers.limits import MAX_OUTPUT
from solvers.problem import Mistake
from solvers.solution import Solution
from solvers.text import count_non_ascii, decode_output, line_number
from solvers.text.tokens import Tokens
from solvers.wording import listed, plural, quote, sentence

_MOST_LINES = 100_000
"""Ten for each case of the largest input. Explaining that many lines takes a few seconds."""
_QUOTED = 60
"""How many characters of a line a message quotes: enough for two names that run together."""
LEAST_SIZE_FOR_A_CAUSE = 5
"""Five items have 120 orders. With fewer, a wrong order often fits a typical bug by chance."""


class Fault(Enum):
    """Something that is wrong with an output as a whole."""

    EMPTY = "Your output is empty."
    TOO_LONG = "Your output is much longer than the answer."
    TOO_MANY_LINES = "Your output is wrong, and has too many lines to explain."
    NOT_UTF8 = "Your output is not valid UTF-8."
    NO_SPACES = "Some values have no space between them. Print a space after each value."


@dataclass(frozen=True)
class Verdict:
    """What `check` returns.

    Its public part is `accepted`, `message`, `case`, `notes`, `doubts` and `assumed`.
    """

    solution: Solution = field(repr=False, compare=False)
    accepted: bool
    notes: tuple[str, ...]
    results: Sequence[CaseResult] = field(repr=False)
    """One for each case."""
    pieces: Sequence[Piece] = field(default=(), repr=False)
    """The lines of a rejected output, cut into answers and other text."""
    not_judged: Mismatch | None = None
    """If we could not find the answers, the first line that is no answer."""
    likely_cause: str | None = None
    fault: Fault | None = None
    value_count: int = field(default=0, repr=False)
    """How many tokens a rejected output has."""

    @cached_property
    def case(self) -> int | None:
        """The number of the first case that is surely wrong."""
        numbered = zip(self.solution.solved, self.results, strict=True)
        return next((solved.number for solved, result in numbered if result.mistake), None)

    @property
    def doubts(self) -> tuple[str, ...]:
        return self.solution.doubts

    @cached_property
    def extra_text(self) -> list[Piece]:
        """The pieces that are no answer, the echo of the input included."""
        return [piece for piece in self.pieces if piece.kind != Kind.VALUES]

    @property
    def cases_are_right(self) -> bool:
        return all(result.right for result in self.results)

    @property
    def mistakes_are_assumed(self) -> bool:
        """Whether the cases are wrong only by our reading of a point that the statement omits."""
        mistakes = [result.mistake for result in self.results if not result.right]
        return bool(mistakes) and all(mistake and mistake.assumed for mistake in mistakes)

    @property
    def assumed(self) -> bool:
        """Whether our assumption is the only reason to reject the output."""
        return self.mistakes_are_assumed and not self.extra_text

    @property
    def message(self) -> str:
        parts = self.finding, self.extra_text_message, self.cause_message
        return " ".join(filter(None, parts))

    @property
    def finding(self) -> str:
        """The main part of the message: what is right or wrong."""
        if self.accepted:
            count = len(self.results)
            return f"All {count:,} cases are right." if count > 1 else "Your output is right."
        if self.fault in (Fault.EMPTY, Fault.TOO_LONG, Fault.TOO_MANY_LINES):
            return str(self.fault.value)
        if self.not_judged:
            finding = _describe_mismatch(self.not_judged)
        elif self.cases_are_right:
            finding = "We found the right answers, but also other text. A judge rejects other text."
        else:
            finding = _describe_mistake(self) or _describe_unpaired_cases(self)
        return f"{finding} {self.fault.value}" if self.fault else finding

    @property
    def extra_text_message(self) -> str:
        if self.not_judged or not self.extra_text:
            return ""
        line, text, kind = self.extra_text[0]
        if kind == Kind.INPUT:
            return f"Your output also repeats the input, from line {line}."
        more = len(self.extra_text) - 1
        others = f" There is more in {plural(more, 'other place')}." if more else ""
        return f"Line {line} has extra text: {quote(text.strip())}.{others}"

    @property
    def cause_message(self) -> str:
        return f"Likely cause: {self.likely_cause}." if self.likely_cause else ""


def judge(solution: Solution, output: str | bytes) -> Verdict:
    """Judge any output without raising. Bytes that cannot be decoded become U+FFFD."""
    text, tokens = decode_output(output), None
    with suppress(LimitError):
        tokens = Tokens(text) if len(text) <= MAX_OUTPUT else None
    if tokens is None:
        return reject(solution, [], Fault.TOO_LONG)
    if not len(tokens):
        empty = CaseResult(False, mistake=Mistake("your output is empty."))
        return reject(solution, [empty], Fault.EMPTY)
    matching = Matching(solution, tokens)
    results = list(matching.by_tokens()) if len(tokens) == matching.borders[-1] else []
    if results and all(result.right for result in results):
        return Verdict(solution, True, (*solution.notes, *_whitespace_warnings(matching)), results)
    if line_number(text, len(text)) > _MOST_LINES:
        return reject(solution, [], Fault.TOO_MANY_LINES)
    results, pieces, not_judged = explain(Output(matching))
    return replace(
        reject(solution, results, _fault_of(matching)),
        pieces=pieces,
        not_judged=not_judged,
        likely_cause=_likely_cause(solution, results),
        value_count=len(tokens),
    )


def reject(solution: Solution, results: list[CaseResult], fault: Fault | None = None) -> Verdict:
    """Reject an output, given the results of its first cases. The other cases are not judged."""
    results = results + [CaseResult(None)] * (len(solution.solved) - len(results))
    return Verdict(solution, False, solution.notes, results, fault=fault)


def _fault_of(matching: Matching) -> Fault | None:
    text = matching.tokens.text
    if "\ufffd" in text:
        return Fault.NOT_UTF8
    has_too_few_values = len(matching.tokens) < matching.borders[-1]
    if has_too_few_values and "".join(text.split()) == "".join(matching.solution.output.split()):
        return Fault.NO_SPACES
    return None


def _likely_cause(solution: Solution, results: list[CaseResult]) -> str | None:
    """Return the one typical bug that would print every case's output, unless it may be chance."""
    if len(results) < len(solution.solved) or not all(one.is_well_formed for one in results):
        return None
    cases = list(zip(solution.solved, results, strict=True))
    wrong_sizes = [solved.case.n for solved, result in cases if not result.right]
    if max(wrong_sizes, default=0) < LEAST_SIZE_FOR_A_CAUSE:
        return None
    fitting = [
        bug
        for bug, would_print in solution.problem.guesses.items()
        if all(would_print(solved.answer, result.words or []) for solved, result in cases)
    ]
    return fitting[0] if len(fitting) == 1 else None


def _whitespace_warnings(matching: Matching) -> Iterator[str]:
    """Yield notes on an accepted output that a stricter judge might reject."""
    tokens = matching.tokens
    if tokens.non_ascii and tokens.non_ascii > count_non_ascii(
        "".join(tokens.words(0, len(tokens)))
    ):
        yield (
            "Your output has no-break spaces or invisible characters. We ignored them, but a "
            "judge would refuse them if your program printed them."
        )
    lengths = (len(line) for lines in matching.answers for line in lines)
    if tokens.line_ends.tolist() != list(accumulate(lengths)):
        yield (
            "Your output breaks its lines differently from the answer. Most judges ignore line "
            "breaks, but a strict judge may reject your output."
        )


def _describe_mistake(verdict: Verdict) -> str:
    """Name the first wrong case and its mistake. Return "" if no case is surely wrong."""
    for k, result in enumerate(verdict.results):
        if result.mistake:
            place = f"Line {result.line}: " if result.line else ""
            if verdict.solution.problem.cases:
                line = "" if result.line in (None, k + 1) else f" (line {result.line})"
                place = f"Case {verdict.case}{line}: "
            return sentence(place + result.mistake.reason)
    return ""


def _describe_unpaired_cases(verdict: Verdict) -> str:
    unpaired = [k + 1 for k, result in enumerate(verdict.results) if not result.right]
    target = "each line of the answer"
    if verdict.solution.problem.cases:
        target = f"{'cases' if len(unpaired) > 1 else 'case'} {listed(unpaired, 5)}"
    text = f"We cannot tell which of your lines are for {target}."
    found, wanted = verdict.value_count, len(verdict.solution.output.split())
    if found != wanted:
        text += f" Your output has {plural(found, 'value')}, and the answer has {wanted:,}."
    return text


def _describe_mismatch(mismatch: Mismatch) -> str:
    line, found, expected = mismatch
    # A long line is quoted from the first word that differs, so that the difference shows.
    if max(len(found), len(expected)) > _QUOTED:
        words = found.split(), expected.split()
        same = len(list(takewhile(bool, map(eq, *words))))
        skipped = max(min(same, len(words[0]) - 1, len(words[1]) - 1), 0)
        found, expected = ("… " * bool(skipped) + " ".join(line[skipped:]) for line in words)
    if not found:
        detail = f"Your output ends too soon: we expected {quote(expected, _QUOTED)} next."
    elif not expected:
        detail = f"Line {line} has {quote(found, _QUOTED)}, but we expected no more lines."
    else:
        detail = f"Line {line} has {quote(found, _QUOTED)}, but we expected "
        detail += f"{quote(expected, _QUOTED)}."
    return f"We cannot tell which parts of your output are the answers. {detail}"
