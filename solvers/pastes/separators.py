"""Numbers saved from a spreadsheet: its separators become tabs, and so spacing like any other."""

import re
from collections import Counter

from solvers.errors import InputError
from solvers.text import BREAK, SPACES, line_number
from solvers.text.tokens import Tokens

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
    """A text of the same length, with tabs for the separators and for the quotes around a cell."""

    def unquote(cell: re.Match[str]) -> str:
        return "\t" + cell[1].replace("\t", mark) + "\t"

    # Past a million quoted cells the quotes stay and are refused, which bounds the time.
    return _QUOTED.sub(unquote, text.replace(mark, "\t"), count=1_000_000)


def refuse_spaced_cell(tokens: Tokens, start: int, stop: int) -> None:
    """In `1,000 5` either the comma or the space is no separator, and we cannot tell which."""
    if space := _INNER_SPACE.search(tokens.scanned, *tokens.extent(start, stop)):
        reason = "a cell holds a space. Each cell of a sheet must hold exactly one value."
        raise InputError(reason, line_number(tokens.text, space.start()))
