"""A user's program that is ready to run. It runs on an input, and gets a judge's verdict."""

import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pastejudge.programs import causes, languages
from pastejudge.programs.building import Build, open_build
from pastejudge.programs.judged_run import JudgedRun, Rules, Severity, SolvedInput, Status
from pastejudge.programs.languages import JAVA, CannotRun, CompileError
from pastejudge.programs.runner import Run, Runner, open_runner
from pastejudge.programs.sources import Sources
from solvers.judging.verdict import judge

_KEPT_OUTPUT_BYTES = 10_000
"""How much we keep of the output of a program that we stopped."""
_RERUNS = 3
"""How often we run a failing input again, to see if the status changes."""

_SECOND_RUN_NOTE = (
    "One run went over the time limit, but a second run did not. We used the second run."
)
_PAUSE_NOTE = 'We ignored what system("pause") printed. A judge may reject it. Remove that call.'
_LENIENT_NOTE = (
    "Your output differs from our answer, but the statement allows both. We accepted it."
)


class Program(NamedTuple):
    runner: Runner
    rules: Rules
    command: Sequence[str]
    build: Build | None
    """How its sources were built. It is None if the user gave a command, and no source files."""
    extra_mib: int
    """Memory that the program may use beyond the limit. See Language.extra_mib."""

    def run_on(self, solved: SolvedInput) -> JudgedRun:
        """Run the program on an input, and judge the run. Raise CannotRun if that is impossible.

        A busy machine can cause a timeout, so a timeout counts only if it happens twice.
        """
        first = self._judge(solved, self._run(solved))
        if first.status is not Status.TIME_LIMIT:
            return first
        second = self._judge(solved, self._run(solved))
        return second if second.failed else replace(second, notes=[*second.notes, _SECOND_RUN_NOTE])

    def investigate(self, failure: JudgedRun) -> JudgedRun:
        """Add the facts that take time to learn: whether a failure repeats, and any warnings.

        Raise CannotRun if the toolchain is at fault.
        """
        if self.build and failure.status is Status.CRASH:
            self.build.check_toolchain()
        if self.build and failure.severity is Severity.FAILURE:
            failure = replace(failure, compiler_warnings=self.build.warnings())

        reruns = 0 if failure.status is Status.TIME_LIMIT else _RERUNS
        for _ in range(reruns):
            status = self.run_on(failure.solved).status
            if status is not failure.status:
                failure = failure.with_follow_up(causes.DID_NOT_REPEAT.format(status))
                break
        if self.build and self.build.chosen_class:
            failure = failure.with_follow_up(f"We ran the class {self.build.chosen_class}.")
        return failure

    def _run(self, solved: SolvedInput) -> Run:
        folder = self.build.folder if self.build else Path.cwd()
        memory_mib = self.rules.memory_mib + self.extra_mib
        try:
            return self.runner.run(
                self.command, folder, solved.input, self.rules.seconds, memory_mib
            )
        except OSError as error:
            raise CannotRun(causes.describe_start_error(self.command[0], error)) from None

    def _judge(self, solved: SolvedInput, run: Run) -> JudgedRun:
        # A sanitizer's report comes first, because it shows the cause of any other failure.
        report = causes.sanitizer_report(run.stderr)
        if report:
            crashed = run.exit_status != 0 and not run.exceeded
            status = Status.CRASH if crashed else Status.UNDEFINED
            reason = "The sanitizer found an error in your program. Its report says where."
            return JudgedRun(solved, run, status, reason, stderr=report)
        exceeded = causes.exceeded_limit(run, self.rules)
        if exceeded:
            status, reason = exceeded
            run = run._replace(output=run.output[:_KEPT_OUTPUT_BYTES])
            return JudgedRun(solved, run, status, reason)

        output = run.output.replace(self.runner.pause_prompt, b"")
        notes = [_PAUSE_NOTE] if output != run.output else []
        run = run._replace(output=output)
        verdict = judge(solved.solution, output)
        if run.exit_status:
            return self._judge_crash(solved, run, verdict.accepted)
        if verdict.accepted:
            return JudgedRun(solved, run, Status.ACCEPTED, notes=[*notes, *verdict.output_notes])
        if verdict.assumed and self.rules.lenient:
            return JudgedRun(solved, run, Status.ACCEPTED, notes=[_LENIENT_NOTE, *notes])
        return JudgedRun(solved, run, Status.WRONG_ANSWER, rejection=verdict)

    def _judge_crash(self, solved: SolvedInput, run: Run, output_is_right: bool) -> JudgedRun:
        """Describe a crash. Raise CannotRun if its cause is a missing module or our sandbox."""
        stderr = causes.crash_report(run.stderr)
        if self.build:
            stderr = self.build.restore_file_names(stderr)
            self.build.check_errors(stderr)
        reason = causes.describe_crash(run.exit_status, output_is_right)
        return JudgedRun(
            solved, run, Status.CRASH, reason, printed_the_answer=output_is_right, stderr=stderr
        )


@contextmanager
def open_command(command: Sequence[str], rules: Rules) -> Iterator[Program]:
    """Open a command that the user typed. It runs in the user's working folder."""
    executable, *arguments = command
    extra_mib = 0
    has_own_jvm_options = any(argument.startswith("-X") for argument in arguments)
    if Path(executable).stem == "java" and not has_own_jvm_options:
        options = languages.JVM_OPTIONS.format(memory=rules.memory_mib).split()
        arguments = options + arguments
        extra_mib = JAVA.extra_mib
    with open_runner() as runner:
        yield Program(runner, rules, [executable, *arguments], None, extra_mib)


@contextmanager
def open_program(sources: Sources, rules: Rules) -> Iterator[Program]:
    """Build a program from its sources. Raise CompileError or CannotRun if that fails.

    An unrelated file may be what breaks the build, so we also try with fewer files.
    """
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


def is_source(argument: str) -> bool:
    """Return whether the argument names a source file to build, and not a script to run."""
    # Path.is_file would raise for a name that is too long.
    is_file = os.path.isfile(argument)  # noqa: PTH113
    if not (is_file and languages.language_of(Path(argument))):
        return False
    # Some file systems call every file executable, so a script must also start with `#!`.
    with Path(argument).open("rb") as code:
        has_shebang = code.read(2) == b"#!"
    is_script = has_shebang and sys.platform != "win32" and shutil.which(argument)
    return not is_script
