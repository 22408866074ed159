"""Blank out what quoting and spreadsheets add to an input.

We replace characters with spaces and never remove one, so that an error's line and column are
still true for the text that the user sees.
"""

import re
from collections import Counter
from itertools import islice

from solvers.text import BREAKS, LINE

_QUOTE_MARKS = rf"[{BREAKS}]( ?>(?: ?>){{0,9}})(?![^\s\d])"
_LINE_NUMBER = r"\s*+(\d{1,7})([.:)]|\s*+\||)(?!\S)"
_LINE_WITH_THOUSANDS = r"(?m)^\d{1,3}(?:[,，]\d{3})++\s*?$"
_SEPARATORS = ",;，；"
_SAMPLE_SIZE = 20_000
"""How many characters we look at to choose a clean-up."""
# Each clean-up copies the text, so these limits bound the memory. Any legal input is within them.
_MAX_CHARACTERS = 25_000_000
_MAX_LINES = 300_000
_MAX_FIRST_LINE = 100
"""Enough characters for a line number and a count."""


def clean_up(text: str, start: int) -> tuple[str, list[str]]:
    """Return the text with its input cleaned up, and a note for each change.

    The input begins at the offset `start`. Each step below returns None if it has nothing to do.
    """
    notes = []
    for step, note in (
        (_without_quote_marks, "We removed the “>” at the start of each line."),
        (_without_closing_quote, "We removed the quotes around the input."),
        (_without_line_numbers, "We removed the line numbers at the start of each line."),
    ):
        cleaned = step(text, start) if len(text) <= _MAX_CHARACTERS else None
        if cleaned:
            text = cleaned
            notes.append(note)
    cleaned = _without_separators(text, start)
    if cleaned:
        return cleaned, [*notes, "We read the text as cells from a spreadsheet."]
    return text, notes


def _without_quote_marks(text: str, start: int) -> str | None:
    """Blank out the `> ` that a mail or a chat puts before each line."""
    prefixes = Counter(re.findall(_QUOTE_MARKS, text[start : start + _SAMPLE_SIZE]))
    if not prefixes:
        return None
    commonest = [prefix for prefix, _ in prefixes.most_common(3)]
    text = "\n" + text  # so that the first line follows a line break too
    for prefix in sorted(commonest, key=len, reverse=True):
        for line_break in BREAKS:
            text = text.replace(line_break + prefix, line_break + " " * len(prefix))
    return text[1:]


def _without_closing_quote(text: str, start: int) -> str | None:
    """Blank out the backticks or `"` that touch the last value, if the same ones open the input."""
    opening = re.search(r'(?:`+|")\Z', text[max(start - 3, 0) : start])
    end = text.find(opening[0], start) if opening else -1
    if not opening or end < 0:
        return None
    return text[:end] + " " * len(opening[0]) + text[end + len(opening[0]) :]


def _without_line_numbers(text: str, start: int) -> str | None:
    """Blank out numbers that count up at the start of the lines, until a line has no number."""
    first_line = LINE.match(text[start : start + _MAX_FIRST_LINE])
    is_number_and_count = first_line and len(first_line[0].replace("|", " ").split()) == 2
    if not is_number_and_count:
        return None
    line_number = re.compile(_LINE_NUMBER)
    pieces: list[str] = []
    copied = 0
    expected = None  # the next line's number, and the punctuation after it
    for line in islice(LINE.finditer(text, start), _MAX_LINES):
        found = line_number.match(text, *line.span())
        if not found and line[0].isspace():
            continue
        if not found:
            break
        number, punctuation = int(found[1]), found[2]
        if expected and (number, punctuation) != expected:
            return None
        pieces += text[copied : line.start()], " " * len(found[0])
        copied = found.end()
        expected = number + 1, punctuation
    has_several_lines = len(pieces) > 2
    return "".join([*pieces, text[copied:]]) if has_several_lines else None


def _without_separators(text: str, start: int) -> str | None:
    """Blank out the commas or semicolons, and the quotes, of CSV.

    The first line that has several values decides. `1,000` alone on a line does not make the
    text CSV.
    """
    sample = re.sub(_LINE_WITH_THOUSANDS, "", text[start : start + _SAMPLE_SIZE])
    line = next((line for line in LINE.findall(sample) if not line.strip().isdecimal()), "")
    separator = max(_SEPARATORS, key=line.count)
    has_cells = re.search(rf'\d{separator}|{separator} ?\d|"\d+"', line)
    has_spaced_numbers = re.search(r"\d +\d", line)
    if not has_cells or has_spaced_numbers:
        return None
    # One emoji makes Python store a text at four bytes a character, so we leave the title out.
    rest = text[start:]
    if len(rest) > _MAX_CHARACTERS and not rest.isascii():
        return None
    return " " * start + rest.replace(separator, " ").replace('"', " ")
