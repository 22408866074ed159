"""Put a grade into words: a message for the teacher's table, and feedback for the student."""

from pastejudge.cli import report
from pastejudge.cli.terminal import printable
from pastejudge.grading.grader import Grade, PartOfProgram
from pastejudge.programs.judged_run import Rules, Status
from pastejudge.programs.languages import CompileError
from pastejudge.programs.scoring import Score
from solvers.wording import listed

COLUMNS = "program", "verdict", "points", "seconds", "memory_mib", "message"


def row(name: str, grade: Grade) -> dict[str, object]:
    """Return the student's cells, by column."""
    seconds = None
    memory_mib = None
    if isinstance(grade.outcome, Score):
        seconds = round(grade.outcome.stats.seconds, 3)
        memory_mib = round(grade.outcome.stats.memory_mib, 1)
    # The teacher needs the files' names only if we may have graded the wrong files.
    ran_other_files = any(file.status for file in grade.unused)
    failed_without_some_files = grade.unused and grade.status is not Status.ACCEPTED
    files_matter = ran_other_files or failed_without_some_files
    sentences = [_describe_files(grade) if files_matter else "", _explain(grade)]
    message = " ".join(filter(None, sentences))
    cells = name, grade.status, grade.points, seconds, memory_mib, message
    return dict(zip(COLUMNS, cells, strict=True))


def for_student(grade: Grade, rules: Rules) -> str:
    """Return the text of the feedback file. It names no option of `grade`."""
    if grade.failure and grade.failure.is_wrong_by_assumption:
        text = report.describe(grade.failure, Status.NOT_GRADED)
    elif isinstance(grade.outcome, Score):
        text = report.score(grade.outcome, rules)
    elif isinstance(grade.outcome, CompileError):
        text = report.compile_error(grade.outcome) + report.ZERO_SCORE
    else:
        text = f"{grade.status}. {printable(str(grade.outcome))}\n"
    if grade.failure:
        text += "The whole input is in the file whose name ends with failing.in.\n"
    if grade.points is None:
        text += "You have no points yet. Ask your teacher to check your work.\n"
    return "\n\n".join(filter(None, [_describe_files(grade), text]))


def _explain(grade: Grade) -> str:
    """Give the reason for a grade, in one line."""
    outcome = grade.outcome
    if isinstance(outcome, CompileError):
        return report.error_summary(str(outcome))
    if isinstance(outcome, PartOfProgram):
        return f"{outcome} If a student has several files, group them with --student."
    if not isinstance(outcome, Score):
        return printable(str(outcome))
    if not outcome.failure:
        return " ".join(outcome.stats.notes)
    text = report.one_line(outcome.failed_test, outcome.failure)
    return f"{text} {report.LENIENT_HINT}" if outcome.failure.is_wrong_by_assumption else text


def _describe_files(grade: Grade) -> str:
    """Say which files we used, and which we did not use."""
    if not grade.sources:
        return ""
    text = f"We used {listed(grade.sources.units)}."
    unused = [
        f"{name} ({status} on the sample)" if status else name for name, status in grade.unused
    ]
    return printable(f"{text} We did not use {listed(unused)}." if unused else text)
