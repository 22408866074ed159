"""Blank out what quoting and spreadsheets add to an input. All else keeps its line and column."""

import re
from collections import Counter
from itertools import islice

from solvers.text import BREAKS, LINE

_QUOTE_MARKS = rf"[{BREAKS}]( ?>(?: ?>){{0,9}})(?![^\s\d])"
_LINE_NUMBER = r"\s*+(\d{1,7})([.:)]|\s*+\||)(?!\S)"
_THOUSANDS = r"(?m)^\d{1,3}(?:[,，]\d{3})++\s*?$"
_SEPARATORS = ",;，；"
_HEAD = 20_000
_MAX_TEXT, _MAX_LINES = 25_000_000, 300_000
"""Enough for any legal input. Each mend copies the text, so these bound the memory."""


def without_quoting(text: str, start: int) -> tuple[str, list[str]]:
    """The text without quote marks, line numbers and a closing mark, and a note for each."""
    notes = []
    for mend, what in (
        (without_quote_marks, "The quote marks (>) at the start of the lines"),
        (_without_closing_mark, "The backticks or quotes around the input"),
        (_without_line_numbers, "The numbers that count up at the start of the lines"),
    ):
        if len(text) <= _MAX_TEXT and (mended := mend(text, start)):
            text = mended
            notes.append(f"{what} were taken off.")
    return text, notes


def without_separators(text: str, start: int) -> tuple[str, list[str]]:
    """The same for a spreadsheet's commas, semicolons and quotes.

    The first line with several values decides. The comma of a line such as `1,000` is no sign.
    """
    head = re.sub(_THOUSANDS, "", text[start : start + _HEAD])
    line = next((line for line in LINE.findall(head) if not line.strip().isdecimal()), "")
    mark = max(_SEPARATORS, key=line.count)
    has_cells = re.search(rf'\d{mark}|{mark} ?\d|"\d+"', line) and not re.search(r"\d +\d", line)
    # One emoji makes a text four bytes a character, so the copy leaves the title out.
    rest = text[start:] if has_cells else ""
    if not rest or (len(rest) > _MAX_TEXT and not rest.isascii()):
        return text, []
    copy = " " * start + rest.replace(mark, "\t").replace('"', "\t")
    return copy, ["It was read as a spreadsheet’s cells."]


def without_quote_marks(text: str, start: int) -> str | None:
    marks = Counter(re.findall(_QUOTE_MARKS, text[start : start + _HEAD]))
    if not marks:
        return None
    text = "\n" + text
    for mark in sorted(dict(marks.most_common(3)), key=len, reverse=True):
        for end in BREAKS:
            text = text.replace(end + mark, end + " " * len(mark))
    return text[1:]


def _without_closing_mark(text: str, start: int) -> str | None:
    """For code in a chat, whose marks touch the numbers, and for a cell copied from a sheet."""
    opening = re.search(r'(?:`+|")\Z', text[max(start - 3, 0) : start])
    end = text.find(opening[0], start) if opening else -1
    if not opening or end < 0:
        return None
    return text[:end] + " " * len(opening[0]) + text[end + len(opening[0]) :]


def _without_line_numbers(text: str, start: int) -> str | None:
    """They count up from the line with the first count, down to a line that has no number."""
    first_line = LINE.match(text[start : start + 100])
    if not first_line or len(first_line[0].replace("|", " ").split()) != 2:
        return None
    numbered = re.compile(_LINE_NUMBER)
    pieces: list[str] = []
    done, due = 0, None
    for line in islice(LINE.finditer(text, start), _MAX_LINES):
        number = numbered.match(text, *line.span())
        if not number and line[0].isspace():
            continue
        if not number:
            break
        if due and (int(number[1]), number[2]) != due:
            return None
        pieces += text[done : line.start()], " " * len(number[0])
        done, due = number.end(), (int(number[1]) + 1, number[2])
    return "".join([*pieces, text[done:]]) if len(pieces) > 2 else None
