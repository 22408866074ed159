"""Submissions, as people pack them."""

import stat
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

import solvers
from pastejudge.grading import submissions
from pastejudge.grading.listing import list_path
from pastejudge.programs import choosing
from pastejudge.programs.judged_run import Rules, SolvedInput
from pastejudge.programs.languages import CannotRun
from pastejudge.programs.program import open_program
from pastejudge.programs.sandbox import open_sandbox
from pastejudge.programs.sources import candidates
from tests.support import need

BOOKS = solvers.PROBLEMS["books"]
ONE_BOOK = "1\n1\n1\n1\n"  # the answer is 0
MAIN = '#include <stdio.h>\n#include "%s"\nint main() { printf("%%d", zero()); }'
ZERO = "int zero() { return 0; }"
JAVA = "public static void main(String[] a) { System.out.println(Util.zero()); }"
WHOLE = '#include <stdio.h>\nint main() { int new = 0; printf("%d", new); }'
"""Valid C, but not valid C++."""
GUARDED = "def main(): print(0)\nif __name__ == '__main__': main()"

# Each prints 0.
LAYOUTS = {
    "two C files": {"main.c": MAIN % "u.h", "u.h": "int zero();", "u.c": f"// main()\n{ZERO}"},
    "src and include": {
        "作业/src/main.cpp": MAIN % "u.h",
        "作业/include/u.h": "int zero();".encode("utf-16"),
        "作业/工具/u.c": ZERO,
    },
    "a library’s include folder": {
        "src/main.cpp": MAIN % "books/u.h",
        "include/books/u.h": "#include <books/Zero.h>",
        "include/books/Zero.h": ZERO,
    },
    "an included source": {"main.cpp": MAIN % "lib/u.cpp", "lib/u.cpp": ZERO},
    "CLion": {
        "main.c": MAIN % "u.h",
        "u.h": ZERO,
        "cmake-build-debug/CMakeCache.txt": "",
        "cmake-build-debug/CMakeFiles/Id.c": "int main() {}",
    },
    "CMake, built in place": {
        "main.c": WHOLE,
        "CMakeCache.txt": "",
        "CMakeFiles/Id.c": "int main() {}",
    },
    "Visual Studio": {
        "a.cpp": '#include <cstdio>\nint main() { int n; char s[9]; scanf_s("%d", &n);'
        'scanf_s("%s", s, 9); printf("%d", n + *s - 50); }'
    },
    "a package beside the main file’s": {
        "app/main.py": "from utils.shelf import ZERO; print(ZERO)",
        "utils/shelf.py": "ZERO = 0",
    },
    "one package": {"src/main.py": "from src.u import ZERO; print(ZERO)", "src/u.py": "ZERO = 0"},
    "a module of one package": {
        "src/main.py": "from src import u; print(u.ZERO)",
        "src/u.py": "ZERO = 0",
    },
    "Java packages": {
        "src/app/App.java": f"package app; import lib.Util; public class App {{ {JAVA} }}",
        "src/lib/Util.java": f"package lib; public class Util {{ public static {ZERO} }}",
        "src/module-info.java": "module app {}",
        "test/AppTest.java": "import org.junit.Test; class AppTest { App app; }",
        "out/app/App.class": "stale",
    },
    "Eclipse": {
        "src/module-info.java": "module app {}",
        "src/app/App.java": f"package app; class App {{ {JAVA} }} class Util {{ static {ZERO} }}",
    },
    "PyCharm": {
        "run.py": "from lib import (\n  util,\n)\nprint(util.ZERO)",
        "lib/__init__.py": "'A package.'",
        "lib/util.py": "ZERO = 0",
        "venv/pyvenv.cfg": "",
        "venv/bin/activate_this.py": "pass",
        "__MACOSX/._run.py": "x",
    },
    "a fragment": {"main.c": WHOLE, "tempCodeRunnerFile.c": "for (;;"},
    "an empty C++ file": {"main.c": WHOLE, "empty.cpp": ""},
    "a damaged zip": {"main.c": WHOLE, "screenshots.zip": "PK"},
    "a self-test": {"main.py": "import helper; helper.main()", "helper.py": GUARDED},
    "unittest": {"a.py": "print(0)", "check.py": "import unittest\nimport a\n1 / 0"},
    "pytest": {"a.py": GUARDED, "test_a.py": "import a\ndef test_it(): pass"},
    "a program that only looks like a test": {"test_1.py": "import unittest\nprint(0)"},
    "copies in C": {
        f"{folder}{name}": code
        for folder in ("", "copy/")
        for name, code in {"main.c": MAIN % "u.h", "u.h": "int zero();", "u.c": ZERO}.items()
    },
    "copies in Java": dict.fromkeys(
        ["A.java", "copy/A.java"], f"class A {{ {JAVA} }} class Util {{ static {ZERO} }}"
    ),
    "a header named as on Windows": {
        "main.cpp": (MAIN % "Lib\\rank.h").replace("<stdio.h>", "<Stdio.h>"),
        "lib/Rank.h": ZERO,
    },
    "a fragment beside two C files": {
        "main.c": MAIN % "u.h",
        "u.h": "int zero();",
        "u.c": ZERO,
        "tempCodeRunnerFile.c": "for (;;",
    },
    "a template and a final version": {
        "books.cpp": "// Write your program here.\n" * 9 + "int main() {}",
        "books_final.cpp": MAIN % "u.h",
        "u.h": ZERO,
    },
    "two versions in Java": {
        "Main.java": "public class Main { public static void main(String[] a) {} }",
        "Final.java": f"public class Main {{ {JAVA} }} class Util {{ static {ZERO} }}",
    },
    "copies in Python": {
        "a.py": "import u",
        "whole/a.py": "import u",
        "whole/u - copy.py": "print(0)",
        "whole/u.py": "print(0)",
    },
}


