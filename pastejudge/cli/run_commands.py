"""The commands `test`, `grade` and `stress`.

Each imports its work only when it runs, so that the other commands start quickly.
"""

import re
import sys
from pathlib import Path, PurePath

import click

import solvers
from pastejudge.programs.defaults import DEFAULT_MEMORY_MIB, DEFAULT_SECONDS
from solvers.wording import plural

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
    help="CPU seconds for each run.",
)
_memory_limit = click.option(
    "--memory-limit",
    metavar="MIB",
    type=click.IntRange(1),
    help=f"The default is the judge's limit if we know it, or else {DEFAULT_MEMORY_MIB}.",
)
_lenient = click.option("--lenient", is_flag=True, help="Accept ranks of 1, 1, 2 after a tie.")

_FLAGS = {
    "Time limit": "--time-limit sets another limit.\n",
    "Memory limit": "--memory-limit sets another limit.\n",
}
"""By verdict. They stay out of a failure's message, which `grade` hands on to students."""


def _address(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    if value and not value.startswith(("http://", "https://")):
        raise click.BadParameter("it should start with http:// or https://")
    return value


def _pattern(
    context: click.Context, option: click.Parameter, value: str | None
) -> re.Pattern[str] | None:
    if value is None:
        return None
    try:
        pattern = re.compile(value)
    except (re.error, OverflowError) as error:
        raise click.BadParameter(f"this is not a regular expression: {error}.") from None
    if not pattern.groups:
        raise click.BadParameter("put ( ) around the part that names the student, as in (\\d+)_")
    return pattern


def _say_choice(file: PurePath) -> None:
    from pastejudge.cli.terminal import tell

    tell(f"Several files could be your program. We chose {file}.")


@click.command()
@_problem
@_time_limit
@_memory_limit
@_lenient
@click.option("--out", metavar="DIR", default=".", type=_folder, help="Save a failing test here.")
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

    PROGRAM is a command, or all source files of a program in C, C++, Java or Python.
    It runs with your rights, without a sandbox.
    """
    from pastejudge.cli import report
    from pastejudge.cli.terminal import echo, session
    from pastejudge.programs.choosing import open_from_arguments
    from pastejudge.programs.judged_run import Rules
    from pastejudge.programs.languages import CompileError
    from pastejudge.programs.scoring import Judge

    chosen = solvers.PROBLEMS[problem]
    rules = Rules.of(chosen, time_limit, memory_limit, lenient)
    try:
        with (
            session() as progress,
            open_from_arguments(chosen, program, rules, _say_choice) as built,
        ):
            score = Judge(chosen, progress.show).score(built)
    except CompileError as error:
        echo(report.compile_error(str(error)))
        sys.exit(1)
    echo(report.score(score, rules))
    if not score.failure:
        return
    name, failure = score.failure
    echo("--lenient accepts it.\n" if failure.assumed else _FLAGS.get(failure.verdict, ""))
    file = out / f"{name}.in"
    try:
        out.mkdir(parents=True, exist_ok=True)
        file.write_bytes(failure.solved.input)
    except OSError as error:
        echo(f"We could not save the input as {file}: {error.strerror}. --out sets the folder.\n")
    else:
        hint = " To find a smaller input, use `stress`." if failure.can_shrink else ""
        echo(f"The input is saved as {file}.{hint}\n")
    sys.exit(1)


@click.command()
@_problem
@click.option("--class", "class_path", type=_existing, help="A folder or zip of submissions.")
@click.option(
    "--student",
    metavar="REGEX",
    callback=_pattern,
    help="Find the student in each entry's name. The first group is the student. The text after "
    "the match is the file's own name.",
)
@_time_limit
@_memory_limit
@_lenient
@click.option("--no-sandbox", is_flag=True, help="Run the submissions with your own rights.")
@click.option("--out", metavar="DIR", type=_folder, help="Save grades.csv and the feedback here.")
@click.option("--site", metavar="URL", callback=_address, help="Link to failures on this site.")
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=_existing)
def grade(
    problem: str,
    class_path: Path | None,
    student: re.Pattern[str] | None,
    time_limit: float,
    memory_limit: int | None,
    lenient: bool,
    no_sandbox: bool,
    out: Path | None,
    site: str | None,
    paths: tuple[Path, ...],
) -> None:
    """Score each student's program, and print the results as CSV.

    A submission is a file, a folder or a zip, in C, C++, Java or Python. The class may be a
    download from Moodle, Canvas or Blackboard. For any other system, add --student.
    Programs run in a sandbox, which needs Linux.
    """
    from pastejudge.cli.whole_class import grade_class
    from pastejudge.programs.judged_run import Rules

    if not (paths or class_path):
        raise click.UsageError("Give a PATH for each submission, or --class for all of them.")
    if class_path and out and class_path.resolve() == out.resolve():
        raise click.UsageError(
            "--out must not be the class's folder. The next run would grade our own files."
        )
    chosen = solvers.PROBLEMS[problem]
    rules = Rules.of(chosen, time_limit, memory_limit, lenient)
    sys.exit(grade_class(chosen, paths, class_path, student, rules, out, site, not no_sandbox))


@click.command()
@_problem
@click.option("--seed", default=0, show_default=True)
@_time_limit
@_memory_limit
@click.option(
    "--duration", default=15.0, show_default=True, type=_seconds, help="Seconds of random inputs."
)
@click.option("--site", metavar="URL", callback=_address, help="Link to the failure on this site.")
@click.option("--out", metavar="DIR", default=".", type=_folder, help="Save failing.in here.")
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

    PROGRAM is a command, or all source files of a program in C, C++, Java or Python.
    It runs with your rights, without a sandbox.
    """
    from pastejudge.cli import report
    from pastejudge.cli.site_links import Linker, NoLink
    from pastejudge.cli.terminal import echo, session
    from pastejudge.programs.choosing import open_from_arguments
    from pastejudge.programs.judged_run import COMPILE_ERROR, Rules
    from pastejudge.programs.languages import CompileError
    from pastejudge.programs.stress import Stress

    chosen = solvers.PROBLEMS[problem]
    rules = Rules.of(chosen, time_limit, memory_limit)
    out.mkdir(parents=True, exist_ok=True)
    try:
        with (
            session() as progress,
            open_from_arguments(chosen, program, rules, _say_choice) as built,
        ):
            search = Stress(chosen, built, progress.show)
            stopped = "" if search.run(seed, duration) else "Interrupted. "
    except CompileError as error:
        click.echo(f"{COMPILE_ERROR}.\n{report.excerpt(str(error))}", nl=False, err=True)
        sys.exit(2)
    runs = plural(search.tally.runs, "run")
    if not search.best:
        echo(f"{stopped}No failure in {runs}. {report.summary(search.tally)}")
        sys.exit(130 if stopped else 0)
    (out / "failing.in").write_bytes(search.best.solved.input)
    echo(report.describe(search.best) + _FLAGS.get(search.best.verdict, ""))
    if site:
        try:
            echo(report.link(Linker(site, problem).link(search.best), search.best))
        except NoLink as error:
            echo(f"No link could be made: {error}.\n")
    echo(f"{stopped}The input is saved as {out / 'failing.in'}, after {runs}.\n")
    sys.exit(1)


COMMANDS = test, grade, stress
