"""A teacher's table as rows of cells, whether saved as CSV, copied from a sheet or in Markdown."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from solvers.text import BREAK, BREAKS, SPACES, line_number

LINE_BREAK = "\v"
"""Stands for a line break inside a cell. It is spacing, but no line's end."""
_MARKS = "\t|,;，；"
# These bound the time. The largest table has about 650,000 characters, lines of 2,100, and 95,000
# numbers.
_MAX_TEXT, _MAX_LINE, _MAX_NUMBERS, MAX_ROWS = 2_000_000, 20_000, 150_000, 1000
_PADDING = SPACES + "\xad\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff"
_QUOTED = rf'(?<![^,;\t{BREAKS}])"(?![{BREAKS}])(?:[^"]|"")*+"(?![^,;\t{BREAKS}])'
# A line, which goes on past a line break that is inside a quoted cell.
_LINE = re.compile(rf'(?:[^"{BREAKS}]++|{_QUOTED}|")++')
_BLANK = re.compile(rf'[-:"{_MARKS}{_PADDING}]*')  # or the rule below a Markdown header
_COLON_BEFORE_BALLOT = re.compile(r"(?<=\D)[:：](?=[ \d]++(?:[,;，；][ \d]++)++$)")  # `Dee: 2, 1`


class Row(NamedTuple):
    line: int
    stop: int
    """Where it stops in the paste."""
    text: str
    cells: list[str]
    """Without the empty ones at its end."""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def offset(self, column: int) -> int:
        """How many characters of the line stand before a cell."""
        offset = done = 0
        for content in self.cells[: column + 1]:
            offset = max(self.text.find(content, done), done)
            done = offset + len(content)
        return offset if column < len(self.cells) else done


def splits(text: str, start: int) -> Iterator[tuple[str, list[Row]]]:
    """For each separator that the text has, and last for spaces, the rows that it would make."""
    lines = list(islice(_lines(text, start), MAX_ROWS))
    marks = [mark for mark in _MARKS if any(mark in line for _, _, line in lines)]
    for mark in *marks, " ":
        yield mark, [Row(number, stop, line, _cells(line, mark)) for number, stop, line in lines]


def filled_columns(rows: list[Row]) -> list[int]:
    """Those in which any of the rows has something."""
    return sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})


def numbers_in(cell: str) -> list[int]:
    """2 and 3 for `Group 2;Group 3;`. A spreadsheet may have written 2 as `2.0`."""
    return [int(digits) for digits in re.findall(r"(\d{1,40})(?:\.0+\b)?", cell)]


def names_in(cell: str) -> list[str]:
    """The members that share a cell: `Ann Lee, Bob` holds two, and so does `Ann Bob`."""
    for marks in LINE_BREAK, ";；", "、,，/":  # from the strongest, for `Lee, Ann; Wu, Bob`
        names = [*filter(None, (name.strip(" ,;，；、") for name in re.split(f"[{marks}]", cell)))]
        if len(names) > 1:
            return names
    return cell.split()


def _lines(text: str, start: int) -> Iterator[tuple[int, int, str]]:
    """The number, the end and the text of each line that is not blank."""
    number, room = line_number(text, start), _MAX_NUMBERS
    for line in _LINE.finditer(text, start, start + _MAX_TEXT):
        number += len(BREAK.findall(text, start, line.start()))
        start = line.start()
        room -= len(numbers_in(line[0][:_MAX_LINE]))
        if len(line[0]) > _MAX_LINE or room < 0:
            return
        if not _BLANK.fullmatch(line[0]):
            yield number, line.end(), line[0]


def _cells(line: str, separator: str) -> list[str]:
    cells = [cell.strip(_PADDING) for cell in _split(line, separator)]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _split(line: str, separator: str) -> list[str]:
    if separator == " ":
        return [word for word in re.split(f"[{SPACES}]", line) if word.strip(_PADDING)]
    line = _COLON_BEFORE_BALLOT.sub(separator, line)
    # A sheet that is copied or drawn quotes nothing, so there a name keeps its quotes.
    if separator in "\t|" and not line.rstrip().endswith('"') and not BREAK.search(line):
        return line.split(separator)
    line = BREAK.sub(LINE_BREAK, line)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
