"""Which of a student's programs `grade` scores."""

import re
from pathlib import Path

import pytest

import solvers
from tests.pastejudge.cli.support import rows_by_name
from tests.support import need

pytestmark = pytest.mark.slow
RANKING = solvers.PROBLEMS["ranking"].reference
WRONG = RANKING.replace("other < total", "other <= total")


def test_a_failing_row_says_which_files_it_is_for(pastejudge, write):
    write({"a/gen.py": "import u; print(1)", "a/u.py": "", "a/old.py": "def", "a/code.rar": ""})
    message = rows_by_name(pastejudge("grade", "ranking", "a").stdout)["a"]["message"]
    assert re.search(r"used gen\.py.* old\.py \(Compile error.* code\.rar", message)


def test_a_loose_file_that_needs_another_file_points_the_teacher_to_student(pastejudge, write):
    write({"week/s1_main.py": "import shelf", "week/s2/main.py": "import shelf"})
    graded = rows_by_name(pastejudge("grade", "books", "--class=week", "--out=marks").stdout)
    assert "--student" in graded["s1_main.py"]["message"]
    assert "--student" not in graded["s2"]["message"]
    feedback = Path("marks/s1_main.py.feedback.txt").read_text()
    assert "--student" not in feedback
    assert "teacher" in feedback


def test_a_loose_file_that_does_nothing_may_be_part_of_a_program(pastejudge, write):
    need("gcc", hint="install gcc to test C programs")
    files = {"a.py": "def f(): pass", "b.c": "int f() { return 1; }", "c.py": "print(9)"}
    write({f"week/{name}": code for name, code in files.items()} | {"week/di/a.py": "pass"})
    graded = rows_by_name(pastejudge("grade", "books", "--class=week").stdout)
    assert [row["points"] for row in graded.values()] == ["", "", "0", "0"]
    assert graded["a.py"]["verdict"] == "Not graded"
    assert "--student" in graded["a.py"]["message"]
    assert (
        rows_by_name(pastejudge("grade", "books", "week/a.py").stdout)["week/a.py"]["points"] == "0"
    )


def test_programs_that_pass_the_sample_with_different_points_are_not_graded(pastejudge, write):
    small_only = f"import os; assert os.fstat(0).st_size < 500\n{RANKING}"
    write({"ada/mine.py": small_only, "ada/model.py": RANKING})
    row = rows_by_name(pastejudge("grade", "ranking", "ada").stdout)["ada"]
    assert row["verdict"] == "Not graded"
    assert row["points"] == ""
    assert "mine.py (0 " in row["message"]
    assert "model.py (100 " in row["message"]


def test_programs_that_pass_the_sample_with_equal_points_get_those_points(pastejudge, write):
    write({"ada/first.py": RANKING, "ada/final.py": RANKING})
    write({"ada/setup.py": "from setuptools import setup; setup()", "ada/main.py": "print('TODO')"})
    assert rows_by_name(pastejudge("grade", "ranking", "ada").stdout)["ada"]["points"] == "100"


@pytest.mark.parametrize(
    ("code", "verdict"), [("def", "Compile error"), ("1 / 0", "Crash"), (WRONG, "Wrong answer")]
)
def test_if_none_passes_a_module_that_does_nothing_is_not_the_one_reported(
    pastejudge, write, code, verdict
):
    write({"ada/a.py": code, "ada/helper.py": "def order(totals):\n    return sorted(totals)"})
    row = rows_by_name(pastejudge("grade", "ranking", "ada").stdout)["ada"]
    assert row["verdict"] == verdict
    assert "used a.py" in row["message"]


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        (RANKING, "Accepted"),
        (WRONG, "Wrong answer"),
        (f"{RANKING}\ndef", "Compile error"),
        (f"import shelf\n{RANKING}", "Not graded"),
    ],
    ids=["right", "wrong", "syntax", "missing"],
)
def test_the_solution_is_graded_and_not_a_test_or_a_generator(pastejudge, write, code, verdict):
    write({"ada/a.py": code, "ada/a_test.py": "import a\n" + "# A test.\n" * 500})
    write({"ada/setup.py": "import setuptools", "ada/temp.py": "s", "ada/main.py": "print('Hi')"})
    write({"ada/generator.py": f"print({solvers.PROBLEMS['ranking'].sample!r})"})
    row = rows_by_name(pastejudge("grade", "ranking", "ada").stdout)["ada"]
    assert row["verdict"] == verdict
    assert "used a.py" in row["message"]


def test_a_program_that_cannot_be_built_here_prevents_zero_points(pastejudge, write, monkeypatch):
    monkeypatch.setenv("PATH", "")
    write({"ada/a.py": "print(1)", "ada/a.c": "int main() { getchar(); }"})
    assert (
        rows_by_name(pastejudge("grade", "ranking", "ada").stdout)["ada"]["verdict"] == "Not graded"
    )


def test_a_class_given_as_one_submission_gets_a_hint(pastejudge, write, zipped):
    write({"all.zip": zipped({"ada/a.py": RANKING, "bo/a.py": RANKING})})
    assert "--class" in pastejudge("grade", "ranking", "all.zip").stderr
