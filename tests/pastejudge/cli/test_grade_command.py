"""`pastejudge grade`."""

import codecs
import csv
import io
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest
import requests

import solvers
from tests.servers import ROOT, free_port
from tests.support import PASTEJUDGE, TESTS, need

pytestmark = pytest.mark.slow

RANKING = solvers.PROBLEMS["ranking"].reference
WRONG = RANKING.replace("other < total", "other <= total")
BRIGHTSPACE = r"^(\d+-\d+ - .+?) - .+? [AP]M(?: - )?"


def rows(text):
    return {row["program"]: row for row in csv.DictReader(io.StringIO(text))}


def test_grade_gives_each_file_a_row_of_text(pastejudge):
    need("gcc", hint="install gcc to test C programs")
    files = {
        "=1+1.c": '#error x;=2+2,"\x1b[2J\n#error \udcff\nint main() {}',
        "张三, right.py": RANKING,
        "-wrong.py": WRONG,
        "crash\udcff\n.py": "1 / 0",
        "essay.docx": "PK",
    }
    for name, code in files.items():
        Path(name).write_text(code, errors="surrogateescape")
    result = pastejudge("grade", "ranking", "--", *files)
    header, *rows = csv.reader(io.StringIO(result.stdout))
    assert header == ["program", "verdict", "points", "seconds", "memory_mib", "message"]
    assert [row[:3] for row in rows] == [
        ["'=1+1.c", "Compile error", "0"],
        ["张三, right.py", "Accepted", "100"],
        ["'-wrong.py", "Wrong answer", "0"],
        ["crash\ufffd<U+000A>.py", "Crash", "0"],
        ["essay.docx", "Unknown language", ""],
    ]
    assert (result.exit_code, len(result.stdout.splitlines())) == (0, 6)
    assert "x;'=2+2" in rows[0][5]
    assert "\x1b" not in result.stdout_bytes.decode()
    assert min(float(rows[1][3]), float(rows[1][4])) > 0
    assert "ZeroDivisionError" in rows[3][5]


def test_grade_gives_no_mark_for_want_of_a_compiler(pastejudge, monkeypatch):
    monkeypatch.setenv("PATH", "")
    Path("Main.java").touch()
    result = pastejudge("grade", "ranking", "Main.java")
    assert (result.exit_code, "Main.java,Not graded,,,," in result.stdout) == (1, True)
    assert pastejudge("grade", "ranking", "Main.java", "missing.c").exit_code == 2


def test_a_class_gets_its_table_and_feedback(pastejudge, write, zipped):
    students = {
        "张三_1/main.py": RANKING,
        "张三_1/report.pdf": "%PDF",
        "Bo_2/work.zip": zipped({"src/a.py": WRONG}),
        "Cy_3/a.py": "def",
        "Di_4/report.pdf": "%PDF",
    }
    write({"download.zip": zipped(students)})
    result = pastejudge("grade", "ranking", "--class=download.zip", "--out=marks")
    assert Path("marks/grades.csv").read_bytes().startswith(codecs.BOM_UTF8)
    assert rows(Path("marks/grades.csv").read_text("utf-8-sig")) == {
        name: row | {"auto_points": row["points"]} for name, row in rows(result.stdout).items()
    }
    assert [(name, row["verdict"], row["points"]) for name, row in rows(result.stdout).items()] == [
        ("Bo_2", "Wrong answer", "0"),
        ("Cy_3", "Compile error", "0"),
        ("Di_4", "Not graded", ""),
        ("张三_1", "Accepted", "100"),
    ]
    assert result.exit_code == 1
    assert "4 of 4, 张三_1" in result.stderr
    assert result.stderr.splitlines()[-1].startswith("4 of 4 submissions in ")

    def text(name):
        return Path("marks", name).read_text()

    failing, output = text("Bo_2.failing.in"), text("Bo_2.output.txt")
    assert solvers.solve("ranking", failing).output == text("Bo_2.answer.txt")
    assert solvers.check("ranking", failing, output).message in text("Bo_2.feedback.txt")
    assert "Score: 0/100" in text("Bo_2.feedback.txt")
    assert 'File "a.py", line 1' in text("Cy_3.feedback.txt")
    assert "report.pdf" in text("Di_4.feedback.txt")


