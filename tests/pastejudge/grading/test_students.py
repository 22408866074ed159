"""Classes, as people and systems pack them."""

import csv
import io
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

import solvers
from pastejudge.grading.listing import on_disk
from pastejudge.grading.students import students, unwrapped
from pastejudge.grading.submissions import read_submission
from tests.support import PASTEJUDGE, TESTS

MOODLE = {f"{who}_assignsubmission_file/a.pdf": "" for who in ("Ann_1", "Bo_2")}
BLACKBOARD = "Lab 3_%s_attempt_2026-10-0%d-09-15-41%s"
BRIGHTSPACE = "301-77 - Ann One - Oct 2, 2026 915 AM"
SAKAI = "One, Ann(s101)_Submission attachment(s)_"


@pytest.fixture
def divided(write):
    """Gives each student's code, by file. Each file holds its place in the list."""

    def divided(names, pattern=None):
        write({f"class/{name}": str(place) for place, name in enumerate(names)})
        entries, *_ = unwrapped(on_disk(Path("class"), ()), pattern)
        return {
            student.name: {
                str(path): int(text) for path, text in read_submission(student.files).texts.items()
            }
            for student in students(entries.items(), pattern)
        }

    return divided


@pytest.fixture
def messages(pastejudge):
    """Gives the message of each row."""

    def messages(*arguments):
        printed = pastejudge("grade", "books", *arguments).stdout
        return {row["program"]: row["message"] for row in csv.DictReader(io.StringIO(printed))}

    return messages


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (
            [
                "Ann One_1_assignsubmission_file_/src/a.c",
                "Ann One_1_assignsubmission_onlinetext_/onlinetext.html",
                "Ann One_2_assignsubmission_file_my_a.c",
                "Ann One_2_assignsubmission_file_u.h",
            ],
            {"Ann One_1": {"a.c": 0}, "Ann One_2": {"my_a.c": 2, "u.h": 3}},
        ),
        (["Ann_1_assignsubmission_file/a.c"], {"Ann_1": {"a.c": 0}}),
        (
            ["ann_LATE_51_91_Main-1.java", "ann_51_text.html", "LATE_anon_x7_93_my_u-12.py"],
            {"ann_51": {"Main.java": 0}, "anon_x7": {"my_u.py": 2}},
        ),
        (
            ["ann_1_9_lab-1.py", "ann_1_10_lab-2.py", "bo_2_7_a.py", "cy_3_8_a.py", "cy_4_6_a.py"],
            {
                "ann_1": {"lab-1.py": 0, "lab.py": 1},
                "bo_2": {"a.py": 2},
                "cy_3": {"a.py": 3},
                "cy_4": {"a.py": 4},
            },
        ),
        (
            [
                "team_1_6001_8001_a.py",
                "team_1_6001_8002_u.py",
                "team_2_LATE_6002_8003_a.py",
                "ann_5001_8004_2023001_a.py",
                "bo_5002_8005_a-0b7e5c1a-93d2-4f68-a1b0-5c2e7d9f3a41.py",
            ],
            {
                "team_1_6001": {"a.py": 0, "u.py": 1},
                "team_2_6002": {"a.py": 2},
                "ann_5001": {"2023001_a.py": 3},
                "bo_5002": {"a.py": 4},
            },
        ),
        (
            ["ann51_question_7_91_a.py", "ann51_question_8_92_u.py", "bo52_question_7_93_a.py"],
            {"ann51": {"a.py": 0, "u.py": 1}, "bo52": {"a.py": 2}},
        ),
        (
            [f"实验_s1_尝试_2026-10-02-09-15-41_{name}" for name in ("a.py", "u.py")],
            {"s1": {"a.py": 0, "u.py": 1}},
        ),
        (
            [
                BLACKBOARD % ("jo_doe", 2, "_a.py"),
                BLACKBOARD % ("jo_doe", 1, "_a.py"),
                BLACKBOARD % ("jo_doe", 1, "_u.py"),
                BLACKBOARD % ("jo_doe", 1, ".txt"),
                BLACKBOARD % ("al_doe", 1, "_a.py"),
            ],
            {"jo_doe": {"a.py": 0, "u.py": 2}, "al_doe": {"a.py": 4}},
        ),
    ],
)
def test_a_students_entries_are_gathered_under_their_own_names(divided, names, expected):
    assert divided(names) == expected


