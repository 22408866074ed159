"""Find which of several files is the program, by running each on the sample."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import click

from pastejudge.programs.languages import CannotRun, CompileError, is_code
from pastejudge.programs.program import Program, is_source, open_command, open_program
from pastejudge.programs.sources import Sources, Texts, candidates, read_texts
from pastejudge.programs.verdicts import COMPILE_ERROR, NOT_GRADED, Rules, SolvedInput
from solvers.errors import visible
from solvers.problem import AnyProblem

MAX_CANDIDATES = 50

# How far a candidate got on the sample. A module that only defines functions does nothing.
_DOES_NOTHING, _DOES_NOT_BUILD, _STARTS, _PRINTS, _PRINTS_THE_ANSWER, _UNKNOWN, _PASSES = range(7)


class Trial(NamedTuple):
    sources: Sources
    stage: int
    verdict: str


def trials(
    problem: AnyProblem, texts: Texts, rules: Rules, home: Path | None = None
) -> list[Trial]:
    """Each candidate, the one that got furthest first. An only one is not tried."""
    found = list(islice(candidates(texts, home), MAX_CANDIDATES + 1))
    if len(found) > MAX_CANDIDATES:
        raise CannotRun(f"More than {MAX_CANDIDATES} of its files could be the program.")
    if len(found) == 1:
        return [Trial(found[0], _UNKNOWN, "")]
    sample = SolvedInput.of(problem, problem.sample)
    tried = [Trial(sources, *_try(sources, sample, rules)) for sources in found]
    return sorted(tried, key=lambda trial: -trial.stage)


def finalists(tried: list[Trial]) -> Iterator[Sources]:
    """Those that pass the sample or could not be tried, or else the one that got furthest."""
    return (trial.sources for trial in tried if trial is tried[0] or trial.stage >= _UNKNOWN)


def open_typed(
    problem: AnyProblem, words: Sequence[str], rules: Rules
) -> AbstractContextManager[Program]:
    """The user's own program, from the words after `--`: a command, or source files."""
    if not is_source(words[0]):
        return open_command(words, rules)
    for word in words:
        if not is_code(Path(word)):
            raise CannotRun(f"{word} is no source file. Options go before the `--`.")
    files = [Path(word).parent.resolve() / Path(word).name for word in words]
    try:
        texts = read_texts((file, file.read_bytes()) for file in files)
    except OSError as error:
        raise CannotRun(f"Cannot read {error.filename}: {error.strerror}.") from None
    best, *others = trials(problem, texts, rules, files[0].parent)
    if others:
        click.echo(f"We took {visible(str(best.sources.units[0]))} as the program.", err=True)
    return open_program(best.sources, rules)


def _try(sources: Sources, sample: SolvedInput, rules: Rules) -> tuple[int, str]:
    try:
        with open_program(sources, rules) as program:
            attempt = program.attempt(sample)
            if not attempt.failed:
                return _PASSES, attempt.verdict
            if attempt.printed_the_answer:
                return _PRINTS_THE_ANSWER, attempt.verdict
            if attempt.run.output.strip():
                return _PRINTS, attempt.verdict
            has_started = attempt.run.status or program.may_open_files(attempt)
            return _STARTS if has_started else _DOES_NOTHING, attempt.verdict
    except CompileError:
        return _DOES_NOT_BUILD, COMPILE_ERROR
    except CannotRun:
        return _UNKNOWN, NOT_GRADED
