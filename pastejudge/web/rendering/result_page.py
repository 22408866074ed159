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
from solvers.judging.verdict import Piece, Verdict
from solvers.solution import Solved

CASES_A_PAGE = 10
_STRETCHES, _LINES_A_STRETCH = 40, {"input": 1, "extra": 5, "": 10}
"""How much of an output is listed."""


class Card(NamedTuple):
    """One case, as the page shows it."""

    solved: Solved
    result: CaseResult | None = None
    yours: Markup | None = None
    ours: Markup | None = None
    drawn: list[str] | None = None
    """The tokens of a wrong output that the picture shows in place of the answer."""


class Stretch(NamedTuple):
    """Neighbouring lines of an output that are all of one kind."""

    kind: str
    shown: list[Piece]
    left_out: int


def render_result(result: Result, only_case: int | None = None, first: int | None = None) -> str:
    """One page of the cases: that of case `first`, or of the first wrong one."""
    problem, verdict, count = result.solution.problem, result.verdict, len(result.solution.solved)
    first = first or (verdict and verdict.case) or 1
    start = (min(max(first, 1), count) - 1) // CASES_A_PAGE * CASES_A_PAGE
    page = range(start, min(start + CASES_A_PAGE, count))
    cards = [_card(result, index) for index in page]
    stretches = _stretches(result.paste.output or "", verdict)
    return render_template(
        "result.html",
        problem=problem,
        result=result,
        page=page,
        open_cards=[card for card in cards if _is_open(card, verdict)],
        folded_cards=[card for card in cards if not _is_open(card, verdict)],
        stretches=list(islice(stretches, _STRETCHES)),
        has_more_stretches=next(stretches, None),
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


def _stretches(output: str, verdict: Verdict | None) -> Iterator[Stretch]:
    """The output's lines, if some of them are no answer."""
    if verdict and verdict.aside:
        for kind, group in groupby(verdict.pieces(output), lambda piece: piece.kind):
            shown = list(islice(group, _LINES_A_STRETCH[kind]))
            yield Stretch(kind, shown, sum(1 for _ in group))  # noqa: B031, as it counts the rest
