"""Search for an input on which a program fails, and shrink it."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import cycle
from random import Random

from pastejudge.programs.judged_run import JudgedRun, Severity, SolvedInput
from pastejudge.programs.languages import CannotRun
from pastejudge.programs.program import Program
from pastejudge.programs.scoring import RunStats
from solvers.generating import drafts, testset
from solvers.generating.drafts import Drafts
from solvers.problem import AnyProblem

SHRINK_SECONDS = 45
_SIZE_FOR_A_CAUSE = 20
"""An n that is too large to fit a typical bug by chance, and small enough to run quickly."""
_MAX_TINY_SIZE = 6
_INPUTS_PER_TINY_SIZE = 20


class _OutOfTime(Exception):
    """Ends the shrinking after SHRINK_SECONDS."""


class Stress:
    """One search. `smallest` is the smallest failure so far, even if the user interrupts."""

    def __init__(
        self, problem: AnyProblem, program: Program, show_progress: Callable[[str], None]
    ) -> None:
        self.problem = problem
        self.program = program
        self.show_progress = show_progress
        self.smallest: JudgedRun | None = None
        self.stats = RunStats()
        self._drafts: Drafts = []
        """The cases of the failure from which shrinking starts."""
        self._passed_hashes: set[int] = set()
        """The hashes of the inputs that the program passed."""

    def run(self, seed: int, duration: float) -> bool:
        """Search, shrink and explain. Return False if the user interrupted the work."""
        try:
            self._search(seed, duration)
            self._look_for_a_cause()
            self._shrink()
            self._try_the_sample()
            if self.smallest:
                self.show_progress("running the failing input again")
                self.smallest = self.stats.add_follow_ups(self.program.investigate(self.smallest))
        except KeyboardInterrupt:
            return False
        except CannotRun:
            # A command may vanish while the user rebuilds it. An earlier failure still counts.
            if self.program.build or not self.smallest:
                raise
        return True

    def _search(self, seed: int, duration: float) -> None:
        """Try inputs until one fails. Go on after a minor failure, as a worse one may follow."""
        for label, candidate in _inputs(self.problem, seed, duration):
            self.show_progress(f"{self.stats.runs:,} runs so far. Trying {label}")
            failure = self._try(candidate)
            if failure and failure.is_worse_than(self.smallest):
                self.smallest = failure
                self._drafts = candidate
                if failure.severity is Severity.FAILURE:
                    return

    def _look_for_a_cause(self) -> None:
        """Start from a larger failing test, if it shows a likely cause and the first did not."""
        first = self.smallest
        is_unexplained = first and first.rejection and not first.rejection.likely_cause
        if not (first and is_unexplained):
            return
        for test in reversed(testset.tests(self.problem)):
            if not first.solved.size < test.size <= _SIZE_FOR_A_CAUSE:
                continue
            failure = self._try(test.drafts)
            if failure:
                if failure.rejection and failure.rejection.likely_cause:
                    self.smallest = failure
                    self._drafts = test.drafts
                return

    def _try_the_sample(self) -> None:
        """Report the sample instead, if it is smaller and the program fails on it too."""
        if self.smallest and len(self.problem.sample) < len(self.smallest.solved.input):
            failure = self._try(drafts.SAMPLE)
            if failure and not self.smallest.is_worse_than(failure):
                self.smallest = failure

    def _shrink(self) -> None:
        """Make the failing input smaller, while the program fails on it in the same way.

        We keep the likely cause of the first input, because a tiny input can fit a cause by chance.
        """
        is_sample = self._drafts == drafts.SAMPLE
        if not self.smallest or not self.smallest.can_shrink or is_sample:
            return
        how_it_fails = self.smallest.status, self.smallest.severity
        deadline = time.monotonic() + SHRINK_SECONDS

        def fails(candidate: Drafts) -> bool:
            assert self.smallest
            if time.monotonic() > deadline:
                raise _OutOfTime
            byte_count = len(self.smallest.solved.input)
            self.show_progress(
                f"{self.stats.runs:,} runs so far. Making the input smaller: {byte_count:,} bytes"
            )
            failure = self._try(candidate)
            if failure and (failure.status, failure.severity) == how_it_fails:
                self.smallest = failure.with_cause_of(self.smallest)
                return True
            return False

        with suppress(_OutOfTime):
            shrunk = drafts.shrink(self.problem, self._drafts, fails)
            # Shrinking can get stuck: removing one group of a tie also removes the tie. A new
            # input with a smaller n may still fail.
            fresh = _tiny_inputs(self.problem, self.smallest.solved.size, len(shrunk))
            smaller = next(filter(fails, fresh), None)
            if smaller:
                drafts.shrink(self.problem, smaller, fails)

    def _try(self, candidate: Drafts) -> JudgedRun | None:
        """Run the program on the input. Return the run if it failed."""
        text = drafts.to_text(self.problem, candidate)
        if hash(text) in self._passed_hashes:
            return None
        result = self.program.run_on(SolvedInput.of(self.problem, text))
        self.stats.add(result)
        if result.failed:
            return result
        self._passed_hashes.add(hash(text))
        return None


def _tiny_inputs(problem: AnyProblem, below: int, cases: int) -> Iterator[Drafts]:
    """Yield some random inputs for each tiny n that is less than `below`, smallest first."""
    for size in range(problem.size.low, min(below, _MAX_TINY_SIZE + 1)):
        for seed, family in zip(range(_INPUTS_PER_TINY_SIZE), cycle(problem.sized_families)):
            yield drafts.from_seed(problem, family, size, cases, seed)


def _inputs(problem: AnyProblem, seed: int, duration: float) -> Iterator[tuple[str, Drafts]]:
    """Yield labelled inputs: the test set, and then random inputs for `duration` seconds."""
    # The sample goes last, since it cannot be shrunk.
    for test in sorted(testset.tests(problem), key=lambda test: test.drafts == drafts.SAMPLE):
        yield f"the test {test.name}", test.drafts

    rng = Random(seed)
    deadline = time.monotonic() + duration
    for family in cycle(problem.sized_families):
        if time.monotonic() > deadline:
            return
        # Most sizes are small, since those run fast and meet the most special cases.
        exponent = rng.random() ** 1.5
        size = problem.size.clamp(round(problem.size.high**exponent))
        cases = rng.randint(1, problem.max_cases)
        candidate = drafts.from_seed(problem, family, size, cases, seed=rng.getrandbits(32))
        yield f"a new “{family}” test with n = {size}", candidate
