"""Quick tests: a few small inputs, one after another. The address holds the user's progress.

/p/books?test=1             the first test
/p/books?test=4&passed=3    the fourth, just after the three before it were passed
/p/books?passed=6           the end, just after the last six were passed
/p/circle?stop=3&passed=3   the end for someone who stops after the third, with its subtask

Where a statement omits a rule, such as the rank after a tie, our answer rests on an assumption. An
output that differs only on that point still passes the test, and the address gains `assumed=1`.

A console repeats (echoes) the input that is pasted into it. The address gains `console=1` after
the user says that their console, and not their program, put the input into the output.

The views in routes/form.py come here when `requested_step` finds a step in the query.
"""

from __future__ import annotations

from typing import NamedTuple
from urllib.parse import urlencode

from flask import make_response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from pastejudge import built
from pastejudge.links import Paste
from pastejudge.web.addresses import Source
from pastejudge.web.errors import status_of
from pastejudge.web.posted_form import posted_paste
from pastejudge.web.render_form import render_form
from pastejudge.web.render_result import redirect_to_result
from pastejudge.web.result import Result, value_lines
from pastejudge.web.verdict_cards import Block, extra_text_samples
from solvers import PROBLEMS, solve_text
from solvers.errors import InputError
from solvers.generating.testset import MAX_QUICK_TEST_BYTES, QuickTest, quick_tests
from solvers.judging.explaining import PieceKind
from solvers.judging.verdict import Verdict
from solvers.problem import AnyProblem
from solvers.wording import plural


class Step(NamedTuple):
    """The user's position in a problem's quick tests."""

    problem: AnyProblem
    number: int
    """The test that comes next, counted from 1. At the very end, it is one past the last."""
    passed: int = 0
    """How many tests in a row were passed just before that test."""
    differed_on_assumption: bool = False
    """Whether we counted a test as passed although its output did not follow our assumption."""
    console_echoes: bool = False
    """Whether the user has said that their console repeats the input."""
    stopped: bool = False
    """Whether the user chose to stop at the end of a subtask."""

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
        """The subtask of the previous test."""
        return self.tests[self.number - 2].subtask if self.number > 1 else None

    @property
    def doubts(self) -> list[str]:
        """The notes on what our answers to the quick tests assume."""
        solutions = (solve_text(self.problem, test.input) for test in self.tests)
        return list(dict.fromkeys(doubt for solution in solutions for doubt in solution.doubts))

    @property
    def query(self) -> str:
        """The part of the address after `?`. It leaves out each value that is 0."""
        values = {
            "test": 0 if self.is_end else self.number,
            "stop": self.number - 1 if self.stopped else 0,
            "passed": self.passed,
            "assumed": int(self.differed_on_assumption),
            "console": int(self.console_echoes),
        }
        return urlencode({name: value for name, value in values.items() if value})

    @property
    def url(self) -> str:
        return f"{url_for('form.show', problem=self.problem)}?{self.query}"

    def after_passing(self, differed_on_assumption: bool, console_echoes: bool) -> Step:
        return self._replace(
            number=self.number + 1,
            passed=self.passed + 1,
            differed_on_assumption=self.differed_on_assumption or differed_on_assumption,
            console_echoes=self.console_echoes or console_echoes,
        )

    def with_requested_progress(self) -> Step:
        """Return this step with the progress that the request's query holds."""
        passed = max(request.args.get("passed", 0, type=int), 0)
        return self._replace(
            passed=min(passed, self.number - 1),
            differed_on_assumption="assumed" in request.args,
            console_echoes="console" in request.args,
        )

    @property
    def early_ending(self) -> Step | None:
        """The ending for a user whose program is only for earlier subtasks, if there are any."""
        subtask = self.subtask or 0
        earlier_tests = sum((test.subtask or 0) < subtask for test in self.tests)
        if not earlier_tests:
            return None
        taken_in_this_subtask = self.number - 1 - earlier_tests
        passed = max(self.passed - taken_in_this_subtask, 0)
        return self._replace(number=earlier_tests + 1, passed=passed, stopped=True)

    @property
    def resumed(self) -> Step:
        return self._replace(stopped=False)

    def has_input(self, text: str) -> bool:
        """Return whether the text is still this test's input, apart from space at its ends."""
        return text.strip() == self.input.strip()


class Pause(NamedTuple):
    """Why the page stays on a quick test that the user has not failed."""

    input_is_edited: bool = False
    output_is_blank: bool = False
    unjudged_verdict: Verdict | None = None
    """The verdict on an output in which we could not find the answers."""
    has_value_lines: bool = False
    """Whether to offer to check the output again without its other text."""
    notes: tuple[str, ...] = ()
    """Notes on a right output, which the next test's page would not show."""
    extra_blocks: tuple[Block, ...] = ()
    """Extra text beside right answers. Only the user knows whether the program printed it."""
    assumed_verdict: Verdict | None = None
    """The verdict on an output that is wrong only if our assumption is right."""


