"""Search for the answers among other text, without working out what that text is.

A *run* is a sequence of values within one line that has the *form* of a row of the answer:

    the row's values, in any order       Case 2: [3 1 2 0] Enter n:
    a rank and one group's names         No.[1 Ann Bob Cy Dee]

No number may follow a run. One number may stand before it, as in `Case 1 [0 1 2]`, unless that
number follows a prompt.

The search gives each row a run, from the last row and the end of the text upwards, so an
earlier output in the same text is left alone. Its time is about linear in the text's length.
"""

import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from solvers.judging.output import NUMBER, Output
from solvers.text import SPACES

Span = tuple[int, int]
"""Where a piece of a line starts and stops."""
Form = tuple[str, ...]
"""A row's values in sorted order, or RANKED."""
RANKED: Form = ()
"""The form that all rows of a rank and names share, since any group may be printed in any row."""

_MAX_RUNS = 100_000
"""Ten for each case of the largest input. More would take too long, so we give up."""
_MAX_LABEL_LENGTH = 40

_WORD = re.compile(f"[^{SPACES}]+")
_FIRST_VALUE = re.compile(rf"{NUMBER.pattern}|.*\w")
"""What may be a value at the start of a word: the 0 of `0li@pc:~$`, or the name in `Dee.`"""
_LAST_NUMBER = re.compile(rf"(?<!\d)({NUMBER.pattern})\W*+$")
"""The number at the end of a word such as `n:1`, `No.1` or `1.`"""
_RANK_AND_NAME = re.compile(r"\D*+(\d++)\W++(\D.*)")
"""A word such as `1.Ann`."""
_NUMBER_FOLLOWS = re.compile(r"\W*+\d")


class ValueRun(NamedTuple):
    """Values in one line that have the form of a row."""

    form: Form
    values: list[str]
    spans: list[Span]
    """Where the run stands in the line: in one span, or in two for `1. Ann Bob Cy Dee`."""
    label: str
    """The word before the run, if there is one."""


class Found(NamedTuple):
    """A run, and the index of its line."""

    line: int
    run: ValueRun

    @property
    def end(self) -> tuple[int, int]:
        """Where the run ends. The runs `3 1 2 0` and `1 2 0` share an end, so only one is used."""
        return self.line, self.run.spans[-1][1]


