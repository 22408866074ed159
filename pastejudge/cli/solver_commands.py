"""The commands `solve`, `check`, `generate` and `pack`. None of them runs a user's program."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import click

import solvers
from pastejudge.cli import exits, options
from pastejudge.cli.terminal import echo
from solvers.generating.drafts import DEFAULTS
from solvers.limits import MAX_BYTES


@click.command()
@options.problem
@click.argument("file", type=click.File("rb"), default="-")
def solve(problem: str, file: BinaryIO) -> None:
    """Print our answer for an input.

    The input is in FILE. Without FILE, we read standard input.

    The exit status is 3 if the input has an error.
    """
    solution = solvers.solve(problem, _read(file))
    _print_notes(solution.notes, solution.doubts)
    echo(solution.output)


@click.command()
@options.problem
@click.argument("input", type=click.File("rb"))
@click.argument("output", type=click.File("rb"))
@click.argument("answer", required=False)
def check(problem: str, input: BinaryIO, output: BinaryIO, answer: str | None) -> None:
    """Check your program's output for one input.

    INPUT and OUTPUT are files. Write - for standard input. You do not need ANSWER. Tools such as
    oj pass it, and we ignore it.

    The exit status is 0 if the output is right, 1 if it is wrong, and 3 if the input has an error.
    """
    if answer and os.path.isdir(answer):  # noqa: PTH112 (Path would raise for some names)
        raise click.UsageError(
            "The last argument is a folder, so we judged nothing. This command takes INPUT OUTPUT. "
            "Kattis and DOMjudge pass INPUT ANSWER FEEDBACK_DIR instead. For those judges, "
            f"run `pastejudge pack {problem} DIR --judge`, and follow DIR/README."
        )
    verdict = solvers.check(problem, _read(input), _read(output))
    _print_notes(verdict.notes, verdict.doubts)
    echo(f"{'Accepted' if verdict.accepted else 'Wrong answer'}. {verdict.message}\n")
    sys.exit(0 if verdict.accepted else exits.FAILED)


def _list_families() -> str:
    lines = [f"{slug}: {', '.join(problem.families)}" for slug, problem in solvers.PROBLEMS.items()]
    return "\n\n".join(["Kinds of test, for --family:", *lines])


@click.command(epilog=_list_families(), context_settings={"show_default": True})
@options.problem
@click.option("--family", metavar="KIND", default="random", help="The kind of test.")
@click.option(
    "--size",
    type=int,
    help=f"n (the size of each case). The default is {DEFAULTS['size']}, or the nearest legal n.",
)
@click.option("--cases", default=DEFAULTS["cases"], help="T (the number of cases).")
@click.option("--seed", default=DEFAULTS["seed"], help="Change this number to get another input.")
def generate(problem: str, family: str, size: int | None, cases: int, seed: int) -> None:
    """Print an input to test your program with.

    The kind `largest` ignores --size and --cases.
    """
    try:
        echo(solvers.generate(problem, family, size, cases, seed))
    except solvers.InputError as error:
        raise click.UsageError(str(error)) from None


@click.command()
@options.problem
@click.argument("folder", metavar="DIR", type=options.FOLDER)
@click.option(
    "--judge",
    is_flag=True,
    help="Also write the files for setting up another judge: DIR/README, and DIR/checker.cpp if "
    "an input has many right answers. Leave this out if you use the tool oj.",
)
def pack(problem: str, folder: Path, judge: bool) -> None:
    """Save all of a problem's tests in a folder.

    DIR/NAME.in is an input, and DIR/NAME.out is our answer.
    """
    from pastejudge import packs

    folder.mkdir(parents=True, exist_ok=True)
    for group in packs.files(solvers.PROBLEMS[problem], judge):
        for name, data in group.items():
            (folder / name).write_bytes(data)
        click.echo(" ".join(str(folder / name) for name in group), err=True)


def _read(file: BinaryIO) -> bytes:
    """Read at most one byte past the limit. That is enough for the solvers to refuse the file."""
    return file.read(MAX_BYTES + 1)


def _print_notes(notes: Sequence[str], doubts: Sequence[str]) -> None:
    for note in notes:
        click.echo(f"{'Doubt' if note in doubts else 'Note'}: {note}", err=True)
