import pytest

import solvers
from tests.contract import graph, grid, subarray


@pytest.fixture(autouse=True)
def _add_the_problems(monkeypatch):
    for problem in graph.PROBLEM, grid.PROBLEM, subarray.PROBLEM:
        monkeypatch.setitem(solvers.PROBLEMS, problem.slug, problem)
