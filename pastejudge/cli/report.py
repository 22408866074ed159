"""Put a score or a failure into words, for `test`, `stress` and `grade`."""

import re
import shlex
import subprocess
import sys
from collections.abc import Sequence

from pastejudge.cli.terminal import printable
from pastejudge.programs.judged_run import JudgedRun, Rules, Status
from pastejudge.programs.languages import CompileError
from pastejudge.programs.scoring import RunStats, Score, Subtask
from solvers.wording import plural, quote, visible

ZERO_SCORE = "\nScore: 0/100\n"
LENIENT_HINT = "To accept this output, add --lenient."
STANDARD_STREAMS = (
    "Your program printed no answer. A reminder, which may not be the cause: read from standard "
    "input (cin, scanf, Scanner or input()) and print to the screen. Do not open a file."
)
"""For a program that printed no answer. We do not know if it opens a file, so this comes last."""

# An input or an output within both of these limits is shown whole.
_MAX_LINES = 40
_MAX_CHARACTERS = 2000

_MAX_QUOTED_CHARACTERS = 80
_SCANNED_CHARACTERS = 1 << 20
"""How much of a long text we split into lines."""
_ERROR_LINE = re.compile(r"(?i)error|exception|undefined|line \d+$|\.java:\d+\)$")
_LIMIT_OPTIONS = {Status.TIME_LIMIT: "--time-limit", Status.MEMORY_LIMIT: "--memory-limit"}


def score(score: Score, rules: Rules) -> str:
    """Show the points of each subtask, the limits, and the failure if there is one."""
    lines = _subtask_table(score.subtasks)
    all_tests = score.subtasks[-1]
    skipped = all_tests.test_count - score.stats.runs
    if skipped:
        failed = score.stats.runs - all_tests.passed
        lines.append(
            f"Your program passed {plural(all_tests.passed, 'test')}, and failed {failed}. "
            f"We did not run the other {skipped}, because the score could not change."
        )
    lines += [
        "",
        f"Score: {score.points}/{sum(subtask.max_points for subtask in score.subtasks)}",
        f"Each test may use {rules.seconds:g} s of CPU time (our limit) and "
        f"{rules.memory_mib:,} MiB ({rules.memory_description}).",
        _notes(score.stats),
    ]
    if score.failure:
        lines += [f"Your program failed the test {score.failed_test}.", "", describe(score.failure)]
    return "\n".join(lines)


