"""Sum up the cases' results as one verdict."""

from array import array
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import NamedTuple

from solvers.errors import LimitError, listed, quote, sentence
from solvers.judging.explaining import explain
from solvers.judging.matching import CaseResult, Matching
from solvers.judging.output import Output, Shared
from solvers.limits import MAX_OUTPUT
from solvers.problem import Mistake
from solvers.solution import Solution
from solvers.text import BREAK, decode_output, unusual
from solvers.text.tokens import Tokens

_EMPTY = Mistake("your output is empty.")
_FLOOD = Mistake("your output is far longer than the answer.")
_ONLY_INPUT = Mistake("your output holds only lines of the input, and no answer.")
_APART = " Apart from that, "


class Piece(NamedTuple):
    """A line of an output, or a part of one."""

    kind: str
    """`input` for the echo, `extra` for a stray, and nothing for the rest."""
    number: int
    text: str


@dataclass(frozen=True)
class Verdict:
    """What `check` returns. Its public part is `assumed`, and the fields that its repr shows."""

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
    echo_end: Shared | None = field(default=None, repr=False)
    prompt: Shared | None = field(default=None, repr=False)
    aside: str = field(default="", repr=False)
    """The start of the message, which tells of the four fields above. Empty if they are."""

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
    def cases_are_right(self) -> bool:
        return all(result.right for result in self.results)

    def pieces(self, output: str) -> Iterator[Piece]:
        """Those of the output that was judged, with lines counted from 1."""
        lines = BREAK.split(output)
        kinds = [""] * len(lines)
        for kind, some in ("input", self.echo), ("extra", self.strays):
            for line in some:
                kinds[line] = kind
        for line, text in enumerate(lines if lines[-1] else lines[:-1]):
            if self.echo_end and self.echo_end[0] == line:
                yield Piece("input", line + 1, self.echo_end[1])
                text = text.removeprefix(self.echo_end[1])
            prompt = self.prompt[1] if self.prompt and self.prompt[0] == line else ""
            yield Piece(kinds[line], line + 1, text.removesuffix(prompt))
            if prompt:
                yield Piece("extra", line + 1, prompt)

    def without_strays(self, output: str) -> str:
        """Blank lines at its end go too: one above a footer would pass for an empty answer."""
        kept = (piece.text for piece in self.pieces(output) if not piece.kind)
        return "\n".join(kept).rstrip() + "\n"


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
    message = aside + _APART + finding if aside else sentence(finding)
    return Verdict(False, message, number, solution.notes, results, solution.doubts, aside=aside)


def _explained(matching: Matching) -> Verdict:
    solution = matching.solution
    output = Output(matching)
    if not output.filled:
        return reject(solution, [CaseResult(False, mistake=_ONLY_INPUT)])
    results, strays = explain(matching, output)
    verdict = reject(solution, results, " ".join(_asides(output, strays)))
    if "\ufffd" in matching.tokens.text:
        remark = " Your output is not valid UTF-8."
    else:
        remark = _guess(solution, verdict)
    # A verdict may be cached, and an output may have a million stray lines: arrays keep it small.
    return replace(
        verdict,
        message=verdict.message + remark,
        echo=array("I", output.echo),
        strays=array("I", strays),
        echo_end=output.echo_end,
        prompt=output.prompt,
    )


def _asides(output: Output, strays: Sequence[int]) -> Iterator[str]:
    if output.echo:
        part = "the input" if output.echo_is_whole else "the start of the input"
        yield f"Your output also holds {part}, as a console shows it."
    if output.prompt:
        line, text = output.prompt[0] + 1, quote(output.prompt[1].strip())
        yield f"Line {line} of your output seems to end in extra text, {text}, perhaps a prompt."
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
