"""Accept or reject an output by its tokens, as a judge does. No other file decides that."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from solvers.judging.mistakes import first_difference
from solvers.problem import Mistake
from solvers.solution import Solution
from solvers.text.tokens import Tokens


class CaseResult(NamedTuple):
    """What we know about one case's part of an output."""

    right: bool | None
    """None where we cannot tell which part of the output is meant for the case."""
    text: str = ""
    """The case's part of the output, as it was printed."""
    mistake: Mistake | None = None
    line: int | None = None
    """The line of the mistake, from 1. No reason names it, because a case may be shown alone."""
    words: list[str] | None = None
    """The tokens of `text`, if they are as many as the answer's."""

    @property
    def is_judged(self) -> bool:
        return self.right is not None

    @property
    def is_well_formed(self) -> bool:
        """Whether the case's output has the form of an answer, right or wrong."""
        return bool(self.right or (self.mistake and self.mistake.drawable))


class Matching:
    """An output's tokens beside the answer's. In the methods, k counts the cases from 0."""

    def __init__(self, solution: Solution, tokens: Tokens) -> None:
        self.solution, self.tokens = solution, tokens
        self.answers = [one.answer.lines() for one in solution.solved]
        self.expected = [list(chain(*lines)) for lines in self.answers]
        self.borders = list(accumulate(map(len, self.expected), initial=0))
        """The token at which each case starts in the answer, and then the number of tokens."""

    def by_tokens(self) -> Iterator[CaseResult]:
        """Judge each case for which the output has enough tokens, ignoring its lines."""
        tokens = self.tokens
        for k, (a, b) in enumerate(pairwise(self.borders)):
            if b <= len(tokens):
                yield self.judge(k, tokens.words(a, b), tokens.text[slice(*tokens.extent(a, b))])

    def judge(self, k: int, words: list[str], text: str = "") -> CaseResult:
        """Judge a case by as many words as its answer has."""
        expected, judge, mistake = self.expected[k], self.solution.problem.judge, None
        if words != expected:
            answer = self.solution.solved[k].answer
            mistake = judge(answer, words) if judge else first_difference(words, expected)
        return CaseResult(not mistake, text, mistake, words=words)

    def judge_lines(
        self, k: int, lines: Sequence[tuple[int, Sequence[str]]], text: str
    ) -> CaseResult:
        """Judge a case by a line's index and words for each row, and note the mistake's line."""
        result = self.judge(k, [word for _, words in lines for word in words], text)
        line_of_word = [line for line, words in lines for _ in words]
        first_named = result.mistake.at[0] if result.mistake and result.mistake.at else 0
        return result._replace(line=line_of_word[first_named] + 1)


def accepts(solution: Solution, words: list[str]) -> bool:
    """Return whether a judge would accept an output that has exactly these tokens."""
    matching = Matching(solution, Tokens(""))
    cases = enumerate(pairwise(matching.borders))
    return len(words) == matching.borders[-1] and all(
        matching.judge(k, words[start:stop]).right for k, (start, stop) in cases
    )
