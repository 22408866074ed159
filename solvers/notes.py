"""Notes on an input that was solved: what was mended or ignored, and what no judge would send."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from solvers import labels, sheet
from solvers.errors import quote
from solvers.layout import Layout
from solvers.opening import Opening
from solvers.problem import AnyProblem, Limit
from solvers.solution import Solved
from solvers.text import foreignness, line_from


def on_mends(
    layout: Layout, opening: Opening, solved: Sequence[Solved], mark: str | None
) -> Iterator[str]:
    tokens = layout.tokens
    if mark:
        yield f"Read as a spreadsheet, with {sheet.SEPARATORS[mark]} between cells."
    if opening.at:
        skipped = line_from(tokens.text[slice(*tokens.extent(0, opening.at))], 0)
        yield (
            f"The input starts on line {tokens.line(opening.at)}. What comes before it, from "
            f"{quote(skipped)} on, was ignored."
        )
    if opening.n:
        yield f"No line with n comes right before the rows. Counting them gives n = {opening.n}."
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
    if tokens.foreignness and _has_special_characters(layout, opening, solved):
        yield (
            "The input has special spaces, invisible characters or full-width digits. They were "
            "read as they look, but may trip a program: input.txt has plain ones."
        )
    if layout.at < len(tokens):
        yield (
            f"The input ends on line {tokens.line(layout.at - 1)}. What comes after it, from "
            f"{quote(tokens.line_from(layout.at))} on, was ignored."
        )
        rest = tokens.span(layout.at)[0]
        if any(map(labels.names_an_input, tokens.text[rest : rest + 20_000].splitlines())):
            yield "The paste seems to hold another input further down. Only the first was used."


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


def _has_special_characters(layout: Layout, opening: Opening, solved: Sequence[Solved]) -> bool:
    """Whether anything beyond ASCII stands outside the names and the text that was ignored."""
    tokens = layout.tokens
    elsewhere = [name for one in solved for row in one.case.names for name in row]
    if opening.at:
        elsewhere.append(tokens.text[: tokens.span(opening.at)[0]])
    if layout.at < len(tokens):
        elsewhere.append(tokens.text[tokens.span(layout.at)[0] :])
    return tokens.foreignness > sum(map(foreignness, elsewhere))
