"""`pastejudge grade`."""

import codecs
import csv
import io
import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

import solvers
from tests.pastejudge.cli.support import fetch, rows_by_name
from tests.servers import ROOT, free_port
from tests.support import PASTEJUDGE, TESTS, need

pytestmark = pytest.mark.slow

RANKING = solvers.PROBLEMS["ranking"].reference
WRONG = RANKING.replace("other < total", "other <= total")
BRIGHTSPACE = r"^(\d+-\d+ - .+?) - .+? [AP]M(?: - )?"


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
    assert result.exit_code == 0
    assert len(result.stdout.splitlines()) == 6
    assert "x;'=2+2" in rows[0][5]
    assert "\x1b" not in result.stdout_bytes.decode()
    assert min(float(rows[1][3]), float(rows[1][4])) > 0
    assert "ZeroDivisionError" in rows[3][5]


def test_grade_gives_no_points_if_the_compiler_is_missing(pastejudge, monkeypatch):
    monkeypatch.setenv("PATH", "")
    Path("Main.java").touch()
    result = pastejudge("grade", "ranking", "Main.java")
    assert result.exit_code == 1
    assert "Main.java,Not graded,,,," in result.stdout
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
    assert rows_by_name(Path("marks/grades.csv").read_text("utf-8-sig")) == {
        name: row | {"auto_points": row["points"]}
        for name, row in rows_by_name(result.stdout).items()
    }
    assert [
        (name, row["verdict"], row["points"]) for name, row in rows_by_name(result.stdout).items()
    ] == [
        ("Bo_2", "Wrong answer", "0"),
        ("Cy_3", "Compile error", "0"),
        ("Di_4", "Not graded", ""),
        ("张三_1", "Accepted", "100"),
    ]
    assert result.exit_code == 1
    assert "4 of 4, 张三_1" in result.stderr
    assert "4 of 4 submissions" in result.stderr.splitlines()[-1]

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
    assert list(rows_by_name(pastejudge(*arguments).stdout)) == ["ada.py"]
    left = sorted(file.name for file in Path("marks").glob("?*.*"))
    assert left == ["ada.py.feedback.txt", "ada.py.txt", "grades.csv"]
    assert "Crash" not in Path("marks/grades.csv").read_text()


def test_regrading_some_students_keeps_the_rows_and_files_of_the_others(pastejudge, write):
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


@pytest.mark.parametrize("folder_name", [path.name for path in (TESTS / "classes").iterdir()])
def test_each_student_gets_one_row_and_full_points(pastejudge, folder_name):
    flags = [f"--student={BRIGHTSPACE}"] if folder_name == "other-system" else []
    result = pastejudge("grade", "books", "--class", TESTS / "classes" / folder_name, *flags)
    assert [row["points"] for row in rows_by_name(result.stdout).values()] == ["100", "100"]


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
        assert (
            rows_by_name(pastejudge("grade", "books", *flags, name).stdout)[name]["points"]
            == points
        )


def test_old_c_builds_with_a_new_gcc_from_outside_the_system(pastejudge, monkeypatch):
    gcc = need(str(ROOT / "build/gcc/bin/gcc"), hint="run .ci/run to install GCC 14 or later")
    old = TESTS / "programs/books_old_c.c"
    assert subprocess.run([gcc, "-w", "-fsyntax-only", old], capture_output=True).returncode
    monkeypatch.setenv("PATH", f"{Path(gcc).parent}:{os.environ['PATH']}")
    Path("version.c").write_text("#if __GNUC__ >= 14\n#error a new GCC\n#endif\nint main() {}")
    result = pastejudge("grade", "books", old, "version.c")
    assert ",Accepted,100," in result.stdout
    assert "a new GCC" in result.stdout


def test_only_the_start_of_an_endless_output_is_saved(pastejudge, write):
    write({"a.py": "while True: print('x' * 9999)"})
    assert "endless loop" in pastejudge("grade", "ranking", "--out=marks", "a.py").stdout
    assert 0 < Path("marks/a.py.output.txt").stat().st_size <= 10_000


def test_the_time_limit_option_is_named_by_test_but_not_in_a_students_feedback(pastejudge, write):
    write({"a.py": "while True: pass"})
    pastejudge("grade", "ranking", "--time-limit=0.2", "--out=marks", "a.py")
    feedback = Path("marks/a.py.feedback.txt").read_text()
    assert "Time limit." in feedback
    assert "--" not in feedback
    assert "right" not in feedback
    assert "--time-limit" in pastejudge("test", "ranking", "--time-limit=0.2", "--", "a.py").stdout


def test_submissions_with_similar_names_keep_their_feedback_apart(pastejudge, write):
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
    assert list(rows_by_name(Path("marks/grades.csv").read_text("utf-8-sig"))) == ["a.py"]


@pytest.mark.parametrize("is_up", [True, False])
def test_a_site_that_is_down_costs_only_the_links_that_need_it(pastejudge, write, server, is_up):
    site = server.url if is_up else f"http://127.0.0.1:{free_port()}"
    write({"ada.py": "print(7)  # secret", "bo.py": "import os; print(os.urandom(3000).hex())"})
    result = pastejudge("grade", "ranking", f"--site={site}", "--out=marks", "ada.py", "bo.py")
    small, large = rows_by_name(result.stdout).values()
    assert result.exit_code == 0
    assert list(small)[-1] == "link"
    assert bool(large["link"]) == is_up
    assert ("links are missing" in result.stderr) != is_up
    assert small["link"] in Path("marks/ada.py.feedback.txt").read_text()
    link = small["link"].replace(site, server.url)
    assert json.loads(fetch(f"{link}/result.json"))["message"] in small["message"]
    assert not any(word in fetch(link) for word in ("ada.py", "secret"))


def test_lenient_is_offered_where_it_would_help(pastejudge, write):
    code = (TESTS / "programs/ranking.py").read_text()
    write({"a.py": code.replace("sys.argv[1]", "'dense-ranks'")})
    result = pastejudge("grade", "ranking", "--out=marks", "a.py")
    row = rows_by_name(result.stdout)["a.py"]
    assert result.exit_code == 1
    assert row["verdict"] == "Not graded"
    assert row["points"] == ""
    assert "--lenient" in row["message"]
    feedback = Path("marks/a.py.feedback.txt").read_text()
    assert "0/100" not in feedback
    assert "Wrong answer" not in feedback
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
    assert result.exit_code == 2
    assert says in result.stderr
    assert Path("marks/grades.csv").read_text() == "last week"
