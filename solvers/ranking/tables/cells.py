"""Decide whether a text is a table, and split a table into rows of cells.

A table may be saved as CSV, copied from a spreadsheet with tabs, or written in Markdown.
"""

import csv
import io
import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from solvers.errors import LimitError
from solvers.ranking.format import MEMBERS, N
from solvers.ranking.tables import heads
from solvers.text import BREAK, LINE, SPACES, ZERO_WIDTH
from solvers.text.numerals import number_from_words

SEPARATORS = "\t|,;，；"
DATE_OR_ADDRESS = r"^\d{1,4}(?:[-/.年]\d\d?[-/.月]\d|:\d\d)|\w@\w"
# The largest class has 300 rows of about 310 cells, in 650,000 characters.
_MAX_ROWS = 1000
_MAX_COLUMNS = 500
_MAX_CHARACTERS = 2_000_000
_MAX_LINES = 30_000
# How much of a text we look at to decide whether it is a table.
_SAMPLE_CHARACTERS = 50_000
_SAMPLE_LINES = 100
_MAX_SEARCHED = 200
"""How much of a cell or a line we search. A longer one is no number, count or header."""
_PADDING = SPACES + ZERO_WIDTH + "\n"
_NO_ZERO_WIDTH = dict.fromkeys(map(ord, ZERO_WIDTH))


class Row(NamedTuple):
    """A row that is not empty. It has no empty cells at its end."""

    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if 0 <= column < len(self.cells) else ""


def find_separator(text: str, has_count: bool) -> str | None:
    """Return the character between the table's cells, or None if the text is not a table.

    A text is a table if more of its lines have cells than look like a judge's rows. Rows with only
    spaces are a table too if they have a header, or if no line gives n.
    """
    lines = LINE.findall(text[:_SAMPLE_CHARACTERS])[:_SAMPLE_LINES]
    if has_count and len(lines) == 1:  # the judge's input, with its line breaks lost
        return None
    counts = {count_in(line) for line in lines}
    other_lines = [line for line in lines if not _is_judge_row(line, counts)]
    judge_rows = len(lines) - len(other_lines)
    # A separator inside a quoted cell separates nothing.
    unquoted = re.sub(
        r'"[^"]*+"', lambda cell: re.sub(r"\W+", " ", cell[0]), "\n".join(other_lines)
    )

    votes = {one: sum(_has_cells(line, one) for line in unquoted.split("\n")) for one in SEPARATORS}
    # In `Ann;Bob;Cy;Dee;2,3,1` both would do. The one that comes first is between the names.
    separator = max(SEPARATORS, key=lambda one: (votes[one], one in "\t|", -text.find(one)))
    if votes[separator] > judge_rows:
        return separator
    lacks_count = not has_count and any(map(_ends_in_full_ballot, lines))
    has_header = judge_rows and any(map(_has_many_heads, lines))
    return " " if lacks_count or has_header else None


def split(text: str, separator: str) -> list[Row]:
    """Split a table into its rows. Raises LimitError if the table is too large for any class."""
    text = text.rstrip(SEPARATORS + " \r\n")  # Excel may write a million empty rows at the end.
    if len(text) > _MAX_CHARACTERS:
        raise _too_large()
    text = re.sub(r"(?m)^(?: ?>)++ ", "", BREAK.sub("\n", text))  # quote marks from a mail
    if text.count("\n") > _MAX_LINES:
        raise _too_large()
    try:
        rows = _rows(text, separator, has_quotes=separator not in " |")
    except csv.Error:  # A quote was never closed, so it is part of a cell.
        rows = _rows(text, separator, has_quotes=False)
    if len(rows) > _MAX_ROWS or any(len(row.cells) > _MAX_COLUMNS for row in rows):
        raise _too_large()
    return rows


def number_in(cell: str) -> int | None:
    """Return the number if the cell is only a number. A spreadsheet may write 2 as `2.0`."""
    if cell.isdecimal() and len(cell) < 10:
        return int(cell)
    found = re.fullmatch(
        r"\+?0*(\d{1,9})(?:[.,]0+)?", cell[:_MAX_SEARCHED].translate(_NO_ZERO_WIDTH)
    )
    return int(found[1]) if found else None


def only_number_in(cell: str) -> int | None:
    """Return the number of a cell such as `2` or `Group 2`."""
    numbers = re.findall(r"\d+", cell[:_MAX_SEARCHED])
    return number_in(numbers[0] if len(numbers) == 1 else cell)


