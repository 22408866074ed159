"""Pair the lines of an output of values alone with the rows of the answer.

An output with a line for each row is paired in order. In any other output, right lines are
paired from the top and then from the bottom. The lines between them are paired in order, if
there is one for each row.
"""

from functools import cache
from itertools import accumulate, groupby, pairwise

from solvers.judging.matching import CaseResult, Matching
from solvers.judging.mistakes import list_punctuation, wrong_length
from solvers.judging.output import Output
from solvers.problem import Mistake
from solvers.text.tokens import Tokens
from solvers.wording import quote

_MAX_SEARCHED = 200_000
"""How many values we compare to find right lines among the lines that cannot be paired."""
_MAX_COMPARED = 20
"""How many wrong lines we also judge against the rows beside their own, which is slow."""
_MAX_SHOWN_LINES_PER_ROW = 5
_MAX_SHOWN_CHARACTERS = 300
"""Thousands of cases may share the lines that cannot be paired, so each case shows only a few."""
_MAX_QUOTED_VALUES = 40


def pair(output: Output) -> tuple[list[CaseResult], list[int]] | None:
    """Return the cases' results and the lines used, or None if there are too many lines."""
    lines = output.answer_like()
    results = _by_tokens(output, lines)
    if results:
        return results, lines
    if _has_too_many_lines(output):
        return None
    pairing = Pairing(output)
    borders = accumulate(map(len, output.matching.answers), initial=0)
    results = [pairing.judge(range(start, stop)) for start, stop in pairwise(borders)]
    return results, [*pairing.line_of.values(), *pairing.unplaced]


def _by_tokens(output: Output, lines: list[int]) -> list[CaseResult]:
    """Judge lines that have the answer's values with other line breaks. Otherwise return []."""
    found = output.lengths_of(lines)
    wanted = output.row_lengths
    is_one_line = len(found) == 1 and len(wanted) > 1 and found[0] > max(wanted)
    is_one_column = set(found) == {1} and len(found) > len(wanted) and max(wanted) > 1
    has_same_count = sum(found) == sum(wanted) and found != wanted
    if not has_same_count:
        # On one line or in one column, nothing shows which case lacks a value or has one too many.
        return [CaseResult(None)] if is_one_line or is_one_column else []

    matching = Matching(output.matching.solution, Tokens(output.text_of(lines)))
    results = list(matching.by_tokens())
    # The count may be right by chance: one line has a value too many, and another lacks one.
    is_well_formed = all(result.is_well_formed for result in results)
    return results if is_one_line or is_one_column or is_well_formed else []


def _has_too_many_lines(output: Output) -> bool:
    """Return whether there are more lines than rows, apart from repeats and single values."""
    lines = [output.tokens[line] for line in output.non_blank]
    wanted = output.row_lengths
    if len(lines) <= len(wanted):
        return False
    # If the output has just the answer's characters, its further lines come from wrapped rows.
    if _count_characters(lines) == _count_characters(output.rows):
        return True
    found = [len(tokens) for tokens, _ in groupby(output.tokens) if tokens]  # without repeats
    has_more_long_lines = len(found) - found.count(1) > len(wanted) - wanted.count(1)
    return len(found) > len(wanted) and has_more_long_lines


def _count_characters(lines: list[tuple[str, ...]]) -> int:
    return sum(len("".join(tokens)) for tokens in lines)


