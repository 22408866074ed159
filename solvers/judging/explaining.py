"""Explain a rejected output: what is wrong with each case, and which text belongs to no case."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import islice, pairwise
from typing import NamedTuple

from solvers.judging.echo import find_echo
from solvers.judging.matching import CaseResult
from solvers.judging.output import NUMBER, Output
from solvers.judging.pairing import pair
from solvers.judging.search import RANKED, Found, Search
from solvers.text import SPACES

_INPUT_MARGIN = 10_000
"""How many more characters of the input we write than the output has, to look for the echo."""


class PieceKind(StrEnum):
    """What a piece of an output is."""

    VALUES = "values"
    """An answer. In an output that is not judged, any line that holds only values."""
    INPUT = "input"
    """The echo of the input."""
    EXTRA = "extra"
    """Any other text, such as a prompt."""


class Piece(NamedTuple):
    """A line of an output, or a part of one. `line` counts from 1."""

    line: int
    text: str
    kind: PieceKind


class Mismatch(NamedTuple):
    """The first line of an output that is not an answer. `line` counts from 1."""

    line: int
    found: str
    """Empty if the output ends too soon."""
    expected: str
    """Empty if the answer has already ended."""


class Explanation(NamedTuple):
    results: list[CaseResult]
    pieces: list[Piece]
    first_mismatch: Mismatch | None = None


KnownSpans = dict[int, list[tuple[int, int, PieceKind]]]
"""For each line that has answers, where those answers start and stop, from left to right."""


def explain(output: Output) -> Explanation:
    """Pair an output of values alone with the answer, and search any other text."""
    # A large input is slow to write, so we write only a little more than the output could hold.
    max_length = len(output.matching.tokens.text) + _INPUT_MARGIN
    typed = output.matching.solution.write_input(max_length).splitlines()
    echo = find_echo(output.texts, typed)
    is_values_alone = not echo and not output.other_words
    paired = pair(output) if is_values_alone else None
    if paired is None:
        return _search(output, echo, set(typed))
    results, lines = paired
    return Explanation(results, list(_pieces(output, {}, _whole_lines(output, lines))))


def _search(output: Output, echo: dict[int, int], typed: set[str]) -> Explanation:
    """Search for the answers. If that might blame a right case, judge no case."""
    # No answer can come before the input starts.
    lines = range(min(echo, default=0), len(output.texts))
    texts = {line: output.texts[line] for line in lines}
    # In a line of the echo, only the prompt before the typed text can hold an answer.
    for line, prompt_length in echo.items():
        texts[line] = texts[line][:prompt_length]
    search = Search(output)
    runs = search.all_runs(texts)
    chosen = search.last_runs(runs)
    if not chosen or _has_values_below(output, echo, chosen[-1].line):
        return _not_judged(search, echo, lines)

    results = list(_judge_runs(output, chosen))
    may_blame_wrongly = not all(result.right for result in results) and (
        search.has_other_choice(runs, chosen)
        or _repeats_a_right_case(results)
        or _has_input_left(texts, chosen, typed)
        or _may_have_another_rank(output, texts, chosen)
    )
    if may_blame_wrongly:
        return _not_judged(search, echo, lines)

    answers: KnownSpans = defaultdict(list)
    for line, run in chosen:
        answers[line] += [(start, stop, PieceKind.VALUES) for start, stop in run.spans]
    return Explanation(results, list(_pieces(output, echo, answers)))


def _judge_runs(output: Output, chosen: list[Found]) -> Iterator[CaseResult]:
    unread = iter(chosen)
    for case, rows in enumerate(output.matching.answers):
        lines = list(islice(unread, len(rows)))
        text = "\n".join(" ".join(run.values) for _, run in lines)
        yield output.matching.judge_lines(case, [(line, run.values) for line, run in lines], text)


def _repeats_a_right_case(results: list[CaseResult]) -> bool:
    """Return whether a wrong case may be only its right neighbour, printed twice."""
    return any(a.text == b.text and a.right != b.right for a, b in pairwise(results))


def _has_input_left(texts: dict[int, str], chosen: list[Found], typed: set[str]) -> bool:
    """Return whether lines of the input remain. A chosen run may then be a part of the input."""
    used = {found.line for found in chosen}
    others = (text.strip() for line, text in texts.items() if line not in used)
    return any(" " in text and text in typed for text in others)


def _has_values_below(output: Output, echo: dict[int, int], last_answer: int) -> bool:
    """Return whether several values stand below the last answer, in lines with no other text.

    They may be a newer output that is wrong. A single value may be a debug line.
    """
    below = _value_lines(output, echo, range(last_answer + 1, len(output.texts)))
    return sum(output.lengths_of(below)) > 1


def _may_have_another_rank(output: Output, texts: dict[int, str], chosen: list[Found]) -> bool:
    """Return whether a wrong rank shares its line with another number, as in `1: Group 2 Ann`."""
    for (line, run), row in zip(chosen, output.rows, strict=True):
        if run.form == RANKED and run.values[0] != row[0]:
            numbers_in_run = NUMBER.findall(" ".join(run.values))
            if len(NUMBER.findall(texts[line])) > len(numbers_in_run):
                return True
    return False


def _value_lines(output: Output, echo: dict[int, int], lines: range) -> list[int]:
    """Return the lines of values among these lines, except for the echo."""
    not_echo = (line for line in lines if line not in echo)
    return [line for line in not_echo if output.other_words.isdisjoint(output.tokens[line])]


def _not_judged(search: Search, echo: dict[int, int], searched: range) -> Explanation:
    output = search.output
    value_lines = _value_lines(output, echo, searched)
    pieces = list(_pieces(output, echo, _whole_lines(output, value_lines)))
    return Explanation([], pieces, _first_mismatch(search, echo))


def _first_mismatch(search: Search, echo: dict[int, int]) -> Mismatch:
    """Find the first line that lacks its row's form. Skip lines that only repeat the input."""
    output = search.output
    rows = output.rows
    only_input = {line for line, prompt_length in echo.items() if prompt_length == 0}
    lines = [line for line in output.non_blank if line not in only_input]

    def mismatch_at(line: int, row: Sequence[str]) -> Mismatch:
        return Mismatch(line + 1, output.texts[line].strip(), " ".join(row))

    for line, row, form in zip(lines, rows, search.forms, strict=False):
        if search.form_of(output.tokens[line]) != form:
            return mismatch_at(line, row)
    if len(lines) > len(rows):
        return mismatch_at(lines[len(rows)], ())
    if len(lines) < len(rows):
        return Mismatch(len(output.texts) + 1, "", " ".join(rows[len(lines)]))
    # Each line has its row's form, as when one group is printed twice.
    for line, row in zip(lines, rows, strict=True):
        if output.tokens[line] != row:
            return mismatch_at(line, row)
    return mismatch_at(lines[0], rows[0])


def _whole_lines(output: Output, lines: Sequence[int]) -> KnownSpans:
    return {line: [(0, len(output.texts[line]), PieceKind.VALUES)] for line in lines}


def _pieces(output: Output, echo: dict[int, int], answers: KnownSpans) -> Iterator[Piece]:
    """Cut the lines that are not blank into answers, the echo, and the extra text around them."""
    for line in output.non_blank:
        text = output.texts[line]
        done = 0  # The text up to here has been yielded.
        typed = [(echo[line], len(text), PieceKind.INPUT)] if line in echo else []
        for start, stop, kind in answers.get(line, []) + typed:
            if text[done:start].strip(SPACES):
                yield Piece(line + 1, text[done:start], PieceKind.EXTRA)
                done = start
            yield Piece(line + 1, text[done:stop], kind)
            done = stop
        if text[done:].strip(SPACES):
            yield Piece(line + 1, text[done:], PieceKind.EXTRA)
