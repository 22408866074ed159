"""Sum up the cases' results as one verdict."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from solvers.errors import LimitError, sentence
from solvers.judging.matching import CaseResult, Matching
from solvers.limits import MAX_OUTPUT
from solvers.problem import Mistake
from solvers.solution import Solution
from solvers.text import decode_output, unusual
from solvers.text.tokens import Tokens

_EMPTY = Mistake("your output is empty.")
_FLOOD = Mistake("your output is far longer than the answer.")


@dataclass(frozen=True)
class Verdict:
    """What `check` returns. All but `results` is public."""

    accepted: bool
    message: str
    case: int | None
    """The case at which the output first goes wrong."""
    notes: tuple[str, ...]
    results: Sequence[CaseResult] = field(repr=False)
    doubts: tuple[str, ...] = ()
    """The solution's, which also lead the notes."""

    @property
    def assumed(self) -> bool:
        """Whether it is wrong only by our reading of a point that the statement leaves open."""
        mistakes = [result.mistake for result in self.results if result.mistake]
        return bool(mistakes) and all(mistake.assumed for mistake in mistakes)


def judge(solution: Solution, output: str | bytes) -> Verdict:
    """Never raises. Undecodable bytes become U+FFFD, which no answer holds."""
    text, tokens = decode_output(output), None
    with suppress(LimitError):
        tokens = Tokens(text) if len(text) <= MAX_OUTPUT else None
    if tokens is None:
        return conclude(solution, [CaseResult(False, (0, len(text)), _FLOOD)])
    if not len(tokens):
        return conclude(solution, [CaseResult(False, mistake=_EMPTY)])
    matching = Matching(solution, tokens)
    results = matching.results()
    if all(result.right for result in results):
        return conclude(solution, results, notes=tuple(_forgiven(matching)))
    remark = " Your output is not valid UTF-8." if "\ufffd" in text else _guess(matching, results)
    return conclude(solution, results, remark)


def conclude(
    solution: Solution, results: list[CaseResult], remark: str = "", notes: tuple[str, ...] = ()
) -> Verdict:
    """The verdict that names the first mistake, followed by `remark`."""
    notes, cases = solution.notes + notes, len(solution.solved)
    results += [CaseResult(None)] * (cases - len(results))
    for k, (right, _, mistake, line) in enumerate(results):
        if mistake:
            number, place = solution.solved[k].number, f"Line {line}: " if line else ""
            # An empty output, or an extra line, is not the fault of the first case.
            if solution.problem.cases and right is False and (number > 1 or mistake is not _EMPTY):
                place = f"Case {number}{'' if line in (None, k + 1) else f' (line {line})'}: "
            message = sentence(place + mistake.reason) + remark
            return Verdict(False, message, number, notes, results, solution.doubts)
    message = f"All {cases:,} cases are right." if cases > 1 else "Your output is right."
    return Verdict(True, message, None, notes, results, solution.doubts)


def _guess(matching: Matching, results: list[CaseResult]) -> str:
    """The first typical bug that would print the output of every case, right or wrong."""
    solution, tokens = matching.solution, matching.tokens
    has_form = all(one.right or (one.mistake and one.mistake.drawable) for one in results)
    if has_form and len(tokens) == matching.borders[-1]:
        words = [tokens.words(a, b) for a, b in pairwise(matching.borders)]
        for bug, would_print in solution.problem.guesses.items():
            if all(map(would_print, (one.answer for one in solution.solved), words)):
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
    if tokens.line_ends.tolist() != list(accumulate(matching.lengths)):
        yield (
            "Your output breaks its lines differently from the answer. A judge that compares "
            "tokens ignores that, but a stricter one may not."
        )
