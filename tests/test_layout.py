"""Imports go one way, and guesses stay in their room."""

import ast

import pytest

from bench.servers import ROOT
from tests.support import SLUGS

PROBLEMS = [f"solvers.{slug}" for slug in SLUGS]
STAGES = ["solvers.pastes", "solvers.judging", "solvers.generating"]
FORBIDDEN = {
    "solvers": ["pastejudge", "flask"],
    "solvers/text": ["solvers.parsing.cursor", "solvers.problem", *STAGES, *PROBLEMS],
    "solvers/parsing/cursor.py": ["solvers.problem", "solvers.solution", *STAGES, *PROBLEMS],
    "solvers/problem.py": ["solvers.solution", *STAGES, *PROBLEMS],
    "solvers/pastes": ["solvers.judging", "solvers.generating"],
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


def test_only_the_top_imports_the_guesses():
    importers = {
        file.relative_to(ROOT).as_posix()
        for file in files("solvers") + files("pastejudge")
        if "pastes" not in file.relative_to(ROOT).parts
        and any(name.startswith("solvers.pastes") for name in imports(file))
    }
    assert importers == {"solvers/__init__.py"}
