"""Explain a rejected output: what is wrong with each case, and which text belongs to none."""

import re
from itertools import accumulate, pairwise

from solvers.errors import quote
from solvers.judging import console, prompts
from solvers.judging.matching import CaseResult, Matching
from solvers.judging.mistakes import printed_as_list, wrong_length
from solvers.judging.output import EXTRA, Output
from solvers.judging.pairing import Pairing
from solvers.problem import Mistake
from solvers.text.tokens import Tokens

_MIXED = (
    "Input and output are mixed in this text, as a console can show them, so no case is judged. "
    "Save the input as input.txt, and run `./a.out < input.txt` on Linux or macOS, or "
    '`cmd /c "a.exe < input.txt"` on Windows.'
)
_WRAPPED = (
    "A window seems to have wrapped your output’s long lines, so no case is judged. Add "
    "`> output.txt` to the command that runs your program, and take the output from that file."
)
_TOO_MANY = (
    "More lines look like answers than the input asks for, so no case is judged. Remove any debug "
    "lines. If this text holds two runs, or the expected answer too, copy only your last output."
)
_RUN_AGAIN = (
    "Line {} repeats the line above your answers, as if it starts a second run, so no case is "
    "judged. If this text holds two runs, copy only the last."
)
_EXPECTED = re.compile(r"(?i)\W*(?:expected|jury|correct (?:answer|output)|预期|期望|标准)")
"""How a judge's report heads the answer that it wanted."""
_NOT_YOURS = (
    "The answers stand after {}, so they may be a judge’s, and no case is judged. "
    "Copy only what your program printed."
)


class CannotJudge(Exception):
    """The output cannot be taken apart, so no case is blamed. It holds the message."""


def explain(output: Output) -> list[CaseResult]:
    """The results of the first cases, or of all. What is no answer is set aside in `output`."""
    if not console.set_aside_echo(output):
        raise CannotJudge(_MIXED)
    if console.wraps_an_answer(output):
        raise CannotJudge(_WRAPPED)
    prompts.cut_text_after(output)
    prompts.cut_text_before(output)
    _set_aside_debug_lines(output)
    results = _by_tokens(output) or _by_lines(output)
    if all(result.right for result in results):
        _refuse_a_later_run(output)
        _refuse_a_judges_answer(output)
    return results


def _set_aside_debug_lines(output: Output) -> None:
    """Such as totals between lines that have only the answer's values, and just its form.

    Lines that all stand above those, or all below, may be another run's answers.
    """
    own = [line for line in output.filled() if output.values.issuperset(output.words[line])]
    if output.lengths_of(own) == output.lengths:
        others = set(output.possible_answers()).difference(own)
        if any(own[0] < line < own[-1] for line in others):
            _set_aside_all_but(output, set(own))


def _by_tokens(output: Output) -> list[CaseResult]:
    """For an output with other line breaks than the answer's, such as none."""
    lines = output.answer_like()
    found, wanted = output.lengths_of(lines), output.lengths
    is_one_line = len(found) == 1 < len(wanted) and found[0] > max(wanted)
    is_one_column = set(found) == {1} and len(found) > len(wanted) and max(wanted) > 1
    has_own_layout = is_one_line or is_one_column
    results = [CaseResult(None)]
    if sum(found) == sum(wanted) and found != wanted:
        matching = Matching(output.matching.solution, Tokens(output.text_of(lines)))
        results = list(matching.by_tokens())
    # The count may be right by chance: one line has a value too many, and another lacks one.
    if not (has_own_layout or all(result.is_well_formed for result in results)):
        return []
    _set_aside_all_but(output, set(lines))
    return results


def _by_lines(output: Output) -> list[CaseResult]:
    if _has_too_many_answers(output):
        raise CannotJudge(_TOO_MANY)
    pairing = Pairing(output)
    borders = accumulate(map(len, output.matching.answers), initial=0)
    results = [_case(pairing, range(start, stop)) for start, stop in pairwise(borders)]
    _set_aside_all_but(output, {*pairing.line_of.values(), *pairing.unplaced})
    return results


