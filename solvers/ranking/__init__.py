from pathlib import Path

from solvers.problem import Problem, TableFormat
from solvers.ranking import families, judge, rules, solution, tables, tests

PROBLEM = Problem(
    folder=Path(__file__).parent,
    title="Course Design Ranking",
    summary="Rank project groups by the sum of the places that all the groups gave them.",
    cases=None,
    size=rules.N,
    other_limits=(rules.NAME_LENGTH,),
    read=rules.read,
    tables=TableFormat(tables.read, tables.blank),
    solve=solution.solve,
    judge=judge.judge,
    guesses=judge.GUESSES,
    doubts=solution.doubts,
    columns=("rank", "group", "sum", *(f"member {k + 1}" for k in range(rules.MEMBERS))),
    families=families.FAMILIES,
    build=rules.build,
    smaller=families.smaller,
    tests=tests.tests,
)
