"""Name the first line of an output that has the wrong group or the wrong rank."""

from solvers.problem import Mistake
from solvers.ranking.format import MEMBERS
from solvers.ranking.solve import Standing, Standings
from solvers.wording import quote

WIDTH = 1 + MEMBERS


def judge(standings: Standings, words: list[str]) -> Mistake | None:
    rows, ranks, teams = standings.rows, words[::WIDTH], _teams(words)
    for line, (row, team) in enumerate(zip(rows, teams, strict=True)):
        if team != row.names:
            at = [line * WIDTH + 1 + k for k in range(MEMBERS) if team[k] != row.names[k]]
            return Mistake(_wrong_group(rows, line, teams), at, at, drawable=True)
    wrong = [line for line, row in enumerate(rows) if ranks[line] != str(row.rank)]
    if not wrong:
        return None
    line, row, at = wrong[0], rows[wrong[0]], [wrong[0] * WIDTH]
    reason = (
        f"{_group(row)} should have rank {row.rank}, but your output gives it {quote(ranks[line])}."
    )
    distinct = sorted({row.total for row in rows})
    if ranks == [str(1 + distinct.index(row.total)) for row in rows]:
        dense = (
            "Your ranks go 1, 1, 2 after a tie, and your order is right. We assume 1, 1, 3, "
            "but the statement does not say."
        )
        return Mistake(f"{reason} {dense}", at, at, drawable=True, assumed=True)
    if ranks == [str(row.rank - 1) for row in rows]:
        reason += " Your ranks count from 0, not from 1."
    elif line and rows[line - 1].total == row.total:
        reason += f" Group {rows[line - 1].group} has the same sum, so they share a rank."
    return Mistake(reason, at, at, drawable=True)


def _teams(words: list[str]) -> list[list[str]]:
    return [words[at + 1 : at + WIDTH] for at in range(0, len(words), WIDTH)]


def _group(row: Standing) -> str:
    return f"group {row.group} (sum {row.total})"


def _wrong_group(rows: list[Standing], line: int, teams: list[list[str]]) -> str:
    row, team = rows[line], teams[line]
    reason = f"we expected {_group(row)}, but your output has "
    other = next((other for other in [*rows[line:], *rows] if other.names == team), None)
    if other is None:
        wanted, found = next((a, b) for a, b in zip(row.names, team, strict=True) if a != b)
        return f"{reason}{quote(found)} instead of {quote(wanted)}."
    if teams.count(team) > sum(one.names == team for one in rows):
        return f"{reason}{_group(other)}. That group is printed more than once."
    if other.total == row.total:
        rule = "In a tie, the smaller group number comes first, as in a stable sort."
        return f"{reason}{_group(other)}. {rule}"
    return f"{reason}{_group(other)}."


def _sums_the_ballots(standings: Standings, words: list[str]) -> bool:
    """Return whether summing the ballots' columns gives this order, and the order is wrong."""
    sums = [0] * len(standings.rows)
    for places in standings.places:
        for group, place in enumerate(places, 1):
            sums[place - 1] += group
    misread = sorted(standings.rows, key=lambda row: (sums[row.group - 1], row.group))
    return misread != standings.rows and _teams(words) == [row.names for row in misread]


def _only_ties_move(standings: Standings, words: list[str]) -> bool:
    rows, teams = standings.rows, _teams(words)
    moved = sorted((row.total, team) for row, team in zip(rows, teams, strict=True))
    right = [(row.total, row.names) for row in rows]
    return teams != [row.names for row in rows] and moved == sorted(right)


GUESSES = {
    "your sort is unstable: it does not keep tied groups in their input order": _only_ties_move,
    "your program reads a ballot’s j-th number as the place of group j. "
    "That number is the group in place j": _sums_the_ballots,
}
