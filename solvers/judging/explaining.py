"""Explain a rejected output: what is wrong with each case, and which text belongs to none."""

from itertools import accumulate, chain, pairwise, takewhile

from solvers.errors import quote
from solvers.judging import console, prompts
from solvers.judging.matching import CaseResult, Matching
from solvers.judging.mistakes import wrong_length
from solvers.judging.output import EXTRA, Output, is_made_of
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
    "Your output has more answers than the input asks for: they go on at line {}. "
    "If it shows two runs, copy only the last."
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
    console.set_aside_earlier_runs(output)
    return _by_tokens(output) or _by_lines(output)


def _by_tokens(output: Output) -> list[CaseResult]:
    """For an output with a layout of its own, such as all on one line, or a line for each value."""
    lines = output.answer_like()
    found, lengths = output.lengths_of(lines), output.lengths
    is_whole = sum(found) == sum(lengths) and found != lengths
    is_one_line = len(found) == 1 and found[0] > max(lengths) and len(lengths) > 1
    is_one_column = set(found) == {1} and len(found) > len(lengths) and max(lengths) > 1
    has_own_layout = (is_one_line or is_one_column) and 2 * sum(found) > sum(lengths)
    if not (is_whole or has_own_layout):
        return []
    tokens = Tokens(output.text_of(lines))
    matching = Matching(output.matching.solution, tokens)
    results = list(matching.by_tokens())
    if not (has_own_layout or all(result.is_well_formed for result in results)):
        return []
    _set_aside_all_but(output, set(lines))
    if is_whole:
        return results
    # With too many or too few values, the cases after the first wrong one are not judged.
    passed = list(takewhile(lambda result: result.right, results))[: len(matching.answers) - 1]
    start, rest = matching.borders[len(passed)], list(chain(*matching.expected[len(passed) :]))
    words = list(chain(*(output.words[line] for line in lines)))[start:]
    mistake = wrong_length("from here on, your output" if passed else "your output", words, rest)
    text = tokens.text[slice(*tokens.extent(start, len(tokens)))]
    return [*passed, CaseResult(False, text, mistake)]


def _by_lines(output: Output) -> list[CaseResult]:
    pairing = Pairing(output)
    if (line := pairing.surplus()) is not None:
        raise CannotJudge(_TOO_MANY.format(line + 1))
    borders = accumulate(map(len, output.matching.answers), initial=0)
    results = [_case(pairing, range(start, stop)) for start, stop in pairwise(borders)]
    _set_aside_all_but(output, {*pairing.line_of.values(), *pairing.unplaced})
    return results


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
        if line is None and j not in pairing.unsure:
            return _lacking(pairing, rows, j, lines, ours)
        if line is not None and len(output.words[line]) != len(row):
            reason, extra, lacking, *_ = wrong_length("your line", output.words[line], row)
            mistake = Mistake(reason, [yours + at for at in extra], [ours + at for at in lacking])
            return _on_line(output, CaseResult(False, text, mistake), line)
        yours, ours = yours + (0 if line is None else len(row)), ours + len(row)
    if len(lines) < len(rows):
        return CaseResult(None)
    words = [word for line in lines for word in output.words[line]]
    result = output.matching.judge(pairing.case_of[rows.start], words, text)
    line_of_word = [line for line in lines for _ in output.words[line]]
    at = result.mistake.at if result.mistake else ()
    return _on_line(output, result, line_of_word[at[0] if at else 0])


def _on_line(output: Output, result: CaseResult, line: int) -> CaseResult:
    """A line that is unlike an answer may be an editor's, so the reason allows for that."""
    mistake, words = result.mistake, output.words[line]
    is_text = words and not words[0].lstrip("-").isdigit()
    if mistake and is_text and not is_made_of(words, output.values):
        doubt = " If that line is not your program’s, then its own is missing."
        mistake = mistake._replace(reason=mistake.reason + doubt)
    return result._replace(mistake=mistake, line=line + 1)


def _lacking(pairing: Pairing, rows: range, j: int, lines: list[int], ours: int) -> CaseResult:
    """For a case that has these lines, but none for row j, which starts at its value `ours`."""
    output = pairing.output
    target = "it" if len(rows) == 1 else quote(" ".join(output.rows[j]))
    if not pairing.answers:
        reason = "no line of your output looks like an answer."
    elif pairing.unplaced:
        reason = f"none of the lines that may be meant for {target} is right."
    elif len(output.rows) - 1 in pairing.line_of:
        reason = f"your output has no line for {target}."
    else:
        reason = f"your output ends too soon, with no line for {target}."
    # Thousands of cases may share the unplaced lines, so each shows only a little of them.
    shown = sorted(lines + pairing.unplaced[: 5 * len(rows)])
    text = "\n".join(output.texts[line][:300] for line in shown)
    return CaseResult(False, text, Mistake(reason, (), [ours] if len(rows) > 1 else ()))
