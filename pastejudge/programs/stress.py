"""Search for an input on which a program fails, and shrink it."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import cycle
from random import Random

from pastejudge.programs.judged_run import JudgedRun, Severity, SolvedInput
from pastejudge.programs.languages import CannotRun
from pastejudge.programs.program import Program
from pastejudge.programs.scoring import Tally
from solvers.generating import drafts, testset
from solvers.generating.drafts import Drafts
from solvers.problem import AnyProblem

SHRINK_SECONDS = 45
_SIZE_FOR_A_CAUSE = 20
"""An n that is too large to fit a typical bug by chance, and small enough to run quickly."""


class _OutOfTime(Exception):
    pass


class Stress:
    """`best` is the smallest failure so far, whenever and however the search ends."""

    def __init__(
        self, problem: AnyProblem, program: Program, progress: Callable[[str], None]
    ) -> None:
        self.problem, self.program, self.progress = problem, program, progress
        self.best: JudgedRun | None = None
        self.tally = Tally()
        self._drafts: Drafts = []
        """What `best` was made from."""
        self._passed: set[int] = set()

    def run(self, seed: int, duration: float) -> bool:
        """Search, shrink and explain. Return False if the user interrupted the work."""
        try:
            self._search(seed, duration)
            self._look_for_a_cause()
            self._shrink()
            self._try_the_sample()
            if self.best:
                self.progress("running the failing input again")
                self.best = self.tally.summed_up(self.program.explained(self.best))
        except KeyboardInterrupt:
            return False
        except CannotRun:
            # A command may vanish as its user rebuilds it. What was found until then still counts.
            if self.program.build or not self.best:
                raise
        return True

    def _search(self, seed: int, duration: float) -> None:
        """Stop at the first failure. Go on after a minor one, because a worse one may follow."""
        for label, candidate in _inputs(self.problem, seed, duration):
            self.progress(f"{self.tally.runs:,} runs, now {label}")
            failure = self._try(candidate)
            if failure and failure.is_worse_than(self.best):
                self.best, self._drafts = failure, candidate
                if failure.severity is Severity.FAILURE:
                    return

    def _look_for_a_cause(self) -> None:
        """Start from a larger failing test, if it shows a likely cause and the first did not."""
        first = self.best
        if not (first and first.wrong_answer) or first.wrong_answer.likely_cause:
            return
        for test in reversed(testset.tests(self.problem)):
            is_worth_trying = first.solved.size < test.size <= _SIZE_FOR_A_CAUSE
            failure = self._try(test.drafts) if is_worth_trying else None
            if failure:
                if failure.wrong_answer and failure.wrong_answer.likely_cause:
                    self.best, self._drafts = failure, test.drafts
                return

    def _try_the_sample(self) -> None:
        """Take the sample if it is smaller and fails too, as `pastejudge test` would show it."""
        if self.best and len(self.problem.sample) < len(self.best.solved.input):
            failure = self._try([])  # no drafts stand for the sample
            if failure and not self.best.is_worse_than(failure):
                self.best = failure

    def _shrink(self) -> None:
        """Shrink through failures of the same kind, so that one bug is not traded for another.

        The likely cause stays that of the first input. A tiny input fits some cause by chance.
        """
        if not (self.best and self.best.can_shrink and self._drafts):
            return
        kind = self.best.verdict, self.best.severity
        deadline = time.monotonic() + SHRINK_SECONDS

        def fails(candidate: Drafts) -> bool:
            assert self.best
            if time.monotonic() > deadline:
                raise _OutOfTime
            left = len(self.best.solved.input)
            self.progress(f"{self.tally.runs:,} runs, now shrinking: {left:,} bytes left")
            failure = self._try(candidate)
            if failure and (failure.verdict, failure.severity) == kind:
                self.best = failure.with_cause_of(self.best)
                return True
            return False

        with suppress(_OutOfTime):
            shrunk = drafts.shrink(self.problem, self._drafts, fails)
            # Small steps can get stuck: to take a group out of a tie may undo the tie. A fresh
            # input with a smaller n may fail all the same.
            fresh = _tiny(self.problem, self.best.solved.size, len(shrunk))
            if smaller := next(filter(fails, fresh), None):
                drafts.shrink(self.problem, smaller, fails)

    def _try(self, candidate: Drafts) -> JudgedRun | None:
        """The failure on this input, if there is one."""
        text = drafts.to_text(self.problem, candidate)
        if hash(text) in self._passed:
            return None
        attempt = self.program.attempt(SolvedInput.of(self.problem, text))
        self.tally.add(attempt)
        if attempt.failed:
            return attempt
        self._passed.add(hash(text))
        return None


def _tiny(problem: AnyProblem, below: int, cases: int) -> Iterator[Drafts]:
    """Some random inputs for each n up to 6 that is less than `below`, smallest first."""
    for size in range(problem.size.low, min(below, 7)):
        for seed, family in zip(range(20), cycle(problem.sized_families)):
            yield drafts.draw(problem, family, size, cases, seed)


def _inputs(problem: AnyProblem, seed: int, duration: float) -> Iterator[tuple[str, Drafts]]:
    """Each input to try, and a label for it: the test set, then random ones for that long."""
    # The sample goes last, since it cannot be shrunk.
    for test in sorted(testset.tests(problem), key=lambda test: not test.drafts):
        yield f"test {test.name}", test.drafts

    rng, deadline = Random(seed), time.monotonic() + duration
    for family in cycle(problem.sized_families):
        if time.monotonic() > deadline:
            return
        # Most sizes are small, since those run fast and meet the most special cases.
        size = problem.size.clamp(round(problem.size.high ** (rng.random() ** 1.5)))
        cases = rng.randint(1, problem.most_cases)
        drawn = drafts.draw(problem, family, size, cases, rng.getrandbits(32))
        yield f"{family} with n = {size}", drawn
