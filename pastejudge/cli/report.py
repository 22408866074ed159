"""The texts that `test`, `grade` and `stress` show: a score, and a failure."""

import re

from pastejudge.programs.judged_run import COMPILE_ERROR, CRASH, WRONG_ANSWER, JudgedRun, Rules
from pastejudge.programs.scoring import Score, Tally
from solvers.wording import plural, quote, visible

_LINES, _WIDTH, _CHARACTERS = 40, 200, 2000
"""A text within all three is shown whole."""
_NAMES_AN_ERROR = re.compile(r"(?i)error|exception|undefined|line \d+$|\.java:\d+\)$")


def score(score: Score, rules: Rules) -> str:
    """The points by subtask, and then the failure, if there is one."""
    rows = [["Subtask", "Verdict", "Passed", "Time", "Memory", "Points"]]
    rows += [
        [
            f"{number}: n ≤ {subtask.size}",
            subtask.verdict,
            f"{subtask.passed}/{subtask.tests}",
            f"{subtask.tally.seconds:.2f} s",
            f"{subtask.tally.memory_mib:.0f} MiB",
            f"{subtask.points}/{subtask.worth}",
        ]
        for number, subtask in enumerate(score.subtasks, 1)
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    formats = [f"{side}{width}" for side, width in zip("<<>>>>", widths, strict=True)]
    lines = ["   ".join(map(format, row, formats)) for row in rows]
    if skipped := score.subtasks[-1].tests - score.tally.runs:
        lines.append(f"We skipped {plural(skipped, 'test')} that could not change the score.")
    lines += [
        f"\nScore: {score.points}/{sum(subtask.worth for subtask in score.subtasks)}",
        f"Each run had {rules.seconds:g} s of CPU time (our limit) and {rules.memory_mib:,} MiB "
        f"({rules.memory_from}).\n{_notes(score.tally)}",
    ]
    if score.failure:
        name, failure = score.failure
        lines.append(f"Your program failed the test {name}.\n\n{describe(failure)}")
    return "\n".join(lines)


def compile_error(said: str) -> str:
    return f"{COMPILE_ERROR}.\n{excerpt(said)}\nScore: 0/100\n"


def summary(tally: Tally) -> str:
    return (
        f"The largest n was {tally.size}, the slowest time {tally.seconds:.2f} s and the peak "
        f"memory {tally.memory_mib:.0f} MiB.\n{_notes(tally)}"
    )


def _notes(tally: Tally) -> str:
    return "".join(f"Note: {note}\n" for note in tally.notes)


def describe(failure: JudgedRun, verdict: str = "") -> str:
    """Show the input, the facts that matter for this kind of failure, and the verdict."""
    parts = {"Input": _data(failure.solved.input.decode())}
    if failure.verdict == WRONG_ANSWER or (failure.verdict == CRASH and failure.run.output.strip()):
        parts["Your output"] = _data(failure.run.output.decode(errors="replace"))
        parts["Our answer"] = _data(failure.solved.solution.output)
    mismatch = failure.wrong_answer.not_judged if failure.wrong_answer else None
    if mismatch:
        parts[f"On line {mismatch.line} of your output, we found"] = excerpt(mismatch.found)
        parts["We expected"] = excerpt(mismatch.expected)
    if failure.stderr.strip():
        parts["Error messages (stderr)"] = excerpt(failure.stderr, 12)
    if failure.warnings:
        parts["Warnings from the compiler"] = excerpt("\n".join(failure.warnings))
    text = "".join(f"{title}:\n{body}\n" for title, body in parts.items())
    return f"{text}{verdict or failure.verdict}. {failure.message}\n"


def excerpt(text: str, lines: int = 20, width: int = _WIDTH) -> str:
    """The start of a text, indented, with nothing in it that a terminal would act on."""
    found = text[: 1 << 20].splitlines() or ["(nothing)"]
    shown = [visible(line[: width + 1]) for line in found[:lines]]
    shown = [line[:width] + "…" * (len(line) > width) for line in shown]
    return "".join(f"    {line}\n" for line in shown + ["…"] * (len(found) > lines))


def _data(text: str) -> str:
    """The whole of a text that can be read at a glance, or else its first lines and its size."""
    lines = text.count("\n") + (not text.endswith("\n"))
    if lines <= _LINES and len(text) <= _CHARACTERS:
        return excerpt(text, _LINES)
    return f"{excerpt(text, 4, 72)}    ({plural(lines, 'line')}, {len(text):,} characters)\n"


def errors_in(text: str) -> str:
    """As one line, for a cell: those lines of a compiler or a crash that name an error."""
    lines = text[: 1 << 20].splitlines()
    named = dict.fromkeys(filter(_NAMES_AN_ERROR.search, lines))
    return " ".join(excerpt("\n".join(named or lines), 3).split()) if text.strip() else ""


def one_line(name: str, failure: JudgedRun) -> str:
    warning = errors_in(failure.warnings[0]) if failure.warnings else ""
    printed = ""
    if failure.verdict == CRASH and failure.run.output.strip() and not failure.printed_the_answer:
        last_line = failure.run.output.strip().splitlines()[-1].decode(errors="replace")
        printed = f"The last line of your output was {quote(last_line, 80)}."
    parts = f"Test {name}.", failure.message, printed, errors_in(failure.stderr), warning
    return " ".join(filter(None, parts))


def link(url: str, failure: JudgedRun) -> str:
    shown = "the verdict" if failure.wrong_answer else "the input and our answer"
    return f"See {shown}: {url}\n"