def numbers_in(cell: str) -> list[int]:
    """Return the numbers of a cell such as `2`, `2 1 3` or `2>1>3`. Any other cell has none."""
    if cell[:1].isalpha():  # This is only quicker: a large table may have 100,000 such cells.
        return []
    number = number_in(cell)
    if number is not None:
        return [number]
    numbers = [number_in(part) for part in re.findall(rf"[^\s{SPACES},;>，；]+", cell)]
    return [] if None in numbers else [number or 0 for number in numbers]


def names_in(cell: str, split_at_spaces: bool = True) -> list[str]:
    """Return the names that share a cell. `Lee, Ann; Wu, Bob` has two."""
    for separator in "\n", "[;；]", "[,，、/&]| and ":
        parts = (part.strip(_PADDING + ",;，；、") for part in re.split(separator, cell))
        names = [part for part in parts if part]
        if len(names) > 1:
            return names
    return cell.split() if split_at_spaces else [cell]


def count_in(line: str) -> int | None:
    """Return n if the line gives only n, as in `3`, `n = 3` or `three`."""
    word = re.sub(r"^[nN] ?= ?", "", line[:_MAX_SEARCHED].strip(_PADDING))
    return number_in(word) or number_from_words(word)


def _is_judge_row(line: str, counts: set[int | None]) -> bool:
    """Return whether the line is names and then a ballot, with spaces between them."""
    line = line.strip(_PADDING)
    words = line.split()
    if len(words) <= MEMBERS or "\t" in line or number_in(words[-1]) is None:
        return False
    if not any(separator in line for separator in SEPARATORS):
        return True
    # A judge's name may have a comma in it. Then the row must have exactly n numbers.
    ballot = words[MEMBERS:]
    return len(ballot) in counts and all(map(number_in, ballot))


def _has_many_heads(line: str) -> bool:
    """Return whether more of the line's words are heads than four names could be by chance."""
    words = [word for word in line[:_MAX_SEARCHED].split() if not word.isdecimal()]
    return len(words) > MEMBERS and heads.count_known(words) > MEMBERS


def _ends_in_full_ballot(line: str) -> bool:
    """Return whether the words after the four names are the numbers 1 to n, in any order."""
    numbers = sorted(number_in(word) or 0 for word in line.lstrip("> ").split()[MEMBERS:])
    return bool(numbers) and numbers == list(range(1, len(numbers) + 1))


def _has_cells(line: str, separator: str) -> bool:
    """Return whether the separator splits the line into a header or a ballot, and not prose."""
    if separator not in line:
        return False
    cells = [cell for cell in map(str.strip, line[: 10 * _MAX_SEARCHED].split(separator)) if cell]
    if len(cells) > MEMBERS or heads.count_known(cells) > 1:
        return True
    has_enough_words = sum(len(names_in(cell)) for cell in cells) > MEMBERS
    return has_enough_words and any(map(numbers_in, cells[1:]))


def _rows(text: str, separator: str, has_quotes: bool) -> list[Row]:
    """Return the rows that are not empty. Stop after one row more than the limit."""
    if separator == " ":
        text = re.sub(f"[{SPACES}]+", " ", text)
    lines: Iterable[str] = io.StringIO(text)
    if separator in " |":  # These may also start and end a line.
        lines = (line.strip(separator + "\n") for line in lines)

    records: Iterable[tuple[int, list[str]]]
    if has_quotes:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        records = ((reader.line_num, cells) for cells in reader)
    else:
        records = enumerate((line.split(separator) for line in lines), 1)
    # A row of dashes and colons, such as the one below a Markdown header, counts as empty.
    records = (record for record in records if "".join(record[1]).strip(_PADDING + "-:"))

    rows = []
    for last_line, cells in islice(records, _MAX_ROWS + 1):
        line_breaks = "".join(cells).rstrip("\n").count("\n")  # A quoted cell may have some.
        cells = [cell.strip(_PADDING) for cell in cells]
        while not cells[-1]:
            cells.pop()
        rows.append(Row(last_line - line_breaks, _with_typed_row_split(cells)))
    return rows


def _with_typed_row_split(cells: list[str]) -> list[str]:
    """Split a first cell that has the names and also numbers, as `Ann Bob Cy Dee 2,3,1` gives."""
    first, *others = [cell for cell in cells if cell]
    words = first.split()
    has_names_and_numbers = len(words) > MEMBERS and all(map(numbers_in, words[MEMBERS:] + others))
    return words + others if has_names_and_numbers else cells


def _too_large() -> LimitError:
    return LimitError(f"This table is too large. Our limit is {N.hard} groups.")
