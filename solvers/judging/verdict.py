"""Sum up the cases' results as one verdict."""

from array import array
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import accumulate

from solvers.errors import LimitError, listed, quote, sentence
from solvers.judging.explaining import explain
from solvers.judging.matching import CaseResult, Matching
from solvers.judging.output import Output
from solvers.limits import MAX_OUTPUT
from solvers.problem import Mistake
from solvers.solution import Solution
from solvers.text import BREAK, decode_output, unusual
from solvers.text.tokens import Tokens

_EMPTY = Mistake("your output is empty.")
_FLOOD = Mistake("your output is far longer than the answer.")
_ONLY_INPUT = Mistake("your output holds only lines of the input, and no answer.")


@dataclass(frozen=True)
class Verdict:
    """What `check` returns. All but `results`, `echo` and `strays` is public."""

    accepted: bool
    message: str
    case: int | None
    """The first case that is wrong. None if no case is, or if the output does not show which."""
    notes: tuple[str, ...]
    results: Sequence[CaseResult] = field(repr=False)
    doubts: tuple[str, ...] = ()
    """The solution's, which also lead the notes."""
    echo: Sequence[int] = field(default=(), repr=False)
    """The lines of the output, counted from 0, that repeat the input as a console does."""
    strays: Sequence[int] = field(default=(), repr=False)
    """Its other lines that are meant for no case."""

    @property
    def assumed(self) -> bool:
        """Whether it is wrong only by our reading of a point that the statement leaves open."""
        return self.cases_are_assumed and not (self.echo or self.strays)

    @property
    def cases_are_assumed(self) -> bool:
        """The same, leaving aside the echo and the strays."""
        mistakes = [result.mistake for result in self.results if not result.right]
        return bool(mistakes) and all(mistake and mistake.assumed for mistake in mistakes)

    @property
    def cases_are_right(self) -> bool:
        return all(result.right for result in self.results)

    def without_strays(self, output: str) -> str:
        """The output that was judged, less the echo and the strays."""
        dropped = {*self.echo, *self.strays}
        lines = enumerate(BREAK.split(output))
        return "\n".join(line for number, line in lines if number not in dropped)


def judge(solution: Solution, output: str | bytes) -> Verdict:
    """Never raises. Undecodable bytes become U+FFFD, which no answer holds."""
    text, tokens = decode_output(output), None
    with suppress(LimitError):
        tokens = Tokens(text) if len(text) <= MAX_OUTPUT else None
    if tokens is None:
        return reject(solution, [CaseResult(False, text, _FLOOD)])
    if not len(tokens):
        return reject(solution, [CaseResult(False, mistake=_EMPTY)])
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
    message = f"{aside} Apart from that, {finding}" if aside else sentence(finding)
    return Verdict(False, message, number, solution.notes, results, solution.doubts)


def _explained(matching: Matching) -> Verdict:
    solution = matching.solution
    output = Output(solution, matching.tokens)
    if not output.filled:
        return reject(solution, [CaseResult(False, mistake=_ONLY_INPUT)])
    results, strays = explain(matching, output)
    verdict = reject(solution, results, " ".join(_asides(output, strays)))
    if "\ufffd" in matching.tokens.text:
        remark = " Your output is not valid UTF-8."
    else:
        remark = _guess(solution, verdict)
    # A verdict may be cached, and an output may have a million stray lines: arrays keep it small.
    echo, strays = array("I", output.echo), array("I", strays)
    return replace(verdict, message=verdict.message + remark, echo=echo, strays=strays)


def _asides(output: Output, strays: Sequence[int]) -> Iterator[str]:
    if output.echo:
        part = "the input" if output.echo_is_whole else "the start of the input"
        yield f"Your output also holds {part}, as a console shows it."
    if strays:
        first = quote(output.texts[strays[0]].strip())
        if len(strays) == 1:
            yield f"Line {strays[0] + 1} of your output, {first}, is extra."
        else:
            count = f"{len(strays):,} extra lines"
            yield f"Your output has {count}, of which the first is line {strays[0] + 1}, {first}."


def _finding(
    solution: Solution, results: list[CaseResult], is_second: bool
) -> tuple[int | None, str]:
    """The case to blame, and a clause on it. One that comes second is worded to follow a comma."""
    for k, (right, _, mistake, line, _) in enumerate(results):
        if mistake:
            number, place = solution.solved[k].number, f"line {line}" if line else ""
            # An empty output is not the fault of the first case.
            is_general = number == 1 and mistake in (_EMPTY, _ONLY_INPUT)
            if solution.problem.cases and right is False and not is_general:
                place = f"case {number}{'' if line in (None, k + 1) else f' (line {line})'}"
            lead = f"{place}{' is wrong' if is_second else ''}: " if place else ""
            return number, lead + mistake.reason
    if unsure := [k + 1 for k, result in enumerate(results) if not result.right]:
        return None, (
            f"at least one of cases {listed(unsure, 5)} has no right line. They are so alike that "
            "your output does not show which."
        )
    return None, "it is right."


def _guess(solution: Solution, verdict: Verdict) -> str:
    """The first typical bug that would print the output of every case, right or wrong."""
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
