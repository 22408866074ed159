"""The commands `test`, `stress` and `grade`, which run users' programs.

Each imports its work only when it runs, so that the other commands start quickly.
"""

import re
import sys
from pathlib import Path, PurePath

import click

import solvers
from pastejudge.cli import exits, options
from pastejudge.cli.terminal import echo, running_programs, tell
from solvers.wording import plural

_EXISTING_PATH = click.Path(exists=True, readable=False, path_type=Path)
_PROGRAM_HELP = """After `--`, give all source files of your program, in C, C++, Java or Python.
Or give a command that runs your program. We use no sandbox, so run only programs that you trust.

\b
    pastejudge {command} books -- main.cpp
    pastejudge {command} books -- ./a.out"""


@click.command(epilog=_PROGRAM_HELP.format(command="test"))
@options.problem
@options.time_limit
@options.memory_limit
@options.lenient
@click.option(
    "--out",
    metavar="DIR",
    default=".",
    type=options.FOLDER,
    help="Save the failing input in this folder. The default is the current folder.",
)
@options.program
def test(
    problem: str,
    time_limit: float,
    memory_limit: int | None,
    lenient: bool,
    out: Path,
    program: tuple[str, ...],
) -> None:
    """Run your program on our tests, and give it a score.

    The exit status is 0 for full points, 1 for fewer points, and 2 if we cannot run the program.
    """
    from pastejudge.cli import report
    from pastejudge.programs.choosing import open_from_arguments
    from pastejudge.programs.judged_run import Rules
    from pastejudge.programs.languages import CompileError
    from pastejudge.programs.scoring import Scorer

    chosen = solvers.PROBLEMS[problem]
    rules = Rules.of(chosen, time_limit, memory_limit, lenient)
    try:
        with (
            running_programs() as progress,
            open_from_arguments(chosen, program, rules, _tell_choice) as runnable,
        ):
            score = Scorer(chosen, progress.show).score(runnable)
    except CompileError as error:
        echo(report.compile_error(error) + report.ZERO_SCORE)
        sys.exit(exits.FAILED)

    echo(report.score(score, rules))
    failure = score.failure
    if not failure:
        return
    if failure.is_wrong_by_assumption:
        echo(f"{report.LENIENT_HINT}\n")
    echo(report.limit_hint(failure))
    file = out / f"{score.failed_test}.in"
    try:
        out.mkdir(parents=True, exist_ok=True)
        file.write_bytes(failure.solved.input)
    except OSError as error:
        echo(f"We could not save {file}: {error.strerror}. Choose another folder with --out.\n")
    else:
        echo(f"The input is saved as {file}.\n")
        case_count = len(failure.solved.solution.solved)
        is_smallest = case_count == 1 and failure.solved.size == chosen.size.low
        if failure.can_shrink and not is_smallest:
            echo(report.stress_hint(problem, program))
    sys.exit(exits.FAILED)


