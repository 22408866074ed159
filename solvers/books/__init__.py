from pathlib import Path

from solvers.books import families, format, judge, solve, testset
from solvers.problem import Problem

PROBLEM = Problem(
    folder=Path(__file__).parent,
    title="Ancient Sorting of Books",
    summary="Order books by the total of their pages, and keep ties in input order.",
    cases=format.T,
    size=format.N,
    other_limits=(format.PAGES, format.VALUE),
    read=format.read,
    solve=solve.solve,
    judge=judge.judge,
    guesses=judge.GUESSES,
    columns=("book", "total"),
    families=families.FAMILIES,
    build=format.build,
    smaller=families.smaller,
    tests=testset.tests,
    memory_mib=256,
)