class Pairing:
    """Works out which line is meant for which row. `row` counts the rows of all cases from 0."""

    def __init__(self, output: Output) -> None:
        self.output = output
        self.case_of = [case for case, rows in enumerate(output.matching.answers) for _ in rows]
        """The case of each row."""
        self._answer_like = output.answer_like()
        self._fits = cache(self._fits_row)
        self.unplaced: list[int] = []
        """The lines that are in the place of the rows that got no line."""
        self.unsure: set[int] = set()
        """The rows that got no line, but may still be right. Other rows with no line are wrong."""

        rows = range(len(output.rows))
        lines = range(len(output.tokens))
        self.line_of = self._pair_in_order(rows, lines)
        """The line of each row that got one."""
        if self.line_of:
            return

        top, bottom = self._pair_ends(rows)
        middle_rows = rows[len(top) : len(rows) - len(bottom)]
        below_top = max(top.values(), default=-1) + 1
        middle_lines = lines[below_top : min(bottom.values(), default=None)]
        middle = self._pair_in_order(middle_rows, middle_lines)
        self.line_of = top | middle | bottom
        if middle_rows and not middle:
            self.unplaced = [line for line in output.non_blank if line in middle_lines]
            self.unsure = set(middle_rows) - self._surely_wrong(middle_rows)

    def judge(self, rows: range) -> CaseResult:
        """Judge the case that has these rows."""
        output = self.output
        lines = [self.line_of[row] for row in rows if row in self.line_of]
        text = output.text_of(lines)
        # A mistake's positions count from the start of its case, so we count the values so far.
        values_printed = 0
        values_expected = 0
        for row in rows:
            line = self.line_of.get(row)
            expected = output.rows[row]
            if line is not None:
                printed = output.tokens[line]
                mistake = list_punctuation(printed, output.answer_characters)
                mistake = mistake or wrong_length(printed, expected)
                if mistake:
                    at = [values_printed + position for position in mistake.at]
                    ours = [values_expected + position for position in mistake.ours]
                    return CaseResult(False, text, Mistake(mistake.reason, at, ours), line + 1)
                values_printed += len(expected)
            elif row not in self.unsure:
                ours = [values_expected] if len(rows) > 1 else []
                shown = sorted(lines + self.unplaced[: _MAX_SHOWN_LINES_PER_ROW * len(rows)])
                text = "\n".join(output.texts[line][:_MAX_SHOWN_CHARACTERS] for line in shown)
                return CaseResult(False, text, Mistake(self._no_line_for(row), ours=ours))
            values_expected += len(expected)
        if len(lines) < len(rows):
            return CaseResult(None)
        tokens = [(line, output.tokens[line]) for line in lines]
        return output.matching.judge_lines(self.case_of[rows.start], tokens, text)

    def _no_line_for(self, row: int) -> str:
        """Give the reason for a row that has no line."""
        expected = f"we expected {quote(' '.join(self.output.rows[row][:_MAX_QUOTED_VALUES]))}."
        ends_too_soon = self.line_of and len(self.output.rows) - 1 not in self.line_of
        if ends_too_soon and not self.unplaced:
            return f"{expected} Your output ends too soon."
        return f"{expected} Your output has no right line in that place."

    def _pair_in_order(self, rows: range, between: range) -> dict[int, int]:
        """Pair each of the rows with a line from `between`. Return {} if that cannot be done."""
        choices = [self._answer_like, self.output.non_blank]
        if len(self.output.tokens) == len(self.output.rows):
            choices.append(list(between))  # A blank line is then an empty answer.
        for choice in choices:
            lines = [line for line in choice if line in between]
            if len(lines) == len(rows) and not self._is_shifted(rows, lines):
                return dict(zip(rows, lines, strict=True))
        return {}

    def _is_shifted(self, rows: range, lines: list[int]) -> bool:
        """Return whether a wrong line would be right for the row before or after its own.

        That happens when one line is lost and another is added. If every line has its row's
        length and no line is printed twice, it is only chance.
        """
        tokens = self.output.tokens
        lengths = self.output.row_lengths[rows.start : rows.stop]
        has_repeat = any(tokens[a] == tokens[b] for a, b in pairwise(lines))
        if self.output.lengths_of(lines) == lengths and not has_repeat:
            return False
        pairs = zip(rows, lines, strict=True)
        wrong = {row: line for row, line in pairs if not self._is_right(row, line)}
        neighbours = [row for row in wrong if row + 1 in wrong][:_MAX_COMPARED]
        return any(
            self._is_right(row, wrong[row + 1]) or self._is_right(row + 1, wrong[row])
            for row in neighbours
        )

    def _pair_ends(self, rows: range) -> tuple[dict[int, int], dict[int, int]]:
        """Pair right lines with the first rows, and with the last rows."""
        top = self._pair_while_right(rows, self._answer_like)
        bottom = self._pair_while_right(rows[::-1], self._answer_like[::-1])
        last_of_top = max(top.values(), default=-1)
        first_of_bottom = min(bottom.values(), default=len(self.output.tokens))
        has_no_line_below_top = self._answer_like[-1:] == [last_of_top]
        stops_early = has_no_line_below_top and len(top) + len(bottom) < len(rows)
        if len(top) == len(rows) or stops_early:
            return top, {}
        # Where cases have the same answer, both ends may want a line or a row. Neither gets it.
        only_top = [row for row in top if row not in bottom and top[row] < first_of_bottom]
        only_bottom = [row for row in bottom if row not in top and bottom[row] > last_of_top]
        return {row: top[row] for row in only_top}, {row: bottom[row] for row in only_bottom}

    def _pair_while_right(self, rows: range, lines: list[int]) -> dict[int, int]:
        """Pair rows with right lines, and stop at the first wrong line."""
        tokens = self.output.tokens
        paired: list[int] = []
        for line in lines:
            is_repeat = paired and tokens[line] == tokens[paired[-1]]
            if len(paired) < len(rows) and self._is_right(rows[len(paired)], line):
                paired.append(line)
            elif len(tokens[line]) > 1 and not is_repeat:  # A single value may be a debug line.
                break
        # If the last line is right for the next row too, either row may be the one with no line.
        while 0 < len(paired) < len(rows) and self._is_right(rows[len(paired)], paired[-1]):
            paired.pop()
        return dict(zip(rows, paired, strict=False))

    def _surely_wrong(self, rows: range) -> set[int]:
        """Return the rows for which none of the unplaced lines is right."""
        values = sum(self.output.lengths_of(self.unplaced))
        searched = rows[: _MAX_SEARCHED // max(values, 1)]
        lines = self.unplaced
        return {row for row in searched if not any(self._is_right(row, line) for line in lines)}

    def _is_right(self, row: int, line: int) -> bool:
        tokens = self.output.tokens[line]
        return len(tokens) == self.output.row_lengths[row] and self._fits(row, tokens)

    def _fits_row(self, row: int, tokens: tuple[str, ...]) -> bool:
        matching = self.output.matching
        case = self.case_of[row]
        if len(matching.answers[case]) > 1:  # A problem's judge takes only a whole case.
            return tokens == self.output.rows[row]
        return bool(matching.judge(case, list(tokens)).right)
