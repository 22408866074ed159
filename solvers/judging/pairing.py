"""Pair the lines of an output of values alone with the rows of the answer.

An output with a line for each row is paired in order. In any other output, right lines are
paired from the top and then from the bottom. The lines between them are paired in order, if
there is one for each row.
"""

from functools import cache
from itertools import accumulate, groupby, pairwise

from solvers.judging.matching import CaseResult, Matching
from solvers.judging.mistakes import printed_as_list, wrong_length
from solvers.judging.output import Output
from solvers.problem import Mistake
from solvers.text.tokens import Tokens
from solvers.wording import quote

_MOST_SEARCHED = 200_000
"""How many values we compare to find right lines among the lines that cannot be paired."""
_MOST_COMPARED = 20
"""How many wrong lines we also judge against the rows beside their own, which is slow."""


def pair(output: Output) -> tuple[list[CaseResult], list[int]] | None:
    """Return the cases' results and the lines that they use, or None for too many lines."""
    lines = output.answer_like()
    if results := _by_tokens(output, lines):
        return results, lines
    if _has_too_many_lines(output):
        return None
    pairing = Pairing(output)
    borders = accumulate(map(len, output.matching.answers), initial=0)
    results = [pairing.judge(range(start, stop)) for start, stop in pairwise(borders)]
    return results, [*pairing.line_of.values(), *pairing.unplaced]


def _by_tokens(output: Output, lines: list[int]) -> list[CaseResult]:
    """Judge lines that have as many values as the answer, but other line breaks."""
    found, wanted = output.lengths_of(lines), output.lengths
    is_one_line = len(found) == 1 < len(wanted) and found[0] > max(wanted)
    is_one_column = set(found) == {1} and len(found) > len(wanted) and max(wanted) > 1
    results = [CaseResult(None)]
    if sum(found) == sum(wanted) and found != wanted:
        matching = Matching(output.matching.solution, Tokens(output.text_of(lines)))
        results = list(matching.by_tokens())
    # The count may be right by chance: one line has a value too many, and another lacks one.
    is_well_formed = all(result.is_well_formed for result in results)
    return results if is_one_line or is_one_column or is_well_formed else []


def _has_too_many_lines(output: Output) -> bool:
    """Return whether there are more lines than rows, apart from repeats and single values."""
    lines, wanted = [output.words[line] for line in output.filled], output.lengths
    if len(lines) <= len(wanted):
        return False
    # With no more characters than the answer, the further lines are parts of broken rows.
    if _count_characters(lines) == _count_characters(output.rows):
        return True
    found = [len(words) for words, _ in groupby(output.words) if words]
    return len(found) > len(wanted) and len(found) - found.count(1) > len(wanted) - wanted.count(1)


def _count_characters(lines: list[tuple[str, ...]]) -> int:
    return sum(len("".join(words)) for words in lines)


class Pairing:
    """Which line is meant for which row. In the methods, j counts the rows of all cases from 0."""

    def __init__(self, output: Output) -> None:
        self.output = output
        self.case_of = [k for k, rows in enumerate(output.matching.answers) for _ in rows]
        self._answers = output.answer_like()
        self._fits = cache(self._fits_row)
        self.unplaced: list[int] = []
        """The lines that stand where the rows with no line belong."""
        self.unsure: set[int] = set()
        """The rows with no line that may still be right. Other rows with no line are wrong."""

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
            self.unplaced = [line for line in output.filled if line in lines]
            self.unsure = set(rows) - self._surely_wrong(rows)

    def judge(self, rows: range) -> CaseResult:
        """Judge the case that has these rows."""
        output = self.output
        lines = [self.line_of[j] for j in rows if j in self.line_of]
        text = output.text_of(lines)
        yours = ours = 0  # How many values the rows so far have, in the output and in the answer.
        for j in rows:
            line, row = self.line_of.get(j), output.rows[j]
            if line is not None:
                printed = output.words[line]
                mistake = printed_as_list(printed, output.characters) or wrong_length(printed, row)
                if mistake:
                    at, missing = [yours + k for k in mistake.at], [ours + k for k in mistake.ours]
                    return CaseResult(False, text, Mistake(mistake.reason, at, missing), line + 1)
                yours += len(row)
            elif j not in self.unsure:
                mistake = Mistake(self._no_line_for(j), (), [ours] if len(rows) > 1 else ())
                # Thousands of cases may share the unplaced lines, so each shows only a few.
                shown = sorted(lines + self.unplaced[: 5 * len(rows)])
                return CaseResult(False, "\n".join(output.texts[k][:300] for k in shown), mistake)
            ours += len(row)
        if len(lines) < len(rows):
            return CaseResult(None)
        words = [(line, output.words[line]) for line in lines]
        return output.matching.judge_lines(self.case_of[rows.start], words, text)

    def _no_line_for(self, j: int) -> str:
        """Give the reason for a row that has no line."""
        expected = f"we expected {quote(' '.join(self.output.rows[j][:40]))}."
        ends_too_soon = self.line_of and len(self.output.rows) - 1 not in self.line_of
        if ends_too_soon and not self.unplaced:
            return f"{expected} Your output ends too soon."
        return f"{expected} Your output has no right line in that place."

    def _pair_in_order(self, rows: range, between: range) -> dict[int, int]:
        """Give each of the rows a line, or return nothing."""
        choices = [self._answers, self.output.filled]
        if len(self.output.words) == len(self.output.rows):  # Then a blank line is an empty answer.
            choices.append(list(between))
        for choice in choices:
            lines = [line for line in choice if line in between]
            if len(lines) == len(rows) and not self._is_shifted(rows, lines):
                return dict(zip(rows, lines, strict=True))
        return {}

    def _is_shifted(self, rows: range, lines: list[int]) -> bool:
        """Return whether a wrong line is right for a wrong row beside its own.

        That happens when one line is lost and another is added. If every line has its row's
        length and no line is printed twice, it is only chance.
        """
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
        """Pair right lines with the first rows, and with the last rows."""
        top = self._pair_while_right(rows, self._answers)
        bottom = self._pair_while_right(rows[::-1], self._answers[::-1])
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

    def _pair_while_right(self, rows: range, lines: list[int]) -> dict[int, int]:
        """Pair rows with right lines, and stop at the first wrong line."""
        words = self.output.words
        paired: list[int] = []
        for line in lines:
            is_repeat = paired and words[line] == words[paired[-1]]
            if len(paired) < len(rows) and self._is_right(rows[len(paired)], line):
                paired.append(line)
            elif len(words[line]) > 1 and not is_repeat:  # A single value may be a debug line.
                break
        # If the last line is right for the next row too, either row may be the one with no line.
        while 0 < len(paired) < len(rows) and self._is_right(rows[len(paired)], paired[-1]):
            paired.pop()
        return dict(zip(rows, paired, strict=False))

    def _surely_wrong(self, rows: range) -> set[int]:
        """Return the rows for which none of the unplaced lines is right."""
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
