"""grades.csv as it stands, with the teacher's columns, formulas, titles and empty rows."""

import csv
import io

_UTF8_WITH_BOM = "utf-8-sig"
"""Excel reads no other UTF-8."""


class Table:
    def __init__(self, data: bytes) -> None:
        text = data.decode(_UTF8_WITH_BOM) or "program"
        for delimiter in ",;\t":  # in many countries, Excel saves with semicolons
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
            if headers := [row for row in rows if "program" in row]:
                self.rows, self.header, self.delimiter = rows, headers[0], delimiter
                return
        raise ValueError("no header")

    def get(self, row: list[str], column: str) -> str:
        place = self.header.index(column) if column in self.header else len(row)
        return row[place] if place < len(row) else ""

    def set(self, row: list[str], column: str, value: str) -> None:
        if column not in self.header:  # to the right of every cell, so that none is moved or lost
            width = max(map(len, self.rows))
            for other in filter(None, self.rows):
                other += [""] * (width + 1 - len(other))
            self.header[-1] = column
        row += [""] * (len(self.header) - len(row))
        row[self.header.index(column)] = value

    def data(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter).writerows(self.rows)
        return text.getvalue().encode(_UTF8_WITH_BOM)
