"""Imports go one way, as CONTRIBUTING.md describes."""

import ast

import pytest

import solvers
from tests.servers import ROOT

PROBLEMS = [f"solvers.{slug}" for slug in solvers.PROBLEMS]
STAGES = ["solvers.pastes", "solvers.judging", "solvers.generating"]
SITE = ["pastejudge.web", "flask"]
COMMAND_LINE = ["pastejudge.cli", "click"]
FORBIDDEN = {
    "solvers": ["pastejudge", "flask", "click", "subprocess"],
    "solvers/text": ["solvers.parsing", "solvers.problem", *STAGES, *PROBLEMS],
    "solvers/parsing": ["solvers.solution", *STAGES, *PROBLEMS],
    "solvers/problem.py": ["solvers.solution", *STAGES, *PROBLEMS],
    # pastes may use judging, to tell whether the text below an input is its answer.
    "solvers/pastes": ["solvers.generating", *PROBLEMS],
    "solvers/judging": ["solvers.pastes", "solvers.generating", *PROBLEMS],
    "solvers/generating": ["solvers.pastes", "solvers.judging", *PROBLEMS],
    "pastejudge": [*PROBLEMS, "tests", "bench"],
    "pastejudge/web": [*COMMAND_LINE, "pastejudge.grading", "pastejudge.programs"],
    "pastejudge/grading": [*SITE, *COMMAND_LINE],
    "pastejudge/programs": [*SITE, *COMMAND_LINE, "pastejudge.grading"],
    "tests": ["bench"],
}


def python_files(place):
    return [ROOT / place] if place.endswith(".py") else sorted((ROOT / place).rglob("*.py"))


def imports(file):
    """Return each name that the file imports, such as `flask.request`."""
    return [
        f"{getattr(node, 'module', '')}.{alias.name}".lstrip(".")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    ]


def is_in(name, packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


@pytest.mark.parametrize("place", FORBIDDEN)
def test_a_part_imports_nothing_from_a_later_part(place):
    imported = [name for file in python_files(place) for name in imports(file)]
    assert imported
    assert [name for name in imported if is_in(name, FORBIDDEN[place])] == []


def test_only_the_app_factory_imports_a_file_that_has_routes():
    routes = ["pastejudge.web.routes"]
    files = python_files("pastejudge")
    importers = [file for file in files if any(is_in(name, routes) for name in imports(file))]
    assert importers == [ROOT / "pastejudge/web/__init__.py"]


def test_every_route_is_in_the_routes_package(client):
    views = client.application.view_functions
    modules = {view.__module__ for name, view in views.items() if name != "static"}
    assert {module.rpartition(".")[0] for module in modules} == {"pastejudge.web.routes"}


@pytest.mark.parametrize("place", ["pastejudge/programs", "pastejudge/grading", "pastejudge/web"])
def test_only_the_command_line_prints(place):
    printing = [
        file.name
        for file in python_files(place)
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "print"
    ]
    assert printing == []