def _subtask_table(subtasks: list[Subtask]) -> list[str]:
    """Return the lines of a table with one row for each subtask."""
    rows = [["Subtask", "Verdict", "Passed", "Time", "Memory", "Points"]]
    rows += [
        [
            f"{number}: n ≤ {subtask.size}",
            subtask.status,
            f"{subtask.passed}/{subtask.test_count}",
            f"{subtask.stats.seconds:.2f} s",
            f"{subtask.stats.memory_mib:.0f} MiB",
            f"{subtask.points}/{subtask.max_points}",
        ]
        for number, subtask in enumerate(subtasks, 1)
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    alignments = "<<>>>>"  # text to the left, numbers to the right
    formats = [f"{align}{width}" for align, width in zip(alignments, widths, strict=True)]
    return ["   ".join(map(format, row, formats)) for row in rows]


def compile_error(error: CompileError) -> str:
    return f"{Status.COMPILE_ERROR}. Start by fixing the first error below.\n{_excerpt(str(error))}"


def summary(stats: RunStats) -> str:
    """Give the largest size, time and memory of all runs."""
    return (
        f"The largest case had n = {stats.size}.\n"
        f"Your program used at most {stats.seconds:.2f} s and {stats.memory_mib:.0f} MiB.\n"
        f"{_notes(stats)}"
    )


def _notes(stats: RunStats) -> str:
    return "".join(f"Note: {note}\n" for note in stats.notes)


def describe(failure: JudgedRun, status: Status | None = None) -> str:
    """Show the input, the facts that matter for this kind of failure, and the verdict.

    `status`, if given, replaces the failure's own status.
    """
    sections = {"Input": _whole_or_start(failure.solved.input.decode())}
    if failure.status is Status.WRONG_ANSWER or _printed_before_crash(failure):
        sections["Your output"] = _whole_or_start(failure.run.output.decode(errors="replace"))
        sections["Our answer"] = _whole_or_start(failure.solved.solution.output)
    mismatch = failure.rejection.first_mismatch if failure.rejection else None
    if mismatch:
        sections[f"On line {mismatch.line} of your output, we found"] = _excerpt(mismatch.found)
        sections["We expected"] = _excerpt(mismatch.expected)
    if failure.stderr.strip():
        sections["Error messages (stderr)"] = _excerpt(failure.stderr, max_lines=12)
    if failure.compiler_warnings:
        sections["Warnings from the compiler"] = _excerpt("\n".join(failure.compiler_warnings))
    lines = [f"{title}:\n{body}" for title, body in sections.items()]
    lines.append(f"{status or failure.status}. {failure.message}")
    if failure.stderr.strip():
        lines.append("Start by reading the error messages above.")
    elif failure.compiler_warnings:
        lines.append("Start by fixing the warnings above.")
    if failure.printed_no_answer:
        lines.append(STANDARD_STREAMS)
    return "".join(f"{line}\n" for line in lines)


def one_line(test_name: str, failure: JudgedRun) -> str:
    """Describe a failure in one line, for a cell of the teacher's table."""
    sentences = [f"Failed the test {test_name}.", failure.message]
    if _printed_before_crash(failure) and not failure.printed_the_answer:
        last_line = failure.run.output.strip().splitlines()[-1].decode(errors="replace")
        quoted = quote(last_line, _MAX_QUOTED_CHARACTERS)
        sentences.append(f"The last line of your output was {quoted}.")
    if failure.stderr.strip():
        sentences.append(f"[{error_summary(failure.stderr)}]")
    if failure.compiler_warnings:
        sentences.append(f"[{error_summary(failure.compiler_warnings[0])}]")
    if failure.printed_no_answer:
        sentences.append(STANDARD_STREAMS)
    return " ".join(sentences)


def error_summary(text: str) -> str:
    """Return, as one line, the first lines of a compiler or a crash that name an error."""
    lines = text[:_SCANNED_CHARACTERS].splitlines()
    error_lines = dict.fromkeys(filter(_ERROR_LINE.search, lines))
    excerpt = _excerpt("\n".join(error_lines or lines), max_lines=3)
    return " ".join(excerpt.split())


def limit_hint(failure: JudgedRun) -> str:
    """Name the option for the limit that a run went over. A student's feedback omits this line."""
    option = _LIMIT_OPTIONS.get(failure.status)
    return f"To set another limit, add {option}.\n" if option else ""


def stress_hint(slug: str, program: Sequence[str]) -> str:
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    command = join(["pastejudge", "stress", slug, "--", *program])
    return f"To look for a smaller input, run: {printable(command)}\n"


def link(url: str, failure: JudgedRun) -> str:
    contents = "the verdict" if failure.rejection else "the input and our answer"
    return f"Open this link to see {contents}: {url}\n"


def _printed_before_crash(failure: JudgedRun) -> bool:
    return failure.status is Status.CRASH and bool(failure.run.output.strip())


def _whole_or_start(text: str) -> str:
    """Show a short text whole. Of a long text, show the first lines and the size."""
    line_count = text.removesuffix("\n").count("\n") + 1
    if line_count <= _MAX_LINES and len(text) <= _MAX_CHARACTERS:
        return _excerpt(text, _MAX_LINES)
    size = f"{plural(line_count, 'line')}, {len(text):,} characters"
    return f"{_excerpt(text, max_lines=4, width=72)}    ({size})\n"


def _excerpt(text: str, max_lines: int = 20, width: int = 200) -> str:
    """Indent the start of a text, and spell out each character that a terminal would act on."""
    lines = text[:_SCANNED_CHARACTERS].splitlines() or ["(nothing)"]
    shown = []
    for line in lines[:max_lines]:
        safe = visible(line[: width + 1])
        shown.append(safe if len(safe) <= width else f"{safe[:width]}…")
    if len(lines) > max_lines:
        shown.append("…")
    return "".join(f"    {line}\n" for line in shown)
