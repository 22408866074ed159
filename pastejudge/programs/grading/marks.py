"""One student's grade, and the folder in which grades and feedback are saved.

The teacher edits that folder too, at any time. So the table is read again before each change, only
our own cells of one row are set, and a copy is kept of whatever is about to be replaced.
"""

from __future__ import annotations

import csv
import io
import re
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

from pastejudge.programs.grading.files import safe_name
from pastejudge.programs.languages import CannotRun
from pastejudge.spreadsheet import csv_text
from solvers.errors import listed

COLUMNS = "verdict", "points", "seconds", "memory_mib", "message"
"""After `program`. Each is a field of Grade."""
_FILES = "feedback.txt", "failing.in", "output.txt", "answer.txt"
"""How the names of a student's files end."""
_EXCELS = "utf-8-sig"
"""Excel reads UTF-8 only after a byte order mark."""


class Grade(NamedTuple):
    verdict: str
    message: str
    """One line, for the row."""
    feedback: str
    points: int | None = None
    seconds: float | None = None
    memory_mib: float | None = None
    link: str | None = None
    files: Mapping[str, bytes] = {}
    """What goes with the feedback, by how its name ends."""


@contextmanager
def open_marks(folder: Path, header: Sequence[str]) -> Iterator[Marks]:
    """The system drops the lock however we end, so none is ever left over."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / ".lock").open("a") as lock:
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise CannotRun(f"Another run is grading into {folder}. Wait for it to end.") from None
        yield Marks(folder, header)


class _Table:
    """grades.csv as it stands, with the teacher's columns, formulas, titles and empty rows."""

    def __init__(self, data: bytes) -> None:
        for self.delimiter in ",;\t":  # in many countries, Excel saves with semicolons
            text = io.StringIO(data.decode(_EXCELS), newline="")
            self.rows = list(csv.reader(text, delimiter=self.delimiter)) or [["program"]]
            if headers := [row for row in self.rows if "program" in row]:
                self.header = headers[0]
                return
        raise ValueError("no header")

    def get(self, row: list[str], column: str) -> str:
        place = self.header.index(column) if column in self.header else len(row)
        return row[place] if place < len(row) else ""

    def set(self, row: list[str], column: str, value: str) -> None:
        if column not in self.header:  # to the right of every cell, so that none is moved or lost
            width = max(map(len, self.rows))
            for other in filter(None, self.rows):
                other += [""] * (width + 1 - len(other))
            self.header[-1] = column
        row += [""] * (len(self.header) - len(row))
        row[self.header.index(column)] = value

    def data(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter).writerows(self.rows)
        return text.getvalue().encode(_EXCELS)


