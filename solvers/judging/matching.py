"""Match an output to the cases: by tokens as a judge does, and by its own lines to explain it."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, chain, count, islice, pairwise, takewhile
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
    """In its methods, k counts the cases and j the lines of one case, both from 0."""

    def __init__(self, solution: Solution, tokens: Tokens) -> None:
        self.solution, self.tokens = solution, tokens
        self.answers = [one.answer.lines() for one in solution.solved]
        self.expected = [list(chain(*lines)) for lines in self.answers]
        self.borders = list(accumulate(map(len, self.expected), initial=0))
        """The token at which each case starts in the answer, and the last one ends."""
        self.lengths = [len(line) for lines in self.answers for line in lines]

    def by_tokens(self, start: int = 0) -> Iterator[CaseResult]:
        """Each case for which there are tokens enough, if the output starts at this one."""
        for k, (a, b) in enumerate(pairwise(self.borders)):
            if start + b <= len(self.tokens):
                yield self._judge(k, start + a)

    def results(self) -> list[CaseResult]:
        """One for each case, up to the last that can be judged. The output must not be empty."""
        tokens, borders, total = self.tokens, self.borders, len(self.lengths)
        passed = list(takewhile(lambda result: result.right, self.by_tokens()))
        if len(passed) == len(self.answers) and len(tokens) == borders[-1]:
            return passed

        lines = list(islice(self._lines(0), 2 * total))
        if len(lines) < total == lines[-1].number:  # then the blank lines stand for answers
            for at in range(total):
                if lines[at].number > at + 1:
                    lines.insert(at, Line(at + 1, lines[at].start, lines[at].start))
        if len(lines) == total and not self._is_shifted(lines):
            cuts = pairwise(accumulate(map(len, self.answers), initial=0))
            return [self._by_lines(k, lines[a:b]) for k, (a, b) in enumerate(cuts)]

        k = min(len(passed), len(self.answers) - 1)
        alike = Counter(self.lengths) & Counter(line.stop - line.start for line in lines)
        if 2 * alike.total() >= min(total, len(lines)):  # it mostly keeps to the answer's lines
            while k and tokens.line_end(borders[k] - 1) > borders[k]:
                k -= 1
            return [*passed[:k], self._first_line_off(k)]
        if len(tokens) == borders[-1]:  # it has a layout of its own, such as a single line
            return list(self.by_tokens())
        subject = "from here on, your output" if k else "your output"
        rest = list(chain(*self.expected[k:]))
        mistake = wrong_length(subject, tokens, borders[k], len(tokens), rest)
        return [*passed[:k], CaseResult(False, tokens.extent(borders[k], len(tokens)), mistake)]

    def _judge(self, k: int, start: int) -> CaseResult:
        """Judge a case by as many tokens as its answer has."""
        expected, judge, mistake = self.expected[k], self.solution.problem.judge, None
        if (words := self.tokens.words(start, start + len(expected))) != expected:
            answer = self.solution.solved[k].answer
            mistake = judge(answer, words) if judge else first_difference(words, expected)
        return CaseResult(not mistake, self.tokens.extent(start, start + len(expected)), mistake)

    def _by_lines(self, k: int, lines: list[Line]) -> CaseResult:
        """Judge a case by as many lines as its answer has."""
        first = lines[0].start
        for (number, start, stop), expected in zip(lines, self.answers[k], strict=True):
            if stop - start != len(expected):
                subject = f"line {number} of your output"
                mistake = wrong_length(subject, self.tokens, start, stop, expected, start - first)
                return CaseResult(False, self.tokens.extent(first, lines[-1].stop), mistake)
        result = self._judge(k, first)
        at = first + (result.mistake.at[0] if result.mistake and result.mistake.at else 0)
        return result._replace(line=next(line.number for line in lines if at < line.stop))

    def _fits(self, k: int, line: Line, j: int = 0) -> bool:
        """Whether a line of the output is right as line j of case k. After its last comes k + 1."""
        if j == len(self.answers[k]):
            return k + 1 < len(self.answers) and self._fits(k + 1, line)
        if line.stop - line.start != len(self.answers[k][j]):
            return False
        if len(self.answers[k]) == 1:
            return bool(self._judge(k, line.start).right)
        return self.tokens.words(line.start, line.stop) == self.answers[k][j]

    def _is_shifted(self, lines: list[Line]) -> bool:
        """Whether several cases are answered one line off, as when one is extra and one missing."""
        # Small cases often fit a neighbour's line by chance, so some line must not fit by length.
        lengths = [line.stop - line.start for line in lines]
        if len(lines) != len(self.answers) or lengths == self.lengths:
            return False
        wrong = [k for k, line in enumerate(lines) if not self._fits(k, line)]
        late = sum(self._fits(a, lines[b]) for a, b in pairwise(wrong))
        early = sum(self._fits(b, lines[a]) for a, b in pairwise(wrong))
        return max(late, early) >= max(len(wrong) - 2, 2)

    def _first_line_off(self, k: int) -> CaseResult:
        """What is wrong at case k, in an output that has too many or too few lines."""
        tokens, size, start = self.tokens, len(self.answers[k]), self.borders[k]
        surplus = len(tokens.line_ends) - len(self.lengths)
        lines = list(islice(self._lines(start), size + min(max(surplus, 1), 10_000)))
        j = next(j for j in count() if j in (size, len(lines)) or not self._fits(k, lines[j], j))
        if j == size:
            return self._extra(lines[j], start, len(tokens), "the answer ends before it")
        if j == len(lines):
            reason = f"your output ends too soon, on line {tokens.line(len(tokens) - 1)}."
        elif surplus <= 0 and self._fits(k, lines[j], j + 1):
            reason = f"a line seems to be missing before line {lines[j].number} of your output."
            del lines[size - 1 :]
        elif len(lines) < size:
            reason = f"line {lines[j].number} of your output is not what belongs there."
        else:
            # A line that belongs further down in its case is out of order, and not extra.
            if surplus >= 0 and not any(self._fits(k, lines[j], i) for i in range(j, size)):
                for line, last in zip(lines[j + 1 :], lines[size:], strict=False):
                    if self._fits(k, line, j):
                        why = f"what belongs there is on line {line.number}"
                        return self._extra(lines[j], start, last.stop, why)
            return self._by_lines(k, lines[:size])
        if surplus:
            printed = plural(len(tokens.line_ends), "line")
            reason += f" It has {printed}, and the answer {len(self.lengths):,}."
        at = [sum(map(len, self.answers[k][:j]))]
        extent = tokens.extent(start, lines[-1].stop if lines else start)
        return CaseResult(False, extent, Mistake(reason, at, at))

    def _extra(self, line: Line, start: int, stop: int, why: str) -> CaseResult:
        shown = quote(self.tokens.line_from(line.start))
        reason = f"line {line.number} of your output, {shown}, is extra: {why}."
        at = range(line.start - start, line.stop - start)[:20]
        return CaseResult(None, self.tokens.extent(start, stop), Mistake(reason, at))

    def _lines(self, start: int) -> Iterator[Line]:
        """The lines that are not blank, from a token on."""
        tokens, number, offset = self.tokens, 1, 0
        while start < len(tokens):
            previous, offset = offset, tokens.span(start)[0]
            number += line_number(tokens.text[previous:offset], offset) - 1
            yield Line(number, start, start := tokens.line_end(start))
