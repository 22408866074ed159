"""Rows from a spreadsheet. They become tab-separated, and so tokens like any others."""

import re
from collections import Counter

from solvers.errors import quote
from solvers.scan import SPACES
from solvers.text import BREAK

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "，": "commas", "；": "semicolons"}

_GAP = SPACES.replace("\t", "")
_INNER_SPACE = re.compile(rf"[{_GAP}](?<=\S.)[{_GAP}]*+(?=\S)")
_QUOTED = re.compile(r'"(?<![^\t\n\r]")((?:[^"\n\r]|"")*+)"(?![^\t\n\r])')
_THOUSANDS = re.compile(r"\s*[-+]?\d{1,3}([,，]\d{3})+\s*")


def separator(text: str) -> str | None:
    """What stands between the cells, if most of the first lines look like a sheet's rows."""
    votes: Counter[str] = Counter()
    for line in BREAK.split(text[:20_000]):
        counts = {mark: line.count(mark) for mark in SEPARATORS}
        counts[" "] = len(re.findall(r"[^\s,;，；]\s(?<!\t)\s*(?=[^\s,;，；])", line))
        mark = max(counts, key=counts.__getitem__)
        if counts[mark] and not _THOUSANDS.fullmatch(line):  # `1,000` is no sign of cells
            votes[mark] += 1
    mark = max([*SEPARATORS, " "], key=votes.__getitem__)
    return mark if votes[mark] and mark != " " else None


def to_tabs(text: str, mark: str) -> str:
    """The same lines, with tabs between their cells and without the quotes around a cell."""

    def unquote(cell: re.Match[str]) -> str:
        return cell[1].replace("\t", mark).replace('""', '"')

    # Past a million quoted cells the quotes stay and are refused, which bounds the time.
    return _QUOTED.sub(unquote, text.replace(mark, "\t"), count=1_000_000)


def cells(line: str, count: int) -> list[str]:
    """A line's cells if it has `count`, with or without the empty columns at its sides."""
    for row in line, line.rstrip(), line.strip():
        if row.count("\t") + 1 == count:
            return [cell.strip() for cell in row.split("\t")]
    return []


def spaced_cell(text: str, start: int = 0, stop: int | None = None) -> tuple[int, str] | None:
    """The offset of the first cell that would be two tokens, and what to say about it."""
    space = _INNER_SPACE.search(text, start, len(text) if stop is None else stop)
    if space is None:
        return None
    at = space.start()
    left = re.split(r"[\t\n\r]", text[max(at - 200, 0) : at])[-1]
    right = re.split(r"[\t\n\r]", text[at : at + 200])[0]
    cell = quote((left + right).strip())
    return at, f"the cell {cell} holds a space. Each cell must hold exactly one name or number."
