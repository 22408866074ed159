"""A teacher's table as rows of cells, whether saved as CSV, copied from a sheet or in Markdown."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from solvers.errors import InputError
from solvers.ranking.rules import MEMBERS
from solvers.text import BREAK, BREAKS, SPACES, line_number

_SEPARATORS = "\t,;，；|"
# The largest table takes about 650,000 characters, and lines of 2,100.
_MAX_TEXT, _MAX_LINE, _MAX_LINES = 2_000_000, 20_000, 1000
_PADDING = SPACES + "\xad\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff"
_QUOTED = rf'(?<![^,;\t{BREAKS}])"(?![{BREAKS}])(?:[^"]|"")*+"(?![^,;\t{BREAKS}])'
# A line, which goes on past a line break that is inside a quoted cell.
_LINE = re.compile(rf'(?:[^"{BREAKS}]++|{_QUOTED}|")++')
_BLANK = re.compile(rf'[-:"{_SEPARATORS}{_PADDING}]*')  # or the rule below a Markdown header
_ENDS_IN_NUMBER = re.compile(rf'([{_SEPARATORS}])?[" ]*+[+＋]?(?<!\d)\d++\W*+$')
_COLON_BEFORE_BALLOT = re.compile(r"(?<=\D)[:：](?=[ \d]++(?:[,;，；][ \d]++)++$)")  # `Dee: 2, 1`
_WHOLE_BALLOT = re.compile(r"\d{1,3}(?:[ ,;，；>→]+\d{1,3})+;?")  # in one cell, as forms write it


class Row(NamedTuple):
    line: int
    stop: int
    """Where it stops in the paste."""
    text: str
    cells: list[str]
    """Without the empty ones at its end."""
    numbers: list[int | None]
    """Each cell's number, up to the last cell that has one."""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def error(self, reason: str, cell: int, kind: type[InputError] = InputError) -> InputError:
        """An error that points at one of its cells, counted from 0."""
        error, done = kind(reason, self.line), 0
        for content in self.cells[: cell + 1]:
            error.column = max(self.text.find(content, done), done)
            done = error.column + len(content)
        return error


def read_rows(text: str, start: int) -> tuple[str, list[Row]]:
    """The separator, which is a space if there is no other, and the rows that are not blank."""
    lines = list(islice(_lines(text, start), _MAX_LINES))
    votes = Counter(filter(None, (_separator(line) for _, _, line in lines)))
    separator = votes.most_common(1)[0][0] if votes else " "
    rows = [row_of(number, stop, line, _split(line, separator)) for number, stop, line in lines]
    return separator, _closed_up(rows)


def row_of(line: int, stop: int, text: str, cells: list[str]) -> Row:
    cells = [cell.strip(_PADDING) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    if len(cells) > MEMBERS and _WHOLE_BALLOT.fullmatch(cells[-1]):
        cells[-1:] = re.findall(r"\d+", cells[-1])
    numbers = [
        int(cell.replace("＋", "+")) if re.fullmatch(r"[-+＋]?\d{1,40}", cell) else None
        for cell in cells
    ]
    while numbers and numbers[-1] is None:
        numbers.pop()
    return Row(line, stop, text, cells, numbers)


def _closed_up(rows: list[Row]) -> list[Row]:
    """Merged cells leave empty columns between the places: `2,,3,,1` becomes `2,3,1`.

    A column stays if any ballot has something in it, since a place may then be missing.
    """
    ballots = [row for row in rows if len(row.numbers) > MEMBERS]
    if not ballots:
        return rows
    _, _, _, widest, numbers = max(ballots, key=lambda row: len(row.numbers))
    tail = takewhile(lambda at: numbers[at] or not widest[at], reversed(range(len(numbers))))
    places = [at for at in tail if numbers[at]]
    used = {at for row in ballots for at, cell in enumerate(row.cells) if cell}
    gaps = set(range(min(places, default=len(numbers)), len(numbers))) - used

    def close_up(row: Row) -> Row:
        cells = [cell for at, cell in enumerate(row.cells) if at not in gaps]
        return row_of(row.line, row.stop, row.text, cells)

    # A header that is narrower than the ballots has no gaps.
    return [close_up(row) if gaps and len(row.cells) >= len(numbers) else row for row in rows]


def _lines(text: str, start: int) -> Iterator[tuple[int, int, str]]:
    number = line_number(text, start)
    for line in _LINE.finditer(text, start, start + _MAX_TEXT):
        number += len(BREAK.findall(text, start, line.start()))
        start = line.start()
        if len(line[0]) > _MAX_LINE:
            return
        if not _BLANK.fullmatch(line[0]):
            yield number, line.end(), line[0]


def _separator(line: str) -> str | None:
    """What the line has enough of to make a row, or else what stands before its last number."""
    if enough := [mark for mark in _SEPARATORS if line.count(mark) >= MEMBERS]:
        return min(enough, key=line.index)
    last = _ENDS_IN_NUMBER.search(line[-200:])
    if last and last[1] and (line.count(last[1]) > 2 or len(line.split()) > MEMBERS):
        return last[1]
    return " " if last and len(line.split()) > MEMBERS else None


def _split(line: str, separator: str) -> list[str]:
    if separator == " ":
        return [word for word in re.split(f"[{SPACES}]", line) if word.strip(_PADDING)]
    line = _COLON_BEFORE_BALLOT.sub(separator, line)
    # A sheet that is copied or drawn quotes nothing, so there a name keeps its quotes.
    if separator in "\t|" and not line.rstrip().endswith('"') and not BREAK.search(line):
        return line.split(separator)
    return next(csv.reader([BREAK.sub(" ", line)], delimiter=separator, skipinitialspace=True))
