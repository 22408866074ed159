"""The arguments of `test`, `grade` and `stress`.

Each imports its work only when it runs, so that the other commands start quickly.
"""

from __future__ import annotations

import sys
from pathlib import Path

import click

import solvers
from pastejudge.programs.defaults import DEFAULT_MEMORY_MIB, DEFAULT_SECONDS

_problem = click.argument("problem", type=click.Choice(list(solvers.PROBLEMS)))
_folder = click.Path(file_okay=False, path_type=Path)
_seconds = click.FloatRange(0, min_open=True)
_existing = click.Path(exists=True, readable=False, path_type=Path)
_program = click.argument("program", nargs=-1, required=True, metavar="-- PROGRAM...")
_time_limit = click.option(
    "--time-limit",
    default=DEFAULT_SECONDS,
    show_default=True,
    type=_seconds,
    help="CPU seconds a run.",
)
_memory_limit = click.option(
    "--memory-limit",
    metavar="MIB",
    type=click.IntRange(1),
    help=f"By default the judge's, where we know it, else {DEFAULT_MEMORY_MIB}.",
)
_lenient = click.option("--lenient", is_flag=True, help="Accept ranks of 1, 1, 2 after a tie.")


def _address(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    if value and not value.startswith(("http://", "https://")):
        raise click.BadParameter("it should start with http:// or https://")
    return value


@click.command()
@_problem
@_time_limit
@_memory_limit
@_lenient
@click.option("--out", metavar="DIR", default=".", type=_folder, help="Where a failing test goes.")
@_program
def test(
    problem: str,
    time_limit: float,
    memory_limit: int | None,
    lenient: bool,
    out: Path,
    program: tuple[str, ...],
) -> None:
    """Score PROGRAM as a judge would. Exits with 0 for full points, else 1.

    PROGRAM is C, C++, Java or Python source, or a command. It runs with your rights, in no sandbox.
    """
    from pastejudge.programs import commands
    from pastejudge.programs.program import Rules

    chosen = solvers.PROBLEMS[problem]
    rules = Rules.of(chosen, time_limit, memory_limit, lenient)
    sys.exit(commands.test(chosen, program, rules, out))


@click.command()
@_problem
@click.option("--class", "class_path", type=_existing, help="A folder or zip of submissions.")
@_time_limit
@_memory_limit
@_lenient
@click.option("--out", metavar="DIR", type=_folder, help="Where grades.csv and the feedback go.")
@click.option("--site", metavar="URL", callback=_address, help="Link to failures on this site.")
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=_existing)
def grade(
    problem: str,
    class_path: Path | None,
    time_limit: float,
    memory_limit: int | None,
    lenient: bool,
    out: Path | None,
    site: str | None,
    paths: tuple[Path, ...],
) -> None:
    """Score each submission, and print the results as CSV.

    Each PATH, and each entry of the class, is one submission: a file, a folder or a zip, in C, C++,
    Java or Python. They run with your rights, in no sandbox.
    """
    from pastejudge.programs.grading import grader
    from pastejudge.programs.program import Rules

    if not (paths or class_path):
        raise click.UsageError("Give a PATH for each submission, or --class for all of them.")
    if class_path and out and class_path.resolve() == out.resolve():
        raise click.UsageError(
            "--out must not be the class's folder: a rerun would grade its files."
        )
    chosen = solvers.PROBLEMS[problem]
    rules = Rules.of(chosen, time_limit, memory_limit, lenient)
    sys.exit(grader.grade(chosen, paths, class_path, rules, out, site))


@click.command()
@_problem
@click.option("--seed", default=0, show_default=True)
@_time_limit
@_memory_limit
@click.option("--duration", default=15.0, show_default=True, type=_seconds, help="Seconds in all.")
@click.option("--site", metavar="URL", callback=_address, help="Link to the failure on this site.")
@click.option("--out", metavar="DIR", default=".", type=_folder, help="Where failing.in goes.")
@_program
def stress(
    problem: str,
    seed: int,
    time_limit: float,
    memory_limit: int | None,
    duration: float,
    site: str | None,
    out: Path,
    program: tuple[str, ...],
) -> None:
    """Find a small input on which PROGRAM fails. Exits with 1 if there is one.

    PROGRAM is C, C++, Java or Python source, or a command. It runs with your rights, in no sandbox.
    """
    from pastejudge.programs import commands
    from pastejudge.programs.program import Rules

    chosen = solvers.PROBLEMS[problem]
    rules = Rules.of(chosen, time_limit, memory_limit)
    sys.exit(commands.stress(chosen, program, rules, seed, duration, site, out))


COMMANDS = test, grade, stress