def check(step: Step) -> ResponseReturnValue:
    """Go to the next test after a right output, and to the verdict after a wrong output."""
    paste, file_error = posted_paste(step.problem)
    if file_error:
        return render_step(step, paste, error=file_error, is_file_error=True), status_of(file_error)
    is_edited = not step.has_input(paste.input)
    if is_edited or paste.output is None:
        pause = Pause(input_is_edited=is_edited, output_is_blank=paste.output is None)
        return render_step(step, paste, pause=pause), 422

    result = Result.of(step.problem, Paste(step.input, paste.output))
    whole_verdict = result.verdict
    assert whole_verdict
    leaves_out_other_text = "value_lines" in request.form and bool(value_lines(whole_verdict))
    if leaves_out_other_text:
        result = result.with_only_value_lines()
    verdict = result.verdict
    assert verdict
    if verdict.not_judged:
        pause = Pause(unjudged_verdict=verdict, has_value_lines=bool(value_lines(verdict)))
        return render_step(step, paste, pause=pause), 422
    if not (verdict.cases_are_right or verdict.mistakes_are_assumed):
        return _redirect_to_verdict(step, result)

    # A console's echo looks just like a program that prints its input, so we ask about it once.
    kinds = [PieceKind.EXTRA] if step.console_echoes else [PieceKind.INPUT, PieceKind.EXTRA]
    extra_blocks = [*extra_text_samples(whole_verdict, kinds)]
    if leaves_out_other_text:
        extra_blocks += extra_text_samples(verdict, kinds)
    pause = Pause(
        notes=verdict.output_notes,
        extra_blocks=tuple(extra_blocks),
        assumed_verdict=verdict if verdict.mistakes_are_assumed else None,
    )
    has_echo = any(piece.kind == PieceKind.INPUT for piece in whole_verdict.pieces)
    next_step = step.after_passing(verdict.mistakes_are_assumed, console_echoes=has_echo)
    if pause.notes or pause.extra_blocks or pause.assumed_verdict:
        return render_step(step, paste, pause=pause, next_step=next_step)
    return redirect(next_step.url, 303)


def _redirect_to_verdict(step: Step, result: Result) -> ResponseReturnValue:
    """Redirect to the verdict. If it offers to stop at a subtask, give it the user's progress."""
    reply = make_response(redirect_to_result(result))
    if reply.location and step.early_ending and step.early_ending.passed:
        reply.location += f"?{step.query}"
    return reply


def render_step(
    step: Step,
    paste: Paste,
    source: Source | None = None,
    error: InputError | None = None,
    **more: object,
) -> str:
    """Render the form at a step. The other arguments are those of `render_form`."""
    return render_form(step.problem, paste, source, error, "quick_tests.html", step=step, **more)


def requested_step(problem: AnyProblem) -> Step | None:
    """Return the step that the query names, or None for the plain form."""
    query = request.args
    is_quick_test = "test" in query or "stop" in query or query.get("passed", 0, type=int) > 0
    if not is_quick_test:
        return None
    total = len(_tests(problem.slug))
    if "test" in query:
        test_in_query = query.get("test", 0, type=int)
        step = Step(problem, test_in_query)
    else:  # An ending comes after the test that `stop` names, or else after the last test.
        test_in_query = query.get("stop", total, type=int)
        step = Step(problem, test_in_query + 1, stopped=test_in_query < total)
    if not 1 <= test_in_query <= total:
        raise NotFound(f"There is no such test. This problem has {plural(total, 'quick test')}.")
    if step.stopped and step.subtask == step.subtask_before:
        raise NotFound(f"No subtask ends at quick test {test_in_query}.")
    return step.with_requested_progress()


def step_with_input(problem: AnyProblem, paste: Paste) -> Step | None:
    """Return the quick test that has this input, so that a user who failed it can go back."""
    max_length = 2 * MAX_QUICK_TEST_BYTES  # This leaves room for blank lines around the input.
    if paste.output is None or len(paste.input) > max_length:
        return None
    steps = (Step(problem, index + 1) for index in range(len(_tests(problem.slug))))
    return next((step for step in steps if step.has_input(paste.input)), None)


def _tests(slug: str) -> list[QuickTest]:
    return built.cached(f"{slug}-quick-tests", lambda: quick_tests(PROBLEMS[slug]))
