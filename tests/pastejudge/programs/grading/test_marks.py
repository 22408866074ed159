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


def test_one_student_is_regraded_in_their_row_and_a_new_row_is_named(pastejudge, write):
    write({"week/ada.pdf": "", "week/bo.py": ""})
    pastejudge("grade", "books", "--out=marks", "--class=week")
    write({"week/bo.py": "def", "late/cy.pdf": ""})
    said = pastejudge("grade", "books", "--out=marks", "week/bo.py", "late/cy.pdf").stderr
    assert [row[0] for row in load()[1:]] == ["ada.pdf", "bo.py", "late/cy.pdf"]
    assert (load()[2][1], "new in the table: late/cy.pdf." in said) == ("Compile error", True)


def test_a_number_that_excel_rewrote_keeps_its_row_if_that_is_sure(pastejudge, write):
    saved = {"0012345": "12345", "202300112233": "2.023E+11"}
    saved |= dict.fromkeys(["202400000001", "202400000002"], "2.024E+11")
    write({f"week/{name}/a.pdf": "" for name in saved})
    pastejudge("grade", "books", "--out=marks", "--class=week")
    save([[saved.get(name, name), *rest] for name, *rest in load()])
    said = pastejudge("grade", "books", "--out=marks", "--class=week").stderr
    names = [*saved]
    assert [row[0] for row in load()[1:]] == [*names[:2], "2.024E+11", "2.024E+11", *names[2:]]
    assert "new in the table: 202400000001, 202400000002." in said


def test_no_points_replace_our_own_but_not_the_teachers(pastejudge, write):
    write({"week/ada/a.py": "def", "week/bo/a.py": "def"})
    pastejudge("grade", "books", "--out=marks", "--class=week")
    header, ada, bo = load()
    save([header, ada, [*bo[:2], "80", "", "", "shown in class"]])
    write({"week/ada/a.py": "import shelf", "week/bo/a.py": "import shelf"})
    pastejudge("grade", "books", "--out=marks", "--class=week")
    _, ada, bo = load()
    assert (ada[1:3], bo[2], bo[5]) == (["Not graded", ""], "80", "shown in class")


def test_points_that_go_when_rows_are_merged_are_listed(pastejudge, write):
    names = [f"Ann_1_assignsubmission_file_{name}" for name in ("a.py", "b.pdf")]
    write({f"week/{name}": "def" for name in names})
    save([["program", "points"], [names[0], "0"], [names[1], "70"]])
    said = pastejudge("grade", "books", "--out=marks", "--class=week").stderr
    assert f"{names[1]} from 70 to none" in said


def test_what_is_saved_during_a_run_is_kept_too(folder):
    with open_marks(TABLE.parent) as marks:
        marks.add({"program": "ada", "points": 0}, [], Grade("", "", ""))
        save([["program", "points", "mine"], ["ada", "50", "=1"]])
        marks.add({"program": "bo", "points": 100}, [], Grade("", "", ""))
    assert load()[1:] == [["ada", "50", "=1"], ["bo", "100", ""]]


def test_a_second_run_into_one_folder_is_refused(pastejudge, write):
    write({"ada.pdf": ""})
    with open_marks(TABLE.parent):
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
