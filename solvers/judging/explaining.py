"""Explain a rejected output: what is wrong with each case, and which lines belong to none."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise, takewhile
from typing import NamedTuple

from solvers.errors import listed, plural, quote
from solvers.judging.matching import CaseResult, Matching
from solvers.judging.mistakes import first_difference, wrong_length
from solvers.judging.output import Output
from solvers.judging.pairing import Pairing
from solvers.problem import Mistake
from solvers.text.tokens import Tokens


class Explanation(NamedTuple):
    results: list[CaseResult]
    """One for each case, up to the last that can be judged."""
    strays: Sequence[int] = ()
    """The output's lines that are meant for no case, leaving out blank ones and the echo."""


def explain(matching: Matching, output: Output) -> Explanation:
    pairing = Pairing(matching, output)
    return _by_tokens(pairing) or _by_lines(pairing)


def _by_tokens(pairing: Pairing) -> Explanation | None:
    """For an output with a layout of its own, such as all on one line, or a line for each value."""
    output, lengths = pairing.output, [len(row.words) for row in pairing.rows]
    found = [len(output.words[line]) for line in pairing.answer_like]
    if not found or found == lengths:
        return None
    if sum(found) == sum(lengths) and (explanation := _apart_from_strays(pairing)):
        return explanation
    has_a_line_a_row = len(lengths) in (len(found), len(output.filled), len(output.own))
    of_right_length = (Counter(lengths) & Counter(found)).total()
    follows_the_rows = has_a_line_a_row or 2 * of_right_length >= min(len(lengths), len(found))
    return None if follows_the_rows else _as_one_stream(pairing)


def _apart_from_strays(pairing: Pairing) -> Explanation | None:
    """By the tokens of the lines that look like answers, if those give each case its form."""
    output = pairing.output
    matching = Matching(pairing.matching.solution, Tokens(output.text_of(pairing.answer_like)))
    results = list(matching.by_tokens())
    if all(result.is_well_formed for result in results):
        return Explanation(results, sorted({*output.filled} - {*pairing.answer_like}))
    return None


def _as_one_stream(pairing: Pairing) -> Explanation:
    """By all its tokens. With too many or too few, only the cases up to a wrong one are judged."""
    solution, output = pairing.matching.solution, pairing.output
    tokens = Tokens(output.text_of(output.filled))
    matching = Matching(solution, tokens)
    if len(tokens) == matching.borders[-1]:
        return Explanation(list(matching.by_tokens()))
    passed = list(takewhile(lambda result: result.right, matching.by_tokens()))
    k = min(len(passed), len(matching.answers) - 1)
    start, rest = matching.borders[k], list(chain(*matching.expected[k:]))
    words = list(chain(*(output.words[line] for line in output.filled)))[start:]
    mistake = wrong_length("from here on, your output" if k else "your output", words, rest)
    text = tokens.text[slice(*tokens.extent(start, len(tokens)))]
    return Explanation([*passed[:k], CaseResult(False, text, mistake)])


def _by_lines(pairing: Pairing) -> Explanation:
    borders, known = accumulate(map(len, pairing.matching.answers), initial=0), len(pairing.options)
    cases = [_Case(pairing, range(a, min(b, known))) for a, b in pairwise(borders) if a < known]
    results = [case.result() for case in cases]
    if pairing.is_cut_short:
        return Explanation([*results[:-1], _with_a_caveat(results[-1], pairing)])
    # The alignments agree that one of these is wrong. Of several, they do not say which.
    unsure = [k for k, case in enumerate(cases) if case.may_be_right and not results[k].right]
    if len(unsure) > 1:
        for k in unsure:
            results[k] = CaseResult(None)
    used = {line for case in cases for line in case.lines}
    return Explanation(results, [line for line in pairing.output.filled if line not in used])


def _with_a_caveat(result: CaseResult, pairing: Pairing) -> CaseResult:
    assert result.mistake
    reason = (
        f"{result.mistake.reason} But that line may be extra, or another case’s: your output has "
        f"{plural(len(pairing.output.filled), 'line')} and the answer {len(pairing.rows):,}, "
        "which is too many to align."
    )
    return result._replace(right=None, mistake=result.mistake._replace(reason=reason))


