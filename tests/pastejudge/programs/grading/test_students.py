"""Classes, as people and systems pack them."""

import csv
import io
import shutil
from pathlib import Path

import pytest

from pastejudge.programs.grading.files import on_disk
from pastejudge.programs.grading.students import students, unwrapped
from pastejudge.programs.grading.submissions import read_submission
from tests.support import TESTS

BLACKBOARD = "Lab 3_%s_attempt_2026-10-0%d-09-15-41%s"


@pytest.fixture
def divided(write):
    """Gives each student's code, by file. Each file holds its place in the list."""

    def divided(names):
        write({f"class/{name}": str(place) for place, name in enumerate(names)})
        entries, _ = unwrapped(on_disk(Path("class"), ()))
        return {
            student.name: {
                str(path): int(text) for path, text in read_submission(student.files).texts.items()
            }
            for student in students(entries.items())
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
            ["ann_LATE_51_91_Main-1.java", "ann_51_text.html", "bo_anon_x7_93_my_u-12.py"],
            {"ann_51": {"Main.java": 0}, "bo_anon_x7": {"my_u.py": 2}},
        ),
        (
            ["ann_5001_99_lab-1.py", "ann_5001_100_lab-2.py"],
            {"ann_5001": {"lab-1.py": 0, "lab.py": 1}},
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
        ["ada/main.py", "ada/u.py", "bo.py"],
    ],
)
def test_any_other_class_goes_by_its_entries(divided, names):
    assert set(divided(names)) == {name.split("/")[0] for name in names}


def test_a_stray_file_beside_the_wrapping_folder_does_not_hide_the_students(divided):
    assert list(divided(["week/ada.py", "week/bo/a.py", "index.html"])) == ["ada.py", "bo"]
    more = [f"week/{name}.py" for name in ("cy", "di", "ed")]
    assert len(divided([*more, "solution.py"])) == 6


def test_one_students_entries_may_be_given_as_paths(messages):
    assert list(messages(*TESTS.glob("classes/canvas/twobob*"))) == ["twobob_5002"]


@pytest.mark.parametrize("wrapper", ["", "week 1/", "week 1/week 1/"])
@pytest.mark.parametrize("path", ["class", "class.zip"])
def test_a_class_is_its_entries_as_they_are_named(write, messages, wrapper, path):
    files = ["bo_7_file_/a.pdf", "Ada.pdf", "张三.zip", ".DS_Store", "Thumbs.db"]
    write({f"class/{wrapper}{name}": "" for name in files} | {"class/__MACOSX/._Ada.py": ""})
    Path(f"class/{wrapper}cy").mkdir()
    shutil.make_archive("class", "zip", "class")
    assert list(messages("--class", path)) == ["Ada.pdf", "bo_7_file_", "cy", "张三.zip"]


def test_a_name_needs_no_flag_to_say_its_encoding(write, zipped, messages):
    for read, encoding in ("张三", "utf-8"), ("张三丰", "gbk"), ("Noémié", "cp437"):
        write({"class.zip": zipped({"NAME__.pdf": ""}).replace(b"NAME__", read.encode(encoding))})
        assert list(messages("--class=class.zip")) == [f"{read}.pdf"]


def test_a_damaged_member_costs_only_its_own_submission(write, zipped, messages):
    whole = zipped({"ada/a.py": "print(1)", "bo/a.py": "print(2"})
    write({"class.zip": whole.replace(b"print(1)", b"print(7)")})
    ada, bo = messages("--class=class.zip").values()
    assert (ada, "SyntaxError" in bo) == ("a.py is damaged or incomplete.", True)