def _has_too_many_answers(output: Output) -> bool:
    """A line that is printed twice in a row counts once, and lone values make no surplus."""
    words = output.words
    lines = [at for at in output.possible_answers() if not at or words[at] != words[at - 1]]
    found, wanted = output.lengths_of(lines), output.lengths
    return len(found) > len(wanted) and len(found) - found.count(1) > len(wanted) - wanted.count(1)


def _refuse_a_later_run(output: Output) -> None:
    """A run that crashes prints no answer, so it shows only in its command, such as `$ ./a`."""
    answers = output.filled()
    extra = [line for line, kind in enumerate(output.kinds) if kind == EXTRA]
    command = max((line for line in extra if line < answers[0]), default=None)
    if command is not None:
        again = [at for at in extra if at > command and output.texts[at] == output.texts[command]]
        if again and again[0] > answers[-1]:
            raise CannotJudge(_RUN_AGAIN.format(again[0] + 1))


def _refuse_a_judges_answer(output: Output) -> None:
    """Where the program printed no answer, a report's only answers are the expected ones."""
    first = output.filled()[0] + 1
    for kind, number, text in output.pieces():
        if kind == EXTRA and number <= first and _EXPECTED.match(text):
            raise CannotJudge(_NOT_YOURS.format(quote(text.strip())))


def _set_aside_all_but(output: Output, used: set[int]) -> None:
    for line in output.filled():
        if line not in used:
            output.set_aside(line, EXTRA)


def _case(pairing: Pairing, rows: range) -> CaseResult:
    """The result of the case that has these rows."""
    output = pairing.output
    lines = [pairing.line_of[j] for j in rows if j in pairing.line_of]
    text = output.text_of(lines)
    yours = ours = 0  # how many values the rows so far have, in the output and in the answer
    for j in rows:
        line, row = pairing.line_of.get(j), output.rows[j]
        if line is not None:
            printed = output.words[line]
            if mistake := printed_as_list(printed, output.characters) or wrong_length(printed, row):
                at, lacking = [yours + k for k in mistake.at], [ours + k for k in mistake.ours]
                return CaseResult(False, text, Mistake(mistake.reason, at, lacking), line + 1)
            yours += len(row)
        elif j not in pairing.unsure:
            return _lacking(pairing, rows, j, lines, ours)
        ours += len(row)
    if len(lines) < len(rows):
        return CaseResult(None)
    words = [word for line in lines for word in output.words[line]]
    result = output.matching.judge(pairing.case_of[rows.start], words, text)
    line_of_word = [line for line in lines for _ in output.words[line]]
    first_named = result.mistake.at[0] if result.mistake and result.mistake.at else 0
    return result._replace(line=line_of_word[first_named] + 1)


def _lacking(pairing: Pairing, rows: range, j: int, lines: list[int], ours: int) -> CaseResult:
    """For a case that has these lines, but none for row j, which starts at its value `ours`."""
    output = pairing.output
    target = "it" if len(rows) == 1 else quote(" ".join(output.rows[j]))
    if pairing.unplaced:
        reason = f"none of the lines that may be meant for {target} is right."
    elif not pairing.line_of:
        reason = "no line of your output looks like an answer."
    elif len(output.rows) - 1 in pairing.line_of:
        reason = f"your output has no line for {target}."
    else:
        reason = f"your output ends too soon, with no line for {target}."
    # Thousands of cases may share the unplaced lines, so each shows only a little of them.
    shown = sorted(lines + pairing.unplaced[: 5 * len(rows)])
    text = "\n".join(output.texts[line][:300] for line in shown)
    return CaseResult(False, text, Mistake(reason, (), [ours] if len(rows) > 1 else ()))
