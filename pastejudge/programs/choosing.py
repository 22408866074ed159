"""Choose which of several files is the program, by running each candidate on the sample."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from enum import IntEnum, auto
from itertools import islice
from pathlib import Path, PurePath
from typing import NamedTuple

from pastejudge.programs.judged_run import Rules, SolvedInput, Status
from pastejudge.programs.languages import CannotRun, CompileError, is_code
from pastejudge.programs.program import Program, is_source, open_command, open_program
from pastejudge.programs.sources import Sources, candidates, read_texts, reads_input
from solvers.problem import AnyProblem

MAX_CANDIDATES = 50


class Outcome(IntEnum):
    """How well a candidate did on the sample, from worst to best."""

    DOES_NOTHING = auto()
    FAILS = auto()
    PRINTS_MOST_OF_THE_ANSWER = auto()
    NOT_RUN = auto()
    """We did not or could not run the candidate, so it may be right."""
    PASSES = auto()


class Trial(NamedTuple):
    """A candidate for the program, and its result on the sample."""

    sources: Sources
    outcome: Outcome
    status: Status | None
    """None for the only candidate, which we do not run on the sample."""

    @property
    def passes(self) -> bool:
        return self.outcome is Outcome.PASSES

    @property
    def may_be_right(self) -> bool:
        return self.outcome >= Outcome.NOT_RUN

    def sort_key(self) -> tuple[int, ...]:
        """Return a key that is larger for a likelier solution.

        A real solution reads the input, does well on the sample, and is long, in that order.
        """
        texts = [self.sources.texts[path] for path in self.sources.used]
        is_solution = self.may_be_right or any(map(reads_input, texts))
        main_reads_input = reads_input(texts[0])
        return is_solution, self.outcome, main_reads_input, sum(map(len, texts))


def run_trials(problem: AnyProblem, programs: Iterable[Sources], rules: Rules) -> list[Trial]:
    """Run each program on the sample, unless there is only one. Return the likeliest first."""
    found = list(islice(programs, MAX_CANDIDATES + 1))
    if len(found) > MAX_CANDIDATES:
        raise CannotRun(
            f"More than {MAX_CANDIDATES} files could be the program. "
            "Give only the files of one program."
        )
    if len(found) == 1:
        return [Trial(found[0], Outcome.NOT_RUN, None)]
    sample = SolvedInput.of(problem, problem.sample)
    trials = [_run_trial(sources, sample, rules) for sources in found]
    return sorted(trials, key=Trial.sort_key, reverse=True)


def finalists(trials: list[Trial]) -> list[Trial]:
    """Return the programs that may be right, or else the likeliest solution."""
    return [trial for trial in trials if trial.may_be_right] or trials[:1]


def passing_programs(trials: list[Trial]) -> list[PurePath]:
    """Return the main files that pass the sample, except those that import another such file."""
    passing = {trial.sources.main: trial.sources for trial in trials if trial.passes}
    return [main for main in passing if passing.keys().isdisjoint(passing[main].used[1:])]


def open_from_arguments(
    problem: AnyProblem, words: Sequence[str], rules: Rules, on_choice: Callable[[PurePath], None]
) -> AbstractContextManager[Program]:
    """Open the user's program from the words after `--`: a command, or source files.

    If several files could be the program, `on_choice` is called with the file that we chose.
    """
    if not is_source(words[0]):
        return open_command(words, rules)
    for word in words:
        if not is_code(Path(word)):
            raise CannotRun(f"{word} is not a source file. Put any options before the `--`.")
    files = [Path(word).parent.resolve() / Path(word).name for word in words]
    try:
        texts = read_texts((file, file.read_bytes()) for file in files)
    except OSError as error:
        raise CannotRun(f"We cannot read {error.filename}: {error.strerror}.") from None
    best, *others = run_trials(problem, candidates(texts), rules)
    if others:
        on_choice(best.sources.main)
    return open_program(best.sources, rules)


def _run_trial(sources: Sources, sample: SolvedInput, rules: Rules) -> Trial:
    main_code = sources.texts[sources.main]
    try:
        with open_program(sources, rules) as program:
            result = program.run_on(sample)
    except CompileError:
        return Trial(sources, Outcome.FAILS, Status.COMPILE_ERROR)
    except CannotRun:
        outcome = Outcome.NOT_RUN if reads_input(main_code) else Outcome.FAILS
        return Trial(sources, outcome, Status.NOT_GRADED)

    printed = set(result.run.output.split())
    answer = sample.solution.output.encode().split()
    if not result.failed:
        outcome = Outcome.PASSES
    elif sum(token in printed for token in answer) > len(answer) / 2:
        outcome = Outcome.PRINTS_MOST_OF_THE_ANSWER
    elif printed or result.run.exit_status or "__main__" in main_code:
        outcome = Outcome.FAILS
    else:  # a module, or an empty template
        outcome = Outcome.DOES_NOTHING
    return Trial(sources, outcome, result.status)
