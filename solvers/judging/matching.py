"""Match an output to the cases: by tokens as a judge does, and by its own lines to explain it."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, chain, islice, pairwise, takewhile
from typing import NamedTuple

from solvers.errors import plural, quote
from solvers.judging.mistakes import first_difference, wrong_length
from solvers.problem import Mistake
from solvers.solution import Solution
from solvers.text import line_number
from solvers.text.tokens import Tokens


class CaseResult(NamedTuple):
    right: bool | None
    """None where we cannot tell: at an extra line, and after a line that is off."""
    extent: tuple[int, int] = (0, 0)
    """Where the output for the case starts and stops in the text."""
    mistake: Mistake | None = None
    line: int | None = None
    """The line of the output that the mistake is on, unless its reason names it."""

    @property
    def is_reached(self) -> bool:
        """False after a line that is off, where no part of the output is known to be its own."""
        return bool(self.right or self.mistake)


class Line(NamedTuple):
    number: int
    start: int
    stop: int


class Matching:
    def __init__(self, solution: Solution, tokens: Tokens) -> None:
        self.solution, self.tokens = solution, tokens
        self.answers = [one.answer.lines() for one in solution.solved]
        self.expected = [list(chain(*lines)) for lines in self.answers]
        self.borders = list(accumulate(map(len, self.expected), initial=0))
        """The token at which each case starts in the answer, and the last one ends."""
        self.lengths = [len(line) for lines in self.answers for line in lines]

    def is_right_from(self, start: int) -> bool:
        return self._right_cases(start) == len(self.answers)

    def results(self) -> list[CaseResult]:
        """One for each case, up to the last that can be judged. The output must not be empty."""
        tokens, borders, total = self.tokens, self.borders, len(self.lengths)
        good, last = self._right_cases(0), len(self.answers) - 1
        passed = [CaseResult(True, tokens.extent(a, b)) for a, b in pairwise(borders[: good + 1])]
        if good > last and len(tokens) == borders[-1]:
            return passed

        lines = list(islice(self._lines(0), 2 * total))
        if len(lines) < total == lines[-1].number:  # then the blank lines stand for answers
            numbered = {line.number: line for line in lines}
            lines = [numbered.get(number, Line(number, 0, 0)) for number in range(1, total + 1)]
        if len(lines) == total and not self._is_shifted(lines):
            cuts = pairwise(accumulate(map(len, self.answers), initial=0))
            return [self._by_lines(k, lines[a:b]) for k, (a, b) in enumerate(cuts)]

        alike = Counter(self.lengths) & Counter(line.stop - line.start for line in lines)
        if 2 * alike.total() >= total:  # it mostly keeps to the answer's lines
            while good and borders[good] not in tokens.line_ends:
                good -= 1
            return [*passed[: min(good, last)], self._first_line_off(good)]
        if len(tokens) == borders[-1]:  # it has a layout of its own, such as a single line
            return [self._by_tokens(k, borders[k]) for k in range(last + 1)]
        k = min(good, last)
        if k == last:
            subject = "from here on, your output" if last else "your output"
            mistake = self._wrong_length(subject, borders[k], len(tokens), self.expected[k])
        else:
            mistake = Mistake(
                f"your output first goes wrong here. In all it has {plural(len(tokens), 'value')}, "
                f"but should have {borders[-1]:,}."
            )
        stop = len(tokens) if k == last else min(borders[k + 1], len(tokens))
        return [*passed[:k], CaseResult(False, tokens.extent(borders[k], stop), mistake)]

    def _is_shifted(self, lines: list[Line]) -> bool:
        """Whether several cases are answered one line off, as when one is extra and one missing."""
        # Small cases often fit a neighbour's line by chance, so some line must not fit by length.
        lengths = [line.stop - line.start for line in lines]
        if len(lines) != len(self.answers) or lengths == self.lengths:
            return False
        wrong = [k for k, line in enumerate(lines) if not self._fits(k, 0, line)]
        late = sum(self._fits(k, 0, lines[k + 1]) for k in wrong if k + 1 < len(lines))
        early = sum(self._fits(k, 0, lines[k - 1]) for k in wrong if k)
        return max(late, early) >= max(len(wrong) - 1, 2)

    def _right_cases(self, start: int) -> int:
        """How many cases are right before one is not, if the output starts at this token."""
        for k, (a, b) in enumerate(pairwise(self.borders)):
            if start + b > len(self.tokens) or self._mistake(k, start + a):
                return k
        return len(self.answers)

    def _mistake(self, k: int, start: int) -> Mistake | None:
        expected, judge = self.expected[k], self.solution.problem.judge
        if (words := self.tokens.words(start, start + len(expected))) == expected:
            return None
        answer = self.solution.solved[k].answer
        return judge(answer, words) if judge else first_difference(words, expected)

    def _by_tokens(self, k: int, start: int) -> CaseResult:
        mistake = self._mistake(k, start)
        extent = self.tokens.extent(start, start + len(self.expected[k]))
        return CaseResult(not mistake, extent, mistake)

    def _by_lines(self, k: int, lines: list[Line]) -> CaseResult:
        """Judge a case by as many lines as its answer has."""
        before = 0
        for line, expected in zip(lines, self.answers[k], strict=True):
            if line.stop - line.start != len(expected):
                subject = f"line {line.number} of your output"
                mistake = self._wrong_length(subject, line.start, line.stop, expected, before)
                return CaseResult(False, self._extent(lines), mistake)
            before += len(expected)
        result = self._by_tokens(k, lines[0].start)
        at = lines[0].start + (result.mistake.at[0] if result.mistake and result.mistake.at else 0)
        return result._replace(line=next(line.number for line in lines if at < line.stop))

    def _first_line_off(self, k: int) -> CaseResult:
        """What is wrong at case k, in an output that has too many or too few lines."""
        surplus = len(self.tokens.line_ends) - len(self.lengths)
        if k == len(self.answers):
            extra, start = next(self._lines(self.borders[k])), self.borders[k - 1]
            return self._extra(extra, start, len(self.tokens), "the answer ends before it")
        size, start = len(self.answers[k]), self.borders[k]
        reach = min(surplus or 1, 10_000)  # how many lines may be extra
        lines = list(islice(self._lines(start), size + max(reach, 0)))
        j = len(list(takewhile(lambda j: self._fits(k, j, lines[j]), range(len(lines[:size])))))
        is_misplaced = j < len(lines) and any(self._fits(k, i, lines[j]) for i in range(j, size))
        for later in () if is_misplaced else range(j + 1, min(j + 1 + reach, len(lines))):
            if self._fits(k, j, lines[later]):
                stop = lines[: size + later - j][-1].stop
                why = f"what belongs there is on line {lines[later].number}"
                return self._extra(lines[j], start, stop, why)
        printed = plural(len(self.tokens.line_ends), "line")
        counts = f" It has {printed}, and the answer {len(self.lengths):,}." if surplus else ""
        lacking = [sum(map(len, self.answers[k][:j]))]
        if j == len(lines):
            reason = f"your output ends too soon, on line {self.tokens.line(len(self.tokens) - 1)}."
        elif surplus <= 0 and self._fits(*((k, j + 1) if j + 1 < size else (k + 1, 0)), lines[j]):
            reason = (
                f"a line seems to be missing: line {lines[j].number} of your output is what should "
                "follow it."
            )
            lines = lines[: size - 1]
        elif len(lines) >= size:
            return self._by_lines(k, lines[:size])
        else:
            reason = f"line {lines[j].number} of your output is not what belongs there."
        mistake = Mistake(reason + counts, [lines[j].start - start] if lines[j:] else (), lacking)
        return CaseResult(False, self._extent(lines), mistake)

    def _fits(self, k: int, j: int, line: Line) -> bool:
        """Whether a line of the output is right as line j of case k."""
        if k == len(self.answers) or line.stop - line.start != len(self.answers[k][j]):
            return False
        if len(self.answers[k]) == 1:
            return not self._mistake(k, line.start)
        return self.tokens.words(line.start, line.stop) == self.answers[k][j]

    def _extra(self, line: Line, start: int, stop: int, why: str) -> CaseResult:
        shown = quote(self.tokens.line_from(line.start))
        reason = f"line {line.number} of your output, {shown}, is extra: {why}."
        at = range(line.start - start, line.stop - start)[:20]
        return CaseResult(None, self.tokens.extent(start, stop), Mistake(reason, at))

    def _wrong_length(
        self, subject: str, start: int, stop: int, expected: list[str], before: int = 0
    ) -> Mistake:
        words = self.tokens.words(start, min(stop, start + len(expected) + 20))
        reason, at, ours, *_ = wrong_length(subject, words, stop - start, expected)
        return Mistake(reason, [before + k for k in at], [before + k for k in ours])

    def _lines(self, start: int) -> Iterator[Line]:
        """The lines that are not blank, from a token on."""
        tokens, number, offset = self.tokens, 1, 0
        while start < len(tokens):
            previous, offset = offset, tokens.span(start)[0]
            number += line_number(tokens.text[previous:offset], offset) - 1
            yield Line(number, start, start := tokens.line_end(start))

    def _extent(self, lines: list[Line]) -> tuple[int, int]:
        filled = [line for line in lines if line.stop]
        return self.tokens.extent(filled[0].start, filled[-1].stop) if filled else (0, 0)