def test_a_rerun_replaces_its_own_files_and_no_others(pastejudge, write):
    write({"ada.py": "1 / 0", "marks/ada.py.txt": "mine"})
    arguments = "grade", "ranking", "--class=.", "--out=marks"
    pastejudge(*arguments)
    assert Path("marks/ada.py.failing.in").exists()
    write({"ada.py": RANKING})
    assert list(rows(pastejudge(*arguments).stdout)) == ["ada.py"]
    left = sorted(file.name for file in Path("marks").glob("?*.*"))
    assert left == ["ada.py.feedback.txt", "ada.py.txt", "grades.csv"]
    assert "Crash" not in Path("marks/grades.csv").read_text()


def test_regrading_some_keeps_the_rows_and_files_of_the_others(pastejudge, write):
    write(dict.fromkeys(["a/x.pdf", "a_x.pdf", "=张三.pdf"], "") | {"bo/a.pdf": ""})
    table, names = Path("marks/grades.csv"), ["a/x.pdf", "bo", "a_x.pdf", "=张三.pdf", "bo"]

    def saved(*arguments):
        pastejudge("grade", "ranking", "--out=marks", *arguments)
        return {file.name: file.read_bytes() for file in Path("marks").glob("?*.*")}

    first = saved(*names)
    assert len(first) == 1 + len(names)
    assert saved("a_x.pdf") == saved(*names) == first
    write({"bo/a.py": "def"})
    saved(f"--site=http://127.0.0.1:{free_port()}", "bo")
    saved("a_x.pdf")
    header, *body = csv.reader(io.StringIO(table.read_text("utf-8-sig")))
    assert [row[2] for row in body] == ["", "0", "", "", ""]
    assert {len(row) for row in body} == {len(header)} == {8}


def test_a_failing_row_says_which_files_it_is_for(pastejudge, write):
    write({"a/gen.py": "import u; print(1)", "a/u.py": "", "a/old.py": "def", "a/code.rar": ""})
    message = rows(pastejudge("grade", "ranking", "a").stdout)["a"]["message"]
    assert re.search(r"graded gen\.py.* old\.py \(Compile error.* code\.rar", message)


@pytest.mark.parametrize("folder_name", [path.name for path in (TESTS / "classes").iterdir()])
def test_each_student_gets_one_row_and_full_points(pastejudge, folder_name):
    flags = [f"--student={BRIGHTSPACE}"] if folder_name == "other-system" else []
    result = pastejudge("grade", "books", "--class", TESTS / "classes" / folder_name, *flags)
    assert [row["points"] for row in rows(result.stdout).values()] == ["100", "100"]


def test_a_loose_file_that_does_nothing_may_be_part_of_a_program(pastejudge, write):
    need("gcc", hint="install gcc to test C programs")
    files = {"a.py": "def f(): pass", "b.c": "int f() { return 1; }", "c.py": "print(9)"}
    write({f"week/{name}": code for name, code in files.items()} | {"week/di/a.py": "pass"})
    graded = rows(pastejudge("grade", "books", "--class=week").stdout)
    assert [row["points"] for row in graded.values()] == ["", "", "0", "0"]
    assert graded["a.py"]["verdict"] == "Not graded"
    assert "--student" in graded["a.py"]["message"]
    assert rows(pastejudge("grade", "books", "week/a.py").stdout)["week/a.py"]["points"] == "0"


def test_programs_that_pass_the_sample_with_different_points_are_not_graded(pastejudge, write):
    small_only = f"import os; assert os.fstat(0).st_size < 500\n{RANKING}"
    write({"ada/mine.py": small_only, "ada/model.py": RANKING})
    row = rows(pastejudge("grade", "ranking", "ada").stdout)["ada"]
    assert row["verdict"] == "Not graded"
    assert row["points"] == ""
    assert "mine.py (0 " in row["message"]
    assert "model.py (100 " in row["message"]


def test_programs_that_pass_the_sample_with_equal_points_get_those_points(pastejudge, write):
    write({"ada/first.py": RANKING, "ada/final.py": RANKING})
    write({"ada/setup.py": "from setuptools import setup; setup()", "ada/main.py": "print('TODO')"})
    assert rows(pastejudge("grade", "ranking", "ada").stdout)["ada"]["points"] == "100"


