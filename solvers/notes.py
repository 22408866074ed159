"""Notes on an input that was solved: what was mended or ignored, and what no judge would send."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from solvers.errors import quote
from solvers.layout import Layout
from solvers.mend import Opening
from solvers.problem import AnyProblem, Limit
from solvers.solution import Solved


def on_mends(layout: Layout, opening: Opening, solved: Sequence[Solved]) -> Iterator[str]:
    tokens = layout.tokens
    if opening.at:
        yield (
            f"The input starts on line {tokens.line(opening.at)}. What comes before it, from "
            f"{quote(tokens.line_from(0))} on, was ignored."
        )
    if opening.n:
        yield f"No line with n comes right before the rows. Their length gives n = {opening.n}."
    if layout.spelt:
        first = layout.spelt[0]
        yield (
            f"Line {tokens.line(first)} gives a count in words, starting "
            f"{quote(tokens.word(first))}. It was read as a number; a judge sends digits."
        )
    if layout.slips:
        yield (
            f"From line {tokens.line(layout.slips[0].start)} on, the input is flattened or "
            "wrapped, so it was read by tokens. A program that reads by line would fail on it: "
            "input.txt has the judge’s layout."
        )
    if not tokens.text.isascii():
        start = tokens.span(opening.at)[0] if opening.at else 0
        stop = tokens.span(layout.at - 1)[1] if layout.at < len(tokens) else None
        names = "".join(name for one in solved for row in one.case.names for name in row)
        if _beyond_ascii(tokens.text[start:stop]) > _beyond_ascii(names):
            yield (
                "The input has special spaces, invisible characters or full-width digits. They "
                "were read as they look, but may trip a program: input.txt has plain ones."
            )
    if layout.at < len(tokens):
        yield (
            f"The input ends on line {tokens.line(layout.at - 1)}. What comes after it, from "
            f"{quote(tokens.line_from(layout.at))} on, was ignored."
        )


def on_limits(problem: AnyProblem, solved: Sequence[Solved]) -> Iterator[str]:
    """One note for each of the judge's limits that the input passes."""
    passed: dict[Limit, str] = {}
    if problem.cases and len(solved) > problem.cases.high:
        passed[problem.cases] = f"The input has T = {len(solved):,}"
    for number, case, _ in solved:
        extremes = [(problem.size, case.n)]
        for limit, measure in problem.measures.items():
            measured = measure(case)
            extremes += (limit, int(measured.max())), (limit, int(measured.min()))
        for limit, value in extremes:
            if not limit.low <= value <= limit.high:
                where = f"Case {number}" if problem.cases else "The input"
                passed.setdefault(limit, f"{where} has {limit.name} = {value:,}")
    for limit, finding in passed.items():
        yield f"{finding}, beyond the judge’s limit {limit}. It is solved all the same."


def _beyond_ascii(text: str) -> int:
    """A measure that adds up over the characters of a text, and is 0 just for ASCII ones."""
    return 0 if text.isascii() else len(text.encode()) - len(text)
