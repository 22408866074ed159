"""Write CSV in which a spreadsheet cannot take a user's text for a formula."""

import csv
import io
import re
from collections.abc import Iterable

# A formula can begin at the start of a cell. In many countries, Excel splits cells at semicolons
# and ignores our quotes. So a formula can also begin after a semicolon or a line break. A
# spreadsheet may skip spaces and quotes before it looks for the formula's first character.
_FORMULA = re.compile(r"""(?:^|(?<=[;\r\n]))(?=[ \t"]*[=+\-@＝＋－＠])""")


def as_text(cell: str) -> str:
    """Put an apostrophe before each part of a cell that could be a formula."""
    return _FORMULA.sub("'", cell)


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Return the rows as CSV, with each string made safe by `as_text`.

    >>> csv_text([["=1+1", "a;=2+2", -3]])
    "'=1+1,a;'=2+2,-3\\r\\n"
    """
    text = io.StringIO()
    csv.writer(text).writerows(
        [as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()
