"""CSV that a spreadsheet shows, and never runs."""

import csv
import io
import re
from collections.abc import Iterable

# Where a formula could begin: at the start of a cell, or after a semicolon, on which Excel splits
# in many countries. There it does not honour our quotes, so a line break starts a cell too. A
# spreadsheet may skip blanks and quotes before it looks for the formula's first character.
_FORMULA = re.compile(r"""(?:^|(?<=[;\r\n]))(?=[ \t"]*[=+\-@＝＋－＠])""")


def as_text(cell: str) -> str:
    return _FORMULA.sub("'", cell)


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """The rows as CSV, with an apostrophe before whatever in a string could be a formula.

    >>> csv_text([["=1+1", "a;=2+2", -3]])
    "'=1+1,a;'=2+2,-3\\r\\n"
    """
    text = io.StringIO()
    csv.writer(text).writerows(
        [as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()
