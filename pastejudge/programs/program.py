"""A contestant's program: try it on an input, and say what a judge would."""

import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pastejudge.programs import causes, judged_run, languages
from pastejudge.programs.building import Build, open_build
from pastejudge.programs.judged_run import ACCEPTED, CRASH, JudgedRun, Rules, Severity, SolvedInput
from pastejudge.programs.languages import JAVA, CannotRun, CompileError
from pastejudge.programs.runner import Run, Runner, open_runner
from pastejudge.programs.sources import Sources
from solvers.judging.verdict import judge

_START_OF_OUTPUT = 10_000
"""The bytes that are kept of what a program printed before we stopped it."""

_SECOND_RUN = "One run went over the time limit, but a second run did not."
_PAUSED = 'We ignored what system("pause") printed. A judge may not, so remove that call.'
_LENIENT = "Your output differs from our answer, but the statement allows both. We accepted it."


class Program(NamedTuple):
    runner: Runner
    rules: Rules
    command: Sequence[str]
    build: Build | None
    extra_mib: int

    def attempt(self, solved: SolvedInput) -> JudgedRun:
        """Run the program on an input, and judge the run. Raise CannotRun if that is impossible.

        A busy machine can cause a timeout, so a timeout counts only if it happens twice.
        """
        attempt = self._judged(solved, self._run(solved))
        if attempt.verdict != judged_run.TIME_LIMIT:
            return attempt
        again = self._judged(solved, self._run(solved))
        return replace(again, notes=[*again.notes, _SECOND_RUN] if not again.failed else ())

    def explained(self, failure: JudgedRun) -> JudgedRun:
        """Add the facts that take time to learn: whether a failure repeats, and any warnings.

        Raise CannotRun if the toolchain is at fault.
        """
        if self.build and failure.verdict == CRASH:
            self.build.check_toolchain()
        if self.build and failure.severity is Severity.FAILURE:
            failure = replace(failure, warnings=self.build.warnings())

        for _ in range(0 if failure.verdict == judged_run.TIME_LIMIT else 3):
            verdict = self.attempt(failure.solved).verdict
            if verdict != failure.verdict:
                failure = failure.with_message(causes.DID_NOT_REPEAT.format(verdict))
                break
        printed_no_answer = not re.search(rb"\d", failure.run.output)  # every answer has numbers
        if printed_no_answer and failure.verdict in (CRASH, judged_run.WRONG_ANSWER):
            failure = failure.with_message(causes.STANDARD_STREAMS)
        if self.build and self.build.class_chosen:
            failure = failure.with_message(f"We ran the class {self.build.class_chosen}.")
        return failure

    def _run(self, solved: SolvedInput) -> Run:
        folder = self.build.folder if self.build else Path.cwd()
        seconds, memory_mib = self.rules.seconds, self.rules.memory_mib + self.extra_mib
        try:
            return self.runner.run(self.command, folder, solved.input, seconds, memory_mib)
        except OSError as error:
            raise CannotRun(causes.not_started(self.command[0], error)) from None

    def _judged(self, solved: SolvedInput, run: Run) -> JudgedRun:
        # A sanitizer's finding comes first: it is the cause of whatever else went wrong.
        if report := causes.sanitizer_report(run.stderr):
            verdict = CRASH if run.status and not run.exceeded else judged_run.UNDEFINED
            message = "A sanitizer found a fault in your program."
            return JudgedRun(solved, run, verdict, message, stderr=report)
        if past_limit := causes.past_limit(run, self.rules):
            start = run.output[:_START_OF_OUTPUT]
            return JudgedRun(solved, run._replace(output=start), *past_limit)

        output = run.output.replace(self.runner.pause_prompt, b"")
        notes = [_PAUSED] if output != run.output else []
        run, judged = run._replace(output=output), judge(solved.solution, output)
        if run.status:
            return self._crashed(solved, run, judged.accepted)
        if judged.accepted:
            notes += [note for note in judged.notes if note not in solved.solution.notes]
            return JudgedRun(solved, run, ACCEPTED, notes=notes)
        if judged.assumed and self.rules.lenient:
            return JudgedRun(solved, run, ACCEPTED, notes=[_LENIENT, *notes])
        return JudgedRun(solved, run, judged_run.WRONG_ANSWER, judged.message, wrong_answer=judged)

    def _crashed(self, solved: SolvedInput, run: Run, output_is_right: bool) -> JudgedRun:
        """Describe a crash. Raise CannotRun if its cause is a missing module or our sandbox."""
        stderr = causes.crash_report(run.stderr)
        if self.build:
            stderr = self.build.in_users_names(stderr)
            self.build.check_errors(stderr)
        message = causes.crash(run.status, output_is_right)
        return JudgedRun(
            solved, run, CRASH, message, printed_the_answer=output_is_right, stderr=stderr
        )


@contextmanager
def open_command(words: Sequence[str], rules: Rules) -> Iterator[Program]:
    """A command that the user typed, which runs where we are."""
    (first, *rest), extra_mib = words, 0
    if Path(first).stem == "java" and not any(word.startswith("-X") for word in rest):
        options = languages.JVM_OPTIONS.format(memory=rules.memory_mib).split()
        words, extra_mib = [first, *options, *rest], JAVA.extra_mib
    with open_runner() as runner:
        yield Program(runner, rules, words, None, extra_mib)


@contextmanager
def open_program(sources: Sources, rules: Rules) -> Iterator[Program]:
    """Builds it. A stray file may be what breaks a build, so fewer files are tried too."""
    errors: list[Exception] = []
    for choice in sources.with_fewer_units():
        with open_build(choice, rules.memory_mib, rules.sandbox) as build:
            try:
                command = build.make()
            except (CompileError, CannotRun) as error:
                errors.append(error)
                continue
            yield Program(build.runner, rules, command, build, choice.language.extra_mib)
            return
    raise errors[0]


def is_source(word: str) -> bool:
    """Some file systems call every file executable, so a script must also open with `#!`."""
    if not (languages.language_of(Path(word)) and os.path.isfile(word)):  # noqa: PTH113
        return False
    with Path(word).open("rb") as code:
        return not (code.read(2) == b"#!" and sys.platform != "win32" and shutil.which(word))
