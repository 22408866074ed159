"""A student's Windows, under Wine, with the commands that the site shows for it."""

import csv
import html
import io
import re
import subprocess

import pytest
import requests

import solvers
from tests.servers import ROOT, serving
from tests.support import answer, need, sample

pytestmark = pytest.mark.slow

BOOKS = """\
#include <algorithm>
#include <cstdio>
#include <cstdlib>
int pages[100], total[100], id[100];
int main() {
    START;
    int t, n, value;
    for (scanf("%d", &t); t-- && scanf("%d", &n); puts("")) {
        for (int i = 0; i < n; i++) scanf("%d", pages + i), total[i] = 0, id[i] = i;
        for (int i = 0; i < n; i++) while (pages[i]--) scanf("%d", &value), total[i] += value;
        std::stable_sort(id, id + n, [](int a, int b) { return ORDER; });
        for (int i = 0; i < n; i++) printf("%d ", id[i]);
    }
    END;
}"""


def books(start="", order="total[a] < total[b]", end=""):
    return BOOKS.replace("START", start).replace("ORDER", order).replace("END", end)


FILL = "static volatile char a[64 << 20]; for (int i = 0; i < 64 << 20; i += 4096) a[i] = 1"
PROGRAMS = {
    "main.cpp": books(FILL, end='system("pause")'),
    "正确.cpp": books(),
    "错误.cpp": books(order="total[a] > total[b]"),
    "crash.cpp": books("*(volatile int *)0 = 1"),
    "slow.cpp": books("for (volatile int i = 0;; i = 0) {}"),
    "typo.cpp": books("tpyo"),
}


def page_line(server, id):
    page = requests.get(f"{server.url}/p/books").text
    return html.unescape(re.search(f'id="{id}">(.*?)<', page)[1])


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Make the user's folder. MinGW can open no path that has this folder's name in it."""
    folder = tmp_path_factory.mktemp("windows") / "张三 的作业"
    folder.mkdir()
    for name, code in PROGRAMS.items():
        (folder / name).write_text(code, "utf-16")  # as Visual Studio may save it
    return folder


@pytest.fixture(scope="module")
def windows(home, server):
    """Install pastejudge by the page's line. Yield the words that run a Windows command."""
    wine = need(str(ROOT / "build/wine/windows"), hint="run .ci/wine to test on Windows")
    words = ["env", f"PYTHONUSERBASE=Z:{home.parent}/user", "PIP_USER=1", "PIP_NO_INDEX=1", wine]
    # Wine's services start with its first program, and keep that one's streams open.
    with subprocess.Popen([*words, "cmd"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdout.read(1)
        status, printed = typed(words, home, page_line(server, "windows-install-line"))
        assert status == 0, printed
        yield words


def typed(windows, folder, line):
    """Run a line in cmd. Return its exit status, and its stdout or else its stderr."""
    done = subprocess.run([*windows, "cmd", "/c", line], cwd=folder, input=b"", capture_output=True)
    return done.returncode, (done.stdout or done.stderr).decode(errors="replace")


@pytest.fixture
def pastejudge(windows, home):
    return lambda arguments: typed(windows, home, f"py -m pastejudge {arguments}")


def test_a_right_program_may_pause_and_its_peak_memory_is_reported(windows, home, server):
    status, printed = typed(windows, home, page_line(server, "windows-test-line"))
    assert status == 0, printed
    assert "Score: 100/100" in printed, printed
    assert "pause" in printed, printed
    assert 64 <= int(re.search(r" s +(\d+) MiB", printed)[1]) < 100


@pytest.mark.parametrize(
    ("file", "says"),
    [
        ("错误.cpp", "Wrong answer. Case"),
        ("crash.cpp", "access violation"),
        ("slow.cpp", "after 1 s of CPU time"),
    ],
)
def test_test_and_stress_name_each_failure_and_save_its_input(pastejudge, home, file, says):
    for command in "test", "stress":
        status, printed = pastejudge(f"{command} books --time-limit 1 --out {command} -- {file}")
        assert status == 1, printed
        assert says in printed, printed
        saved = home / re.search(r"saved as (\S+\.in)", printed)[1].replace("\\", "/")
        assert solvers.solve("books", saved.read_bytes()).output


def test_stress_finds_nothing_in_a_right_program(pastejudge):
    status, printed = pastejudge("stress books --duration 0.001 -- 正确.cpp")
    assert status == 0
    assert printed.startswith("No failure")


def test_a_python_source_has_only_the_standard_library(pastejudge, home):
    (home / "with_numpy.py").write_text("import numpy")
    status, printed = pastejudge("test books -- with_numpy.py")
    assert status == 2
    assert "No module named 'numpy'" in printed


def test_a_class_is_graded(pastejudge, home):
    (home / "李四.py").write_text(solvers.PROBLEMS["books"].reference)
    line = "grade books --time-limit 2 --out marks *.cpp 李四.py"
    status, printed = pastejudge(line)
    assert status == 2
    assert "WSL" in printed
    assert not (home / "marks").exists()
    status, printed = pastejudge(f"{line} --no-sandbox")
    rows = {row["program"]: row for row in csv.DictReader(io.StringIO(printed))}
    assert {name: row["verdict"] for name, row in rows.items()} == {
        "main.cpp": "Accepted",
        "正确.cpp": "Accepted",
        "错误.cpp": "Wrong answer",
        "crash.cpp": "Crash",
        "slow.cpp": "Time limit",
        "typo.cpp": "Compile error",
        "李四.py": "Accepted",
    }
    assert "typo.cpp:6:5: error: 'tpyo' was not declared" in rows["typo.cpp"]["message"]
    assert status == 0
    assert (home / "marks/错误.cpp.failing.in").exists()


def test_the_site_is_served_by_the_line_that_serve_suggests(pastejudge, windows, home):
    line = re.search(r"py -m flask .* run", pastejudge("serve")[1])[0]
    command = [*windows, "cmd", "/c", f"{line} --port={{port}}"]
    with serving(
        command, {"PASTEJUDGE_STORE": "store"}, cwd=home, stdin=subprocess.DEVNULL
    ) as site:
        page = requests.post(f"{site.url}/p/books", {"input": sample("books")})
        assert requests.get(f"{page.url}/output.txt").text == answer("books")


def test_the_manuals_lines_check_one_input(windows, home):
    manual = (ROOT / "docs/stress.md").read_text()
    lines = re.search(r"```bat\n(.*?)```", manual, re.S)[1]
    (home / "failing.in").write_text(sample("books"))
    (home / "a.cc").write_text(books())
    (home / "steps.bat").write_text(f"g++ -std=c++11 a.cc\n{lines}", newline="\r\n")
    assert "Accepted." in typed(windows, home, "steps.bat")[1]
