"""Change cells of grades.csv, and keep the teacher's columns, formulas, titles and empty rows."""

import csv
import io

_UTF8_WITH_BOM = "utf-8-sig"
"""Excel reads UTF-8 only if the file starts with a BOM."""


class EditableCsv:
    """All rows of a CSV file. The header is the first row that has the cell “program”."""

    def __init__(self, data: bytes) -> None:
        """Parse the file, which may be empty. Raise ValueError if it has rows but no header."""
        text = data.decode(_UTF8_WITH_BOM) or "program"
        for delimiter in ",;\t":  # in many countries, Excel saves with semicolons
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
            headers = [row for row in rows if "program" in row]
            if headers:
                self.rows = rows
                self.header = headers[0]
                self.delimiter = delimiter
                return
        raise ValueError("it has no column “program”")

    def get(self, row: list[str], column: str) -> str:
        """Return a row's cell, or "" if the row has no such cell."""
        index = self.header.index(column) if column in self.header else len(row)
        return row[index] if index < len(row) else ""

    def set(self, row: list[str], column: str, value: str) -> None:
        if column not in self.header:
            self._add_column(column)
        row += [""] * (len(self.header) - len(row))
        row[self.header.index(column)] = value

    def to_bytes(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter).writerows(self.rows)
        return text.getvalue().encode(_UTF8_WITH_BOM)

    def _add_column(self, column: str) -> None:
        """Add a column to the right of every cell, so that no cell is moved or lost."""
        width = max(map(len, self.rows)) + 1
        for row in filter(None, self.rows):
            row += [""] * (width - len(row))
        self.header[-1] = column
