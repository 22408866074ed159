"""Find which of several files is the program, by running each on the sample."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path, PurePath
from typing import NamedTuple

from pastejudge.programs.judged_run import COMPILE_ERROR, NOT_GRADED, Rules, SolvedInput
from pastejudge.programs.languages import CannotRun, CompileError, is_code
from pastejudge.programs.program import Program, is_source, open_command, open_program
from pastejudge.programs.sources import Sources, candidates, read_texts, reads_input
from solvers.problem import AnyProblem

MAX_CANDIDATES = 50

# How far a candidate got on the sample. One that we could not try may be right.
_DOES_NOTHING, _FAILS, _PRINTS_MUCH_OF_THE_ANSWER, _UNTRIED, _PASSES = range(5)


class Trial(NamedTuple):
    sources: Sources
    stage: int
    verdict: str

    @property
    def passes(self) -> bool:
        return self.stage == _PASSES

    def promise(self) -> tuple[int, ...]:
        """Of those that fail, the real attempt reads the input, gets furthest, or is longest."""
        texts = [self.sources.texts[path] for path in self.sources.used]
        reads = [reads_input(text) for text in texts]  # the main file's comes first
        is_attempt = self.stage >= _UNTRIED or any(reads)
        return is_attempt, self.stage, reads[0], sum(map(len, texts))


def trials(problem: AnyProblem, programs: Iterable[Sources], rules: Rules) -> list[Trial]:
    """The most promising first. An only one is not tried."""
    found = list(islice(programs, MAX_CANDIDATES + 1))
    if len(found) > MAX_CANDIDATES:
        raise CannotRun(f"More than {MAX_CANDIDATES} of its files could be the program.")
    if len(found) == 1:
        return [Trial(found[0], _UNTRIED, "")]
    sample = SolvedInput.of(problem, problem.sample)
    tried = [Trial(sources, *_try(sources, sample, rules)) for sources in found]
    return sorted(tried, key=Trial.promise, reverse=True)


def finalists(tried: list[Trial]) -> list[Trial]:
    """Return the programs that pass the sample or were not tried, or else the most promising."""
    return [trial for trial in tried if trial.stage >= _UNTRIED] or tried[:1]


def working(tried: list[Trial]) -> list[PurePath]:
    """The main file of each that passes the sample, and not just by importing another of them."""
    passing = {trial.sources.units[0]: trial.sources for trial in tried if trial.passes}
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
            raise CannotRun(f"{word} is not a source file. Options go before the `--`.")
    files = [Path(word).parent.resolve() / Path(word).name for word in words]
    try:
        texts = read_texts((file, file.read_bytes()) for file in files)
    except OSError as error:
        raise CannotRun(f"Cannot read {error.filename}: {error.strerror}.") from None
    best, *others = trials(problem, candidates(texts), rules)
    if others:
        on_choice(best.sources.units[0])
    return open_program(best.sources, rules)


def _try(sources: Sources, sample: SolvedInput, rules: Rules) -> tuple[int, str]:
    main = sources.texts[sources.units[0]]
    try:
        with open_program(sources, rules) as program:
            attempt = program.attempt(sample)
    except CompileError:
        return _FAILS, COMPILE_ERROR
    except CannotRun:
        return _UNTRIED if reads_input(main) else _FAILS, NOT_GRADED
    if not attempt.failed:
        return _PASSES, attempt.verdict
    printed, answer = set(attempt.run.output.split()), sample.solution.output.encode().split()
    if 2 * sum(token in printed for token in answer) > len(answer):
        return _PRINTS_MUCH_OF_THE_ANSWER, attempt.verdict
    is_module_or_template = not (printed or attempt.run.status or "__main__" in main)
    return _DOES_NOTHING if is_module_or_template else _FAILS, attempt.verdict