class Marks:
    """The folder of `--out`. Each grade is saved at once."""

    def __init__(self, folder: Path, header: Sequence[str]) -> None:
        self.folder, self.file, self.header = folder, folder / "grades.csv", header
        self.troubles: list[str] = []
        """What could not be written."""
        self._now = time.strftime("%Y-%m-%d %H-%M-%S")
        self._copies = _unused(folder / f"before {self._now}")
        self._changed: list[str] = []
        self._graded: list[str] = []
        """The names of this run's rows, which a namesake must not replace."""
        self._written = self._last_read = b""
        try:
            self._read()
        except (ValueError, csv.Error):
            raise CannotRun(
                f"We cannot add to {self.file}. It must be saved as CSV UTF-8, and keep its "
                "column “program”. Or choose another --out."
            ) from None

    def add(self, line: str, earlier_names: Sequence[str], grade: Grade) -> None:
        """`line` is the grade's row, as CSV. An older table may know the student by other names."""
        cells = dict(zip(self.header, next(csv.reader([line])), strict=True))
        earlier_names = next(csv.reader([csv_text([earlier_names])]))
        try:
            stems = self._save_row(cells, earlier_names)
        except (OSError, ValueError, csv.Error) as error:
            other = _unused(self.folder / f"grades {self._now}.csv")
            self.troubles.append(
                f"{self.file} could not be updated, as happens while Excel has it open "
                f"({getattr(error, 'strerror', error)}). The whole table is in {other} instead."
            )
            other.write_bytes(self._last_read)
            self.file, self._written = other, self._last_read
            stems = self._save_row(cells, earlier_names)
        self._graded.append(cells["program"])
        try:
            self._save_feedback(cells["program"], stems, grade)
        except OSError as error:
            self.troubles.append(f"{error.filename} could not be updated: {error.strerror}.")

    def remarks(self) -> Iterator[str]:
        if self._changed:
            yield f"These points were replaced: {listed(list(dict.fromkeys(self._changed)), 100)}."
        if self._copies.exists():
            yield f"The earlier table and feedback, with any edits of yours, are in {self._copies}."
        yield from self.troubles

    def _read(self) -> _Table:
        data = self.file.read_bytes() if self.file.exists() else b""
        table, self._last_read = _Table(data), data
        return table

    def _save_row(self, cells: dict[str, str], earlier_names: Sequence[str]) -> list[str]:
        """Gives the stem of the student's files, and then those of the rows that it replaces."""
        table, name = self._read(), cells["program"]
        if self._last_read != self._written:
            self._keep(self.file, self._last_read)
        body = [row for row in table.rows if row is not table.header]
        stems = _stems([table.get(row, "program") for row in body])
        places = [k for k, row in enumerate(body) if table.get(row, "program") == name]
        places = places[self._graded.count(name) :][:1]
        if not places:  # of a student's older rows, one that has points goes on
            places = [k for k, row in enumerate(body) if table.get(row, "program") in earlier_names]
            places.sort(key=lambda k: not table.get(body[k], "points"))
        replaced = [stems[k] for k in places]
        if not places:
            places = [len(body)]
            body.append([])
            table.rows.append(body[-1])

        row = body[places[0]]
        if (points := table.get(row, "points")) not in ("", cells["points"]):
            self._changed.append(f"{name} from {points} to {cells['points'] or 'none'}")
        if re.search(r"/r/\w+/[ab]", table.get(row, "link")):  # to a failure of an earlier run
            table.set(row, "link", "")
        for column, value in cells.items():
            table.set(row, column, value)
        for k in places[1:]:  # they stay, since a formula counts on the place of each row
            for column in COLUMNS:
                table.set(body[k], column, f"See the row {name}." if column == "message" else "")

        draft = self.folder / ".grades.csv.new"  # so that Ctrl-C cannot leave half a table
        draft.write_bytes(table.data())
        draft.replace(self.file)
        self._written = table.data()
        return [_stems([table.get(row, "program") for row in body])[places[0]], *replaced]

    def _save_feedback(self, name: str, stems: list[str], grade: Grade) -> None:
        for stem in stems:
            for ending in _FILES:
                file = self.folder / f"{stem}.{ending}"
                if ending == "feedback.txt" and file.exists():
                    self._keep(file, file.read_bytes())
                file.unlink(missing_ok=True)
        feedback = f"{name}\n\n{grade.feedback}"
        if grade.files:
            feedback += "\nThese files go with this one:\n"
            feedback += "".join(f"    {stems[0]}.{ending}\n" for ending in grade.files)
        files = {"feedback.txt": feedback.encode(errors="replace"), **grade.files}
        for ending, content in files.items():
            (self.folder / f"{stems[0]}.{ending}").write_bytes(content)

    def _keep(self, file: Path, content: bytes) -> None:
        self._copies.mkdir(exist_ok=True)
        _unused(self._copies / file.name).write_bytes(content)


def _unused(path: Path) -> Path:
    numbered = (path.with_name(f"{path.stem} ({k}){path.suffix}") for k in count(2))
    return next(other for other in numbered if not other.exists()) if path.exists() else path


def _stems(names: list[str]) -> list[str]:
    """How the names of each row's files start. No two are alike, even where case does not count."""
    stems: dict[str, str] = {}
    for name in names:
        short = safe_name(name).lstrip("._").encode()[-200:].decode(errors="ignore")
        choices = (short if number == 1 else f"{short} ({number})" for number in count(1))
        stem = next(stem for stem in choices if stem.casefold() not in stems)
        stems[stem.casefold()] = stem
    return list(stems.values())
