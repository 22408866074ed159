"""What `pastejudge test` and `stress` do. Each returns its exit status."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click

from pastejudge.programs import report
from pastejudge.programs.languages import CannotRun, CompileError
from pastejudge.programs.linking import Linker, NoLink
from pastejudge.programs.program import COMPILE_ERROR, MEMORY_LIMIT, TIME_LIMIT, Program, Rules
from pastejudge.programs.scoring import Judge
from pastejudge.programs.stress import Stress
from pastejudge.programs.terminal import echo, session
from solvers.errors import plural
from solvers.problem import AnyProblem

_FLAGS = {
    TIME_LIMIT: "--time-limit sets another limit.\n",
    MEMORY_LIMIT: "--memory-limit sets another limit.\n",
}
"""By verdict. They stay out of a failure's message, which `grade` hands on to students."""


def test(problem: AnyProblem, words: Sequence[str], rules: Rules, out: Path) -> int:
    try:
        with session() as (runner, progress):
            score = Judge(problem, progress.show).score(Program.of(runner, words, rules))
    except CompileError as error:
        echo(report.compile_error(str(error)))
        return 1
    echo(report.score(score, rules))
    if not score.failure:
        return 0
    name, failure = score.failure
    echo("--lenient accepts it.\n" if failure.assumed else _FLAGS.get(failure.verdict, ""))
    file = out / f"{name}.in"
    try:
        out.mkdir(parents=True, exist_ok=True)
        file.write_bytes(failure.solved.input)
    except OSError as error:
        echo(f"The input could not be saved as {file}: {error.strerror}. --out sets the folder.\n")
    else:
        echo(f"The input is saved as {file}. `stress` in place of `test` seeks a smaller one.\n")
    return 1


def stress(
    problem: AnyProblem,
    words: Sequence[str],
    rules: Rules,
    seed: int,
    duration: float,
    site: str | None,
    out: Path,
) -> int:
    out.mkdir(parents=True, exist_ok=True)
    stopped = ""
    with session() as (runner, progress):
        try:
            search = Stress(problem, Program.of(runner, words, rules), progress.show)
        except CompileError as error:
            click.echo(f"{COMPILE_ERROR}.\n{report.excerpt(str(error))}", nl=False, err=True)
            return 2
        try:
            search.search(seed, duration)
            search.shrink()
            search.explain()
        except KeyboardInterrupt:
            stopped = "Interrupted. "
        except CannotRun:
            # A command may vanish as its user rebuilds it. What was found until then still counts.
            if search.program.build or not search.best:
                raise
    runs = plural(search.tally.runs, "run")
    if not search.best:
        echo(f"{stopped}No failure in {runs}. {report.summary(search.tally)}")
        echo(report.notes(search.tally))
        return 130 if stopped else 0
    (out / "failing.in").write_bytes(search.best.solved.input)
    echo(report.describe(search.best) + _FLAGS.get(search.best.verdict, ""))
    if site:
        try:
            echo(report.link(Linker(site, problem.slug).link(search.best), search.best))
        except NoLink as error:
            echo(f"{error}\n")
    echo(f"{stopped}The input is saved as {out / 'failing.in'}, after {runs}.\n")
    return 1
