"""Prepare a verdict for a page: a card for each case, and the output with its extra text dimmed."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice
from typing import NamedTuple

from markupsafe import Markup

from pastejudge.links import Paste
from pastejudge.web.excerpts import around_tokens
from pastejudge.web.resources import LARGE
from solvers.judging.explaining import Kind, Piece
from solvers.judging.matching import CaseResult
from solvers.judging.verdict import Verdict, judge, reject
from solvers.solution import Solution, Solved

_MOST_BLOCKS, _MOST_PIECES_A_LINE = 40, 8
_MOST_LINES_A_BLOCK = {Kind.INPUT: 1, Kind.EXTRA: 8, Kind.VALUES: 10}


class Card(NamedTuple):
    """One case, as the page shows it."""

    solved: Solved
    result: CaseResult
    yours: Markup | None = None
    ours: Markup | None = None
    drawn: list[str] | None = None
    """The tokens of a wrong output, which the picture shows instead of the answer."""


class Block(NamedTuple):
    """Lines of an output that are all of one kind. Each line is a list of its pieces."""

    kind: Kind
    lines: list[list[Piece]]
    lines_left_out: int


class CaseVerdict(NamedTuple):
    """One case's part of an output, if we can tell which part that is, and the verdict on it."""

    output: str | None = None
    verdict: Verdict | None = None
    remarks: tuple[str, ...] = ()


def remarks_on(paste: Paste, verdict: Verdict) -> tuple[str, ...]:
    """Return the site's own notes on an output."""
    if verdict.accepted or paste.output is None or len(paste.input) >= LARGE:
        return ()
    if paste.output.split() != paste.input.split():
        return ()
    return ("The output is the same text as the input. Did you paste it by mistake?",)


def verdict_on_case(verdict: Verdict, case: int, alone: Solution) -> CaseVerdict:
    """Narrow a verdict to one case. `alone` is that case, solved as an input of its own."""
    result = verdict.results[case - 1]
    if not result.is_judged:
        remark = "We cannot tell which line is for this case, so we show only our answer."
        return CaseVerdict(remarks=(remark,))
    output = result.text + "\n"
    if result.right:
        return CaseVerdict(output, judge(alone, output))
    # Only the whole output shows that a line is missing, and which bug fits every case.
    rejected = reject(alone, [result._replace(line=None)])
    return CaseVerdict(output, replace(rejected, likely_cause=verdict.likely_cause))


def value_lines(verdict: Verdict) -> str | None:
    """Return the lines of values of an output that is not judged, if it has other lines too."""
    if not (verdict.not_judged and verdict.extra_text):
        return None
    lines = [piece.text + "\n" for piece in verdict.pieces if piece.kind == Kind.VALUES]
    return "".join(lines) or None


def page_values(
    solution: Solution, output: str, verdict: Verdict, page: range
) -> dict[str, object]:
    """Return what verdict.html needs beyond result.html's values, for the cases on one page."""
    cards = [_card(solution.solved[index], verdict.results[index]) for index in page]
    blocks = _blocks(verdict) if verdict.extra_text else iter(())
    shows_output = verdict.extra_text or any(result.is_judged for result in verdict.results)
    return {
        "verdict": verdict,
        "whole_texts": None if shows_output else (output, solution.output),
        "has_value_lines": bool(value_lines(verdict)),
        "open_cards": [card for card in cards if _is_open(card, verdict)],
        "folded_cards": [card for card in cards if not _is_open(card, verdict)],
        "blocks": list(islice(blocks, _MOST_BLOCKS)),
        "has_more_blocks": next(blocks, None),
    }


def _is_open(card: Card, verdict: Verdict) -> bool:
    """Open the wrong cases. Of the cases that have no line, as after a crash, open only one."""
    if verdict.accepted and len(verdict.results) == 1:
        return True
    return bool(card.result.mistake and (card.result.text or card.solved.number == verdict.case))


def _card(solved: Solved, result: CaseResult) -> Card:
    if not result.is_judged:
        return Card(solved, result)
    mistake = result.mistake
    answer = "\n".join(" ".join(line) for line in solved.answer.lines())
    yours = around_tokens(result.text, mistake.at if mistake else ())
    ours = around_tokens(answer, mistake.ours if mistake else ())
    return Card(solved, result, yours, ours, result.words if mistake and mistake.drawable else None)


def _blocks(verdict: Verdict) -> Iterator[Block]:
    """Group the output's lines by their kind, and keep the first few of each group."""
    by_line = groupby(verdict.pieces, lambda piece: piece.line)
    lines = (list(islice(pieces, _MOST_PIECES_A_LINE)) for _, pieces in by_line)
    for kind, group in groupby(lines, _kind_of_line):
        block, most = list(group), _MOST_LINES_A_BLOCK[kind]
        yield Block(kind, block[:most], len(block[most:]))


def _kind_of_line(pieces: list[Piece]) -> Kind:
    kinds = {piece.kind for piece in pieces}
    return next(kind for kind in (Kind.VALUES, Kind.INPUT, Kind.EXTRA) if kind in kinds)


def extra_text_samples(verdict: Verdict, kinds: list[Kind]) -> Iterator[Block]:
    """Yield the first different texts of each kind, so that a repeated prompt hides nothing."""
    for kind in kinds:
        pieces = [piece for piece in verdict.pieces if piece.kind == kind]
        firsts = {piece.text: piece for piece in reversed(pieces)}
        shown = sorted(firsts.values())[: _MOST_LINES_A_BLOCK[kind]]
        if shown:
            yield Block(kind, [[piece] for piece in shown], len(pieces) - len(shown))
