"""One student's grade, and the folder in which grades and feedback are saved.

The teacher edits that folder too, at any time. So the table is read again before each change, only
our own cells of one row are set, and a copy is kept of whatever is about to be replaced.
"""

import csv
import re
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path, PurePath
from typing import NamedTuple

from pastejudge.programs.grading.files import safe_name
from pastejudge.programs.grading.table import Table
from pastejudge.programs.languages import CannotRun
from pastejudge.programs.verdicts import JudgedRun
from pastejudge.spreadsheet import as_text
from solvers.errors import listed

COLUMNS = "verdict", "points", "seconds", "memory_mib", "message"
"""After `program`. Each is a field of Grade."""
_FILES = "feedback.txt", "failing.in", "output.txt", "answer.txt"
"""How the names of a student's files end."""


class Grade(NamedTuple):
    verdict: str
    message: str
    """One line, for the row."""
    feedback: str
    points: int | None = None
    seconds: float | None = None
    memory_mib: float | None = None
    link: str | None = None
    failure: JudgedRun | None = None

    @property
    def merit(self) -> tuple[bool, bool, int]:
        """A program that we could not grade may be right, so only full points come before it."""
        return self.points == 100, self.points is None, self.points or 0


class Marks:
    """The folder of `--out`. Each grade is saved at once."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.file = folder, folder / "grades.csv"
        self.troubles: list[str] = []
        """What could not be written."""
        self._now = time.strftime("%Y-%m-%d %H-%M-%S")
        self._copies = _unused(folder / f"before {self._now}")
        self._events: dict[str, list[str]] = defaultdict(list)
        """The rows to tell the teacher of, under their headings."""
        self._graded: list[str] = []
        """The names of this run's rows, which a namesake must not replace."""
        self._written = self._last_read = b""
        try:
            self._had_rows = len(self._read().rows) > 1
        except (ValueError, csv.Error):
            raise CannotRun(
                f"We cannot add to {self.file}. It must be saved as CSV UTF-8, and keep its "
                "column “program”. Or choose another --out."
            ) from None

    def add(self, row: Mapping[str, object], entries: Sequence[str], grade: Grade) -> None:
        """`row` is by column. An older table may have a row for each of the student's `entries`."""
        cells = {column: as_text("" if cell is None else str(cell)) for column, cell in row.items()}
        earlier_names = [as_text(entry) for entry in entries]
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
        for heading, rows in self._events.items():
            yield f"{heading}: {listed(list(dict.fromkeys(rows)), 100)}."
        if self._copies.exists():
            yield f"The earlier table and feedback, with any edits of yours, are in {self._copies}."
        yield from self.troubles

    def _read(self) -> Table:
        data = self.file.read_bytes() if self.file.exists() else b""
        table, self._last_read = Table(data), data
        return table

    def _save_row(self, cells: dict[str, str], earlier_names: Sequence[str]) -> list[str]:
        """Gives the stem of the student's files, and then those of the rows that it replaces."""
        table = self._read()
        if self._last_read != self._written:
            self._keep(self.file, self._last_read)
        body = [row for row in table.rows if row is not table.header]
        names = [table.get(row, "program") for row in body]
        stems = _stems(names)
        short = PurePath(cells["program"]).name  # `week/bo.py` has the row `bo.py` of its class
        if cells["program"] not in names and short in names and short not in self._graded:
            cells["program"] = short
        name = cells["program"]
        places = self._places(name, names, earlier_names)
        places.sort(key=lambda k: not table.get(body[k], "points"))  # one with points goes on
        replaced = [stems[k] for k in places]
        if not places:
            places = [len(body)]
            body.append([])
            table.rows.append(body[-1])
            if self._had_rows:
                self._events["These rows are new in the table"].append(name)

        row = body[places[0]]
        points = table.get(row, "points")
        if points and not cells["points"] and not self._gave(points, replaced[0]):
            cells = {key: cell for key, cell in cells.items() if key not in ("points", "message")}
            self._events["We have no points for these, so yours stay"].append(name)
        if re.search(r"/r/\w+/[ab]", table.get(row, "link")):  # to a failure of an earlier run
            table.set(row, "link", "")
        self._set(table, row, cells)
        for k in places[1:]:  # they stay, since a formula counts on the place of each row
            pointer = dict.fromkeys(COLUMNS, "") | {"message": f"See the row {name}."}
            self._set(table, body[k], pointer)

        draft = self.folder / ".grades.csv.new"  # so that Ctrl-C cannot leave half a table
        data = table.data()
        draft.write_bytes(data)
        draft.replace(self.file)
        self._written = data
        return [_stems([table.get(row, "program") for row in body])[places[0]], *replaced]

    def _places(self, name: str, names: list[str], earlier_names: Sequence[str]) -> list[int]:
        """Which of the rows with these names are the student's."""
        namesakes = [k for k, other in enumerate(names) if other == name]
        if len(namesakes) > self._graded.count(name):  # the second of a name gets the second row
            return [namesakes[self._graded.count(name)]]
        # Excel saves 0012345 as 12345, and 202300112233 as 2.023E+11, which may be anyone's. But
        # a student who has feedback has a row, and it is theirs if no other could be.
        if name.isdecimal() and (self.folder / f"{name}.feedback.txt").exists():
            forms = name.lstrip("0"), f"{float(name):G}"
            alike = [k for k, other in enumerate(names) if other.replace(",", ".") in forms]
            if len(alike) == 1:
                return alike
        return [k for k, other in enumerate(names) if other in earlier_names]

    def _gave(self, points: str, stem: str) -> bool:
        """Whether these points are from an earlier run, and not the teacher's."""
        file = self.folder / f"{stem}.feedback.txt"
        return file.exists() and f"Score: {points}/".encode() in file.read_bytes()

    def _set(self, table: Table, row: list[str], cells: Mapping[str, str]) -> None:
        before = table.get(row, "points")
        for column, value in cells.items():
            table.set(row, column, value)
        if before not in ("", after := table.get(row, "points") or "none"):
            name = table.get(row, "program")
            self._events["These points were replaced"].append(f"{name} from {before} to {after}")

    def _save_feedback(self, name: str, stems: list[str], grade: Grade) -> None:
        for stem in stems:
            for ending in _FILES:
                file = self.folder / f"{stem}.{ending}"
                if ending == "feedback.txt" and file.exists():
                    self._keep(file, file.read_bytes())
                file.unlink(missing_ok=True)
        contents = [f"{name}\n\n{grade.feedback}".encode(errors="replace")]
        if grade.failure:
            given, solution = grade.failure.solved
            contents += [given, grade.failure.run.output, solution.output.encode()]
        for ending, content in zip(_FILES, contents, strict=False):
            (self.folder / f"{stems[0]}.{ending}").write_bytes(content)

    def _keep(self, file: Path, content: bytes) -> None:
        self._copies.mkdir(exist_ok=True)
        _unused(self._copies / file.name).write_bytes(content)


@contextmanager
def open_marks(folder: Path) -> Iterator[Marks]:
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
        yield Marks(folder)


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