class Search:
    """Finds the runs in an output, and chooses a run for each row of the answer."""

    def __init__(self, output: Output) -> None:
        self.output = output
        self.forms = [
            RANKED if _has_rank(row, len(rows)) else tuple(sorted(row))
            for rows in output.matching.answers
            for row in rows
        ]
        """The form of each row."""
        self._known_forms = set(self.forms)
        self._groups = self._groups_in(output.rows)
        self._lengths = set(output.row_lengths)
        self._max_values = max(output.row_lengths) + 2
        """Two more than the longest row has, which is enough to see that a sequence is too long."""

    def all_runs(self, texts: dict[int, str]) -> list[Found]:
        """Return every run in these lines, from the top down. Return [] if there are too many."""
        runs_in = cache(lambda text: list(islice(self._runs_in(text), _MAX_RUNS)))
        every_run = (Found(line, run) for line, text in texts.items() for run in runs_in(text))
        found = list(islice(every_run, _MAX_RUNS))
        if len(found) == _MAX_RUNS:
            return []
        # One value after a word is seldom an answer, as in `exit code 0` and `code=1`. We take
        # it only if the same word stands before a longer run too.
        labels = {run.label for _, run in found if len(run.values) > 1}
        return [
            one for one in found if one.run.label in labels or not _ends_in_a_word(one.run.label)
        ]

    def last_runs(self, runs: list[Found]) -> list[Found]:
        """Choose one of the runs for each row. Return [] if a row gets none."""
        chosen: list[Found] = []
        for found in reversed(runs):
            is_used = bool(chosen) and found.end == chosen[-1].end
            wanted_form = self.forms[-1 - len(chosen)]
            if not is_used and found.run.form == wanted_form:
                chosen.append(found)
            if len(chosen) == len(self.forms):
                return chosen[::-1]
        return []

    def has_other_choice(self, runs: list[Found], chosen: list[Found]) -> bool:
        """Return whether a run is left over, or one group's names were chosen twice."""
        used = {found.end for found in chosen}
        if any(len(found.run.values) > 1 and found.end not in used for found in runs):
            return True
        return self._groups_in([found.run.values for found in chosen]) != self._groups

    def form_of(self, values: Sequence[str], has_gap: bool = False) -> Form | None:
        """Return the form of these values, or None if no row has that form.

        `has_gap` says that other text follows the first value. Only a rank allows that: `1. Ann`.
        """
        may_be_ranked = self._groups and NUMBER.fullmatch(values[0])
        if may_be_ranked and tuple(sorted(values[1:])) in self._groups:
            return RANKED
        form = tuple(sorted(values))
        return form if form in self._known_forms and not has_gap else None

    def _groups_in(self, rows: Sequence[Sequence[str]]) -> Counter[Form]:
        """Count the groups of names in the ranked rows."""
        ranked = (row for row, form in zip(rows, self.forms, strict=True) if form == RANKED)
        return Counter(tuple(sorted(row[1:])) for row in ranked)

    def _runs_in(self, text: str) -> Iterator[ValueRun]:
        for sequence in self._sequences_in(text):
            start, stop = sequence[-1]
            ends_in_an_answer_value = text[start:stop] in self.output.answer_values
            if not ends_in_an_answer_value or _NUMBER_FOLLOWS.match(text, stop):
                continue
            has_one_too_many = len(sequence) - 1 in self._lengths
            may_skip_first = has_one_too_many and not _follows_a_prompt(text, sequence[0])
            for spans in [sequence, sequence[1:]] if may_skip_first else [sequence]:
                if len(spans) not in self._lengths:
                    continue
                is_label = len(spans) == 1 and text.startswith(":", stop)  # the 1 of `Case #1:`
                if is_label:
                    continue
                values = [text[slice(*span)] for span in spans]
                parts = _unbroken_parts(text, spans)
                form = self.form_of(values, has_gap=len(parts) > 1)
                if form is not None:
                    yield ValueRun(form, values, parts, _word_before(text, spans[0][0]))

    def _sequences_in(self, text: str) -> Iterator[list[Span]]:
        """Yield each unbroken sequence of values. Its two ends may be parts of longer words."""
        is_value = self.output.is_value
        sequence: deque[Span] = deque(maxlen=self._max_values)
        for word in _WORD.finditer(text):
            start, stop = word.span()
            if is_value(word[0]):
                sequence.append((start, stop))
                continue
            # The word ends the sequence. But its start may still belong to that sequence, and its
            # end may start the next one.
            first = _FIRST_VALUE.match(text, start, stop)
            if first and is_value(first[0]):
                sequence.append(first.span())
            if sequence:
                yield list(sequence)
                sequence.clear()
            ranked = _RANK_AND_NAME.match(text, start, stop)
            if ranked and ranked[2] in self.output.answer_values:
                sequence += ranked.span(1), ranked.span(2)
                continue
            last = _LAST_NUMBER.search(text, start, stop)
            if last:
                sequence.append(last.span(1))
        if sequence:
            yield list(sequence)


def _has_rank(row: Sequence[str], rows_in_case: int) -> bool:
    """Return whether the row is a rank and then names.

    If a case has several rows, we take it for a ranking even if the names are numbers too.
    """
    first, *rest = row
    may_be_ranking = rows_in_case > 1 or not all(map(NUMBER.fullmatch, rest))
    return may_be_ranking and bool(rest) and bool(NUMBER.fullmatch(first))


def _unbroken_parts(text: str, spans: list[Span]) -> list[Span]:
    """Join the values' spans. Only the first value can have more than spaces after it."""
    start, first_stop = spans[0]
    _, stop = spans[-1]
    has_gap = len(spans) > 1 and text[first_stop : spans[1][0]].strip(SPACES)
    return [spans[0], (spans[1][0], stop)] if has_gap else [(start, stop)]


def _follows_a_prompt(text: str, value: Span) -> bool:
    """Return whether a value stands alone after a prompt such as `n:`, and not after `Case`.

    The 3 in `n: 3 0 1 2` is not a label's number, so it may be one value too many in the answer.
    """
    start, stop = value
    before = _word_before(text, start)
    is_whole_word = not (text[start - 1 : start] + text[stop : stop + 1]).strip(SPACES)
    return is_whole_word and bool(before) and not _ends_in_a_word(before)


def _word_before(text: str, start: int) -> str:
    words = text[max(start - _MAX_LABEL_LENGTH, 0) : start].split()
    return words[-1] if words else ""


def _ends_in_a_word(label: str) -> bool:
    return label.removesuffix("=")[-1:].isalpha()