@pytest.mark.parametrize(
    ("name", "start", "points"),
    [
        ("a.py", "import numpy", ""),
        ("a.py", "import os; os.system('clear')", "100"),
        ("a.py", "import os; assert 'TERM' not in os.environ", "100"),
        ("a.c", '#include <Stdio.h>\nvoid read_one(int *n) { scanf_s("%d", n); }', "100"),
        ("a.c", '#include "beside.h"', ""),
    ],
)
def test_test_and_grade_give_one_source_the_same_points(
    pastejudge, write, monkeypatch, name, start, points
):
    need("gcc", hint="install gcc to test C programs")
    monkeypatch.setenv("TERM", "xterm")
    old_c = (TESTS / "programs/books_old_c.c").read_text()
    right = old_c if name == "a.c" else solvers.PROBLEMS["books"].reference
    write({name: f"{start}\n{right}", "beside.h": ""})
    assert pastejudge("test", "books", "--", name).exit_code == (0 if points else 2)
    for flags in [], ["--no-sandbox"]:
        assert rows(pastejudge("grade", "books", *flags, name).stdout)[name]["points"] == points


@pytest.mark.parametrize(
    ("code", "verdict"), [("def", "Compile error"), ("1 / 0", "Crash"), (WRONG, "Wrong answer")]
)
def test_if_none_passes_a_module_that_does_nothing_is_not_the_one_reported(
    pastejudge, write, code, verdict
):
    write({"ada/a.py": code, "ada/helper.py": "def order(totals):\n    return sorted(totals)"})
    row = rows(pastejudge("grade", "ranking", "ada").stdout)["ada"]
    assert row["verdict"] == verdict
    assert "graded a.py" in row["message"]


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
def test_the_real_attempt_is_reported_and_not_a_helper(pastejudge, write, code, verdict):
    write({"ada/a.py": code, "ada/a_test.py": "import a\n" + "# A test.\n" * 500})
    write({"ada/setup.py": "import setuptools", "ada/temp.py": "s", "ada/main.py": "print('Hi')"})
    write({"ada/generator.py": f"print({solvers.PROBLEMS['ranking'].sample!r})"})
    row = rows(pastejudge("grade", "ranking", "ada").stdout)["ada"]
    assert row["verdict"] == verdict
    assert "graded a.py" in row["message"]


def test_a_candidate_that_cannot_be_tried_keeps_a_zero_away(pastejudge, write, monkeypatch):
    monkeypatch.setenv("PATH", "")
    write({"ada/a.py": "print(1)", "ada/a.c": "int main() { getchar(); }"})
    assert rows(pastejudge("grade", "ranking", "ada").stdout)["ada"]["verdict"] == "Not graded"


def test_old_c_builds_with_a_new_gcc_from_outside_the_system(pastejudge, monkeypatch):
    gcc = need(str(ROOT / "build/gcc/bin/gcc"), hint="run .ci/run to install GCC 14 or later")
    old = TESTS / "programs/books_old_c.c"
    assert subprocess.run([gcc, "-w", "-fsyntax-only", old], capture_output=True).returncode
    monkeypatch.setenv("PATH", f"{Path(gcc).parent}:{os.environ['PATH']}")
    Path("version.c").write_text("#if __GNUC__ >= 14\n#error a new GCC\n#endif\nint main() {}")
    result = pastejudge("grade", "books", old, "version.c")
    assert (",Accepted,100," in result.stdout, "a new GCC" in result.stdout) == (True, True)


def test_only_the_start_of_an_endless_output_is_saved(pastejudge, write):
    write({"a.py": "while True: print('x' * 9999)"})
    assert "endless loop" in pastejudge("grade", "ranking", "--out=marks", "a.py").stdout
    assert 0 < Path("marks/a.py.output.txt").stat().st_size <= 10_000


def test_a_class_given_as_one_submission_gets_a_hint(pastejudge, write, zipped):
    write({"all.zip": zipped({"ada/a.py": RANKING, "bo/a.py": RANKING})})
    assert "--class" in pastejudge("grade", "ranking", "all.zip").stderr


