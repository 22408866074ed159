"""Judge an output by its tokens: share them out among the cases, and ask the problem of each."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple

from solvers.errors import LimitError, plural, quote
from solvers.limits import MAX_ITEMS
from solvers.problem import Answer, AnyProblem, Fault
from solvers.solution import Solution
from solvers.text import decode
from solvers.tokens import Tokens

_SURPLUS_KEPT = 20


class Mark(NamedTuple):
    """The output's tokens for one case, and what is wrong with them, if anything."""

    words: list[str]
    fault: Fault | None


@dataclass(frozen=True)
class Verdict:
    """What `check` returns. All but `marks` is public."""

    accepted: bool
    message: str
    case: int | None
    """The first case that is wrong."""
    notes: tuple[str, ...]
    marks: Sequence[Mark] = field(repr=False)

    @property
    def assumed(self) -> bool:
        """Whether it is wrong only by our reading of a point that the statement leaves open."""
        faults = [mark.fault for mark in self.marks if mark.fault]
        return bool(faults) and all(fault.assumed for fault in faults)


def judge(solution: Solution, output: str | bytes) -> Verdict:
    """Never raises. Undecodable bytes become U+FFFD, which no answer holds."""
    try:
        tokens = Tokens(decode(output, errors="replace"), most=5 * MAX_ITEMS)
    except LimitError:
        fault = Fault("your output is far longer than the answer.", drawable=False)
        return conclude(solution, [Mark([], fault)] * len(solution.solved))
    return judge_tokens(solution, tokens, 0, len(tokens))


def judge_tokens(solution: Solution, tokens: Tokens, start: int, stop: int) -> Verdict:
    answers = [one.answer.lines() for one in solution.solved]
    wanted = list(accumulate((len(line) for lines in answers for line in lines), initial=start))
    first, last = tokens.line_index(start), tokens.line_index(stop - 1)
    found = [start, *tokens.line_ends[first : last + 1]] if last - first < len(wanted) else []
    # With a token too few or too many, the right number of lines still shows which case it is in.
    ends = found if wanted[-1] != stop and len(found) == len(wanted) else [*wanted[:-1], stop]
    borders = [min(ends[line], stop) for line in accumulate(map(len, answers), initial=0)]

    marks = []
    for one, lines, (a, b) in zip(solution.solved, answers, pairwise(borders), strict=True):
        expected = [token for line in lines for token in line]
        words = tokens.words(a, min(b, a + len(expected) + _SURPLUS_KEPT))
        marks.append(Mark(words, _fault(solution.problem, one.answer, expected, words, b - a)))

    verdict = conclude(solution, marks)
    message, notes = verdict.message, verdict.notes
    if start == stop:
        message = "Your output is empty."
    elif wanted[-1] != stop and ends is not found and len(marks) > 1:
        total = plural(wanted[-1] - start, "token")
        message += f" In all, the answer has {total} and your output {stop - start:,}."
    elif wanted[-1] == stop and found != wanted:
        notes += (
            "Your output breaks its lines differently from the answer. A judge that compares "
            "tokens ignores that, but a stricter one may not.",
        )
    if not verdict.accepted and "\ufffd" in tokens.text:
        message += " Your output is not valid UTF-8."
    return Verdict(verdict.accepted, message, verdict.case, notes, marks)


def conclude(solution: Solution, marks: Sequence[Mark]) -> Verdict:
    """The verdict that names the first wrong case."""
    for one, (_, fault) in zip(solution.solved, marks, strict=True):
        if fault:
            reason = fault.reason
            message = (
                f"Case {one.number}: {reason}"
                if solution.problem.cases
                else reason[0].upper() + reason[1:]
            )
            return Verdict(False, message, one.number, solution.notes, marks)
    message = f"All {len(marks):,} cases are right." if len(marks) > 1 else "Your output is right."
    return Verdict(True, message, None, solution.notes, marks)


def _fault(
    problem: AnyProblem, answer: Answer, expected: list[str], words: list[str], count: int
) -> Fault | None:
    if count == len(expected):
        return None if words == expected else problem.judge(answer, words)
    reason = f"the answer has {plural(len(expected), 'token')}, but your output has {count:,}."
    known = set(expected)
    strays = tuple(at for at, word in enumerate(words) if word not in known)
    if strays:
        reason += f" {quote(words[strays[0]])} does not belong in it."
    return Fault(reason, strays, drawable=False)


def not_a_permutation(words: list[str], first: int, noun: str) -> Fault | None:
    """The fault, unless the words are `first` and the numbers after it, each spelt plainly once."""
    last, other = first + len(words) - 1, 1 - first
    allowed = {str(number) for number in range(first, last + 1)}
    if set(words) == {str(number) for number in range(other, other + len(words))}:
        reason = f"your output counts from {other}, but {noun}s are counted from {first}."
        return Fault(reason, drawable=False)
    seen: dict[str, int] = {}
    for at, word in enumerate(words):
        if word not in allowed:
            reason = f"expected a {noun} from {first} to {last}, but found {quote(word)}."
            return Fault(reason, (at,), drawable=False)
        if word in seen:
            missing = min(allowed - set(words), key=int)
            reason = f"your output has {noun} {word} twice, and lacks {missing}."
            return Fault(reason, (seen[word], at), drawable=False)
        seen[word] = at
    return None
