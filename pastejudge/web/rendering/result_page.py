"""The page that shows a result."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from flask import render_template
from markupsafe import Markup

from pastejudge.web.rendering.excerpts import around_tokens
from pastejudge.web.rendering.quick_tests import step_tried_in
from pastejudge.web.results import Result
from solvers.judging.matching import CaseResult
from solvers.judging.verdict import Verdict
from solvers.solution import Solved
from solvers.text import BREAK

CASES_A_PAGE = 10
_RUNS, _LINES_A_RUN = 40, {"input": 1, "extra": 5, "": 10}
"""How much of an output is listed. A run is a stretch of lines of one kind."""


class Card(NamedTuple):
    """One case, as the page shows it."""

    solved: Solved
    result: CaseResult | None = None
    yours: Markup | None = None
    ours: Markup | None = None
    drawn: list[str] | None = None
    """The tokens of a wrong output that the picture shows in place of the answer."""


class Run(NamedTuple):
    """Neighbouring lines of an output that are all of one kind."""

    kind: str
    """`input` for an echo, `extra` for strays, and nothing for the answers."""
    shown: list[tuple[int, str]]
    left_out: int


def render_result(result: Result, only_case: int | None = None, first: int | None = None) -> str:
    """One page of the cases: that of case `first`, or of the first wrong one."""
    problem, verdict, count = result.solution.problem, result.verdict, len(result.solution.solved)
    first = first or (verdict and verdict.case) or 1
    start = (min(max(first, 1), count) - 1) // CASES_A_PAGE * CASES_A_PAGE
    page = range(start, min(start + CASES_A_PAGE, count))
    cards = [_card(result, index) for index in page]
    runs = _runs(result.paste.output or "", verdict)
    return render_template(
        "result.html",
        problem=problem,
        result=result,
        page=page,
        open_cards=[card for card in cards if _is_open(card, verdict)],
        folded_cards=[card for card in cards if not _is_open(card, verdict)],
        runs=list(islice(runs, _RUNS)),
        has_more_runs=next(runs, None),
        only_case=only_case,
        step=step_tried_in(problem, result.whole or result.paste),
    )


def _is_open(card: Card, verdict: Verdict | None) -> bool:
    """A verdict draws its wrong cases. Of those with no line, as after a crash, only one."""
    if not (verdict and card.result) or (verdict.accepted and len(verdict.results) == 1):
        return True
    return bool(card.result.mistake and (card.result.text or card.solved.number == verdict.case))


def _card(result: Result, index: int) -> Card:
    solved = result.solution.solved[index]
    judged = result.verdict.results[index] if result.verdict else None
    if not judged or not judged.is_reached:
        return Card(solved, judged)
    mistake = judged.mistake
    answer = "\n".join(" ".join(line) for line in solved.answer.lines())
    yours = around_tokens(judged.text, mistake.at if mistake else ())
    ours = around_tokens(answer, mistake.ours if mistake else ())
    return Card(solved, judged, yours, ours, judged.words if mistake and mistake.drawable else None)


def _runs(output: str, verdict: Verdict | None) -> Iterator[Run]:
    """The output's lines, if some of them are no answer."""
    if not (verdict and (verdict.echo or verdict.strays)):
        return
    lines = BREAK.split(output.removesuffix("\n"))
    kinds = [""] * len(lines)
    for kind, numbers in ("input", verdict.echo), ("extra", verdict.strays):
        for number in numbers:
            kinds[number] = kind
    for kind, group in groupby(range(len(lines)), kinds.__getitem__):
        shown = [(number + 1, lines[number]) for number in islice(group, _LINES_A_RUN[kind])]
        yield Run(kind, shown, sum(1 for _ in group))
