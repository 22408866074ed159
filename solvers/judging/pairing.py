"""Which line of a rejected output is meant for which row of the answer.

An output with a line for each row is paired in order. Of any other, right lines are paired from
the top, then from the bottom, and what lies between in order, if that has a line for each row.
"""

from functools import cache
from itertools import pairwise

from solvers.judging.output import KEPT, Output

_MOST_SEARCHED = 200_000
"""Values that are compared in the search for right lines among those that cannot be paired."""
_MOST_COMPARED = 20
"""Wrong lines that are also judged against the rows beside their own, which is slow."""


class Pairing:
    """In its methods, j counts the rows of all cases from 0."""

    def __init__(self, output: Output) -> None:
        self.output = output
        self.case_of = [k for k, rows in enumerate(output.matching.answers) for _ in rows]
        self._answers, self._possible = output.answer_like(), output.possible_answers()
        self._fits = cache(self._fits_row)
        self.unplaced: list[int] = []
        """The lines that may be answers, and stand where the rows with no line belong."""
        self.unsure: set[int] = set()
        """The rows with no line that may be right all the same. Others with no line are wrong."""

        rows, lines = range(len(output.rows)), range(len(output.words))
        self.line_of = self._pair_in_order(rows, lines)
        if self.line_of:
            return
        top, bottom = self._pair_ends(rows)
        rows = rows[len(top) : len(rows) - len(bottom)]
        lines = lines[max(top.values(), default=-1) + 1 : min(bottom.values(), default=None)]
        middle = self._pair_in_order(rows, lines)
        self.line_of = top | middle | bottom
        if rows and not middle:
            self.unplaced = [line for line in self._possible if line in lines]
            self.unsure = set(rows) - self._surely_wrong(rows)

    def _pair_in_order(self, rows: range, between: range) -> dict[int, int]:
        """A line for each of the rows, or nothing."""
        choices, output = [self._answers, self._possible], self.output
        if output.kinds.count(KEPT) == len(output.rows):  # then a blank line is an empty answer
            blank = [at for at in between if output.kinds[at] == KEPT and not output.words[at]]
            choices.append(sorted(self._possible + blank))
        for choice in choices:
            lines = [line for line in choice if line in between]
            if len(lines) == len(rows) and not self._is_shifted(rows, lines):
                return dict(zip(rows, lines, strict=True))
        return {}

    def _is_shifted(self, rows: range, lines: list[int]) -> bool:
        """Whether a wrong line is right for a wrong row beside it, as when one line is lost and
        another is added. With the rows' own lengths and no line printed twice, that is chance."""
        words, lengths = self.output.words, self.output.lengths[rows.start : rows.stop]
        has_repeat = any(words[a] == words[b] for a, b in pairwise(lines))
        if self.output.lengths_of(lines) == lengths and not has_repeat:
            return False
        wrong = {j: at for j, at in zip(rows, lines, strict=True) if not self._is_right(j, at)}
        neighbours = [j for j in wrong if j + 1 in wrong][:_MOST_COMPARED]
        return any(
            self._is_right(j, wrong[j + 1]) or self._is_right(j + 1, wrong[j]) for j in neighbours
        )

    def _pair_ends(self, rows: range) -> tuple[dict[int, int], dict[int, int]]:
        """The lines of the first rows, and those of the last."""
        top, bottom = self._walk(rows, self._answers), self._walk(rows[::-1], self._answers[::-1])
        last_of_top = max(top.values(), default=-1)
        first_of_bottom = min(bottom.values(), default=len(self.output.words))
        stops_early = self._answers[-1:] == [last_of_top] and len(top) + len(bottom) < len(rows)
        if len(top) == len(rows) or stops_early:
            return top, {}
        # Where cases have the same answer, both ends may want a line or a row. Neither gets it.
        return (
            {j: line for j, line in top.items() if j not in bottom and line < first_of_bottom},
            {j: line for j, line in bottom.items() if j not in top and line > last_of_top},
        )

    def _walk(self, rows: range, lines: list[int]) -> dict[int, int]:
        """Pair rows with right lines, up to a wrong one."""
        words = self.output.words
        paired: list[int] = []
        for line in lines:
            is_repeat = paired and words[line] == words[paired[-1]]
            if len(paired) < len(rows) and self._is_right(rows[len(paired)], line):
                paired.append(line)
            elif len(words[line]) > 1 and not is_repeat:  # a lone value may be a debug line
                break
        # If the last line is right for the next row too, either row may be the one with no line.
        while 0 < len(paired) < len(rows) and self._is_right(rows[len(paired)], paired[-1]):
            paired.pop()
        return dict(zip(rows, paired, strict=False))

    def _surely_wrong(self, rows: range) -> set[int]:
        """The rows for which none of the unplaced lines is right."""
        values = sum(self.output.lengths_of(self.unplaced))
        searched = rows[: _MOST_SEARCHED // max(values, 1)]
        return {j for j in searched if not any(self._is_right(j, at) for at in self.unplaced)}

    def _is_right(self, j: int, line: int) -> bool:
        words = self.output.words[line]
        return len(words) == self.output.lengths[j] and self._fits(j, words)

    def _fits_row(self, j: int, words: tuple[str, ...]) -> bool:
        matching, k = self.output.matching, self.case_of[j]
        if len(matching.answers[k]) > 1:
            return words == self.output.rows[j]
        return bool(matching.judge(k, list(words)).right)
