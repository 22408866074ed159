"""Sum up the cases' results as one verdict."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import accumulate

from solvers.errors import LimitError, listed, plural, quote, sentence
from solvers.judging.explaining import CannotJudge, explain
from solvers.judging.matching import CaseResult, Matching
from solvers.judging.output import EXTRA, INPUT, KEPT, Output, Piece
from solvers.limits import MAX_OUTPUT
from solvers.problem import Mistake
from solvers.solution import Solution
from solvers.text import decode_output, line_number, unusual
from solvers.text.tokens import Tokens

_APART = " Apart from that, "
_MOST_LINES = 100_000
"""Ten for each case of the largest input. Explaining that many takes a few seconds."""


@dataclass(frozen=True)
class Verdict:
    """What `check` returns. Its public part is `assumed`, and the fields that its repr shows."""

    accepted: bool
    message: str
    case: int | None
    """The first case that is surely wrong, if any is."""
    notes: tuple[str, ...]
    results: Sequence[CaseResult] = field(repr=False)
    doubts: tuple[str, ...] = ()
    """The solution's."""
    pieces: Sequence[Piece] = field(default=(), repr=False)
    """Those of an output that holds more than answers."""
    aside: str = field(default="", repr=False)
    """The start of the message, which tells what else than answers the output holds."""
    is_unclear: bool = field(default=False, repr=False)
    """Whether it seems to be a copy of a console that we cannot take apart."""

    @property
    def finding(self) -> str:
        """The rest of the message."""
        return sentence(self.message.removeprefix(self.aside + _APART))

    @property
    def assumed(self) -> bool:
        """Whether it is wrong only by our reading of a point that the statement leaves open."""
        mistakes = [result.mistake for result in self.results if not result.right]
        return bool(mistakes) and not self.aside and all(one and one.assumed for one in mistakes)

    @property
    def has_echo(self) -> bool:
        return any(piece.kind == INPUT for piece in self.pieces)

    @property
    def cases_are_right(self) -> bool:
        return all(result.right for result in self.results)

    def without_strays(self) -> str:
        """The output less what `aside` tells of. Blank lines above a footer go too."""
        kept = (piece.text for piece in self.pieces if piece.kind == KEPT)
        return "\n".join(kept).rstrip() + "\n"


def judge(solution: Solution, output: str | bytes) -> Verdict:
    """Never raises. Undecodable bytes become U+FFFD, which no answer holds."""
    text, tokens = decode_output(output), None
    with suppress(LimitError):
        tokens = Tokens(text) if len(text) <= MAX_OUTPUT else None
    if tokens is None:
        return _unjudged(solution, "Your output is far longer than the answer.")
    if not len(tokens):
        empty = CaseResult(False, mistake=Mistake("your output is empty."))
        return replace(reject(solution, [empty]), message="Your output is empty.")
    matching = Matching(solution, tokens)
    results = list(matching.by_tokens()) if len(tokens) == matching.borders[-1] else []
    if not (results and all(result.right for result in results)):
        return _explained(matching)
    cases, notes = len(results), (*solution.notes, *_forgiven(matching))
    message = f"All {cases:,} cases are right." if cases > 1 else "Your output is right."
    return Verdict(True, message, None, notes, results, solution.doubts)


def reject(solution: Solution, results: list[CaseResult], aside: str = "") -> Verdict:
    """The verdict that names the first mistake. `aside` says what else the output holds."""
    results = results + [CaseResult(None)] * (len(solution.solved) - len(results))
    number, finding = _finding(solution, results, is_second=bool(aside))
    message = aside + _APART + finding if aside else sentence(finding)
    return Verdict(False, message, number, solution.notes, results, solution.doubts, aside=aside)


def _unjudged(solution: Solution, message: str) -> Verdict:
    return replace(reject(solution, []), message=message)


def _explained(matching: Matching) -> Verdict:
    solution, text = matching.solution, matching.tokens.text
    if line_number(text, len(text)) > _MOST_LINES:
        return _unjudged(solution, "Your output is wrong, and has too many lines to explain.")
    output = Output(matching)
    try:
        results = explain(output)
    except CannotJudge as refusal:
        return replace(_unjudged(solution, str(refusal)), is_unclear=True)
    pieces = list(output.pieces())
    verdict = reject(solution, results, " ".join(_asides(pieces)))
    message = verdict.message + _remark(matching, verdict)
    return replace(verdict, message=message, pieces=pieces if verdict.aside else ())


def _asides(pieces: list[Piece]) -> Iterator[str]:
    if any(piece.kind == INPUT for piece in pieces):
        yield "Your output also holds the input, as a console shows it."
    if strays := [piece for piece in pieces if piece.kind == EXTRA]:
        first, *more = strays
        others = f", and in {plural(len(more), 'more place')}" if more else ""
        shown = quote(first.text.strip())
        yield f"Your output has extra text on line {first.number}, {shown}{others}."


def _finding(
    solution: Solution, results: list[CaseResult], is_second: bool
) -> tuple[int | None, str]:
    """The case to blame, and a clause on it. One that comes second is worded to follow a comma."""
    for k, (_, _, mistake, line, _) in enumerate(results):
        if mistake:
            number, place = solution.solved[k].number, f"line {line}" if line else ""
            if solution.problem.cases:
                place = f"case {number}{'' if line in (None, k + 1) else f' (line {line})'}"
            lead = f"{place}{' is wrong' if is_second else ''}: " if place else ""
            return number, lead + mistake.reason
    if unsure := [k + 1 for k, result in enumerate(results) if not result.right]:
        cases = f"case{'s' * (len(unsure) > 1)} {listed(unsure, 5)}"
        target = cases if solution.problem.cases else "each line of the answer"
        return None, f"we cannot tell which of your lines are meant for {target}."
    return None, "it is right."


def _remark(matching: Matching, verdict: Verdict) -> str:
    """What the output shows as a whole, such as a typical bug that would print all of it."""
    solution, tokens, wanted = matching.solution, matching.tokens, matching.borders[-1]
    if "\ufffd" in tokens.text:
        return " Your output is not valid UTF-8."
    if len(tokens) < wanted and "".join(tokens.text.split()) == "".join(solution.output.split()):
        return " Some values run together: print a space or a line break after each."
    if len(tokens) != wanted and not (verdict.case or verdict.aside):
        return f" Your output has {plural(len(tokens), 'value')}, and the answer has {wanted:,}."
    if all(result.is_well_formed for result in verdict.results) and not verdict.cases_are_right:
        answers = [one.answer for one in solution.solved]
        words = [result.words or [] for result in verdict.results]
        for bug, would_print in solution.problem.guesses.items():
            if all(map(would_print, answers, words)):
                return f" This may come of {bug}."
    return ""


def _forgiven(matching: Matching) -> Iterator[str]:
    """Notes on an accepted output that a judge might not accept."""
    tokens = matching.tokens
    if tokens.unusual and tokens.unusual > unusual("".join(tokens.words(0, len(tokens)))):
        yield (
            "Your output has no-break spaces or invisible characters. We let them pass, since "
            "copying can add them, but a judge would refuse them if your program printed them."
        )
    lengths = (len(line) for lines in matching.answers for line in lines)
    if tokens.line_ends.tolist() != list(accumulate(lengths)):
        yield (
            "Your output breaks its lines differently from the answer. A judge that compares "
            "tokens ignores that, but a stricter one may not."
        )
