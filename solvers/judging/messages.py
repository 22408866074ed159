"""Write the sentences of a verdict from its facts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solvers.judging.explaining import Mismatch, PieceKind
from solvers.judging.mistakes import Fault
from solvers.wording import listed, plural, quote, sentence

if TYPE_CHECKING:
    from solvers.judging.verdict import Verdict

SPECIAL_SPACES = (
    "Your output has special spaces or invisible characters. We ignored them. "
    "If your program printed them, a judge would reject your output."
)
OTHER_LINE_BREAKS = (
    "Your output and the answer have line breaks in different places. "
    "Most judges ignore line breaks, but a strict judge may reject your output."
)
EMPTY_REASON = "your output is empty."
FAULTS = {
    Fault.EMPTY: sentence(EMPTY_REASON),
    Fault.TOO_LONG: "Your output is much longer than the answer.",
    Fault.TOO_MANY_LINES: "Your output is wrong. It has too many lines for us to say where.",
    Fault.NOT_UTF8: "Your output has characters that we cannot read: it is not valid UTF-8.",
    Fault.NO_SPACES: "Some values have no space between them. Print a space after each value.",
}

_MAX_QUOTED = 60
"""How many characters of a line we quote: enough for two names with no space between them."""
_MAX_LISTED_CASES = 5


def describe_finding(verdict: Verdict) -> str:
    """Say what is right or wrong."""
    if verdict.accepted:
        count = len(verdict.results)
        return f"All {count:,} cases are right." if count > 1 else "Your output is right."
    if verdict.fault in (Fault.EMPTY, Fault.TOO_LONG, Fault.TOO_MANY_LINES):
        return FAULTS[verdict.fault]

    if verdict.first_mismatch:
        text = (
            "We cannot tell which parts of your output are the answers. "
            f"{_compare_line_counts(verdict)}{_describe_mismatch(verdict.first_mismatch)}"
        )
    elif verdict.cases_are_right:
        text = (
            "Your answers are right, but a judge rejects your output because it also has other "
            "text. Your program must print only the answers."
        )
    else:
        text = _describe_first_mistake(verdict) or _describe_unpaired_cases(verdict)
    return f"{text} {FAULTS[verdict.fault]}" if verdict.fault else text


def describe_extra_text(verdict: Verdict) -> str:
    """Say where the first text is that is not an answer. Return "" if there is none to name."""
    if verdict.not_judged or not verdict.extra_text:
        return ""
    line, text, kind = verdict.extra_text[0]
    if kind == PieceKind.INPUT:
        return f"Your output repeats the input, from line {line}."
    more = len(verdict.extra_text) - 1
    others = f" There is extra text in {plural(more, 'other place')} too." if more else ""
    return f"Line {line} has extra text: {quote(text.strip())}.{others}"


def describe_likely_cause(verdict: Verdict) -> str:
    return f"Likely cause: {verdict.likely_cause}." if verdict.likely_cause else ""


def _describe_first_mistake(verdict: Verdict) -> str:
    """Name the first wrong case and its mistake. Return "" if no case is surely wrong."""
    for position, result in enumerate(verdict.results, 1):
        if not result.mistake:
            continue
        # A case that is shown alone keeps its number, which then differs from its position.
        if not verdict.solution.problem.cases:
            place = f"Line {result.line}: " if result.line else ""
        elif result.line in (None, position):
            place = f"Case {verdict.case}: "
        else:
            place = f"Case {verdict.case} (line {result.line}): "
        return sentence(place + result.mistake.reason)
    return ""


def _describe_unpaired_cases(verdict: Verdict) -> str:
    if verdict.solution.problem.cases:
        numbers = [number for number, result in enumerate(verdict.results, 1) if not result.right]
        target = f"{'cases' if len(numbers) > 1 else 'case'} {listed(numbers, _MAX_LISTED_CASES)}"
    else:
        target = "each line of the answer"
    text = f"We cannot tell which of your lines are for {target}."
    found = verdict.output_counts.tokens
    expected = verdict.answer_counts.tokens
    if found != expected:
        text += f" Your output has {plural(found, 'value')}, and the answer has {expected:,}."
    return text


def _compare_line_counts(verdict: Verdict) -> str:
    """Give the two numbers of lines if they differ, and the output does not repeat the input."""
    found = verdict.output_counts.lines
    expected = verdict.answer_counts.lines
    has_echo = any(piece.kind == PieceKind.INPUT for piece in verdict.pieces)
    if found == expected or has_echo:
        return ""
    return f"Your output has {plural(found, 'line')}, and the answer has {expected:,}. "


def _describe_mismatch(mismatch: Mismatch) -> str:
    line, found, expected = mismatch
    if max(len(found), len(expected)) > _MAX_QUOTED:
        found, expected = _from_first_difference(found.split(), expected.split())
    quoted_found = quote(found, _MAX_QUOTED)
    quoted_expected = quote(expected, _MAX_QUOTED)
    if not found:
        return f"Your output ends too soon: we expected {quoted_expected} next."
    if not expected:
        return f"Line {line} has {quoted_found}, but we expected no more lines."
    return f"Line {line} has {quoted_found}, but we expected {quoted_expected}."


def _from_first_difference(found: list[str], expected: list[str]) -> tuple[str, str]:
    """Replace the words that two lines start with by `…`, so that a short quote shows the rest."""
    last = min(len(found), len(expected)) - 1  # Each line keeps at least one word.
    same = 0
    while same < last and found[same] == expected[same]:
        same += 1
    dots = "… " if same else ""
    return dots + " ".join(found[same:]), dots + " ".join(expected[same:])
