"""Grouping a class's entries by student."""

import re
from pathlib import Path

import pytest

from pastejudge.grading.listing import list_path
from pastejudge.grading.students import group_by_student
from pastejudge.grading.submissions import read_submission
from pastejudge.grading.unwrapping import unwrap
from tests.support import TESTS

BLACKBOARD = "Lab 3_%s_attempt_2026-10-0%d-09-15-41%s"
BRIGHTSPACE = "301-77 - Ann One - Oct 2, 2026 915 AM"
SAKAI = "One, Ann(s101)_Submission attachment(s)_"


@pytest.fixture
def divided(write):
    """Write a class, and return each student's files. A file holds its index in `names`."""

    def divided(names, pattern=None):
        write({f"class/{name}": str(place) for place, name in enumerate(names)})
        entries, *_ = unwrap(list_path(Path("class"), ()), pattern)
        return {
            student.name: {
                str(path): int(text) for path, text in read_submission(student.files).texts.items()
            }
            for student in group_by_student(entries.items(), pattern)
        }

    return divided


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
def test_names_that_only_resemble_a_download_give_one_student_per_entry(divided, names):
    assert set(divided(names)) == {name.split("/")[0] for name in names}


def test_an_unrelated_file_beside_the_wrapping_folder_does_not_hide_the_students(divided):
    assert list(divided(["week/ada.py", "week/bo/a.py", "index.html"])) == ["ada.py", "bo"]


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


@pytest.mark.parametrize(
    ("groups", "expected"),
    [
        (
            ["class_2024_6001_8001_a.py", "class_2024_6001_8002_u.py"],
            {"class_2024_6001": {"a.py": 0, "u.py": 1}},
        ),
        (
            ["red_2024_6001_8001_a.py", "blue_2024_6002_8002_a.py"],
            {"red_2024_6001": {"a.py": 0}, "blue_2024_6002": {"a.py": 1}},
        ),
    ],
    ids=["two files", "two groups"],
)
def test_a_canvas_group_may_have_a_name_that_ends_in_a_year(divided, groups, expected):
    others = ["ann_5001_9001_2023001_a.py", "ann_5001_9002_u.py", "bo_5002_9003_a.py"]
    expected = expected | {"ann_5001": {"2023001_a.py": 2, "u.py": 3}, "bo_5002": {"a.py": 4}}
    assert divided(groups + others) == expected
