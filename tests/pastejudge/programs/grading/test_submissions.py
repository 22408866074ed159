"""Classes and submissions, as people pack them."""

import shutil
from pathlib import Path

import pytest

import solvers
from pastejudge.programs.grading import submissions
from pastejudge.programs.grading.submissions import on_disk, open_class, sources_of
from pastejudge.programs.languages import CannotRun
from pastejudge.programs.program import Program, Rules, SolvedInput
from tests.support import need

BOOKS = solvers.PROBLEMS["books"]
MAIN = '#include <stdio.h>\n#include "%s"\nint main() { printf("%%d", zero()); }'
ZERO = "int zero() { return 0; }"
JAVA = "public static void main(String[] a) { System.out.println(Util.zero()); }"
WHOLE = '#include <stdio.h>\nint main() { int new = 0; printf("%d", new); }'
"""In C, and no C++."""
GUARDED = "def main(): print(0)\nif __name__ == '__main__': main()"

# Each prints 0.
LAYOUTS = {
    "two C files": {"main.c": MAIN % "u.h", "u.h": "int zero();", "u.c": f"// main()\n{ZERO}"},
    "src and include": {
        "作业/src/main.cpp": MAIN % "u.h",
        "作业/include/u.h": "int zero();".encode("utf-16"),
        "作业/工具/u.c": ZERO,
    },
    "an included source": {"main.cpp": MAIN % "lib/u.cpp", "lib/u.cpp": ZERO},
    "CLion": {
        "main.c": MAIN % "u.h",
        "u.h": ZERO,
        "cmake-build-debug/CMakeCache.txt": "",
        "cmake-build-debug/CMakeFiles/Id.c": "int main() {}",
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
    "copies in Python": {
        "a.py": "import u",
        "whole/a.py": "import u",
        "whole/u - copy.py": "print(0)",
        "whole/u.py": "print(0)",
    },
}


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_submissions_sources_are_built_together(write, zipped, runner, layout):
    need("javac", hint="install a JDK to test Java programs")
    need("g++", hint="install g++ to test C and C++ programs")
    write({f"ada/{name}": content for name, content in LAYOUTS[layout].items()})
    write({"ada.zip": zipped(LAYOUTS[layout])})
    sources = sources_of(on_disk(Path("ada"), "ada"))
    assert sources == sources_of(on_disk(Path("ada.zip"), "ada.zip"))
    program = Program.from_sources(runner, sources, Rules.of(BOOKS, 600, None))
    assert program.attempt(SolvedInput.of(BOOKS, "1\n1\n1\n1\n")).verdict == "Accepted"


@pytest.mark.parametrize(
    ("files", "says"),
    [
        ({}, "We found no file,"),
        ({"report.pdf": "", "code.rar": "", "u.h": ""}, "We found code.rar, report.pdf, u.h,"),
        ({"code.rar": ""}, "we open no other kind of archive"),
        ({"a.c": "int main() {}", "old/a.c": "int main() { }"}, "the program: a.c, old/a.c."),
        ({"a.c": "int main() {}", "gen.py": "print(1)"}, "the program: a.c, gen.py."),
        ({"work.zip": "PK"}, "work.zip (which is damaged or incomplete)"),
        ({"a/" * 40 + "a.c": ""}, "more than 30 deep"),
    ],
)
def test_a_submission_without_one_program_says_what_it_holds(write, zipped, files, says):
    write({"ada.zip": zipped(files)})
    with pytest.raises(CannotRun) as error:
        sources_of(on_disk(Path("ada.zip"), "ada.zip"))
    assert says in str(error.value)


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_BYTES", "MAX_DEPTH"])
def test_inner_zips_share_their_submissions_limits(write, zipped, monkeypatch, limit):
    inner = zipped({"a.zip": zipped({"a.txt": "", "b.txt": ""})})
    write({"ada.zip": zipped({"a.py": "pass", "1.zip": inner, "2.zip": inner})})
    assert sources_of(on_disk(Path("ada.zip"), "ada.zip"))
    monkeypatch.setattr(submissions, limit, {"MAX_BYTES": 2 * len(inner)}.get(limit, 3))
    with pytest.raises(CannotRun, match=r"more than|over"):
        sources_of(on_disk(Path("ada.zip"), "ada.zip"))


def test_no_path_in_a_zip_leads_out_of_its_submission(write, zipped):
    names = ["../../a.h", "/tmp/b.h", "C:\\c.h", "x/../../d.h", "main.py"]
    write({"ada.zip": zipped(dict.fromkeys(names, "pass"))})
    texts = sources_of(on_disk(Path("ada.zip"), "ada.zip")).texts
    assert sorted(map(str, texts)) == ["C_/c.h", "a.h", "main.py", "tmp/b.h", "x/d.h"]


@pytest.mark.parametrize("wrapper", ["", "week 1/", "week 1/week 1/"])
@pytest.mark.parametrize("path", ["class", "class.zip"])
def test_a_class_is_its_entries_as_they_are_named(write, wrapper, path):
    files = ["bo_7_file_/a.c", "Ada.py", "张三.zip", ".DS_Store", "Thumbs.db"]
    write({f"class/{wrapper}{name}": "" for name in files} | {"class/__MACOSX/._Ada.py": ""})
    Path(f"class/{wrapper}cy").mkdir()
    shutil.make_archive("class", "zip", "class")
    with open_class(Path(path)) as entries:
        assert [entry.name for entry in entries] == ["Ada.py", "bo_7_file_", "cy", "张三.zip"]


def test_a_name_needs_no_flag_to_say_its_encoding(write, zipped):
    for read, encoding in ("张三", "utf-8"), ("张三丰", "gbk"), ("Noémié", "cp437"):
        name = read.encode(encoding)
        write({"class.zip": zipped({"NAME__.py": "pass"}).replace(b"NAME__", name)})
        with open_class(Path("class.zip")) as (entry,):
            assert (entry.name, sources_of(entry).language.name) == (f"{read}.py", "Python")


def test_a_damaged_member_costs_only_its_own_submission(write, zipped):
    whole = zipped({"ada/a.py": "print(1)", "bo/a.py": "print(2)"})
    write({"class.zip": whole.replace(b"print(1)", b"print(7)")})
    with open_class(Path("class.zip")) as (ada, bo):
        with pytest.raises(CannotRun, match=r"a\.py is damaged or incomplete"):
            sources_of(ada)
        assert list(sources_of(bo).texts.values()) == ["print(2)"]
