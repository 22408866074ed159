"""Search for an input on which a program fails, and shrink it."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count, cycle
from random import Random
from typing import Any

from pastejudge.programs.program import MEMORY_LIMIT, TIME_LIMIT, JudgedRun, Program, SolvedInput
from pastejudge.programs.scoring import Tally
from solvers.generating import drafts, testset
from solvers.generating.drafts import Drafts
from solvers.problem import AnyProblem, Test

SHRINK_SECONDS = 45
_SMALL = 10
"""The largest n of the tests that are taken from the test set."""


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

    def search(self, seed: int, duration: float) -> None:
        """Stop at the first failure, unless it is only assumed: a certain one may yet turn up."""
        for label, candidate in _inputs(self.problem, seed, duration):
            self.progress(f"{self.tally.runs:,} runs, now {label}")
            failure = self._try(candidate)
            if failure and not (self.best and failure.assumed):
                self.best, self._drafts = failure, candidate
                if not failure.assumed:
                    return

    def shrink(self) -> None:
        """End with an input no larger than the test that `pastejudge test` would show."""
        tests = testset.tests(self.problem)
        # The sample has no drafts and cannot be shrunk, so it is no place to start.
        self._take_a_smaller_test([test for test in tests if test.drafts])
        self._shrink_in_steps()
        self._take_a_smaller_test(tests)

    def _take_a_smaller_test(self, tests: list[Test[Any]]) -> None:
        """The first of them that is shorter than `best` and fails for certain, if any does."""
        if not self.best:
            return
        for test in tests:
            self.progress(f"{self.tally.runs:,} runs, now test {test.name}")
            if drafts.is_shorter(self.problem, test.drafts, len(self.best.solved.input)):
                failure = self._try(test.drafts)
                if failure and not failure.assumed:
                    self.best, self._drafts = failure, test.drafts
                    return

    def _shrink_in_steps(self) -> None:
        """Keep to failures of the same kind, so that one bug is not traded for another.

        An input that passes a limit is left as it is. Each step would take the whole time limit,
        and the end would be an input on which the program only just fails, or only sometimes.
        """
        if not (self.best and self._drafts) or self.best.verdict in (TIME_LIMIT, MEMORY_LIMIT):
            return
        kind = self.best.verdict, self.best.assumed
        deadline = time.monotonic() + SHRINK_SECONDS

        def fails(candidate: Drafts) -> bool:
            assert self.best
            if time.monotonic() > deadline:
                raise _OutOfTime
            left = len(self.best.solved.input)
            self.progress(f"{self.tally.runs:,} runs, now shrinking: {left:,} bytes left")
            failure = self._try(candidate)
            if failure and (failure.verdict, failure.assumed) == kind:
                self.best = failure
                return True
            return False

        with suppress(_OutOfTime):
            shrunk = drafts.shrink(self.problem, self._drafts, fails)
            # Small steps can get stuck: to take a group out of a tie may undo the tie. A fresh
            # input with a smaller n may fail all the same.
            fresh = _tiny(self.problem, self.best.solved.size, len(shrunk))
            if smaller := next(filter(fails, fresh), None):
                drafts.shrink(self.problem, smaller, fails)

    def explain(self) -> None:
        if self.best:
            self.progress("looking into the failure")
            self.best = self.program.explained(self.best)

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
    """Each input to try, and a label for it: the test set's small tests, then random ones.

    Each stage has a share of the time and a random stream of its own, so a slower program meets
    the same tests, only fewer. Whatever the time, it meets each family in each stage, and the
    largest input.
    """
    started = time.monotonic()
    small = [test for test in testset.tests(problem) if test.size <= _SMALL]
    # The sample goes last of these, since it cannot be shrunk.
    for test in sorted(small, key=lambda test: not test.drafts):
        yield f"test {test.name}", test.drafts

    top, many = problem.size.high, problem.most_cases
    # The share of the time by which a stage ends, and the n and T that it asks for on a lap.
    stages: dict[str, tuple[float, Callable[[Random, int], tuple[float, int]]]] = {
        "tiny inputs": (0.3, lambda rng, lap: (min(lap + 1, rng.randint(3, 8)), 1)),
        "several cases": (0.5, lambda rng, lap: (rng.randint(2, 10), 2 + lap % 9)),
        "growing sizes": (0.75, lambda rng, lap: (top ** rng.uniform(0.4, 0.8 + lap % 2 / 5), 2)),
        "largest n": (0.9, lambda rng, lap: (top - lap % 2, 1)),
    }
    for stage, (share, shape) in stages.items():
        rng = Random(f"{stage} {seed}")
        for lap in count():
            for family in problem.sized_families:
                size, cases = shape(rng, lap)
                size = problem.size.clamp(round(size))
                drawn = drafts.draw(problem, family, size, min(cases, many), rng.getrandbits(32))
                yield f"{stage}: {family} with n = {size}", drawn
            if time.monotonic() - started > share * duration:
                break
    for lap in count():
        yield "the largest input", drafts.draw(problem, "largest", top, many, seed + lap)
        if time.monotonic() - started > 0.97 * duration:
            return
