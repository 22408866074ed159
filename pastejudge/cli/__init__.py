"""The command line. Each command imports what it alone needs, so `solve` never loads Flask."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO

import click

import solvers
from pastejudge.cli.run_commands import COMMANDS
from solvers.generating.drafts import DEFAULTS
from solvers.limits import MAX_BYTES

WRONG, BAD_INPUT, INTERRUPTED = 1, 3, 130

_problem = click.argument("problem", type=click.Choice(list(solvers.PROBLEMS)))
_folder = click.Path(file_okay=False, path_type=Path)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except solvers.InputError as error:
            click.echo(f"Bad input. {error}", err=True)
            sys.exit(BAD_INPUT)
        except (FileNotFoundError, NotADirectoryError, PermissionError) as error:
            raise click.UsageError(f"{error.strerror}: {error.filename}") from None
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED)  # click would exit with 1, as for a wrong answer


@click.group(cls=_Commands, commands=COMMANDS)
@click.version_option(package_name="pastejudge")
def main() -> None:
    """Solve online-judge problems, and test programs for them."""


@main.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
def serve(host: str, port: int) -> None:
    """Serve the site under gunicorn."""
    if sys.platform == "win32":
        raise click.UsageError(
            "gunicorn does not run on Windows. Use: py -m flask --app pastejudge.web run"
        )
    from pastejudge import server

    server.serve(host, port)


@main.command()
@_problem
@click.argument("file", type=click.File("rb"), default="-")
def solve(problem: str, file: BinaryIO) -> None:
    """Print the answer for FILE, or for standard input. Exits with 3 for a bad input."""
    solution = solvers.solve(problem, _read(file))
    _print_notes(solution.notes, solution.doubts)
    _print(solution.output)


@main.command()
@_problem
@click.argument("input", type=click.File("rb"))
@click.argument("output", type=click.File("rb"))
@click.argument("answer", required=False)
def check(problem: str, input: BinaryIO, output: BinaryIO, answer: str | None) -> None:
    """Judge OUTPUT for INPUT. Exits with 0 if accepted, 1 if wrong, 3 for a bad input.

    ANSWER is not used. It is allowed because tools such as oj pass it.
    """
    if answer and os.path.isdir(answer):  # noqa: PTH112 (Path would raise for some names)
        raise click.UsageError(
            "The last argument is a folder, as in Kattis's order: INPUT ANSWER FEEDBACK_DIR. "
            "This command takes INPUT OUTPUT, so nothing was judged. For Kattis or DOMjudge, "
            f"see the README that `pastejudge pack {problem} DIR --judge` writes."
        )
    verdict = solvers.check(problem, _read(input), _read(output))
    _print_notes(verdict.notes, verdict.doubts)
    _print(f"{'Accepted' if verdict.accepted else 'Wrong answer'}. {verdict.message}\n")
    sys.exit(0 if verdict.accepted else WRONG)


@main.command(
    epilog="\b\nFamilies:\n"
    + "\n".join(f"  {slug}: {', '.join(p.families)}" for slug, p in solvers.PROBLEMS.items())
)
@_problem
@click.option("--family", default="random", show_default=True, help="The kind of test.")
@click.option("--size", default=DEFAULTS["size"], show_default=True, help="n, in each case.")
@click.option("--cases", default=DEFAULTS["cases"], show_default=True, help="T.")
@click.option("--seed", default=DEFAULTS["seed"], show_default=True)
def generate(problem: str, family: str, size: int, cases: int, seed: int) -> None:
    """Print a legal input. The family `largest` sets its own size and cases."""
    try:
        _print(solvers.generate(problem, family, size, cases, seed))
    except solvers.InputError as error:
        raise click.UsageError(str(error)) from None


@main.command()
@_problem
@click.argument("folder", metavar="DIR", type=_folder)
@click.option(
    "--judge",
    is_flag=True,
    help="Also write what another judge needs: DIR/README, and DIR/checker.cpp if the problem has "
    "many right answers. oj refuses such a folder.",
)
def pack(problem: str, folder: Path, judge: bool) -> None:
    """Write a test set, as DIR/NAME.in and DIR/NAME.out."""
    from pastejudge import packs

    folder.mkdir(parents=True, exist_ok=True)
    for group in packs.files(solvers.PROBLEMS[problem], judge):
        for name, data in group.items():
            (folder / name).write_bytes(data)
        click.echo(" ".join(str(folder / name) for name in group), err=True)


def _read(file: BinaryIO) -> bytes:
    return file.read(MAX_BYTES + 1)


def _print(text: str) -> None:
    """As bytes, so that a redirect holds UTF-8 with LF line ends on any system."""
    click.echo(text.encode(), nl=False)


def _print_notes(notes: Sequence[str], doubts: Sequence[str]) -> None:
    for note in notes:
        click.echo(f"{'Doubt' if note in doubts else 'Note'}: {note}", err=True)
