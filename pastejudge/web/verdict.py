"""What a result says of an output: verdict.html's values, and one case's share of a verdict."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from markupsafe import Markup

from pastejudge.links import Paste
from pastejudge.web.excerpts import around_tokens
from pastejudge.web.site import LARGE
from solvers.judging.matching import CaseResult
from solvers.judging.output import Piece
from solvers.judging.verdict import Verdict, judge, reject
from solvers.solution import Solution, Solved

_STRETCHES, _LINES_A_STRETCH = 40, {"input": 1, "extra": 8, "": 10}
"""How much of an output is listed."""


class Card(NamedTuple):
    """One case, as the page shows it."""

    solved: Solved
    result: CaseResult
    yours: Markup | None = None
    ours: Markup | None = None
    drawn: list[str] | None = None
    """The tokens of a wrong output that the picture shows in place of the answer."""


class Stretch(NamedTuple):
    """Lines of an output that are all of one kind."""

    kind: str
    shown: list[Piece]
    left_out: int


class Share(NamedTuple):
    """One case's part of an output, if we can tell which that is, and the verdict on it."""

    output: str | None = None
    verdict: Verdict | None = None
    remarks: tuple[str, ...] = ()


def remarks_on(paste: Paste, verdict: Verdict) -> tuple[str, ...]:
    """The site's own notes on an output."""
    if verdict.accepted or paste.output is None or len(paste.input) >= LARGE:
        return ()
    if paste.output.split() != paste.input.split():
        return ()
    return ("The output is the same text as the input. Was it pasted by mistake?",)


def share_of(verdict: Verdict, case: int, alone: Solution) -> Share:
    """Narrow a verdict to one case. `alone` is that case, solved as an input of its own."""
    judged = verdict.results[case - 1]
    if not judged.is_judged:
        remark = "We cannot tell which line is for this case, so only our answer is shown."
        return Share(remarks=(remark,))
    output = judged.text + "\n"
    if judged.mistake and not judged.mistake.drawable:
        # Only the whole output shows that a line is missing or extra, and which it is.
        return Share(output, reject(alone, [judged._replace(line=None)]))
    return Share(output, judge(alone, output))


def page_values(
    solution: Solution, output: str, verdict: Verdict, page: range
) -> dict[str, object]:
    """What verdict.html needs beyond result.html's values, for the cases on one page."""
    cards = [_card(solution.solved[index], verdict.results[index]) for index in page]
    stretches = _stretches(verdict)
    shows_output = verdict.aside or any(result.is_judged for result in verdict.results)
    return {
        "verdict": verdict,
        "unjudged": None if shows_output else (output, solution.output),
        "open_cards": [card for card in cards if _is_open(card, verdict)],
        "folded_cards": [card for card in cards if not _is_open(card, verdict)],
        "stretches": list(islice(stretches, _STRETCHES)),
        "has_more_stretches": next(stretches, None),
    }


def _is_open(card: Card, verdict: Verdict) -> bool:
    """A verdict draws its wrong cases. Of those with no line, as after a crash, only one."""
    if verdict.accepted and len(verdict.results) == 1:
        return True
    return bool(card.result.mistake and (card.result.text or card.solved.number == verdict.case))


def _card(solved: Solved, judged: CaseResult) -> Card:
    if not judged.is_judged:
        return Card(solved, judged)
    mistake = judged.mistake
    answer = "\n".join(" ".join(line) for line in solved.answer.lines())
    yours = around_tokens(judged.text, mistake.at if mistake else ())
    ours = around_tokens(answer, mistake.ours if mistake else ())
    return Card(solved, judged, yours, ours, judged.words if mistake and mistake.drawable else None)


def _stretches(verdict: Verdict) -> Iterator[Stretch]:
    """The output's lines, if some of them are no answer."""
    for kind, group in groupby(verdict.pieces, lambda piece: piece.kind):
        pieces, most = list(group), _LINES_A_STRETCH[kind]
        yield Stretch(kind, pieces[:most], len(pieces[most:]))


def samples(verdict: Verdict, kinds: list[str]) -> Iterator[Stretch]:
    """The first different lines of each kind, so that a repeated prompt hides no crash report."""
    for kind in kinds:
        pieces = [piece for piece in verdict.pieces if piece.kind == kind]
        firsts = {piece.text: piece for piece in reversed(pieces)}
        if shown := sorted(firsts.values())[: _LINES_A_STRETCH[kind]]:
            yield Stretch(kind, shown, len(pieces) - len(shown))
