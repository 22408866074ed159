"""Save grades and feedback in the folder of --out.

The teacher edits that folder too, at any time. So we read the table again before each change, set
only our own cells of one row, and keep a copy of each file that we replace.
"""

import csv
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

import filelock

from pastejudge.grading.editable_csv import EditableCsv
from pastejudge.grading.listing import safe_name
from pastejudge.programs.judged_run import JudgedRun
from pastejudge.programs.languages import CannotRun
from pastejudge.spreadsheet import as_text

_FILE_ENDINGS = "feedback.txt", "failing.in", "output.txt", "answer.txt"
"""How the names of a student's files end."""
_MAX_STEM_BYTES = 200
"""A file's whole name may have 255 bytes."""
_OUR_LINK = re.compile(r"/r/\w+/[ab]")
"""Finds a link to a failure. The teacher may keep other links in the column of that name."""


class Difference(NamedTuple):
    """A row whose points in the table differed from our new points."""

    name: str
    in_table: str
    ours: str


class Gradebook:
    """The folder of `--out`. Each grade is saved at once."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.file = folder / "grades.csv"
        self._timestamp = time.strftime("%Y-%m-%d %H-%M-%S")
        self.backup_folder = _unused_path(folder / f"before {self._timestamp}")
        """The folder with the files that we replaced. It exists only if there are any."""
        self.added: list[str] = []
        """The rows that we added to an earlier table."""
        self.replaced: list[Difference] = []
        """Our own earlier points that we changed."""
        self.kept: list[Difference] = []
        """The points in the table that differ from ours, and stay."""
        self.write_errors: list[str] = []
        self._saved_names: list[str] = []
        """The names of this run's rows. A second student of the same name needs a second row."""
        self._last_written = b""
        self._last_read = b""
        try:
            self._had_rows = len(self._read().rows) > 1
        except (ValueError, csv.Error):
            raise CannotRun(
                f"We cannot add to {self.file}. It must be saved as “CSV UTF-8”, and have the "
                "column “program”. Correct the file, or choose another folder with --out."
            ) from None

    def add(self, row: Mapping[str, object], feedback: str, failure: JudgedRun | None) -> None:
        """Save one student's cells, given by column, and their feedback."""
        cells = {column: as_text("" if cell is None else str(cell)) for column, cell in row.items()}
        try:
            stem = self._save_row(cells)
        except (OSError, ValueError, csv.Error) as error:
            other = _unused_path(self.folder / f"grades {self._timestamp}.csv")
            self.write_errors.append(
                f"We could not update {self.file}: {getattr(error, 'strerror', error)}. "
                f"It may be open in Excel. We saved the whole table as {other} instead."
            )
            other.write_bytes(self._last_read)
            self.file = other
            self._last_written = self._last_read
            stem = self._save_row(cells)
        self._saved_names.append(cells["program"])
        try:
            self._save_feedback(stem, f"{cells['program']}\n\n{feedback}", failure)
        except OSError as error:
            self.write_errors.append(f"We could not update {error.filename}: {error.strerror}.")

    def _read(self) -> EditableCsv:
        data = self.file.read_bytes() if self.file.exists() else b""
        table = EditableCsv(data)
        self._last_read = data  # only now, because the line above raises for a damaged table
        return table

    def _save_row(self, cells: Mapping[str, str]) -> str:
        """Set the row with exactly this name, or add one. Return the stem of the row's files."""
        table = self._read()
        if self._last_read != self._last_written:  # an earlier run or the teacher wrote this table
            self._back_up(self.file, self._last_read)

        name = cells["program"]
        body = [row for row in table.rows if row is not table.header]
        same_name = [k for k, row in enumerate(body) if table.get(row, "program") == name]
        unused_rows = same_name[self._saved_names.count(name) :]
        if not unused_rows:
            body.append([])
            table.rows.append(body[-1])
        index = unused_rows[0] if unused_rows else -1
        row = body[index]

        in_table = table.get(row, "points")
        ours = cells["points"]
        teacher_typed_points = in_table not in ("", table.get(row, "auto_points"))
        updates = {**cells, "auto_points": ours}
        keeps_points = teacher_typed_points
        if in_table and not ours:
            # Points that equal our earlier points may have been typed too, so we never erase any.
            # auto_points stays with them, so that the next run still knows whose points they are.
            keeps_points = True
            del updates["auto_points"]
        if keeps_points:
            del updates["points"]
        if teacher_typed_points and not ours:  # the message may be the teacher's reason
            updates.pop("message", None)
        if _OUR_LINK.search(table.get(row, "link")):  # the link of an earlier run is out of date
            updates.setdefault("link", "")
        for column, value in updates.items():
            table.set(row, column, value)
        self._write(table)

        if self._had_rows and not unused_rows:
            self.added.append(name)
        if in_table not in ("", ours):
            differences = self.kept if keeps_points else self.replaced
            differences.append(Difference(name, in_table, ours))
        return _stems([table.get(row, "program") for row in body])[index]

    def _write(self, table: EditableCsv) -> None:
        temporary = self.folder / ".grades.csv.new"  # so that Ctrl-C cannot leave half a table
        data = table.to_bytes()
        temporary.write_bytes(data)
        temporary.replace(self.file)
        self._last_written = data

    def _save_feedback(self, stem: str, feedback: str, failure: JudgedRun | None) -> None:
        files = [self.folder / f"{stem}.{ending}" for ending in _FILE_ENDINGS]
        feedback_file = files[0]
        if feedback_file.exists():
            self._back_up(feedback_file, feedback_file.read_bytes())
        for file in files:
            file.unlink(missing_ok=True)
        contents = [feedback.encode(errors="replace")]
        if failure:
            failing_input, solution = failure.solved
            contents += [failing_input, failure.run.output, solution.output.encode()]
        for file, content in zip(files, contents, strict=False):
            file.write_bytes(content)

    def _back_up(self, file: Path, content: bytes) -> None:
        self.backup_folder.mkdir(exist_ok=True)
        _unused_path(self.backup_folder / file.name).write_bytes(content)


@contextmanager
def open_gradebook(folder: Path) -> Iterator[Gradebook]:
    """Lock the folder for this run. Raise CannotRun if another run is using it."""
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        try:
            stack.enter_context(filelock.FileLock(folder / ".lock", blocking=False))
        except filelock.Timeout:
            raise CannotRun(f"Another run is grading into {folder}. Wait for it to end.") from None
        yield Gradebook(folder)


def _unused_path(path: Path) -> Path:
    """Return the path, or `name (2)` and so on if the path exists."""
    numbered = (path.with_name(f"{path.stem} ({k}){path.suffix}") for k in count(2))
    return next(choice for choice in chain([path], numbered) if not choice.exists())


def _stems(names: list[str]) -> list[str]:
    """Return how the names of each row's files start. They differ even if case is ignored."""
    stems: dict[str, str] = {}
    for name in names:
        safe = safe_name(name).lstrip("._")  # a dot at the start would hide the file
        short = safe.encode()[-_MAX_STEM_BYTES:].decode(errors="ignore")
        choices = (short if number == 1 else f"{short} ({number})" for number in count(1))
        stem = next(stem for stem in choices if stem.casefold() not in stems)
        stems[stem.casefold()] = stem
    return list(stems.values())
