"""Course Design Ranking: rank groups by the sum of their places on every group's ballot.

format.py reads the judge's input into a `Course`, and tables/ reads a spreadsheet into one.
solve.py ranks the groups, and judge.py explains a wrong ranking. families.py makes random cases,
and testset.py adds the fixed tests. reference.py is the solution that the site shows to students.
"""

from pathlib import Path

from solvers.problem import Problem, TableFormat
from solvers.ranking import families, format, judge, solve, tables, testset

PROBLEM = Problem(
    folder=Path(__file__).parent,
    title="Course Design Ranking",
    summary="Groups of students vote on each other’s projects. Rank the groups by the votes.",
    cases=None,
    size=format.N,
    other_limits=(format.NAME_LENGTH,),
    read=format.read,
    tables=TableFormat(tables.read, tables.blank),
    solve=solve.solve,
    judge=judge.judge,
    guesses=judge.GUESSES,
    doubts=solve.doubts,
    columns=("rank", "group", "sum", *(f"member {k + 1}" for k in range(format.MEMBERS))),
    families=families.FAMILIES,
    build=format.build,
    smaller=families.smaller,
    tests=testset.tests,
)
