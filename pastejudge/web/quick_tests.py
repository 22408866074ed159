"""Quick tests: a few small inputs, one after another. The address says how far someone has got.

/p/books?test=1             the first test
/p/books?test=4&passed=3    the fourth, just after the three before it were passed
/p/books?passed=6           the end, just after the last six were passed
/p/circle?stop=3&passed=3   the end for someone who stops after the third, with its subtask

`assumed=1` is added once a test has been let through that fails only by our assumption.
"""

from __future__ import annotations

from functools import cache
from itertools import islice
from typing import NamedTuple

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from pastejudge.links import Paste
from pastejudge.web.errors import status_of
from pastejudge.web.fields import posted_paste
from pastejudge.web.form import render_form
from pastejudge.web.result_page import lead_to
from pastejudge.web.results import Result
from pastejudge.web.strays import without_strays
from solvers import PROBLEMS
from solvers.errors import InputError, plural
from solvers.generating.testset import QUICK_BYTES, QuickTest, quick_tests
from solvers.judging.verdict import Piece
from solvers.problem import AnyProblem

blueprint = Blueprint("quick_tests", __name__)

_STRAYS_SHOWN = 8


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


@blueprint.before_app_request
def route() -> ResponseReturnValue | None:
    """The tests share the form's address, and Flask cannot route by a query."""
    if request.endpoint not in ("form.show", "solving.submit") or not request.view_args:
        return None
    step = _requested_step(request.view_args["problem"])
    if not step:
        return None
    if request.method == "POST":
        return None if step.is_end else check(step)
    return render_step(step, Paste(step.input))


def check(step: Step) -> ResponseReturnValue:
    """Only a right output for the test's own input leads on. A wrong one leads to its verdict."""
    paste, unreadable = posted_paste(step.problem)
    if unreadable:
        return render_step(step, paste, error=unreadable), status_of(unreadable)
    edited = not step.holds(paste.input)
    if edited or paste.output is None:
        return render_step(step, paste, pause=Pause(edited, blank=paste.output is None)), 422
    result = Result.of(step.problem, Paste(step.input, paste.output))
    verdict, clean = result.verdict, without_strays(result).verdict
    if not (verdict and clean and (clean.accepted or clean.assumed)):
        return lead_to(result)
    # A console's echo is no fault of the program. Whether a stray line is, the user must say.
    strays = (piece for piece in verdict.pieces(paste.output) if piece.kind == "extra")
    pause = Pause(
        notes=tuple(note for note in clean.notes if note not in result.solution.notes),
        strays=tuple(islice(strays, _STRAYS_SHOWN)),
        more_strays=sum(1 for _ in strays),
        assumed=None if clean.accepted else clean.message,
    )
    return render_step(step, paste, pause=pause) if any(pause) else redirect(step.next().url, 303)


def render_step(
    step: Step,
    paste: Paste,
    source: str | None = None,
    error: InputError | None = None,
    pause: Pause | None = None,
) -> str:
    template = "quick_tests.html"
    return render_form(step.problem, paste, source, error, template, step=step, pause=pause)


def _requested_step(problem: AnyProblem) -> Step | None:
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


@blueprint.app_template_global()
def step_tried_in(problem: AnyProblem, paste: Paste) -> Step | None:
    """The quick test that a paste is an attempt at, so that someone who failed it can go back."""
    if paste.output is None or len(paste.input) > 2 * QUICK_BYTES:
        return None
    steps = (Step(problem, index + 1) for index in range(len(_tests(problem.slug))))
    return next((step for step in steps if step.holds(paste.input)), None)


@cache
def _tests(slug: str) -> list[QuickTest]:
    return quick_tests(PROBLEMS[slug])
