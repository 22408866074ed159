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


class SampleResult(IntEnum):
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
    sample_result: SampleResult
    status: Status | None
    """The status of its run on the sample. It is None for a lone candidate, which we do not run."""

    @property
    def passes(self) -> bool:
        return self.sample_result is SampleResult.PASSES

    @property
    def may_be_right(self) -> bool:
        return self.sample_result >= SampleResult.NOT_RUN

    def sort_key(self) -> tuple[int, ...]:
        """Return a key that is larger for a likelier solution.

        A real solution reads the input, does well on the sample, and is long, in that order.
        """
        texts = [self.sources.texts[path] for path in self.sources.used]
        is_solution = self.may_be_right or any(map(reads_input, texts))
        main_reads_input = reads_input(texts[0])
        return is_solution, self.sample_result, main_reads_input, sum(map(len, texts))


def run_trials(problem: AnyProblem, programs: Iterable[Sources], rules: Rules) -> list[Trial]:
    """Run each program on the sample, unless there is only one. Return the likeliest first."""
    found = list(islice(programs, MAX_CANDIDATES + 1))
    if len(found) > MAX_CANDIDATES:
        raise CannotRun(
            f"More than {MAX_CANDIDATES} files could be the program. "
            "Give only the files of one program."
        )
    if len(found) == 1:
        return [Trial(found[0], SampleResult.NOT_RUN, None)]
    sample = SolvedInput.of(problem, problem.sample)
    trials = [_run_trial(sources, sample, rules) for sources in found]
    return sorted(trials, key=Trial.sort_key, reverse=True)


def worth_grading(trials: list[Trial]) -> list[Trial]:
    """Return the programs that may be right, or else the likeliest solution."""
    return [trial for trial in trials if trial.may_be_right] or trials[:1]


def passing_programs(trials: list[Trial]) -> list[PurePath]:
    """Return the main files that pass the sample, except those that import another such file."""
    passing = {trial.sources.main: trial.sources for trial in trials if trial.passes}
    imports = {main: sources.used[1:] for main, sources in passing.items()}
    return [main for main in passing if passing.keys().isdisjoint(imports[main])]


def open_from_arguments(
    problem: AnyProblem,
    arguments: Sequence[str],
    rules: Rules,
    on_choice: Callable[[PurePath], None],
) -> AbstractContextManager[Program]:
    """Open the user's program from the arguments after `--`: a command, or source files.

    If several files could be the program, `on_choice` is called with the file that we chose.
    """
    if not is_source(arguments[0]):
        return open_command(arguments, rules)
    for argument in arguments:
        if not is_code(Path(argument)):
            raise CannotRun(f"{argument} is not a source file. Put any options before the `--`.")
    files = [Path(argument).parent.resolve() / Path(argument).name for argument in arguments]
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
            judged = program.run_on(sample)
    except CompileError:
        return Trial(sources, SampleResult.FAILS, Status.COMPILE_ERROR)
    except CannotRun:
        sample_result = SampleResult.NOT_RUN if reads_input(main_code) else SampleResult.FAILS
        return Trial(sources, sample_result, Status.NOT_GRADED)

    printed = set(judged.run.output.split())
    answer = sample.solution.output.encode().split()
    found_count = sum(token in printed for token in answer)
    if not judged.failed:
        sample_result = SampleResult.PASSES
    elif found_count > len(answer) / 2:
        sample_result = SampleResult.PRINTS_MOST_OF_THE_ANSWER
    elif printed or judged.run.exit_status or "__main__" in main_code:
        sample_result = SampleResult.FAILS
    else:  # a module, or an empty template
        sample_result = SampleResult.DOES_NOTHING
    return Trial(sources, sample_result, judged.status)
