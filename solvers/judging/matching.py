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
    """Whether the case is right, or None if we cannot tell which part of the output is for it."""
    text: str = ""
    """The case's part of the output, as it was printed."""
    mistake: Mistake | None = None
    line: int | None = None
    """The line of the mistake, from 1. It is not in the reason, as a case may be shown alone."""
    tokens: list[str] | None = None
    """The tokens of `text`, if they are as many as the answer's."""

    @property
    def is_judged(self) -> bool:
        return self.right is not None

    @property
    def is_well_formed(self) -> bool:
        """Whether the case's output has the form of an answer, right or wrong."""
        return bool(self.right or (self.mistake and self.mistake.drawable))


class Matching:
    """Compares an output's tokens with the answer's. `case` is a case's index, from 0."""

    def __init__(self, solution: Solution, tokens: Tokens) -> None:
        self.solution = solution
        self.tokens = tokens
        self.answers = [one.answer.lines() for one in solution.solved]
        """For each case, the rows of its answer."""
        self.expected = [list(chain(*lines)) for lines in self.answers]
        """For each case, the tokens of its answer."""
        starts = list(accumulate(map(len, self.expected), initial=0))
        self.spans = list(pairwise(starts))
        """For each case, where its tokens start and stop in the whole answer."""
        self.expected_count = starts[-1]
        """The number of tokens in the whole answer."""

    def by_tokens(self) -> Iterator[CaseResult]:
        """Judge each case for which the output has enough tokens, ignoring the line breaks."""
        tokens = self.tokens
        for case, (start, stop) in enumerate(self.spans):
            if stop <= len(tokens):
                text = tokens.text[slice(*tokens.extent(start, stop))]
                yield self.judge(case, tokens.words(start, stop), text)

    def judge(self, case: int, tokens: list[str], text: str = "") -> CaseResult:
        """Judge a case by these tokens, which must be as many as its answer has."""
        own_judge = self.solution.problem.judge
        if tokens == self.expected[case]:
            mistake = None
        elif own_judge:
            mistake = own_judge(self.solution.solved[case].answer, tokens)
        else:
            mistake = first_difference(tokens, self.expected[case])
        return CaseResult(not mistake, text, mistake, tokens=tokens)

    def judge_lines(
        self, case: int, lines: Sequence[tuple[int, Sequence[str]]], text: str
    ) -> CaseResult:
        """Judge a case, and find its mistake's line. `lines` has (index, tokens) for each row."""
        result = self.judge(case, [token for _, tokens in lines for token in tokens], text)
        line_of_token = [line for line, tokens in lines for _ in tokens]
        first_named = result.mistake.at[0] if result.mistake and result.mistake.at else 0
        return result._replace(line=line_of_token[first_named] + 1)


def accepts(solution: Solution, tokens: list[str]) -> bool:
    """Return whether a judge would accept an output that has exactly these tokens."""
    matching = Matching(solution, Tokens(""))
    if len(tokens) != matching.expected_count:
        return False
    cases = enumerate(matching.spans)
    return all(matching.judge(case, tokens[start:stop]).right for case, (start, stop) in cases)