@pytest.mark.parametrize(
    "names",
    [
        ["lab_3_2023001_ann.py", "lab_3_2023002_bo.py", "Lab_03_2023003_cy.py"],
        ["hw_2026_1_ann.py", "hw_2026_2_bo.py"],
        ["CS_1010_2023001_ann.py", "CS_1010_2023002_bo.py"],
        [
            "软件_2301_1_张三.py",
            "软件_2301_2_李四.py",
            "计科_2302_3_王五.py",
            "计科_2302_4_赵六.py",
        ],
        ["lab3_1_2023001_ann.py", "lab3_1_2023002_bo.py", "lab3_2_2023003_cy.py"],
        ["hw_3_2023001_ann.py", "hw_3_2023002_bo.py", "hw_2023003_3_cy.py"],
        ["ann_2023001_1_books.py", "bo_2023002_1_books.py"],
        ["lab_3_ann_2026-10-02-09-15-41_a.py", "lab_3_bo_2026-10-02-09-16-02_a.py"],
        ["ada/main.py", "ada/u.py", "bo.py"],
        ["ada/main.c", "ada/u.h", "ada/a.txt", "ada/b.txt", "ada/c.txt", "bo.py"],
        ["ada/main.py", "ada/README.md"],
    ],
)
def test_any_other_class_goes_by_its_entries(divided, names):
    assert set(divided(names)) == {name.split("/")[0] for name in names}


def test_a_stray_file_beside_the_wrapping_folder_does_not_hide_the_students(divided):
    assert list(divided(["week/ada.py", "week/bo/a.py", "index.html"])) == ["ada.py", "bo"]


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
def test_what_lies_around_a_class_makes_no_wrong_row(write, zipped, messages, files, expected):
    write({f"class/{name}": zipped(inside) if inside else "" for name, inside in files.items()})
    assert list(messages("--class=class")) == expected


def test_a_download_is_announced_with_its_counts(pastejudge, write):
    write({f"class/{name}": "" for name in ("ann_1_7_a.pdf", "ann_1_8_b.pdf", "bo_2_9_a.pdf")})
    said = pastejudge("grade", "books", "--class=class").stderr
    assert re.search(r"Canvas.* 3\b.* 2\b", said)


def test_a_canvas_text_entry_is_named(write, messages):
    write({"class/ann_5001_text.html": "print(1)", "class/bo_5002_9001_a.pdf": ""})
    assert "text.html" in messages("--class=class")["ann_5001"]


@pytest.mark.parametrize(
    ("system", "names", "student"),
    [
        ("Brightspace", [f"{BRIGHTSPACE} - a.py", f"{BRIGHTSPACE} - u.py"], "301-77 - Ann One"),
        ("Brightspace", [f"{BRIGHTSPACE}/a.py", f"{BRIGHTSPACE}/u.py"], "301-77 - Ann One"),
        ("Sakai", [f"{SAKAI}a.py", f"{SAKAI}u.py"], "One, Ann(s101)"),
    ],
)
@pytest.mark.parametrize("wrapper", ["", "Lab 3/"])
def test_the_manuals_patterns_gather_a_students_files(divided, system, names, student, wrapper):
    manual = (TESTS.parent / "docs/teachers.md").read_text()
    pattern = re.compile(re.search(rf"# {system}.*\n.* --student '(.*)'", manual)[1])
    assert divided([wrapper + name for name in names], pattern) == {student: {"a.py": 0, "u.py": 1}}


@pytest.mark.parametrize("wrapper", ["", "Lab 3/"])
def test_a_file_keeps_its_name_if_the_pattern_leaves_none(divided, wrapper):
    assert divided([f"{wrapper}101.py", f"{wrapper}102.py"], re.compile(r"(\d+)")) == {
        "101": {"101.py": 0},
        "102": {"102.py": 1},
    }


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
    assert (asked.exit_code, asked.stdout, Path("marks").exists()) == (2, "", False)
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


def test_a_class_in_which_nobody_passes_is_asked_about_too(pastejudge, write):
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
def test_a_class_is_its_entries_as_they_are_named(write, messages, wrapper, path):
    files = ["bo_7_file_/a.pdf", "Ada.zip", "张三.zip", ".DS_Store", "Thumbs.db"]
    write({f"class/{wrapper}{name}": "" for name in files} | {"class/__MACOSX/._Ada.py": ""})
    Path(f"class/{wrapper}cy").mkdir()
    shutil.make_archive("class", "zip", "class")
    assert list(messages("--class", path)) == ["Ada.zip", "bo_7_file_", "cy", "张三.zip"]


def test_a_name_needs_no_flag_to_say_its_encoding(write, zipped, messages):
    for read, encoding in ("张三", "utf-8"), ("张三丰", "gbk"), ("Noémié", "cp437"):
        write({"class.zip": zipped({"NAME__.pdf": ""}).replace(b"NAME__", read.encode(encoding))})
        assert list(messages("--class=class.zip")) == [f"{read}.pdf"]


def test_a_damaged_member_costs_only_its_own_submission(write, zipped, messages):
    whole = zipped({"ada/a.py": "print(1)", "bo/a.py": "print(2"})
    write({"class.zip": whole.replace(b"print(1)", b"print(7)")})
    ada, bo = messages("--class=class.zip").values()
    assert (ada, "SyntaxError" in bo) == ("a.py is damaged or incomplete.", True)
