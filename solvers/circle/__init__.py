"""Hidden Circular Permutation: find a circle of 1 to n from the sets of values after each value.

format.py reads a case into `Sets`, and turns each set into a bit mask. solve.py gets an order from
arrange.py, which has the algorithm, and checks that order against the sets. judge.py accepts any
order that matches them, and checker.cpp does the same on another judge.

families.py makes random cases, and testset.py adds the fixed tests. reference.py is the solution
that the site shows to students. It is shorter and slower than arrange.py.
"""

from pathlib import Path

from solvers.circle import families, format, judge, solve, testset
from solvers.problem import Problem

PROBLEM = Problem(
    folder=Path(__file__).parent,
    title="Hidden Circular Permutation",
    summary="The values 1 to n stand in a circle. You know what comes after each. Find the order.",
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
