"""Prepare a verdict for a page: a card for each case, and the output with its extra text dimmed."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from markupsafe import Markup

from pastejudge.web.excerpts import around_tokens
from pastejudge.web.result import value_lines
from solvers.judging.explaining import Piece, PieceKind
from solvers.judging.matching import CaseResult
from solvers.judging.verdict import Verdict
from solvers.solution import Solution, Solved

_MAX_BLOCKS = 40
_MAX_PIECES_PER_LINE = 8
_MAX_LINES_PER_BLOCK = {PieceKind.INPUT: 1, PieceKind.EXTRA: 8, PieceKind.VALUES: 10}


class Card(NamedTuple):
    """One case, as the page shows it."""

    solved: Solved
    result: CaseResult
    yours: Markup | None = None
    """The case's part of the output, with the mistake highlighted."""
    ours: Markup | None = None
    """The case's answer, highlighted in the same way."""
    drawn_tokens: list[str] | None = None
    """The tokens of a wrong output, which the picture shows instead of the answer."""


class Block(NamedTuple):
    """Lines of an output that are all of one kind. Each line is a list of its pieces."""

    kind: PieceKind
    lines: list[list[Piece]]
    lines_left_out: int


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
        "blocks": list(islice(blocks, _MAX_BLOCKS)),
        "has_more_blocks": next(blocks, None) is not None,
    }


def _is_open(card: Card, verdict: Verdict) -> bool:
    """Return whether a card starts open. A wrong case does, and so does the only case."""
    if verdict.accepted and len(verdict.results) == 1:
        return True
    if not card.result.mistake:
        return False
    # After a crash, many cases have no output. Their cards would all say the same.
    is_first_wrong_case = card.solved.number == verdict.case
    return is_first_wrong_case or bool(card.result.text)


def _card(solved: Solved, result: CaseResult) -> Card:
    if not result.is_judged:
        return Card(solved, result)
    mistake = result.mistake
    answer = "\n".join(" ".join(line) for line in solved.answer.lines())
    yours = around_tokens(result.text, mistake.at if mistake else ())
    ours = around_tokens(answer, mistake.ours if mistake else ())
    drawn_tokens = result.tokens if mistake and mistake.drawable else None
    return Card(solved, result, yours, ours, drawn_tokens)


def _blocks(verdict: Verdict) -> Iterator[Block]:
    """Group the output's lines by their kind, and keep the first few of each group."""
    by_line = groupby(verdict.pieces, lambda piece: piece.line)
    lines = (list(islice(pieces, _MAX_PIECES_PER_LINE)) for _, pieces in by_line)
    for kind, group in groupby(lines, _kind_of_line):
        block = list(group)
        shown = block[: _MAX_LINES_PER_BLOCK[kind]]
        yield Block(kind, shown, len(block) - len(shown))


def _kind_of_line(pieces: list[Piece]) -> PieceKind:
    """Return the most important kind among a line's pieces."""
    kinds = {piece.kind for piece in pieces}
    return next(
        kind for kind in (PieceKind.VALUES, PieceKind.INPUT, PieceKind.EXTRA) if kind in kinds
    )


def extra_text_samples(verdict: Verdict, kinds: list[PieceKind]) -> Iterator[Block]:
    """Yield the first different texts of each kind, so that a repeated prompt hides nothing."""
    for kind in kinds:
        pieces = [piece for piece in verdict.pieces if piece.kind == kind]
        first_with_text = {piece.text: piece for piece in reversed(pieces)}
        shown = sorted(first_with_text.values())[: _MAX_LINES_PER_BLOCK[kind]]
        if shown:
            yield Block(kind, [[piece] for piece in shown], len(pieces) - len(shown))
