"""Decide whether the text below an input can be ignored."""

import re
from collections.abc import Iterator

from solvers.judging.matching import accepts
from solvers.parsing.parser import ParsedInput
from solvers.pastes import labels
from solvers.solution import Solution
from solvers.text import BREAKS

_NUMBER_STARTS_LINE = rf"(?:\A|[{BREAKS}])[^\w{BREAKS}]*+\d"
_NUMBER_FOLLOWS_NUMBER = r"\d\W{1,3}\d"
_MAX_SEARCHED = 20_000
# How many values an answer with no heading needs before we are sure that it is an answer.
_SURE_VALUES = 5
_SURE_VALUES_IN_ONE_LINE = 10


def first_token_below(parsed: ParsedInput) -> int:
    """Return the index of the first token after the input, skipping code fences and the like."""
    return labels.skip_page_decoration(parsed.tokens, parsed.end)


def has_data_below(parsed: ParsedInput) -> bool:
    """Return whether the text after the last case may be more data, and not a label or prose."""
    tokens, below = parsed.tokens, first_token_below(parsed)
    if below == len(tokens) or labels.is_label(tokens.line_from(below)):
        return False
    if not tokens.is_word[below]:
        return True
    if tokens.word(parsed.end).startswith("```"):  # The input was in a code block, which ends here.
        return False
    if tokens.line_end(below) - below == parsed.cursor.words_row_length:  # another row of names
        return True
    start = tokens.span(below)[0]
    text = tokens.text[start : start + _MAX_SEARCHED]
    return re.search(f"{_NUMBER_STARTS_LINE}|{_NUMBER_FOLLOWS_NUMBER}", text) is not None


def has_answer_below(parsed: ParsedInput, solution: Solution) -> bool:
    """Return whether the data below the input is surely the input's answer, copied along."""
    size = len(solution.output.split())
    has_heading = parsed.tokens.is_word[parsed.end]  # or a code fence
    # A few more values may be an answer by chance, when in truth T or n is too small.
    is_one_line = solution.output.count("\n") == 1
    enough_values = _SURE_VALUES_IN_ONE_LINE if is_one_line else _SURE_VALUES
    if size < enough_values and not has_heading:
        return False
    return any(accepts(solution, output) for output in _outputs_below(parsed, size))


def _outputs_below(parsed: ParsedInput, size: int) -> Iterator[list[str]]:
    """Yield the `size` tokens below the input, or below their heading, if no number follows."""
    tokens, below = parsed.tokens, first_token_below(parsed)
    starts = [below]
    if tokens.is_word[below]:
        starts.append(labels.skip_page_decoration(tokens, tokens.line_end(below)))
    for start in starts:
        stop = start + size
        is_above_words = stop < len(tokens) and not re.match(r"\W*\d", tokens.word(stop))
        if stop == len(tokens) or is_above_words:
            yield tokens.words(start, stop)
