"""Which line of a rejected output is meant for which row. A *row* is a line of the answer."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, pairwise, takewhile
from typing import NamedTuple

from solvers.judging.alignment import align
from solvers.judging.matching import Matching
from solvers.judging.output import Output, is_made_of

# What it costs to pair a row with a line. A stray line costs 10, and a row with no line 22.
# A line is *alike* if it is mostly made of the case's values. One that is not costs nearly as much
# as a stray line and no line together, so that an editor's lines never push a right line aside.
RIGHT = 0
ALIKE_AND_AS_LONG, ALIKE, BLANK, UNLIKE = 15, 20, 20, 30

_TELLING = 5
"""A line of this many values is seldom right for another case by chance."""
_BUDGET, _PER_STEP = 2_400_000, 20
"""The work of one alignment, in tokens compared. It takes a few seconds."""


class AnswerRow(NamedTuple):
    case: int
    words: tuple[str, ...]


class Pairing:
    """In its methods, j counts the rows of all cases from 0."""

    def __init__(self, matching: Matching, output: Output) -> None:
        self.matching, self.output = matching, output
        self.rows = [
            AnswerRow(k, tuple(row)) for k, rows in enumerate(matching.answers) for row in rows
        ]
        self._values = [set(words) for words in matching.expected]
        self._all_values = set(chain(*matching.expected))

    @cached_property
    def _paired(self) -> tuple[list[list[int | None]], bool]:
        options = self._one_to_one() or self._aligned()
        return (options, False) if options else self._up_to_a_mistake()

    @property
    def options(self) -> list[list[int | None]]:
        """For each row, the lines that may be meant for it. None is no line."""
        return self._paired[0]

    @property
    def is_cut_short(self) -> bool:
        """Whether the output is too long to align, so `options` stops at its first wrong line."""
        return self._paired[1]

    @cached_property
    def next_lines(self) -> list[int | None]:
        """For each row, the first line that may be meant for it or for a later one."""
        found: list[int | None] = [None]
        for first, *_ in reversed(self.options):
            found.append(found[-1] if first is None else first)
        return found[:0:-1]

    def cost(self, j: int, line: int) -> int:
        (k, wanted), words = self.rows[j], self.output.words[line]
        if not words:
            return BLANK
        if self.is_right(j, line):
            return RIGHT
        is_near = len(wanted) <= 2 * len(words) <= 4 * len(wanted)
        if not is_near or line in self._doubled or not is_made_of(words, self._values[k]):
            return UNLIKE
        return ALIKE_AND_AS_LONG if len(words) == len(wanted) else ALIKE

    def is_right(self, j: int, line: int | None) -> bool:
        (k, wanted), words = self.rows[j], () if line is None else self.output.words[line]
        if len(words) != len(wanted):
            return False
        is_whole_case = len(self.matching.answers[k]) == 1
        return words == wanted or (is_whole_case and bool(self.matching.judge(k, [*words]).right))

    @cached_property
    def _doubled(self) -> set[int]:
        """Lines that equal their neighbour. Such a copy is seldom a try at the next row."""
        words = self.output.words
        return {
            line for a, b in pairwise(self.output.filled) if words[a] == words[b] for line in (a, b)
        }

    def is_answer_like(self, line: int) -> bool:
        return is_made_of(self.output.words[line], self._all_values)

    @cached_property
    def answer_like(self) -> list[int]:
        """The output's own lines that are mostly made of the answer's values."""
        return list(filter(self.is_answer_like, self.output.filled))

    def _one_to_one(self) -> list[list[int | None]]:
        """If the lines that have a row's form match the rows in length, they are the rows.

        A search could do worse here: small cases often fit their neighbour's line by chance.
        """
        words, lengths = self.output.words, [len(row.words) for row in self.rows]
        possible = set(lengths)
        lines = [line for line in self.answer_like if len(words[line]) in possible]
        if [len(words[line]) for line in lines] != lengths or self._is_shifted(lines):
            return []
        return [[line] for line in lines]

    def _is_shifted(self, lines: list[int]) -> bool:
        """Whether lines may be one row off, as when one is printed twice and another is spoilt."""
        if self._doubled and lines != self.answer_like:
            return True
        is_one_case = len(self.matching.answers) == 1
        if is_one_case and len({self.output.words[line] for line in lines}) == len(lines):
            return False  # within a case, rows may just be out of order
        return any(
            self.is_right(near, line)
            for j, line in enumerate(lines)
            if len(self.rows[j].words) >= _TELLING and not self.is_right(j, line)
            for near in (j - 1, j + 1)
            if 0 <= near < len(lines)
        )

    def _aligned(self) -> list[list[int | None]]:
        """By the cheapest alignments, or nothing if those would take too long to find."""
        output, words, rows = self.output, self.output.words, len(self.rows)
        # Blank lines that only space the others out stand for no answer.
        lines = output.filled if output.is_spaced and len(output.own) != rows else output.own
        per_step = _PER_STEP + sum(len(words[line]) for line in lines) // len(lines)
        width = _BUDGET // (rows * per_step)
        slack = len(lines) if width >= len(lines) else (width - abs(len(lines) - rows)) // 2
        if slack < 1:
            return []
        is_blank = [not words[line] for line in lines]
        found = align(rows, is_blank, lambda j, at: self.cost(j, lines[at]), slack)
        options = [[None if at is None else lines[at] for at in some] for some in found]
        return self._without_a_footer(options, lines)

    def _without_a_footer(
        self, options: list[list[int | None]], lines: list[int]
    ) -> list[list[int | None]]:
        """Lines below the last that looks like an answer are stray, as a crash report is.

        Only if they give one line to each row that is left, as `-1` might, are they those rows'.
        """
        last, output = max(self.answer_like, default=-1), self.output
        below = [line for line in lines if last < line <= output.filled[-1]]
        if not below:
            return options
        firsts = (some[0] for some in reversed(options))
        left = len(list(takewhile(lambda line: line is None or line > last, firsts)))
        fits = len(below) == left and all(output.words[line] for line in below)
        taken: Sequence[int | None] = below if fits else [None] * left
        return options[: len(options) - left] + [[line] for line in taken]

    def _up_to_a_mistake(self) -> tuple[list[list[int | None]], bool]:
        """The lines that look like answers, for as long as they are right, and then the next."""
        options: list[list[int | None]] = []
        last = -1
        for j, line in zip(range(len(self.rows)), self.answer_like, strict=False):
            if not self.is_right(j, line):
                break
            options.append([line])
            last = line
        left = len(self.rows) - len(options)
        if left and last < self.output.filled[-1]:
            return [*options, [next(line for line in self.output.filled if line > last)]], True
        return options + [[None]] * left, False