class _Case:
    """One case's rows, and the lines that may be meant for them."""

    def __init__(self, pairing: Pairing, rows: range) -> None:
        self.pairing, self.output, self.rows = pairing, pairing.output, rows
        self.k = pairing.rows[rows.start].case
        self.options = {j: self._distinct(j) for j in rows}
        self.lines = sorted({line for j in rows for line in self.options[j] if line is not None})

    def _distinct(self, j: int) -> list[int | None]:
        """The row's options. Of lines that are equal, or all right, the first serves for all."""
        options, words = self.pairing.options[j], self.output.words
        if len(options) > 1 and None not in options:
            are_equal = len({words[line] for line in options if line is not None}) == 1
            if are_equal or all(self.pairing.is_right(j, line) for line in options):
                return options[:1]
        return options

    @property
    def may_be_right(self) -> bool:
        """Whether the alignments disagree, and each row has a right line in one of them."""
        return any(len(lines) > 1 for lines in self.options.values()) and all(
            any(self.pairing.is_right(j, line) for line in self.options[j]) for j in self.rows
        )

    def result(self) -> CaseResult:
        matching, text = self.pairing.matching, self._text()
        for j in self.rows:
            if mistake := self._mistake_of_form(j):
                return CaseResult(False, text, mistake)
        line_of = [line for line in self.lines for _ in self.output.words[line]]
        words = [word for line in self.lines for word in self.output.words[line]]
        expected = matching.expected[self.k]
        if len(words) == len(expected):
            result = matching.judge(self.k, words, text)
        else:  # the pairing was cut short inside this case
            result = CaseResult(False, text, first_difference(words, expected))
        mistake = result.mistake
        line = line_of[mistake.at[0] if mistake and mistake.at else 0]
        return result._replace(mistake=mistake and self._hedged(mistake, line), line=line + 1)

    def _text(self) -> str:
        """Its lines. Those that may be another case's too are cut, as thousands may share them."""
        shown = {
            line: self.output.texts[line][: 200 if len(lines) > 1 else None]
            for lines in self.options.values()
            for line in lines[:5]
            if line is not None
        }
        return "\n".join(shown.values())

    def _mistake_of_form(self, j: int) -> Mistake | None:
        """The mistake, unless the row has one line, which holds as many values."""
        pairing, (line, *others) = self.pairing, self.options[j]
        wanted = pairing.rows[j].words
        if line is not None and not others and len(self.output.words[line]) == len(wanted):
            return None
        ours = sum(len(row.words) for row in pairing.rows[self.rows.start : j])
        if line is None or others:
            return Mistake(self._no_line(j), (), [ours] if len(self.rows) > 1 else ())
        yours = sum(len(self.output.words[earlier]) for earlier in self.lines if earlier < line)
        words = self.output.words[line]
        reason, at, lacking, *_ = wrong_length(f"line {line + 1} of your output", words, wanted)
        mistake = Mistake(reason, [yours + a for a in at], [ours + a for a in lacking])
        return self._hedged(mistake, line)

    def _hedged(self, mistake: Mistake, line: int) -> Mistake:
        """A line that is unlike the answers around it may be an editor's."""
        if not self.pairing.answer_like or self.pairing.is_answer_like(line):
            return mistake
        doubt = " If that line is not your program’s, then its own is missing."
        return mistake._replace(reason=mistake.reason + doubt)

    def _no_line(self, j: int) -> str:
        pairing, rows = self.pairing, self.pairing.rows
        target = "it" if len(self.rows) == 1 else quote(" ".join(rows[j].words))
        if lines := [line + 1 for line in self.options[j] if line is not None]:
            which = f"Line {lines[0]}" if len(lines) == 1 else f"One of lines {listed(lines, 5)}"
            return f"your output has no right line for {target}. {which} may be meant for it."
        if (after := pairing.next_lines[j]) is not None:
            lack = "" if len(self.rows) == 1 else f" It should be {target}."
            return f"a line seems to be missing before line {after + 1} of your output.{lack}"
        if not pairing.answer_like:
            return "no line of your output looks like an answer."
        if (last := pairing.answer_like[-1]) < self.output.filled[-1]:
            return f"nothing after line {last + 1} of your output looks like an answer."
        return f"your output ends too soon, on line {last + 1}."
