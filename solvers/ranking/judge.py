"""Name the first line of an output that has the wrong group or the wrong rank."""

from solvers.problem import Mistake
from solvers.ranking.format import MEMBERS
from solvers.ranking.solve import Standing, Standings
from solvers.wording import quote

WIDTH = 1 + MEMBERS
"""The number of tokens in a line of the answer: a rank, and the names."""


def judge(standings: Standings, tokens: list[str]) -> Mistake | None:
    """Check the order of the groups first, because a wrong order makes the ranks wrong too."""
    rows = standings.rows
    return _wrong_group(rows, _teams(tokens)) or _wrong_rank(rows, tokens[::WIDTH])


def _teams(tokens: list[str]) -> list[list[str]]:
    """Return the names in each line of an output."""
    return [tokens[at + 1 : at + WIDTH] for at in range(0, len(tokens), WIDTH)]


def _describe(row: Standing) -> str:
    return f"group {row.group} (sum {row.total})"


def _wrong_group(rows: list[Standing], teams: list[list[str]]) -> Mistake | None:
    for line, (row, team) in enumerate(zip(rows, teams, strict=True)):
        if team != row.names:
            first_name = line * WIDTH + 1
            at = [first_name + k for k in range(MEMBERS) if team[k] != row.names[k]]
            reason = _explain_wrong_group(rows, line, teams)
            return Mistake(reason, at=at, ours=at, drawable=True)
    return None


def _explain_wrong_group(rows: list[Standing], line: int, teams: list[list[str]]) -> str:
    row = rows[line]
    team = teams[line]
    opening = f"we expected {_describe(row)}, but your output has"
    # Two groups may have the same names. Prefer a group that the lines above have not used.
    printed = next((other for other in [*rows[line:], *rows] if other.names == team), None)
    if printed is None:
        expected, found = next((a, b) for a, b in zip(row.names, team, strict=True) if a != b)
        return f"{opening} {quote(found)} instead of {quote(expected)}."
    reason = f"{opening} {_describe(printed)}."
    groups_with_these_names = sum(other.names == team for other in rows)
    if teams.count(team) > groups_with_these_names:
        return f"{reason} Your output has group {printed.group} more than once."
    if printed.total == row.total:
        return f"{reason} In a tie, the smaller group number comes first, as in a stable sort."
    return reason


def _wrong_rank(rows: list[Standing], ranks: list[str]) -> Mistake | None:
    line = next((line for line, row in enumerate(rows) if ranks[line] != str(row.rank)), None)
    if line is None:
        return None
    row = rows[line]
    at = [line * WIDTH]
    reason = (
        f"{_describe(row)} should have rank {row.rank}, "
        f"but your output gives it {quote(ranks[line])}."
    )
    different_totals = sorted({other.total for other in rows})
    skips_no_rank = ranks == [str(1 + different_totals.index(other.total)) for other in rows]
    counts_from_0 = ranks == [str(other.rank - 1) for other in rows]
    ties_with_line_above = line > 0 and rows[line - 1].total == row.total
    if skips_no_rank:
        reason = (
            f"our rank for {_describe(row)} is {row.rank}, and your rank is {ranks[line]}. "
            "Your order is right. After a tie, your ranks go 1, 1, 2, and our ranks go 1, 1, 3. "
            "The original statement does not say which is right. "
            "If your judge says Wrong Answer, try 1, 1, 3."
        )
    elif counts_from_0:
        reason += " Your ranks count from 0, but ranks start at 1."
    elif ties_with_line_above:
        reason += f" Group {rows[line - 1].group} has the same sum, so both get the same rank."
    return Mistake(reason, at=at, ours=at, drawable=True, assumed=skips_no_rank)


def _reads_ballots_as_places(standings: Standings, tokens: list[str]) -> bool:
    """Return whether summing the ballots' columns gives this order, and the order is wrong."""
    sums = [0] * len(standings.rows)
    for places in standings.places:
        for group, place in enumerate(places, 1):
            sums[place - 1] += group
    misread = sorted(standings.rows, key=lambda row: (sums[row.group - 1], row.group))
    return misread != standings.rows and _teams(tokens) == [row.names for row in misread]


def _only_ties_differ(standings: Standings, tokens: list[str]) -> bool:
    """Return whether the order is wrong, but only among groups that have the same sum."""
    right = [(row.total, row.names) for row in standings.rows]
    printed = [(row.total, team) for row, team in zip(standings.rows, _teams(tokens), strict=True)]
    return printed != right and sorted(printed) == sorted(right)


GUESSES = {
    "your sort is unstable, so tied groups do not keep their original order": _only_ties_differ,
    "your program reads a ballot’s numbers as places, but they are groups. "
    "The ballot `2 3 1` means that group 2 gets place 1": _reads_ballots_as_places,
}