def read(name):
    return submissions.read_submission(list(list_path(Path(name), (name,))))


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_submissions_program_is_found_and_built(write, zipped, layout):
    need("javac", hint="install a JDK to test Java programs")
    need("g++", hint="install g++ to test C and C++ programs")
    write({f"ada/{name}": content for name, content in LAYOUTS[layout].items()})
    write({"ada.zip": zipped(LAYOUTS[layout])})
    assert read("ada") == read("ada.zip")
    rules = Rules.of(BOOKS, 600, None)._replace(sandbox=open_sandbox([]))
    problem = SimpleNamespace(slug="books", sample=ONE_BOOK)
    best, *_ = choosing.run_trials(problem, candidates(read("ada").texts), rules)
    with open_program(best.sources, rules) as program:
        assert program.run_on(SolvedInput.of(BOOKS, ONE_BOOK)).status == "Accepted"


@pytest.mark.parametrize(
    ("files", "says"),
    [
        ({}, "no file"),
        ({"report.pdf": "", "code.rar": "", "u.h": ""}, "code.rar, report.pdf, u.h"),
        ({"code.rar": ""}, ".zip"),
        ({"work.zip": "PK"}, "work.zip (which is damaged or incomplete)"),
        ({"a/" * 40 + "a.c": ""}, "more than 30 deep"),
    ],
)
def test_a_submission_without_a_program_says_what_it_holds(write, zipped, files, says):
    write({"ada.zip": zipped(files)})
    with pytest.raises(CannotRun) as error:
        read("ada.zip")
    assert says in str(error.value)


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_SUBMISSION_BYTES", "MAX_DEPTH"])
def test_inner_zips_share_their_submissions_limits(write, zipped, monkeypatch, limit):
    inner = zipped({"a.zip": zipped({"a.txt": "", "b.txt": ""})})
    write({"ada.zip": zipped({"a.py": "pass", "1.zip": inner, "2.zip": inner})})
    assert read("ada.zip")
    monkeypatch.setattr(submissions, limit, {"MAX_SUBMISSION_BYTES": 2 * len(inner)}.get(limit, 3))
    with pytest.raises(CannotRun, match="more than"):
        read("ada.zip")


def test_no_path_in_a_zip_leads_out_of_its_submission(write, zipped):
    names = ["../../a.h", "/tmp/b.h", "C:\\c.h", "x/../../d.h", "main.py"]
    write({"ada.zip": zipped(dict.fromkeys(names, "pass"))})
    texts = read("ada.zip").texts
    assert sorted(map(str, texts)) == ["C_/c.h", "a.h", "main.py", "tmp/b.h", "x/d.h"]


def test_no_symlink_is_followed(write):
    write({"private/a.py": "secret", "ada/main.py": "pass"})
    for link, target in ("ada/b.py", "private/a.py"), ("ada/c", "private"), ("bo.py", "ada/b.py"):
        Path(link).symlink_to(Path(target).absolute())
    with zipfile.ZipFile("ada/d.zip", "w") as archive:
        link = zipfile.ZipInfo("e.py")
        link.external_attr = stat.S_IFLNK << 16
        archive.writestr(link, "../private/a.py")
    assert list(read("ada").texts.values()) == ["pass"]
    assert len(read("ada").other_files) == 3
    with pytest.raises(CannotRun, match=r"bo\.py \(a symbolic link"):
        read("bo.py")
