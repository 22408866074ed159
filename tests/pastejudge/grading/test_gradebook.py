"""A rerun into a folder that the teacher has worked in."""

import csv
import io
import shutil
from pathlib import Path

import pytest

import solvers
from pastejudge.grading.gradebook import open_gradebook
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


def by_name(file=TABLE):
    header, *body = load(file)
    return {row[0]: dict(zip(header, row, strict=True)) for row in body}


def type_in(name, **cells):
    rows = by_name()
    rows[name] |= cells
    save([list(rows[name]), *(row.values() for row in rows.values())])


def trimmed(rows):
    """Drop the column that `grade` adds to EDITED, and empty cells at the end of a row."""
    return [",".join(row[:10]).rstrip(",") for row in rows]


@pytest.mark.parametrize("delimiter", ",;")
def test_a_rerun_loses_nothing_that_the_teacher_typed(pastejudge, write, delimiter):
    write({"ada.py": "def", "marks/ada.py.feedback.txt": "Well done, Ada"})
    save(EDITED, delimiter)
    before = TABLE.read_bytes()
    said = pastejudge("grade", "books", "--out=marks", "ada.py").stderr
    after = load(delimiter=delimiter)
    assert trimmed(after[:2] + after[3:]) == trimmed(EDITED[:2] + EDITED[3:])
    assert after[2][:4] == ["=C3*0.9", "ada.py", "95", "Compile error"]
    assert after[2][7:] == [*EDITED[2][7:], "", "0"]
    (copies,) = Path("marks").glob("before *")
    assert (copies / "grades.csv").read_bytes() == before
    assert (copies / "ada.py.feedback.txt").read_text() == "Well done, Ada"
    assert str(copies) in said
    assert "ada.py (95" in said


def test_a_corrected_grade_stays_until_its_cell_is_cleared(pastejudge, write):
    def grade():
        return pastejudge("grade", "books", "--out=marks", "--class=week").stderr

    write({"week/ada.py": "def", "week/bo.py": "def"})
    grade()
    type_in("ada.py", points="90")
    write({"week/bo.py": solvers.PROBLEMS["books"].reference})
    for _ in range(2):
        said = grade()
        assert [row["points"] for row in by_name().values()] == ["90", "100"]
        assert [row["auto_points"] for row in by_name().values()] == ["0", "100"]
        assert "ada.py (90, ours: 0)" in said
    type_in("ada.py", points="")
    grade()
    assert by_name()["ada.py"]["points"] == "0"


def test_only_the_exact_name_takes_a_row(pastejudge, write):
    write({"secA/li.py": "def", "secA/0012/a.py": "def", "secB/li.py": "import shelf"})
    pastejudge("grade", "books", "--out=marks", "--class=secA")
    type_in("0012", program="12")  # as Excel saves it
    before = by_name()
    said = pastejudge("grade", "books", "--out=marks", "secB/li.py").stderr
    assert "secB/li.py." in said
    assert by_name()["li.py"] == before["li.py"]
    pastejudge("grade", "books", "--out=marks", "--class=secA")
    assert list(by_name()) == ["12", "li.py", "secB/li.py", "0012"]


def test_not_graded_keeps_all_points_and_the_teachers_message(pastejudge, write):
    write({"week/ada/a.py": "def", "week/bo/a.py": "def"})
    pastejudge("grade", "books", "--out=marks", "--class=week")
    header, ada, bo = load()
    save([header, ada, [*bo[:2], "80", "", "", "shown in class", bo[6]]])
    write({"week/ada/a.py": "import shelf", "week/bo/a.py": "import shelf"})
    pastejudge("grade", "books", "--out=marks", "--class=week")
    _, ada, bo = load()
    assert ada[1:3] == ["Not graded", "0"]
    assert "shelf" in ada[5]
    assert bo[2] == "80"
    assert bo[5] == "shown in class"


def grade_ada(points):
    """Save a result for one student, as one run does. Return the run's gradebook."""
    with open_gradebook(TABLE.parent) as gradebook:
        gradebook.add({"program": "ada", "points": points}, "", None)
    return gradebook


def test_typed_points_that_a_run_agreed_with_survive_a_run_without_points(folder):
    grade_ada(None)
    type_in("ada", points="100")
    grade_ada(100)
    gradebook = grade_ada(None)
    assert by_name()["ada"]["points"] == "100"
    assert gradebook.kept == [("ada", "100", "")]


def test_our_points_that_survived_a_run_without_points_are_still_replaced(folder):
    for points in 0, None, 100:
        grade_ada(points)
    assert by_name()["ada"]["points"] == "100"


def test_what_the_teacher_saves_during_a_run_is_kept(folder):
    with open_gradebook(TABLE.parent) as gradebook:
        gradebook.add({"program": "ada", "points": 0}, "", None)
        save([["program", "points", "mine"], ["ada", "50", "=1"]])
        gradebook.add({"program": "bo", "points": 100}, "", None)
    assert load()[1:] == [["ada", "50", "=1", ""], ["bo", "100", "", "100"]]


def test_a_second_run_into_one_folder_is_refused(pastejudge, write):
    write({"ada.pdf": ""})
    with open_gradebook(TABLE.parent):
        result = pastejudge("grade", "books", "--out=marks", "ada.pdf")
    assert result.exit_code == 2
    assert "Another run" in result.stderr
    assert not TABLE.exists()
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
    assert result.exit_code == 1
    assert "Excel" in result.stderr
    assert str(other) in result.stderr
    assert load() == EDITED
    assert trimmed(load(other)[:-2]) == trimmed(EDITED)
    assert [row[1:3] for row in load(other)[-2:]] == [["cy.py", "0"], ["di.py", "0"]]


@pytest.mark.parametrize("version", ["1", "2.0.0"])
def test_a_folder_of_an_earlier_version_loses_nothing(pastejudge, write, version):
    """That version graded this class. Then points, a message and a column were typed in."""
    old = TESTS / "programs/graded" / version
    shutil.copytree(old, "marks")
    shutil.copytree(TESTS / "classes/blackboard", "week")
    wrong = (TESTS / "programs/books_descending.py").read_text()
    write({"week/cy.py": wrong, "week/di.py": solvers.PROBLEMS["books"].reference})
    write({"week/ed.pdf": "%PDF"})
    graded = {"cy.py", "di.py", "ed.pdf", "s101", "s102"}
    for _ in range(2):
        pastejudge("grade", "books", "--out=marks", "--class=week")

    before, after = by_name(old / "grades.csv"), by_name()
    assert list(after)[: len(before)] == list(before)
    assert {name for name in after if after[name]["auto_points"]} == graded - {"ed.pdf"}
    for name, row in before.items():
        kept = ["points", "comment"] if name in graded else row
        assert [after[name][column] for column in kept] == [row[column] for column in kept]
    assert after["ed.pdf"]["message"] == before["ed.pdf"]["message"]
    for file in old / "grades.csv", *old.glob("*.feedback.txt"):
        assert file.read_bytes() in [copy.read_bytes() for copy in Path("marks").rglob(file.name)]
