"""Find the first thing that is wrong with a parsed input, and make the error for it."""

from solvers.errors import BrokenRule, InputError
from solvers.parsing.format_errors import MAY_LACK_A_LINE
from solvers.parsing.parser import ParsedInput
from solvers.pastes import labels
from solvers.pastes.below import first_token_below, has_data_below
from solvers.solution import BeforeSolving, Solution, solve_cases
from solvers.wording import quote


def solve_parsed(parsed: ParsedInput, before: BeforeSolving) -> Solution:
    """Solve an input that has all its values. Raises InputError if a case has no answer."""
    try:
        return solve_cases(parsed.problem, parsed.cases, parsed.cursor.limit_notes.values(), before)
    except BrokenRule as rule:
        # A line of the wrong length moves every later value, and so may be the real cause.
        raise _first_format_error(parsed) or parsed.locate(rule) from None


def first_error(parsed: ParsedInput) -> InputError:
    """Return the error for an input that lacks a value, is wrapped, or has more data below it."""
    error = _first_format_error(parsed) or parsed.fatal_error
    if error:
        return error
    if parsed.cursor.mismatch and not has_data_below(parsed):
        return parsed.cursor.mismatch.error(parsed.tokens)
    return _data_below_error(parsed)


def has_line_for_each_row(parsed: ParsedInput) -> bool:
    """Return whether the text has one line for each row.

    A line of the wrong length is then a typo, and not a long line that was wrapped.
    """
    by_lines = ParsedInput(parsed.problem, parsed.tokens, by_lines=True)
    if by_lines.fatal_error:
        return False
    if not has_data_below(by_lines):
        return True
    tokens, end = parsed.tokens, by_lines.end
    # A blank line between the rows and the data below shows that the input ends there.
    return tokens.line(end) > tokens.line(end - 1) + 1


def _data_below_error(parsed: ParsedInput) -> InputError:
    problem, below = parsed.problem, first_token_below(parsed)
    limit = problem.limits[0]
    count = len(parsed.cases) if problem.cases else parsed.cases[0].n
    reason = (
        f"we found more text after the end of the input: {quote(parsed.tokens.line_from(below))}. "
        f"{limit.described} is {count}. If this text is part of the input, "
        f"{'T or n' if problem.cases else 'n'} may be too small."
    )
    return parsed.tokens.error(reason, below)


def _first_format_error(parsed: ParsedInput) -> InputError | None:
    """Return the error for the first line of the wrong length, or word in place of a number."""
    tokens, mismatch = parsed.tokens, parsed.cursor.mismatch
    if mismatch and mismatch.start == 0 and _is_on_one_line(parsed):
        mismatch = None
    faults = [fault for fault in (mismatch, parsed.cursor.bad_value) if fault]
    if not faults:
        return None
    fault = min(faults, key=lambda one: one.start)

    found = tokens.line_from(fault.start)
    if labels.is_label(found) or labels.is_page_decoration(tokens.word(fault.start)):
        reason = f"the input ends early. We expected {fault.name}, but found {quote(found)}."
        return tokens.error(f"{reason} {MAY_LACK_A_LINE}", fault.start, fault.case)

    error = fault.error(tokens)
    is_complete = parsed.has_all_values and not has_data_below(parsed)
    may_be_shifted = fault is mismatch and not is_complete and not fault.is_cut_off(tokens)
    if may_be_shifted and not has_line_for_each_row(parsed):
        error.reason += " Check the lines above it too. A line may be missing or extra."
    return error


def _is_on_one_line(parsed: ParsedInput) -> bool:
    """Return whether the first line is too long because the whole input was pasted on one line."""
    tokens = parsed.tokens
    first_line_length = tokens.line_end(0)
    is_only_line = first_line_length == len(tokens) or bool(tokens.is_word[first_line_length])
    is_too_long_for_a_typo = first_line_length > 3
    return is_only_line or is_too_long_for_a_typo or not parsed.is_wrapped