def test_only_those_who_run_the_command_are_told_of_its_flags(pastejudge, write):
    write({"a.py": "while True: pass"})
    pastejudge("grade", "ranking", "--time-limit=0.2", "--out=marks", "a.py")
    feedback = Path("marks/a.py.feedback.txt").read_text()
    assert ("Time limit." in feedback, "--" in feedback, "right" in feedback) == (
        True,
        False,
        False,
    )
    assert "--time-limit" in pastejudge("test", "ranking", "--time-limit=0.2", "--", "a.py").stdout


def test_submissions_with_like_names_keep_their_feedback_apart(pastejudge, write):
    names = ["a/x.pdf", "A_x.pdf", "a_x.pdf", "长" * 80 + ".pdf"]
    write(dict.fromkeys(names, ""))
    pastejudge("grade", "ranking", "--out=marks", *names)
    titles = [file.read_text().split()[0] for file in Path("marks").glob("*.feedback.txt")]
    assert sorted(titles) == sorted(names)


def test_ctrl_c_loses_no_row(write):
    os.mkfifo("hanging")
    hang = f"open({str(Path('hanging').absolute())!r}, 'w').close(); import time; time.sleep(600)"
    write({"a.py": "1 / 0", "b.py": hang})
    with subprocess.Popen(
        [
            *PASTEJUDGE,
            "grade",
            "ranking",
            "--time-limit=600",
            "--out=marks",
            "--no-sandbox",
            "a.py",
            "b.py",
        ],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        Path("hanging").read_text()
        process.send_signal(signal.SIGINT)
        assert "1 of 2 submissions" in process.communicate()[1]
    assert process.returncode == 130
    assert list(rows(Path("marks/grades.csv").read_text("utf-8-sig"))) == ["a.py"]


@pytest.mark.parametrize("is_up", [True, False])
def test_a_site_that_is_down_costs_only_the_links_that_need_it(pastejudge, write, server, is_up):
    site = server.url if is_up else f"http://127.0.0.1:{free_port()}"
    write({"ada.py": "print(7)  # secret", "bo.py": "import os; print(os.urandom(3000).hex())"})
    result = pastejudge("grade", "ranking", f"--site={site}", "--out=marks", "ada.py", "bo.py")
    small, large = rows(result.stdout).values()
    assert (result.exit_code, list(small)[-1], bool(large["link"])) == (0, "link", is_up)
    assert ("links are missing" in result.stderr) != is_up
    assert small["link"] in Path("marks/ada.py.feedback.txt").read_text()
    link = small["link"].replace(site, server.url)
    assert requests.get(f"{link}/result.json").json()["message"] in small["message"]
    assert not any(word in requests.get(link).text for word in ("ada.py", "secret"))


def test_lenient_is_offered_where_it_would_help(pastejudge, write):
    code = (TESTS / "programs/ranking.py").read_text()
    write({"a.py": code.replace("sys.argv[1]", "'dense-ranks'")})
    result = pastejudge("grade", "ranking", "--out=marks", "a.py")
    row = rows(result.stdout)["a.py"]
    assert (result.exit_code, row["verdict"], row["points"]) == (1, "Not graded", "")
    assert "--lenient accepts" in row["message"]
    feedback = Path("marks/a.py.feedback.txt").read_text()
    assert ("0/100" in feedback, "Wrong answer" in feedback) == (False, False)
    assert "a.py,Accepted,100," in pastejudge("grade", "ranking", "--lenient", "a.py").stdout


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ([], "--class"),
        (["--class=a.rar"], "not a zip"),
        (["--class=a.zip"], "a.zip is damaged or incomplete"),
        (["a.rar"], "cannot add to marks/grades.csv"),
        (["--class=empty"], "no submission"),
        (["--class=empty", "--out=empty"], "must not be"),
    ],
)
def test_a_class_that_cannot_be_graded_keeps_the_last_table(pastejudge, write, arguments, says):
    write({"a.rar": "Rar!", "a.zip": "PK", "empty/.DS_Store": "", "marks/grades.csv": "last week"})
    result = pastejudge("grade", "ranking", "--out=marks", *arguments)
    assert (result.exit_code, says in result.stderr) == (2, True)
    assert Path("marks/grades.csv").read_text() == "last week"
