"""A teacher's table as rows of cells, whether saved as CSV, copied from a sheet or in Markdown."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from solvers.text import BREAK, LINE, SPACES, ZERO_WIDTH
from solvers.text.numerals import spelt_number

MAX_ROWS, MAX_COLUMNS = 1000, 500
_MAX_TEXT, _MAX_LINES, _MAX_CELLS = 2_000_000, 30_000, 110_000
"""The largest class has 300 rows of about 310 cells, in 650,000 characters."""
_MARKS = "\t|,;，；"
_PADDING = SPACES + ZERO_WIDTH + "\n"
_SYMBOL = r"[/|\u2190-\u27ff]"  # bars, arrows and the like
_QUOTED = r'"[^"]*+"'
_TYPED_ROW = re.compile(rf"(?m)^(?:[^\s{_MARKS}]++ ++){{4}}\d++(?:, ?\d++)++ *+$")
"""As in `Ann Bob Cy Dee 2,3,1`, where spaces part the names and only the ballot has commas."""


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @property
    def count_of_groups(self) -> int | None:
        """The n of a row that gives only that."""
        word = re.sub(r"^[nN] ?= ?", "", self.filled[0])
        return number_in(word) or spelt_number(word) if len(self.filled) == 1 else None


class Table(NamedTuple):
    rows: list[Row]
    """None is empty, and all have as many cells."""
    separator: str

    @property
    def columns(self) -> list[int]:
        """Those that are not empty, counted from 0."""
        columns = zip(*(row.cells for row in self.rows), strict=True)
        return [at for at, cells in enumerate(columns) if any(cells)]


def table_in(text: str) -> Table | None:
    """None for a text that is empty, or is too large for a class."""
    text = text.rstrip(_MARKS + " \r\n")  # Excel may write a million empty rows at the end
    if len(text) > _MAX_TEXT or (text := BREAK.sub("\n", text)).count("\n") > _MAX_LINES:
        return None
    text = _TYPED_ROW.sub(lambda row: row[0].replace(",", " "), text)
    separator = _separator(text)
    try:
        rows = _rows(text, separator, quoting=separator not in " |")
    except csv.Error:  # a quote that is never closed, such as a ditto mark
        rows = _rows(text, separator, quoting=False)
    width = max((len(row.cells) for row in rows), default=0)
    if not 0 < width <= MAX_COLUMNS or len(rows) > MAX_ROWS or width * len(rows) > _MAX_CELLS:
        return None
    padded = [Row(line, cells + [""] * (width - len(cells))) for line, cells in rows]
    return Table(padded, separator)


def number_in(cell: str) -> int | None:
    """The number that a cell is, and no more. A spreadsheet may have written 2 as `2.0`."""
    if cell.isdecimal() and len(cell) < 10:
        return int(cell)
    found = re.fullmatch(r"\+?(\d{1,9})(?:[.,]0+)?", cell)
    return int(found[1]) if found else None


def items_in(cell: str) -> list[str]:
    """Those of a ballot that stands in one cell, as in `Group 2;Group 1;`, `2 1` or `21`."""
    if "".join(sorted(cell)) == "123456789"[: len(cell)]:
        return list(cell)
    numbers = _parts(cell, r"[\W_]+")
    if all(map(str.isdecimal, numbers)):
        return numbers
    return _listed(cell, "\n", "[;；]", "-?[>→]", "[,，、]", _SYMBOL)


def names_in(cell: str) -> list[str]:
    """The members that share a cell. `Lee, Ann; Wu, Bob` holds two."""
    return _listed(cell, "\n", "[;；]", "[,，、/&]| and ")


def _listed(cell: str, *marks: str) -> list[str]:
    """The parts between the first kind of mark that has any."""
    splits = (_parts(cell, mark) for mark in marks)
    return next((parts for parts in splits if len(parts) > 1), _parts(cell, "\n"))


def _parts(cell: str, mark: str) -> list[str]:
    parts = (part.strip(_PADDING + ",;，；、") for part in re.split(mark, cell))
    return list(filter(None, parts))


def _separator(text: str) -> str:
    """The mark that parts the most lines, and parts them most alike. Failing that, a space."""
    lines = LINE.findall(re.sub(_QUOTED, "x", text[:50_000]))[:100]
    unmarked = [line for line in lines if not set(line).intersection(_MARKS)]

    def score(mark: str) -> tuple[int, bool, int]:
        if mark == " ":  # Any title has spaces, so only lines that end as ballots do count.
            counts = [len(line.split()) for line in unmarked if line[-1].isdecimal()]
            counts = [count for count in counts if count > 4]
        else:
            counts = [line.count(mark) for line in lines if mark in line]
        alike = max(Counter(counts).values(), default=0)
        return len(counts) + alike, mark in "\t|", -text.find(mark) if mark != " " else -len(text)

    best = max(_MARKS + " ", key=score)
    return best if score(best)[0] else " "


def _rows(text: str, separator: str, quoting: bool) -> list[Row]:
    """At most one more than MAX_ROWS, each without the empty cells at its end."""
    if separator == " ":
        text = re.sub(f"[{SPACES}]+", " ", text)
    edge = separator if separator in " |" else ""
    lines = (line.strip(edge + "\n") if edge else line for line in io.StringIO(text))
    records: Iterable[tuple[int, list[str]]]
    if quoting:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        records = ((reader.line_num, cells) for cells in reader)
    else:
        records = enumerate((line.split(separator) for line in lines), 1)
    # Dashes and colons alone are a rule, such as the one below a Markdown header.
    filled = (record for record in records if "".join(record[1]).strip(_PADDING + "-:"))
    rows = []
    for last_line, cells in islice(filled, MAX_ROWS + 1):
        line = last_line - "".join(cells).rstrip("\n").count("\n")
        cells = [cell.strip(_PADDING) for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        rows.append(Row(line, cells))
    return rows
