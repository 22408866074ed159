"""A contestant's program: try it on an input, and say what a judge would."""

from __future__ import annotations

import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pastejudge.programs import causes, languages, sandbox
from pastejudge.programs.building import Build, open_build
from pastejudge.programs.languages import JAVA, C, CannotRun, CompileError
from pastejudge.programs.runner import MAX_OUTPUT, Run, Runner, open_runner
from pastejudge.programs.sources import Sources, bare
from pastejudge.programs.verdicts import (
    ACCEPTED,
    CRASH,
    MEMORY_LIMIT,
    RESOURCE_LIMIT,
    TIME_LIMIT,
    UNDEFINED,
    WRONG_ANSWER,
    JudgedRun,
    Rules,
    SolvedInput,
)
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
    errors = []
    for choice in sources.with_fewer_units():
        with open_build(choice, rules.memory_mib, rules.sandbox) as build:
            try:
                command = build.make()
            except CompileError as error:
                errors.append(error)
                continue
            yield Program(build.runner, rules, command, build, choice.language.extra_mib)
            return
    raise errors[0]


class Program(NamedTuple):
    runner: Runner
    rules: Rules
    command: Sequence[str]
    build: Build | None
    extra_mib: int

    def attempt(self, solved: SolvedInput) -> JudgedRun:
        """A timeout may be the machine's doing, so it counts only twice over. Raises CannotRun."""
        attempt = self._judged(solved, self._run(solved))
        if attempt.verdict != TIME_LIMIT:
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
        opens_files = not failure.assumed and self.may_open_files(failure)

        message = failure.message
        if other := self._other_verdict(failure):
            message += " This failure did not repeat: "
            message += f"another run on the same input gave “{other}”."
        if opens_files:
            has_freopen = self._has(r"\bfreopen\b", if_binary=True)
            message += causes.OPENS_FILES + (causes.GUARD_FREOPEN if has_freopen else "")
        elif other:
            is_limit = {TIME_LIMIT, MEMORY_LIMIT} & {failure.verdict, other}
            message += causes.AT_THE_LIMIT if is_limit else causes.UNSTEADY
        if self.build and self.build.class_chosen:
            message += f" The class that we ran is {self.build.class_chosen}."
        return replace(failure, message=message, warnings=warnings)

    def may_open_files(self, failure: JudgedRun) -> bool:
        # Nothing tells us what a binary does, but an empty output is a sign, and so is giving up.
        is_silent = failure.verdict == WRONG_ANSWER and not failure.run.output.strip()
        gave_up = failure.verdict == CRASH and not failure.printed_the_answer
        typed = [languages.language_of(Path(word)) for word in self.command]
        language = self.build.language if self.build else next(filter(None, typed), C)
        return self._has(language.opens_files, if_binary=is_silent or gave_up)

    def _other_verdict(self, failure: JudgedRun) -> str | None:
        """What the same input gave instead, if it does not fail in the same way each time."""
        runs = 0 if failure.verdict == TIME_LIMIT else 3
        verdicts = (self.attempt(failure.solved).verdict for _ in range(runs))
        return next((verdict for verdict in verdicts if verdict != failure.verdict), None)

    def _run(self, solved: SolvedInput) -> Run:
        folder = self.build.folder if self.build else Path.cwd()
        memory_mib = self.rules.memory_mib + self.extra_mib
        try:
            return self.runner.run(
                self.command, folder, solved.input, self.rules.seconds, memory_mib
            )
        except OSError as error:
            raise CannotRun(_why_not(self.command[0], error)) from None

    def _judged(self, solved: SolvedInput, run: Run) -> JudgedRun:
        # A sanitizer's finding comes first: it is the cause of whatever else went wrong.
        if report := causes.sanitizer_report(run.stderr):
            verdict = CRASH if run.status and not run.exceeded else UNDEFINED
            message = "A sanitizer found a fault in your program."
            return JudgedRun(solved, run, verdict, message, stderr=report)
        if past_limit := self._past_limit(run):
            return JudgedRun(
                solved, run._replace(output=run.output[:_START_OF_OUTPUT]), *past_limit
            )

        output = run.output.replace(self.runner.pause_prompt, b"")
        notes = [_PAUSED] if output != run.output else []
        run, judged = run._replace(output=output), judge(solved.solution, output)
        if run.status:
            stderr = causes.last_words(run.stderr)
            stderr = self.build.in_users_names(stderr) if self.build else stderr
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
        if judged.assumed:
            return JudgedRun(
                solved, run, WRONG_ANSWER, judged.message + causes.ASSUMED, assumed=True
            )
        return JudgedRun(solved, run, WRONG_ANSWER, judged.message)

    def _past_limit(self, run: Run) -> tuple[str, str] | None:
        """The verdict and its message."""
        rules = self.rules
        full_heap = self.extra_mib and run.status and b"Java heap space" in run.stderr
        if run.exceeded == "memory" or full_heap:
            return MEMORY_LIMIT, (
                f"Your program needed more than {rules.memory_mib:,} MiB, its stack included. "
                f"That is {rules.memory_from}."
            )
        if run.exceeded == "output":
            return WRONG_ANSWER, (
                f"Your program printed more than {MAX_OUTPUT >> 20} MiB, so it may be in an "
                "endless loop. We kept only the start of its output."
            )
        if run.exceeded == "processes":
            return RESOURCE_LIMIT, f"Your program had over {sandbox.MAX_PROCESSES} processes."
        if run.exceeded == "disk":
            return RESOURCE_LIMIT, "Your program filled its folder with files."
        if run.exceeded == "time":
            return TIME_LIMIT, (
                f"Your program was stopped after {rules.seconds:g} s of CPU time. That is our "
                "limit, not the judge’s."
            )
        if run.exceeded == "waiting":
            return TIME_LIMIT, (
                f"Your program was stopped long past our limit of {rules.seconds:g} s, with only "
                f"{run.seconds:.2f} s of CPU time used. It may be asleep, or waiting for a key."
            )
        return None

    def _has(self, pattern: str, if_binary: bool) -> bool:
        """Whether its code has this, or `if_binary` where we have no code."""
        if self.build:
            texts = [self.build.sources.texts[path] for path in self.build.sources.used]
        else:
            texts = [Path(word).read_text("latin-1") for word in self.command if is_source(word)]
        code = [_LOCAL_ONLY.sub("", bare(text)) for text in texts]
        return any(re.search(pattern, text) for text in code) if code else if_binary


def is_source(word: str) -> bool:
    """Some file systems call every file executable, so a script must also open with `#!`."""
    if not (languages.language_of(Path(word)) and _is_file(word)):
        return False
    with Path(word).open("rb") as code:
        return not (code.read(2) == b"#!" and sys.platform != "win32" and shutil.which(word))


def _is_file(word: str) -> bool:
    return os.path.isfile(word)  # noqa: PTH113 (Path would raise for a name that is too long)


def _why_not(word: str, error: OSError) -> str:
    """Why a command that begins with this word did not start."""
    if _is_file(word):
        return (
            f"{word} does not run as a command, and is no source file in {languages.NAMES}. "
            "Build it if need be, and give a command as you would type it, such as "
            "`-- ./a.out` or `-- node main.js`."
        )
    reason = f"Cannot run {word}: {error.strerror}."
    if len(word.split()) > 1:
        return f"{reason} If it is a command and its arguments, leave out the quotes: -- {word}"
    return reason
