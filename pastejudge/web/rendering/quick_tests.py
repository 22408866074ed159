"""Quick tests: a few small inputs, one after another. The address says how far someone has got.

/p/books?test=1             the first test
/p/books?test=4&passed=3    the fourth, just after the three before it were passed
/p/books?passed=6           the end, just after the last six were passed
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from flask import request, url_for
from werkzeug.exceptions import NotFound

from pastejudge.links import Paste
from solvers import PROBLEMS
from solvers.errors import plural
from solvers.generating.testset import QUICK_BYTES, quick_inputs
from solvers.problem import AnyProblem


class Step(NamedTuple):
    """A place on the way through a problem's quick tests."""

    problem: AnyProblem
    number: int
    """The test to take now, counted from 1. One past the last is the end."""
    passed: int = 0
    """How many tests in a row were passed just before it."""

    @property
    def total(self) -> int:
        return len(_inputs(self.problem.slug))

    @property
    def is_end(self) -> bool:
        return self.number > self.total

    @property
    def input(self) -> str:
        return "" if self.is_end else _inputs(self.problem.slug)[self.number - 1]

    @property
    def url(self) -> str:
        test = None if self.is_end else self.number
        return url_for("form.show", problem=self.problem, test=test, passed=self.passed or None)

    def next(self) -> Step:
        return Step(self.problem, self.number + 1, self.passed + 1)

    def holds(self, text: str) -> bool:
        """Whether the text is still this test's input. Blank space at either end is no edit."""
        return text.strip() == self.input.strip()


class Pause(NamedTuple):
    """Why a post neither failed its quick test nor goes straight on to the next."""

    edited: bool = False
    blank: bool = False
    notes: tuple[str, ...] = ()
    """Remarks on a right output, which would be lost by going on."""


def requested_step(problem: AnyProblem) -> Step | None:
    """The step that the query names, if it names one."""
    passed = max(request.args.get("passed", 0, type=int), 0)
    if "test" not in request.args and not passed:
        return None
    total = len(_inputs(problem.slug))
    number = request.args.get("test", 0, type=int) if "test" in request.args else total + 1
    if "test" in request.args and not 1 <= number <= total:
        raise NotFound(f"There is no such test: this problem has {plural(total, 'quick test')}.")
    return Step(problem, number, min(passed, number - 1))


def step_tried_in(problem: AnyProblem, paste: Paste) -> Step | None:
    """The quick test that a paste is an attempt at, so that someone who failed it can go on."""
    if paste.output is None or len(paste.input) > 2 * QUICK_BYTES:
        return None
    steps = (Step(problem, index + 1) for index in range(len(_inputs(problem.slug))))
    return next((step for step in steps if step.holds(paste.input)), None)


@cache
def _inputs(slug: str) -> list[str]:
    return quick_inputs(PROBLEMS[slug])
