"""Quick tests: a few small inputs, one after another. The address says how far someone has got.

/p/books?test=1             the first test
/p/books?test=4&passed=3    the fourth, just after the three before it were passed
/p/books?passed=6           the end, just after the last six were passed
/p/circle?stop=3&passed=3   the end for someone who stops after the third, with its subtask

`assumed=1` is added once a test has been let through that fails only by our assumption.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from flask import request, url_for
from werkzeug.exceptions import NotFound

from pastejudge.links import Paste
from solvers import PROBLEMS
from solvers.errors import plural
from solvers.generating.testset import QUICK_BYTES, QuickTest, quick_tests
from solvers.judging.verdict import Piece
from solvers.problem import AnyProblem


class Step(NamedTuple):
    """A place on the way through a problem's quick tests."""

    problem: AnyProblem
    number: int
    """The test that comes next, counted from 1. At the very end, it is one past the last."""
    passed: int = 0
    """How many tests in a row were passed just before it."""
    assumed: bool = False
    stopped: bool = False

    @property
    def tests(self) -> list[QuickTest]:
        return _tests(self.problem.slug)

    @property
    def total(self) -> int:
        return len(self.tests)

    @property
    def is_end(self) -> bool:
        return self.stopped or self.number > self.total

    @property
    def input(self) -> str:
        return "" if self.is_end else self.tests[self.number - 1].input

    @property
    def subtask(self) -> int | None:
        return self.tests[self.number - 1].subtask

    @property
    def subtask_before(self) -> int | None:
        """That of the test before this one."""
        return self.tests[self.number - 2].subtask if self.number > 1 else None

    @property
    def url(self) -> str:
        return url_for(
            "form.show",
            problem=self.problem,
            test=None if self.is_end else self.number,
            stop=self.number - 1 if self.stopped else None,
            passed=self.passed or None,
            assumed=1 if self.assumed else None,
        )

    def next(self, assumed: bool = False) -> Step:
        return Step(self.problem, self.number + 1, self.passed + 1, self.assumed or assumed)

    def stopping(self, stopped: bool) -> Step:
        return self._replace(stopped=stopped)

    def holds(self, text: str) -> bool:
        """Whether the text is still this test's input. Blank space at either end is no edit."""
        return text.strip() == self.input.strip()


class Pause(NamedTuple):
    """Why a post neither failed its quick test nor goes straight on to the next."""

    edited: bool = False
    blank: bool = False
    notes: tuple[str, ...] = ()
    """Remarks on a right output, which would be lost by going on."""
    strays: tuple[Piece, ...] = ()
    """The first stray lines. Only the user knows whether the program printed them."""
    more_strays: int = 0
    assumed: str | None = None
    """The message on an output that fails only by our assumption."""


def requested_step(problem: AnyProblem) -> Step | None:
    """The step that the query names, if it names one."""
    query = request.args
    passed = max(query.get("passed", 0, type=int), 0)
    if "test" not in query and not passed:
        return None
    total = len(_tests(problem.slug))
    named = query.get("test", 0, type=int) if "test" in query else query.get("stop", total, int)
    if not 1 <= named <= total:
        raise NotFound(f"There is no such test: this problem has {plural(total, 'quick test')}.")
    number = named if "test" in query else named + 1
    stopped = "test" not in query and named < total
    return Step(problem, number, min(passed, number - 1), "assumed" in query, stopped)


def step_tried_in(problem: AnyProblem, paste: Paste) -> Step | None:
    """The quick test that a paste is an attempt at, so that someone who failed it can go back."""
    if paste.output is None or len(paste.input) > 2 * QUICK_BYTES:
        return None
    steps = (Step(problem, index + 1) for index in range(len(_tests(problem.slug))))
    return next((step for step in steps if step.holds(paste.input)), None)


@cache
def _tests(slug: str) -> list[QuickTest]:
    return quick_tests(PROBLEMS[slug])
