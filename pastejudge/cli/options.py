"""The arguments and options that several commands share."""

from collections.abc import Callable
from pathlib import Path

import click
from click.decorators import FC

import solvers
from pastejudge.programs.defaults import DEFAULT_MEMORY_MIB, DEFAULT_SECONDS

FOLDER = click.Path(file_okay=False, path_type=Path)
SECONDS = click.FloatRange(0, min_open=True)

problem = click.argument("problem", type=click.Choice(list(solvers.PROBLEMS)))
program = click.argument("program", nargs=-1, required=True, metavar="-- PROGRAM...")
time_limit = click.option(
    "--time-limit",
    metavar="SECONDS",
    default=DEFAULT_SECONDS,
    show_default=True,
    type=SECONDS,
    help="The CPU time that a program may use on one test.",
)
memory_limit = click.option(
    "--memory-limit",
    metavar="MIB",
    type=click.IntRange(1),
    help="The memory that a program may use, in MiB. The default is the judge's limit. "
    f"If we do not know that limit, the default is {DEFAULT_MEMORY_MIB}.",
)
lenient = click.option(
    "--lenient",
    is_flag=True,
    help="If the statement does not say which of two answers is right, accept both. "
    "For example, after a tie in ranking, accept the ranks 1, 1, 2 and also 1, 1, 3.",
)


def site(help: str) -> Callable[[FC], FC]:
    return click.option("--site", metavar="URL", callback=_check_url, help=help)


def _check_url(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    if value and not value.startswith(("http://", "https://")):
        raise click.BadParameter("The address must start with http:// or https://")
    return value
