"""Ancient Sorting of Books: sort books by the sum of the values on their pages.

format.py reads a case into a `Shelf`, solve.py sorts its books, and judge.py explains a wrong
order. families.py makes random cases, and testset.py adds the fixed tests. reference.py is the
solution that the site shows to students.
"""

from pathlib import Path

from solvers.books import families, format, judge, solve, testset
from solvers.problem import Problem

PROBLEM = Problem(
    folder=Path(__file__).parent,
    title="Ancient Sorting of Books",
    summary="Sort books by the sum of the values on their pages.",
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
