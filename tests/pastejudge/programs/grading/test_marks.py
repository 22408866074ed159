"""A rerun into a folder that the teacher has worked in."""

import csv
import io
from pathlib import Path

import pytest

from pastejudge.programs.grading.marks import Grade, open_marks
from tests.support import TESTS

TABLE = Path("marks/grades.csv")
EDITED = [
    ["Lab 3"],
    ["late", "program", "points", "verdict", "seconds", "memory_mib", "message", "", "link"],
    ["=C3*0.9", "ada.py", "95", "Crash", "", "", "she explained it", "-2", "https://git/ada"],
    [],
    ["yes", "bo.py", "=50+5", "Crash", "0,5", "7", "two\nlines; @", "", "", "past the header"],
    ["", "", "=SUM(C3:C5)"],
]


def save(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    TABLE.parent.mkdir(exist_ok=True)
    TABLE.write_bytes(text.getvalue().encode("utf-8-sig"))


def load(file=TABLE, delimiter=","):
    with file.open(encoding="utf-8-sig", newline="") as opened:
        return list(csv.reader(opened, delimiter=delimiter))


@pytest.mark.parametrize("delimiter", ",;")
def test_a_rerun_loses_nothing_that_the_teacher_typed(pastejudge, write, delimiter):
    write({"ada.py": "def", "marks/ada.py.feedback.txt": "Well done, Ada"})
    save(EDITED, delimiter)
    before = TABLE.read_bytes()
    said = pastejudge("grade", "books", "--out=marks", "ada.py").stderr
    after = load(delimiter=delimiter)
    assert after[:2] + after[3:] == EDITED[:2] + EDITED[3:]
    assert after[2][:4] == ["=C3*0.9", "ada.py", "0", "Compile error"]
    assert after[2][7:] == EDITED[2][7:]
    (copies,) = Path("marks").glob("before *")
    assert (copies / "grades.csv").read_bytes() == before
    assert (copies / "ada.py.feedback.txt").read_text() == "Well done, Ada"
    assert (str(copies) in said, "ada.py from 95 to 0" in said) == (True, True)


def test_what_is_saved_during_a_run_is_kept_too(folder):
    with open_marks(TABLE.parent, ["program", "points"]) as marks:
        marks.add("ada,0", [], Grade("", "", ""))
        save([["program", "points", "mine"], ["ada", "50", "=1"]])
        marks.add("bo,100", [], Grade("", "", ""))
    assert load()[1:] == [["ada", "50", "=1"], ["bo", "100", ""]]


def test_a_second_run_into_one_folder_is_refused(pastejudge, write):
    write({"ada.pdf": ""})
    with open_marks(TABLE.parent, ["program"]):
        result = pastejudge("grade", "books", "--out=marks", "ada.pdf")
    assert (result.exit_code, "Another run" in result.stderr, TABLE.exists()) == (2, True, False)
    assert pastejudge("grade", "books", "--out=marks", "ada.pdf").exit_code == 0


def test_a_table_that_excel_has_open_costs_no_grade(pastejudge, write, monkeypatch):
    def replace_unless_open(draft, target, replace=Path.replace):
        if target == TABLE:
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    write({"cy.py": "def", "di.py": "def"})
    save(EDITED)
    monkeypatch.setattr(Path, "replace", replace_unless_open)
    result = pastejudge("grade", "books", "--out=marks", "cy.py", "di.py")
    (other,) = Path("marks").glob("grades *.csv")
    assert (result.exit_code, "Excel" in result.stderr, str(other) in result.stderr) == (1, 1, 1)
    assert load() == load(other)[:-2] == EDITED
    assert [row[1:3] for row in load(other)[-2:]] == [["cy.py", "0"], ["di.py", "0"]]


def test_a_folder_with_a_row_for_each_entry_is_carried_on(pastejudge, write):
    """As version 1 wrote it, with a column of the teacher's."""
    entry = "Lab 3_s102_attempt_2026-10-02-10-01-07"
    header = ["program", "verdict", "points", "seconds", "memory_mib", "message", "mine"]
    old = [
        [f"{entry}.txt", "Unknown language", "", "", "", "This is not a source file", "a"],
        [f"{entry}_main.py", "Crash", "0", "0.01", "9.0", "Test 01-minimum.", "b"],
        ["another.py", "Accepted", "100", "0.01", "9.0", "", "c"],
    ]
    save([header, *old])
    write({f"marks/{entry}_main.py.feedback.txt": "old"})
    pastejudge("grade", "books", "--out=marks", "--class", TESTS / "classes/blackboard")
    assert [(row[0], row[2], row[6]) for row in load()[1:]] == [
        (f"{entry}.txt", "", "a"),
        ("s102", "100", "b"),
        ("another.py", "100", "c"),
        ("s101", "100", ""),
    ]
    assert load()[1][5] == "See the row s102."
    assert [file.read_text() for file in Path("marks").rglob("Lab*")] == ["old"]