@click.command(epilog=_PROGRAM_HELP.format(command="stress"))
@options.problem
@click.option(
    "--seed", default=0, show_default=True, help="Change this number to get other inputs."
)
@options.time_limit
@options.memory_limit
@click.option(
    "--duration",
    metavar="SECONDS",
    default=15.0,
    show_default=True,
    type=options.SECONDS,
    help="How long to try random inputs.",
)
@options.site(help="Print a link that shows the failure on the pastejudge site at this address.")
@click.option(
    "--out",
    metavar="DIR",
    default=".",
    type=options.FOLDER,
    help="Save failing.in in this folder. The default is the current folder.",
)
@options.program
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
    """Find a small input on which your program fails.

    The exit status is 1 if we find such an input, 0 if we do not, and 2 if we cannot run the
    program.
    """
    from pastejudge.cli import report
    from pastejudge.cli.site_links import Linker, NoLink
    from pastejudge.programs.choosing import open_from_arguments
    from pastejudge.programs.judged_run import Rules
    from pastejudge.programs.languages import CompileError
    from pastejudge.programs.stress import Stress

    chosen = solvers.PROBLEMS[problem]
    rules = Rules.of(chosen, time_limit, memory_limit)
    out.mkdir(parents=True, exist_ok=True)
    try:
        with (
            running_programs() as progress,
            open_from_arguments(chosen, program, rules, _tell_choice) as runnable,
        ):
            search = Stress(chosen, runnable, progress.show)
            finished = search.run(seed, duration)
    except CompileError as error:
        click.echo(report.compile_error(error), nl=False, err=True)
        sys.exit(exits.NOT_JUDGED)

    if not finished:
        echo("You stopped the search.\n")
    runs = plural(search.stats.runs, "run")
    failure = search.smallest
    if not failure:
        echo(f"No failure in {runs}. {report.summary(search.stats)}")
        sys.exit(0 if finished else exits.INTERRUPTED)

    file = out / "failing.in"
    file.write_bytes(failure.solved.input)
    echo(report.describe(failure) + report.limit_hint(failure))
    if site:
        try:
            echo(report.link(Linker(site, problem).link(failure), failure))
        except NoLink as error:
            echo(f"We could not make a link: {error}. Check the address after --site.\n")
    echo(f"We found this input after {runs}. It is saved as {file}.\n")
    sys.exit(exits.FAILED)


def _tell_choice(file: PurePath) -> None:
    tell(f"Several files could be your program. We chose {file}.")


def _compile_pattern(
    context: click.Context, option: click.Parameter, value: str | None
) -> re.Pattern[str] | None:
    if value is None:
        return None
    try:
        pattern = re.compile(value)
    except (re.error, OverflowError) as error:
        raise click.BadParameter(f"This is not a regular expression: {error}.") from None
    if not pattern.groups:
        raise click.BadParameter("Put ( ) around the part that names the student, as in (\\d+)_")
    return pattern


@click.command()
@options.problem
@click.option(
    "--class",
    "class_path",
    type=_EXISTING_PATH,
    help="A folder or zip with the work of all students.",
)
@click.option(
    "--student",
    metavar="REGEX",
    callback=_compile_pattern,
    help="A regular expression that matches the start of each file’s or folder’s name. Put ( ) "
    "around the student’s name or ID. For s101_main.cpp, use '^(s\\d+)_'. The student is then "
    "s101, and the file is main.cpp.",
)
@options.time_limit
@options.memory_limit
@options.lenient
@click.option(
    "--no-sandbox",
    is_flag=True,
    help="Use no sandbox. A student's program can then read, change and send all of your files.",
)
@click.option(
    "--out",
    metavar="DIR",
    type=options.FOLDER,
    help="Save grades.csv and each student's feedback in this folder.",
)
@options.site(help="Add links that show each failure on the pastejudge site at this address.")
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=_EXISTING_PATH)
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
    """Give each student's program a score, and print the rows as CSV.

    \b
        pastejudge grade books --class download.zip --out marks

    The class can be a download from Moodle, Canvas or Blackboard. For any other system, add
    --student. To grade only some students, give each one's file, folder or zip as a PATH.

    The programs must be in C, C++, Java or Python. They run in a sandbox, which needs Linux.
    """
    from pastejudge.cli.whole_class import grade_class
    from pastejudge.programs.judged_run import Rules

    if not (paths or class_path):
        raise click.UsageError("Give --class for a whole class, or one PATH for each student.")
    if class_path and out and class_path.resolve() == out.resolve():
        raise click.UsageError(
            "--out must not be the class's folder, or the next run would grade the feedback files. "
            "Choose another folder."
        )
    chosen = solvers.PROBLEMS[problem]
    rules = Rules.of(chosen, time_limit, memory_limit, lenient)
    status = grade_class(
        chosen, paths, class_path, student, rules, out, site, use_sandbox=not no_sandbox
    )
    sys.exit(status)
