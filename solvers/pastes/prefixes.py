"""Blank out the marks that quoting adds, so that all else keeps its line and column."""

import re
from itertools import islice

from solvers.pastes.labels import INPUT_LABEL
from solvers.text import BREAK, BREAKS, LINE

_QUOTE_MARKS = re.compile(rf"(?<![^{BREAKS}]) *>(?: ?>)*(?!\S)|\A>+(?=\d)")
_ONLY_NUMBERS = re.compile(r"(?m)^\s*\d[\d \t\r]*$")
_LINE_NUMBER = re.compile(r"\s*(\d{1,7})([.:)]|\s*\||(?! tests| cases))(?!\S)")
_OPENING_MARK = re.compile(r'(?m)(?:^|(?<=: ))(`+|")(?=\d+\s)')
_HEAD = 20_000
_MAX_TEXT, _MAX_LINES = 25_000_000, 300_000
"""Enough for any legal input. Each mend copies the text, so these bound the memory."""


def without_prefixes(text: str) -> tuple[str, str] | None:
    """The text without one kind of mark, and a note on that; or None."""
    if len(text) > _MAX_TEXT:
        return None
    if bare := _without_quote_marks(text):
        return bare, "The quote marks (>) at the start of the lines were taken off."
    if bare := _without_enclosing_marks(text):
        return bare, "The backticks or quotes around the input were taken off."
    if bare := _without_line_numbers(text):
        return bare, "The numbers that count up at the start of the lines were taken off."
    return None


def _without_quote_marks(text: str) -> str | None:
    head = text[:_HEAD]
    marks = _QUOTE_MARKS.search(head) if ">" in head else None
    if not marks or _ONLY_NUMBERS.search(text, 0, marks.start()):  # the input is above the quote
        return None
    text = "\n" + text
    for end in BREAKS:
        text = text.replace(end + marks[0], end + " " * len(marks[0]))
    return text[1:]


def _without_enclosing_marks(text: str) -> str | None:
    """For code in a chat, whose marks touch the numbers, and for a cell copied from a sheet."""
    head = text[:_HEAD]
    mark = _OPENING_MARK.search(head) if "`" in head or '"' in head else None
    if not mark or _ONLY_NUMBERS.search(text, 0, mark.start()):  # the input is above the mark
        return None
    inside, closing, after = text[mark.end() :].partition(mark[0])
    if not closing or not inside[-1].isdecimal() or after[:1].strip():
        return None
    blank = " " * len(closing)
    return "".join([text[: mark.start()], blank, inside, blank, after])


def _without_line_numbers(text: str) -> str | None:
    if not BREAK.search(text, 0, _HEAD):  # a flattened input, which is slow to search for lines
        return None
    pieces: list[str] = []
    done, due = 0, None
    for line in islice(LINE.finditer(text), _MAX_LINES):
        if number := _LINE_NUMBER.match(text, *line.span()):
            # A first line holds a count. One with more may be a table's row, numbered by its group.
            words = len(line[0][:200].split()) - 1
            is_first = words > 0 and (int(number[1]) == 1 or words < 4)
            if not ((int(number[1]), number[2]) == due if due else is_first):
                return None
            pieces += text[done : number.start(1)], " " * (number.end() - number.start(1))
            done, due = number.end(), (int(number[1]) + 1, number[2])
        elif line[0].isspace():
            continue
        elif due or not (line[0].startswith("```") or INPUT_LABEL.fullmatch(line[0][:50])):
            break
    return "".join([*pieces, text[done:]]) if len(pieces) > 2 else None
