"""Write the notes on what we cleaned up or ignored in a paste."""

from collections.abc import Iterator

from solvers.parsing.parser import ParsedInput
from solvers.pastes import labels
from solvers.text import BREAK, BREAKS, SPACES, ZERO_WIDTH, count_non_ascii, line_number
from solvers.wording import quote, quote_lines

_MAX_SEARCHED_BELOW = 5000
_BLANK = SPACES + BREAKS + ZERO_WIDTH


def notes_on(parsed: ParsedInput, is_title_used: bool = False) -> Iterator[str]:
    """Yield a note for each way in which the paste differs from a judge's input."""
    tokens, cursor = parsed.tokens, parsed.cursor
    above = lines_above(tokens.text, tokens.start)
    if above and not is_title_used:
        yield f"We ignored {above}, before the input."
    if cursor.counts_in_words:
        first = cursor.counts_in_words[0]
        yield (
            f"Line {tokens.line(first)} has a number in words ({quote(tokens.word(first))}). "
            "We read it as a number. A judge sends digits."
        )
    if cursor.mismatch and not parsed.is_wrapped:
        yield (
            f"The whole input is on line {tokens.line(0)}. A program that reads line by line "
            "would fail on it. The file input.txt has the same input with line breaks."
        )

    below = tokens.scanned[tokens.span(parsed.end)[0] :] if parsed.end < len(tokens) else ""
    non_ascii_in_text = (
        sum(map(count_non_ascii, [below, *cursor.words_read])) if tokens.non_ascii else 0
    )
    if tokens.non_ascii > non_ascii_in_text:
        yield (
            "The input has special spaces, invisible characters or full-width digits. Your "
            "program may not read them. The file input.txt has the same input without them."
        )
    if below:
        yield f"We ignored {lines_below(parsed)}, after the input."
        if any(
            labels.is_label(line, labels.INPUT) for line in below[:_MAX_SEARCHED_BELOW].splitlines()
        ):
            yield "There seems to be a second input further down. We solved only the first input."


def lines_above(text: str, start: int) -> str | None:
    """Describe the text before the offset `start`. Return None if that text is blank."""
    above = text[:start].rstrip(_BLANK + '>`"')  # Quote marks get a note of their own.
    words = above.lstrip(_BLANK)
    if not words:
        return None
    first_line = BREAK.split(words[: labels.MAX_SEARCHED])[0].strip()
    first, last = line_number(above, len(above) - len(words)), line_number(above, len(above))
    if first == line_number(text, start):
        return f"the start of {quote_lines(first, first, first_line)}"
    if last == line_number(text, start):
        return f"{quote_lines(first, last - 1, first_line)} and the start of line {last}"
    return quote_lines(first, last, first_line)


def lines_below(parsed: ParsedInput) -> str:
    """Describe the text after the last case. There must be some."""
    tokens = parsed.tokens
    start, stop = tokens.extent(parsed.end, len(tokens))
    first = line_number(tokens.text, start)
    last = first - 1 + line_number(tokens.text, stop, start)
    lines = quote_lines(first, last, tokens.line_from(parsed.end))
    starts_a_line = tokens.line_end(parsed.end - 1) == parsed.end
    return lines if starts_a_line else f"the rest of {lines}"
