"""Show one possible meaning (a reading) of an unclear paste as a diff of the paste."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

from solvers.text import BREAK, line_number
from solvers.wording import visible

if TYPE_CHECKING:
    from solvers.pastes.readings import Edit

_CONTEXT_LINES = 3
_MAX_LINES = 6
_MAX_WIDTH = 80
_MAX_CHARACTERS = 100_000
"""How much of the paste we look at on each side of a change."""


class Line(NamedTuple):
    kind: Literal["same", "removed", "added"]
    number: int | None
    """The line's number in the paste. An added line has none."""
    text: str


def preview(paste: str, edit: Edit) -> list[Line]:
    """Return the lines that the edit removes and adds, with a few unchanged lines around them."""
    # The edit may start or end inside a line. `prefix` and `suffix` are the rest of those lines.
    *above, prefix = BREAK.split(paste[max(edit.start - _MAX_CHARACTERS, 0) : edit.start])
    suffix, *below = BREAK.split(paste[edit.stop : edit.stop + _MAX_CHARACTERS])
    removed = paste[edit.start : min(edit.stop, edit.start + _MAX_CHARACTERS)]
    if len(prefix) > _MAX_WIDTH // 2:
        prefix = "…" + prefix[-_MAX_WIDTH // 2 :]
    first = line_number(paste, edit.start)
    last = line_number(paste, edit.stop)

    old = BREAK.split(prefix + removed + suffix)
    new = BREAK.split(prefix + edit.replacement + suffix)
    if old[-1].strip() == new[-1].strip():  # The edit ends where a line starts.
        below.insert(0, new.pop())
        old.pop()
        last -= 1
    return [
        *_lines("same", above, first - len(above))[-_CONTEXT_LINES:],
        *_shortened(_lines("removed", old, first)),
        *(Line("added", None, _cut(text)) for text in new if text.strip()),
        *_lines("same", below[: 2 * _CONTEXT_LINES], last + 1)[:_CONTEXT_LINES],
    ]


def _lines(kind: Literal["same", "removed"], texts: list[str], first: int) -> list[Line]:
    """Give each line its number, and leave out the blank lines."""
    numbered = enumerate(texts, first)
    return [Line(kind, number, _cut(text)) for number, text in numbered if text.strip()]


def _shortened(lines: list[Line]) -> list[Line]:
    if len(lines) <= _MAX_LINES:
        return lines
    return [*lines[: _MAX_LINES - 1], Line("removed", None, "… and more lines")]


def _cut(text: str) -> str:
    return visible(text[:_MAX_WIDTH]) + ("…" if len(text) > _MAX_WIDTH else "")
