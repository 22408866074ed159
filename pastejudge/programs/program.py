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

from pastejudge.programs import causes, languages, verdicts
from pastejudge.programs.building import Build, open_build
from pastejudge.programs.languages import JAVA, C, CannotRun, CompileError
from pastejudge.programs.runner import Run, Runner, open_runner
from pastejudge.programs.sources import Sources, bare
from pastejudge.programs.verdicts import ACCEPTED, CRASH, JudgedRun, Rules, SolvedInput
from solvers.judging.verdict import judge

_VOID_MAIN = r"(?m)^\s*void\s+main"
_LOCAL_ONLY = re.compile(
    r"#\s*(?:ifndef ONLINE_JUDGE|if ! ?defined\W+ONLINE_JUDGE|ifdef (?!ONLINE_JUDGE))[^#]*"
)
"""Code that a contestant keeps for their own machine."""
_START_OF_OUTPUT = 10_000
"""The bytes that are kept of what a program printed before we stopped it."""

_SECOND_RUN = "A run passed the time limit, but a second one did not, so it may be near the limit."
_PAUSED = 'We left out what system("pause") printed. A judge may not, so remove that call.'
_LENIENT = "Accepted, as it differs from our answer only where the statement is silent."


class Program(NamedTuple):
    runner: Runner
    rules: Rules
    command: Sequence[str]
    build: Build | None
    extra_mib: int

    def attempt(self, solved: SolvedInput) -> JudgedRun:
        """A timeout may be the machine's doing, so it counts only twice over. Raises CannotRun."""
        attempt = self._judged(solved, self._run(solved))
        if attempt.verdict != verdicts.TIME_LIMIT:
            return attempt
        again = self._judged(solved, self._run(solved))
        return replace(again, notes=[*again.notes, _SECOND_RUN] if not again.failed else ())

    def explained(self, failure: JudgedRun) -> JudgedRun:
        """The failure, with what takes time to learn: whether it repeats, and any warnings.

        Raises CannotRun if the toolchain is at fault.
        """
        if self.build and failure.verdict == CRASH:
            self.build.check_toolchain()
        warnings = self.build.warnings() if self.build and not failure.assumed else ()

        message, runs = failure.message, 0 if failure.verdict == verdicts.TIME_LIMIT else 3
        again = (self.attempt(failure.solved).verdict for _ in range(runs))
        if other := next((verdict for verdict in again if verdict != failure.verdict), None):
            message += causes.DID_NOT_REPEAT.format(other)
        if not failure.assumed and self._may_open_files(failure):
            has_freopen = self._has(r"\bfreopen\b", if_binary=True)
            message += causes.OPENS_FILES + (causes.GUARD_FREOPEN if has_freopen else "")
        elif other:
            is_limit = verdicts.LIMITS & {failure.verdict, other}
            message += causes.AT_THE_LIMIT if is_limit else causes.UNSTEADY
        if self.build and self.build.class_chosen:
            message += f" The class that we ran is {self.build.class_chosen}."
        return replace(failure, message=message, warnings=warnings)

    def _may_open_files(self, failure: JudgedRun) -> bool:
        # Nothing tells us what a binary does, but an empty output is a sign, and so is giving up.
        is_silent = failure.verdict == verdicts.WRONG_ANSWER and not failure.run.output.strip()
        gave_up = failure.verdict == CRASH and not failure.printed_the_answer
        typed = [languages.language_of(Path(word)) for word in self.command]
        language = self.build.language if self.build else next(filter(None, typed), C)
        return self._has(language.opens_files, if_binary=is_silent or gave_up)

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
            verdict = CRASH if run.status and not run.exceeded else verdicts.UNDEFINED
            message = "A sanitizer found a fault in your program."
            return JudgedRun(solved, run, verdict, message, stderr=report)
        if past_limit := causes.past_limit(run, self.rules):
            start = run.output[:_START_OF_OUTPUT]
            return JudgedRun(solved, run._replace(output=start), *past_limit)

        output = run.output.replace(self.runner.pause_prompt, b"")
        notes = [_PAUSED] if output != run.output else []
        run, judged = run._replace(output=output), judge(solved.solution, output)
        if run.status:
            stderr = causes.last_words(run.stderr)
            if self.build:
                stderr = self.build.in_users_names(stderr)
                causes.check_nothing_is_missing(stderr)
            message = causes.crash(run.status, judged.accepted)
            if judged.accepted and run.status > 0 and self._has(_VOID_MAIN, if_binary=True):
                message += causes.VOID_MAIN
            if causes.READS_PAST_THE_END.search(stderr):
                message += causes.PAST_THE_END
            return JudgedRun(
                solved, run, CRASH, message, printed_the_answer=judged.accepted, stderr=stderr
            )
        if judged.accepted:
            notes += [note for note in judged.notes if note not in solved.solution.notes]
            return JudgedRun(solved, run, ACCEPTED, notes=notes)
        if judged.assumed and self.rules.lenient:
            return JudgedRun(solved, run, ACCEPTED, notes=[_LENIENT, *notes])
        message = judged.message + (causes.ASSUMED if judged.assumed else "")
        return JudgedRun(solved, run, verdicts.WRONG_ANSWER, message, assumed=judged.assumed)

    def _has(self, pattern: str, if_binary: bool) -> bool:
        """Whether its code has this, or `if_binary` where we have no code."""
        if self.build:
            texts = [self.build.sources.texts[path] for path in self.build.sources.used]
        else:
            texts = [Path(word).read_text("latin-1") for word in self.command if is_source(word)]
        code = [_LOCAL_ONLY.sub("", bare(text)) for text in texts]
        return any(re.search(pattern, text) for text in code) if code else if_binary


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
