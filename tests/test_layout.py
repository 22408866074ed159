"""Imports go one way, and guesses stay in their room."""

import ast

import pytest

from tests.servers import ROOT
from tests.support import SLUGS

PROBLEMS = [f"solvers.{slug}" for slug in SLUGS]
STAGES = ["solvers.pastes", "solvers.judging", "solvers.generating"]
FORBIDDEN = {
    "solvers": ["pastejudge", "flask"],
    "solvers/text": ["solvers.parsing.cursor", "solvers.problem", *STAGES, *PROBLEMS],
    "solvers/parsing": ["solvers.solution", *STAGES, *PROBLEMS],
    "solvers/problem.py": ["solvers.solution", *STAGES, *PROBLEMS],
    "solvers/pastes": ["solvers.generating", *PROBLEMS],
    "solvers/judging": ["solvers.pastes", "solvers.generating", *PROBLEMS],
    "solvers/generating": PROBLEMS,
    "pastejudge": PROBLEMS,
}


def files(place):
    return [ROOT / place] if place.endswith(".py") else list((ROOT / place).rglob("*.py"))


def imports(file):
    return [
        f"{getattr(node, 'module', '')}.{alias.name}".lstrip(".")
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    ]


@pytest.mark.parametrize("place", FORBIDDEN)
def test_nothing_is_imported_from_a_later_stage(place):
    imported = [name for file in files(place) for name in imports(file)]
    assert imported
    assert [name for name in imported if name.startswith(tuple(FORBIDDEN[place]))] == []
