from pathlib import Path

from solvers.problem import Problem, TableFormat
from solvers.ranking import families, format, judge, solve, tables, testset

PROBLEM = Problem(
    folder=Path(__file__).parent,
    title="Course Design Ranking",
    summary="Rank project groups by the sum of the places that all the groups gave them.",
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
