"""Which line of a rejected output is meant for which row of the answer.

Right lines are paired from the top, and then from the bottom. What lies between them is paired in
order, if it has a line for each row. Each line is judged against only a few rows.
"""

from functools import cache
from itertools import pairwise

from solvers.judging.output import Output

_TELLING = 5
"""A line of this many values is seldom right for another case by chance."""
_MOST_SEARCHED = 200_000
"""Values that are compared in the search for right lines among those that cannot be paired."""


class Pairing:
    """In its methods, j counts the rows of all cases from 0."""

    def __init__(self, output: Output) -> None:
        self.output, self.answers = output, output.answer_like()
        self.case_of = [k for k, rows in enumerate(output.matching.answers) for _ in rows]
        self._fits = cache(self._fits_row)
        self.unsure: set[int] = set()
        """The rows with no line that may be right all the same. Others with no line are wrong."""
        self.unplaced: list[int] = []
        """The lines that look like answers, and stand where the rows with no line belong."""

        rows = range(len(output.rows))
        top, bottom = self._pair_ends(rows)
        self.line_of = top | bottom
        if middle := rows[len(top) : len(rows) - len(bottom)]:
            above = max(top.values(), default=-1)
            below = min(bottom.values(), default=len(output.words))
            self._pair_middle(middle, [line for line in output.kept() if above < line < below])

    def surplus(self) -> int | None:
        """The first line that looks like a further answer, below a right line for the last row."""
        words, j = self.output.words, len(self.output.rows) - 1
        if j not in self.line_of or not self.is_right(j, last := self.line_of[j]):
            return None
        below = (line for line in self.answers if line > last and words[line] != words[last])
        return next((line for line in below if len(words[line]) > 1), None)

    def _pair_ends(self, rows: range) -> tuple[dict[int, int], dict[int, int]]:
        """The lines of the first rows, and those of the last."""
        output, lines = self.output, self.answers
        # Lines of the very lengths of the rows are taken in order, whether right or wrong.
        is_in_form = output.lengths_of(lines) == output.lengths[: len(lines)]
        if (is_in_form or len(lines) == len(rows)) and not self._is_shifted(rows, lines):
            top = dict(zip(rows, lines, strict=False))
        else:
            top = self._walk(rows, lines)
        if len(top) == len(rows) or not lines:
            return top, {}
        bottom = self._walk(rows[::-1], lines[::-1])
        if len(bottom) == len(rows):
            return {}, bottom
        if lines[-1] in top.values() and len(top) + len(bottom) < len(rows):
            return top, {}  # the output stops early, whether or not it ends as the answer does
        return self._sure_part(top, bottom, 1), self._sure_part(bottom, top, -1)

    def _sure_part(
        self, pairs: dict[int, int], others: dict[int, int], step: int
    ) -> dict[int, int]:
        """Without the last pairs, if the other end lays claim to them or the next row might."""
        pairs = dict(pairs)
        frontier = next(reversed(others.values()), None)
        for j, line in reversed([*pairs.items()]):
            is_crossed = j in others or (frontier is not None and (line - frontier) * step >= 0)
            if not is_crossed and not self.is_right(j + step, line):
                break
            del pairs[j]
        return pairs

    def _walk(self, rows: range, lines: list[int]) -> dict[int, int]:
        """Pair rows with right lines, up to a wrong one that may be this row's or the next's.

        A lone value, a line of another length and a line that is printed twice are passed over.
        """
        words, lengths = self.output.words, self.output.lengths
        paired: list[int] = []
        for line in lines:
            coming = rows[len(paired) : len(paired) + 2]
            if not coming:
                break
            if self.is_right(coming[0], line):
                paired.append(line)
                continue
            is_repeat = paired and words[line] == words[paired[-1]]
            is_as_long = any(len(words[line]) == lengths[j] > 1 for j in coming)
            if is_as_long and not is_repeat:
                break
        return dict(zip(rows, paired, strict=False))

    def _pair_middle(self, rows: range, lines: list[int]) -> None:
        output, lengths = self.output, {self.output.lengths[j] for j in rows}
        filled = [line for line in lines if output.words[line]]
        answers = sorted(set(self.answers).intersection(lines))
        formed = [line for line in answers if len(output.words[line]) in lengths]
        # Blank lines that only space the others out stand for no answer.
        is_spaced = 2 * len(output.filled()) <= len(output.kept()) != len(output.rows)
        for some in formed, answers, filled, filled if is_spaced else lines:
            if len(some) == len(rows) and not self._is_shifted(rows, some):
                self.line_of.update(zip(rows, some, strict=True))
                return
        # They cannot be paired. Still, a row is wrong if none of them is right for it.
        searched = rows[: _MOST_SEARCHED // max(sum(output.lengths_of(formed)), 1)]
        wrong = {j for j in searched if not any(self.is_right(j, line) for line in formed)}
        self.unsure, self.unplaced = set(rows) - wrong, answers

    def _is_shifted(self, rows: range, lines: list[int]) -> bool:
        """Whether, with the lines taken in order, a wrong one would put right a row nearby."""
        words, lengths = self.output.words, self.output.lengths
        is_in_form = self.output.lengths_of(lines) == lengths[rows.start : rows.stop]
        # An output in the answer's form is off only if a line is printed twice and another is lost.
        has_repeat = any(words[a] == words[b] for a, b in pairwise(lines))
        if is_in_form and lines == self.answers and not has_repeat:
            return False
        least, reach = (_TELLING, 1) if is_in_form else (1, 3)
        pairs = list(zip(rows, lines, strict=False))
        right = {j for j, line in pairs if self.is_right(j, line)}
        wrong = [(j, line) for j, line in pairs if j not in right]
        return any(
            lengths[near] >= least and self.is_right(near, line)
            for j, line in wrong[:20]  # since judging a long line is slow
            for near in range(j - reach, j + reach + 1)
            if near in rows and near not in right
        )

    def is_right(self, j: int, line: int) -> bool:
        words = self.output.words[line]
        return len(words) == self.output.lengths[j] and self._fits(j, words)

    def _fits_row(self, j: int, words: tuple[str, ...]) -> bool:
        matching, k = self.output.matching, self.case_of[j]
        if len(matching.answers[k]) > 1:
            return words == self.output.rows[j]
        return bool(matching.judge(k, list(words)).right)
