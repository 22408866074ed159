"""Read a class's ballots from a teacher's spreadsheet.

Only the header row says what a column is. We never guess, because a wrong guess gives a wrong
winner. A table that we cannot use is refused, and the teacher renames or deletes a column.

    cells.py         decides whether a text is a table, and splits it into cells
    layout.py        finds the header and the ballots' rows, among titles and remarks
    headed_rows.py   reads the rows below a header, whose heads heads.py knows
    bare_rows.py     reads the rows of a table that has no header
    ballots.py       checks that each group has one full ballot, and builds the judge's input
"""

from solvers.errors import TableError
from solvers.problem import Table
from solvers.ranking.format import MEMBERS, NAME_LENGTH, Course, N
from solvers.ranking.tables import cells, heads
from solvers.ranking.tables.ballots import Ballots, build_course
from solvers.ranking.tables.bare_rows import read_bare_rows
from solvers.ranking.tables.headed_rows import read_headed_rows
from solvers.ranking.tables.layout import find_layout
from solvers.wording import listed, quote, quote_lines

_GROUPS_READ_BACK = 4
"""How many groups the note names, after the ballot's first."""
_LAYOUTS = (
    "A table needs the headings “Group” and “Member 1” to “Member 4”. If the cells are group "
    "numbers, best first, the other headings are “1st”, “2nd” and so on. If the cells are places, "
    "the other headings are “Place of group 1”, “Place of group 2” and so on."
)


def read(text: str, has_count: bool) -> Table[Course] | None:
    """Read a text that is a table. Return None for any other text."""
    separator = cells.find_separator(text, has_count)
    if separator is None:
        return None
    ignored_lines = None
    try:
        layout = find_layout(cells.split(text, separator))
        ignored_lines = _describe(layout.ignored_rows)
        rows = layout.rows
        ballots = read_headed_rows(layout.header, rows) if layout.header else read_bare_rows(rows)
        course = build_course(ballots, layout)
    except TableError as error:
        if separator == " ":
            error.reason += " If a cell has a space in it, put commas or tabs between the cells."
        error.layouts, error.ignored_lines = _LAYOUTS, ignored_lines
        raise

    notes = [_read_back(course, ballots)]
    if ballots.ignored_heads:
        notes.append(
            f"We ignored these columns: {listed([*map(quote, ballots.ignored_heads)], 5)}."
        )
    if ignored_lines:
        notes.append(f"We ignored {ignored_lines}.")
    spaced = [name for entry in ballots.entries for name in entry.names if len(name.split()) > 1]
    if spaced:
        notes.append(f"A judge’s names have no spaces, so we wrote “_” in {quote(spaced[0])}.")
    longest_name = max(len(name) for group in course.groups for name in group.names)
    sizes = (N, course.n), (NAME_LENGTH, longest_name)
    return Table(course, notes, [limit.note_on(size) for limit, size in sizes if size > limit.high])


def blank(n: int) -> list[list[object]]:
    """Return the rows of an empty table for n groups, for a teacher to fill in."""
    members = [f"Member {number}" for number in range(1, MEMBERS + 1)]
    places = [heads.ordinal(place) for place in range(1, n + 1)]
    empty_cells = [""] * (MEMBERS + n)
    return [["Group", *members, *places], *([group, *empty_cells] for group in range(1, n + 1))]


def _read_back(course: Course, ballots: Ballots) -> str:
    """Say one ballot in words, so that the teacher can see whether we understood the table."""

    def shows_the_layout(ballot: list[int]) -> bool:
        # A ballot such as 2 1 3 means the same as a list of groups and as a list of places.
        return any(ballot[group - 1] != place for place, group in enumerate(ballot, 1))

    voter = next((k for k, group in enumerate(course.groups) if shows_the_layout(group.ballot)), 0)
    first, *rest = course.groups[voter].ballot
    then = "".join(f", then {group}" for group in rest[:_GROUPS_READ_BACK]) + (
        ", and so on" if rest[_GROUPS_READ_BACK:] else ""
    )
    order = "" if ballots.has_group_column else ", with the groups numbered from the top"
    ballot = f"Group {voter + 1} put group {first} first{then}."
    return f"We read this as a table{order}. Please check one ballot: {ballot}"


def _describe(rows: list[cells.Row]) -> str | None:
    lines = [quote_lines(row.line, row.line, " ".join(row.filled)) for row in rows]
    return listed(lines, 3) or None
