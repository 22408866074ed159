"""Name the first line of an output that has the wrong group or the wrong rank."""

from solvers.errors import quote
from solvers.problem import Fault
from solvers.ranking.rules import MEMBERS
from solvers.ranking.solution import Standing, Standings

WIDTH = 1 + MEMBERS


def judge(standings: Standings, words: list[str]) -> Fault | None:
    rows, ranks = standings.rows, words[::WIDTH]
    teams = [words[at + 1 : at + WIDTH] for at in range(0, len(words), WIDTH)]
    for index, (row, team) in enumerate(zip(rows, teams, strict=True)):
        if team != row.names:
            reason = _wrong_group(rows, index, team) + _misread_ballots(standings, teams)
            wrong = [k for k in range(MEMBERS) if team[k] != row.names[k]]
            return Fault(reason, tuple(index * WIDTH + 1 + k for k in wrong))
    line = next((line for line, row in enumerate(rows) if ranks[line] != str(row.rank)), None)
    if line is None:
        return None
    row, at = rows[line], (line * WIDTH,)
    reason = f"{_group(row)} has rank {row.rank}, but your output gives it {quote(ranks[line])}."
    distinct = sorted({row.total for row in rows})
    if ranks == [str(1 + distinct.index(row.total)) for row in rows]:
        slip = (
            "your output is right but for ranking 1, 1, 2 after a tie, where we assume 1, 1, 3 "
            "(the statement does not say)"
        )
        return Fault(f"{slip}: {reason}", at, assumed=True)
    if ranks == [str(row.rank - 1) for row in rows]:
        reason += " Your ranks count from 0, not from 1."
    elif line and rows[line - 1].total == row.total:
        reason += f" It ties with group {rows[line - 1].group}, and equal sums share a rank."
    return Fault(reason, at)


def _group(row: Standing) -> str:
    return f"group {row.group} (sum {row.total})"


def _wrong_group(rows: list[Standing], line: int, team: list[str]) -> str:
    row = rows[line]
    reason = f"line {line + 1} of the ranking should be {_group(row)}, but your output has "
    other = next((other for other in [*rows[line:], *rows] if other.names == team), None)
    if other is None:
        wanted, found = next(
            pair for pair in zip(row.names, team, strict=True) if len(set(pair)) > 1
        )
        return f"{reason}{quote(found)} where {quote(wanted)} belongs."
    if other.total == row.total:
        return (
            f"{reason}{_group(other)}. Tied groups go by increasing number: is your sort unstable?"
        )
    return f"{reason}{_group(other)}."


def _misread_ballots(standings: Standings, teams: list[list[str]]) -> str:
    """Say so if the order is what comes of summing the ballots' columns."""
    columns = standings.places.argsort().sum(axis=0).tolist()
    misread = sorted(standings.rows, key=lambda row: (columns[row.group - 1], row.group))
    if teams != [row.names for row in misread]:
        return ""
    return (
        " Your order is what comes of reading a ballot’s j-th number as the place of group j;"
        " it is the group in place j."
    )
