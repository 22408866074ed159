"""Put a grade into words: a message for the teacher's table, and feedback for the student."""

from pastejudge.cli import report
from pastejudge.cli.terminal import shown
from pastejudge.grading.grader import Grade, PartOfProgram
from pastejudge.programs.judged_run import NOT_GRADED, Rules
from pastejudge.programs.languages import CompileError
from pastejudge.programs.scoring import Score
from solvers.wording import listed

COLUMNS = "program", "verdict", "points", "seconds", "memory_mib", "message"


def row(name: str, grade: Grade) -> dict[str, object]:
    """Return the student's cells, by column."""
    seconds = memory_mib = None
    if isinstance(grade.outcome, Score):
        tally = grade.outcome.tally
        seconds, memory_mib = round(tally.seconds, 3), round(tally.memory_mib, 1)
    had_choice = any(verdict for _, verdict in grade.unused)
    names_files = had_choice or (grade.unused and grade.points != 100)
    sentences = _files(grade) if names_files else "", _result(grade)
    message = " ".join(filter(None, sentences))
    cells = name, grade.verdict, grade.points, seconds, memory_mib, message
    return dict(zip(COLUMNS, cells, strict=True))


def for_student(grade: Grade, rules: Rules) -> str:
    """Return the text of the feedback file. It names no option of `grade`."""
    if grade.failure and grade.failure.assumed:
        text = f"{report.describe(grade.failure, NOT_GRADED)}Your teacher will decide the points.\n"
    elif isinstance(grade.outcome, Score):
        text = report.score(grade.outcome, rules)
    elif isinstance(grade.outcome, CompileError):
        text = report.compile_error(str(grade.outcome))
    else:
        text = f"{grade.verdict}. {shown(str(grade.outcome))}\n"
    return "\n\n".join(filter(None, [_files(grade), text]))


def _result(grade: Grade) -> str:
    """Say in one line why the grade is what it is."""
    outcome = grade.outcome
    if isinstance(outcome, CompileError):
        return report.errors_in(str(outcome))
    if isinstance(outcome, PartOfProgram):
        return f"{outcome} If one student has several files here, gather them with --student."
    if not isinstance(outcome, Score):
        return shown(str(outcome))
    if not outcome.failure:
        return " ".join(outcome.tally.notes)
    name, failure = outcome.failure
    return report.one_line(name, failure) + (" --lenient accepts it." if failure.assumed else "")


def _files(grade: Grade) -> str:
    """Say which files we graded, and which we did not use."""
    if not grade.sources:
        return ""
    text = f"We graded {listed(grade.sources.units)}."
    unused = [
        f"{name} ({verdict} on the sample)" if verdict else name for name, verdict in grade.unused
    ]
    return shown(f"{text} We did not use {listed(unused)}." if unused else text)
