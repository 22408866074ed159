from pathlib import Path

from solvers.circle import families, format, judge, solve, testset
from solvers.problem import Problem

PROBLEM = Problem(
    folder=Path(__file__).parent,
    title="Hidden Circular Permutation",
    summary="Recover a circle of 1 to n from the set of values that follow each one.",
    cases=format.T,
    size=format.N,
    subtasks=format.SUBTASKS,
    read=format.read,
    solve=solve.solve,
    judge=judge.judge,
    columns=("position", "value"),
    families=families.FAMILIES,
    build=format.build,
    smaller=families.smaller,
    tests=testset.tests,
)
