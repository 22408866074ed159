"""The arguments of `test`, `grade` and `stress`.

Each imports its work only when it runs, so that the other commands start quickly.
"""

from __future__ import annotations

import sys
from pathlib import Path

import click

import solvers

_problem = click.argument("problem", type=click.Choice(list(solvers.PROBLEMS)))
_folder = click.Path(file_okay=False, path_type=Path)
_seconds = click.FloatRange(0, min_open=True)
_existing = click.Path(exists=True, readable=False, path_type=Path)
_program = click.argument("program", nargs=-1, required=True, metavar="-- PROGRAM...")
_time_limit = click.option(
    "--time-limit", default=5.0, show_default=True, type=_seconds, help="Seconds a run."
)
_memory_limit = click.option(
    "--memory-limit",
    metavar="MIB",
    type=click.IntRange(1),
    help="By default the judge's, where we know it, else 512.",
)


@click.command()
@_problem
@_time_limit
@_memory_limit
@_program
def test(
    problem: str, time_limit: float, memory_limit: int | None, program: tuple[str, ...]
) -> None:
    """Score PROGRAM as a judge would. Exits with 0 for full points, else 1.

    PROGRAM is a C, C++, Java or Python source file, or a command. It runs with your rights, in no
    sandbox.
    """
    from pastejudge.programs import commands
    from pastejudge.programs.program import Limits

    chosen = solvers.PROBLEMS[problem]
    sys.exit(commands.test(chosen, program, Limits.of(chosen, time_limit, memory_limit)))


@click.command()
@_problem
@_time_limit
@_memory_limit
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...", type=_existing)
def grade(
    problem: str, time_limit: float, memory_limit: int | None, sources: tuple[Path, ...]
) -> None:
    """Score each SOURCE file, and print the results as CSV.

    Each is C, C++, Java or Python. They run with your rights, in no sandbox.
    """
    from pastejudge.programs import commands
    from pastejudge.programs.program import Limits

    chosen = solvers.PROBLEMS[problem]
    sys.exit(commands.grade(chosen, sources, Limits.of(chosen, time_limit, memory_limit)))


@click.command()
@_problem
@click.option("--seed", default=0, show_default=True)
@_time_limit
@_memory_limit
@click.option("--duration", default=15.0, show_default=True, type=_seconds, help="Seconds in all.")
@click.option("--site", metavar="URL", help="Also print a link to the failure on this site.")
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

    PROGRAM is a C, C++, Java or Python source file, or a command. It runs with your rights, in no
    sandbox.
    """
    from pastejudge.programs import commands
    from pastejudge.programs.program import Limits

    if site and not site.startswith(("http://", "https://")):
        raise click.BadParameter("it should start with http:// or https://", param_hint="--site")
    chosen = solvers.PROBLEMS[problem]
    limits = Limits.of(chosen, time_limit, memory_limit)
    sys.exit(commands.stress(chosen, program, limits, seed, duration, site, out))


COMMANDS = test, grade, stress
