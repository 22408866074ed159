"""One submission's grade, and the folder in which grades and feedback are saved."""

from __future__ import annotations

import csv
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from pastejudge.programs.grading.submissions import safe_name
from pastejudge.programs.languages import CannotRun
from pastejudge.spreadsheet import csv_text

_FILES = "feedback.txt", "failing.in", "output.txt", "answer.txt"
"""How the names of a submission's files end."""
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


class Marks:
    """The folder of `--out`. A grade is saved at once, and replaces only one of the same name."""

    def __init__(self, folder: Path, columns: Sequence[str]) -> None:
        self.folder, self.table, self.columns = folder, folder / "grades.csv", columns
        self._rows = self._earlier_rows() if self.table.exists() else []
        self._stems: list[str] = []
        """For each row, how the names of its files start."""
        for row in self._rows:
            self._add_stem(row["program"])
        self._fresh: set[int] = set()
        """The rows of this run, which a namesake must not replace."""
        folder.mkdir(parents=True, exist_ok=True)
        self._save_table()

    def add(self, line: str, grade: Grade) -> None:
        """`line` is the grade's row, as CSV."""
        row = dict(zip(self.columns, next(csv.reader([line])), strict=True))
        name = row["program"]
        namesakes = {k for k, earlier in enumerate(self._rows) if earlier["program"] == name}
        place = min(namesakes - self._fresh, default=len(self._rows))
        if place == len(self._rows):
            self._add_stem(name)
        self._rows[place : place + 1] = [row]
        self._fresh.add(place)
        self._save_feedback(name, self._stems[place], grade)
        self._save_table()

    def _earlier_rows(self) -> list[dict[str, str]]:
        with suppress(ValueError, csv.Error), self.table.open(encoding=_EXCELS, newline="") as file:
            header, *rows = filter(None, csv.reader(file))
            if "program" in header:
                return [dict(zip(header, row, strict=True)) for row in rows]
        raise CannotRun(f"We cannot add to {self.table}. Move it away, or choose another --out.")

    def _save_table(self) -> None:
        header = dict.fromkeys(chain(self.columns, *self._rows))  # an earlier run may have links
        text = csv_text([header, *(map(row.get, header) for row in self._rows)])
        draft = self.folder / ".grades.csv.new"  # so that Ctrl-C cannot leave half a table
        draft.write_bytes(text.encode(_EXCELS))
        draft.replace(self.table)

    def _save_feedback(self, name: str, stem: str, grade: Grade) -> None:
        feedback = f"{name}\n\n{grade.feedback}"
        if grade.files:
            feedback += "\nThese files go with this one:\n"
            feedback += "".join(f"    {stem}.{ending}\n" for ending in grade.files)
        files = {"feedback.txt": feedback.encode(errors="replace"), **grade.files}
        for ending in _FILES:
            file = self.folder / f"{stem}.{ending}"
            file.unlink(missing_ok=True)  # an earlier run's
            if ending in files:
                file.write_bytes(files[ending])

    def _add_stem(self, name: str) -> None:
        """One that no other submission has, even where case does not count."""
        short = safe_name(name).lstrip("._").encode()[-200:].decode(errors="ignore")
        stems = (short if number == 1 else f"{short} ({number})" for number in count(1))
        taken = {stem.casefold() for stem in self._stems}
        self._stems.append(next(stem for stem in stems if stem.casefold() not in taken))
