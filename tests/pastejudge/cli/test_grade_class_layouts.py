"""What `grade` prints for classes, as people and systems pack them."""

import csv
import io
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

import solvers
from tests.support import PASTEJUDGE, TESTS

MOODLE = {f"{who}_assignsubmission_file/a.pdf": "" for who in ("Ann_1", "Bo_2")}


@pytest.fixture
def messages(pastejudge):
    """Run `grade`, and return the message of each row."""

    def messages(*arguments):
        printed = pastejudge("grade", "books", *arguments).stdout
        return {row["program"]: row["message"] for row in csv.DictReader(io.StringIO(printed))}

    return messages


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"Lab/a.pdf": "", "Lab/b.pdf": "", "Lab.zip": {"a.pdf": ""}}, ["a.pdf", "b.pdf"]),
        ({"Lab/a.pdf": "", "marks/grades.csv": "", "marks/a.feedback.txt": ""}, ["a.pdf"]),
        ({**MOODLE, "download.zip": MOODLE}, ["Ann_1", "Bo_2"]),
        ({f"Lab/{name}": "" for name in MOODLE} | {"late/a.pdf": ""}, ["Ann_1", "Bo_2", "late"]),
        ({"ada/a.pdf": "", "ada/b.pdf": "", "bo.rar": ""}, ["ada", "bo.rar"]),
    ],
)
def test_wrappers_old_marks_and_unpacked_zips_get_no_row(write, zipped, messages, files, expected):
    write({f"class/{name}": zipped(inside) if inside else "" for name, inside in files.items()})
    assert list(messages("--class=class")) == expected


def test_a_download_is_announced_with_its_counts(pastejudge, write):
    write({f"class/{name}": "" for name in ("ann_1_7_a.pdf", "ann_1_8_b.pdf", "bo_2_9_a.pdf")})
    said = pastejudge("grade", "books", "--class=class").stderr
    assert re.search(r" 3 .*Canvas.* 2 ", said)


def test_a_canvas_text_entry_is_named(write, messages):
    write({"class/ann_5001_text.html": "print(1)", "class/bo_5002_9001_a.pdf": ""})
    assert "text.html" in messages("--class=class")["ann_5001"]


def test_entries_that_the_pattern_misses_are_listed_and_left_out(pastejudge, write):
    write({f"class/{name}": "def" for name in ("s1_a.py", "index.html", "model.py")})
    result = pastejudge("grade", "books", "--class=class", r"--student=(s\d)_")
    assert [row[0] for row in csv.reader(io.StringIO(result.stdout))] == ["program", "s1"]
    assert "index.html, model.py" in result.stderr


def test_two_different_files_of_one_name_are_not_graded(pastejudge, write):
    write({"class/s1_mon_a.py": "def", "class/s1_tue_a.py": "def f"})
    write({"class/s2_mon_a.py": "def", "class/s2_tue_a.py": "def"})
    printed = pastejudge("grade", "books", "--class=class", r"--student=(s\d)_..._").stdout
    different, same = csv.DictReader(io.StringIO(printed))
    assert different["verdict"] == "Not graded"
    assert "a.py" in different["message"]
    assert same["verdict"] == "Compile error"


@pytest.mark.parametrize("pattern", ["(", r"s\d", "", "(a{99999999999})"])
def test_a_bad_pattern_is_a_usage_error(pastejudge, write, pattern):
    write({"class/s1_a.py": ""})
    result = pastejudge("grade", "books", "--class=class", f"--student={pattern}")
    assert result.exit_code == 2
    assert "Invalid value for '--student'" in result.stderr


def test_a_folder_that_may_be_the_class_is_asked_about(pastejudge, write):
    # It passes the sample alone, so that it is graded quickly.
    code = f"print({solvers.solve('books', solvers.PROBLEMS['books'].sample).output!r})"
    write({f"class/Lab 3/{name}.py": code for name in "abc"} | {"class/solution.py": code})
    asked = pastejudge("grade", "books", "--class=class", "--out=marks")
    assert asked.exit_code == 2
    assert asked.stdout == ""
    assert not Path("marks").exists()
    as_class, as_student = (
        subprocess.run(
            f"{shlex.join(map(str, PASTEJUDGE))} {command}",
            shell=True,
            capture_output=True,
            text=True,
        )
        for command in re.findall(r": +pastejudge (grade books .*)", asked.stderr)
    )
    assert re.findall(r"(?m)^(.+),Wrong answer", as_class.stdout) == ["a.py", "b.py", "c.py"]
    assert re.findall(r"(?m)^class/(.+),Wrong", as_student.stdout) == ["Lab 3", "solution.py"]
    assert "a.py, b.py, c.py" in as_student.stderr


def test_a_class_in_which_nobody_passes_is_asked_about(pastejudge, write):
    write({f"class/week/{name}.py": "input()" for name in "abc"} | {"class/solution.py": ""})
    assert "week holds several programs" in pastejudge("grade", "books", "--class=class").stderr


def test_one_canvas_student_with_a_test_is_one_row(write, messages):
    files = {"bo_5002_9002_books.py": "input()", "bo_5002_9003_test.py": "print()"}
    write(files)
    assert list(messages(*files)) == ["bo_5002"]


def test_one_students_entries_may_be_given_as_paths(messages):
    assert list(messages(*TESTS.glob("classes/canvas/twobob*"))) == ["twobob_5002"]


@pytest.mark.parametrize("wrapper", ["", "week 1/", "week 1/week 1/"])
@pytest.mark.parametrize("path", ["class", "class.zip"])
def test_a_plain_class_gets_a_row_for_each_entry_that_is_not_hidden(write, messages, wrapper, path):
    files = ["bo_7_file_/a.pdf", "Ada.zip", "张三.zip", ".DS_Store", "Thumbs.db"]
    write({f"class/{wrapper}{name}": "" for name in files} | {"class/__MACOSX/._Ada.py": ""})
    Path(f"class/{wrapper}cy").mkdir()
    shutil.make_archive("class", "zip", "class")
    assert list(messages("--class", path)) == ["Ada.zip", "bo_7_file_", "cy", "张三.zip"]


def test_a_name_in_a_zip_is_decoded_without_a_stated_encoding(write, zipped, messages):
    for read, encoding in ("张三", "utf-8"), ("张三丰", "gbk"), ("Noémié", "cp437"):
        write({"class.zip": zipped({"NAME__.pdf": ""}).replace(b"NAME__", read.encode(encoding))})
        assert list(messages("--class=class.zip")) == [f"{read}.pdf"]


def test_a_damaged_member_costs_only_its_own_submission(write, zipped, messages):
    whole = zipped({"ada/a.py": "print(1)", "bo/a.py": "print(2"})
    write({"class.zip": whole.replace(b"print(1)", b"print(7)")})
    ada, bo = messages("--class=class.zip").values()
    assert "a.py is damaged" in ada
    assert "SyntaxError" in bo
