"""One submission's grade, and the folder in which grades and feedback are saved."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import NamedTuple

from pastejudge.programs.grading.submissions import safe_name

_FILES = "feedback.txt", "failing.in", "output.txt", "answer.txt"
"""How the names of a submission's files end."""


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
    """The folder of `--out`. All is written at once, so an interruption loses nothing."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.table = folder, folder / "grades.csv"
        self._taken: set[str] = set()
        folder.mkdir(parents=True, exist_ok=True)
        self.table.write_text("", "utf-8-sig")  # Excel needs the mark to read UTF-8

    def add_row(self, row: str) -> None:
        with self.table.open("ab") as table:
            table.write(row.encode())

    def add_feedback(self, name: str, grade: Grade) -> None:
        stem = self._stem(name)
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

    def _stem(self, name: str) -> str:
        """A start for file names that no other submission has, even where case does not count."""
        short = safe_name(name).lstrip("._").encode()[-200:].decode(errors="ignore")
        stems = (short if number == 1 else f"{short} ({number})" for number in count(1))
        stem = next(stem for stem in stems if stem.casefold() not in self._taken)
        self._taken.add(stem.casefold())
        return stem
