"""The page that shows a result."""

from typing import NamedTuple

from flask import render_template
from markupsafe import Markup

from pastejudge.web.rendering.excerpts import around_tokens
from pastejudge.web.rendering.quick_tests import step_tried_in
from pastejudge.web.results import Result
from solvers.judging.matching import CaseResult
from solvers.solution import Solved
from solvers.text.tokens import Tokens

CASES_A_PAGE = 10


class Card(NamedTuple):
    """One case, as the page shows it."""

    solved: Solved
    result: CaseResult | None = None
    yours: Markup | None = None
    ours: Markup | None = None
    drawn: list[str] | None = None
    """The tokens of a wrong output that the picture shows in place of the answer."""


def render_result(result: Result, only_case: int | None = None, first: int | None = None) -> str:
    """One page of the cases: that of case `first`, or of the first wrong one. Wrong ones lead."""
    count = len(result.solution.solved)
    first = first or (result.verdict and result.verdict.case) or 1
    start = (min(max(first, 1), count) - 1) // CASES_A_PAGE * CASES_A_PAGE
    page = range(start, min(start + CASES_A_PAGE, count))
    cards = [_card(result, index) for index in page]
    assumed = result.verdict and result.verdict.assumed
    return render_template(
        "result.html",
        problem=result.solution.problem,
        result=result,
        page=page,
        cards=sorted(cards, key=lambda card: not (card.result and card.result.mistake)),
        only_case=only_case,
        step=step_tried_in(result.solution.problem, result.paste) if assumed else None,
    )


def _card(result: Result, index: int) -> Card:
    solved = result.solution.solved[index]
    judged = result.verdict.results[index] if result.verdict else None
    if not judged or not judged.is_reached:
        return Card(solved, judged)
    mistake, printed = judged.mistake, judged.text
    answer = "\n".join(" ".join(line) for line in solved.answer.lines())
    drawn = None
    if mistake and mistake.drawable:
        tokens = Tokens(printed)
        drawn = tokens.words(0, len(tokens))
    yours = around_tokens(printed, mistake.at if mistake else ())
    return Card(
        solved, judged, yours, around_tokens(answer, mistake.ours if mistake else ()), drawn
    )
