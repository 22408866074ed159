"""Real compilers, on programs as people write and name them."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

import solvers
from pastejudge.cli import report
from pastejudge.programs import languages
from pastejudge.programs.judged_run import SolvedInput
from tests.support import need

pytestmark = pytest.mark.slow


@pytest.fixture
def wrap_tool(tmp_path, monkeypatch):
    """Put a script on the PATH ahead of a real tool. The script calls that tool as $REAL."""
    (tmp_path / "bin").mkdir()
    path = os.environ["PATH"]
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{path}")

    def wrap_tool(tool, script):
        file = tmp_path / "bin" / tool
        file.write_text(f"#!/bin/sh\nREAL={shutil.which(tool, path=path)}\n{script}")
        file.chmod(0o755)

    return wrap_tool


def test_c_is_built_as_a_judge_does_and_has_a_large_stack(run_source, folder):
    Path("mine.h").write_text("#include <math.h>\n#include <stdio.h>")
    code = """
        #include "mine.h"
        int main(void) {
        #if !defined(ONLINE_JUDGE) || !defined(__OPTIMIZE__)
            freopen("out.txt", "w", stdout);
        #endif
            volatile int new[8000000];
            for (int i = 0; i < 8000000; i += 100) new[i] = 1;
            fclose(fopen("litter.txt", "w"));
            printf("%d\\n", (int)log(new[0]));
        }"""
    result = run_source("@my main.C", code, headers=["mine.h"])
    assert result.status == "Accepted"
    assert result.run.memory_mib > 30
    assert sorted(file.name for file in folder.iterdir()) == ["@my main.C", "mine.h"]


@pytest.mark.parametrize(
    "code",
    [
        "int concept = 0;",
        "consteval int zero() { return 0; }",
        "#include <vector>\nusing namespace std; int size[9]; auto f() { return size[0]; }",
        "void read(char *line) { gets(line); }",
    ],
    ids=["C++17", "C++20", "C++14", "C++11"],
)
def test_cpp_may_need_any_standard(run_source, code):
    code = f'#include <cstdio>\n{code}\nint main() {{ puts("0"); }}'
    assert run_source("a.cpp", code).status == "Accepted"


def test_a_standard_that_the_compiler_lacks_does_not_hide_a_typo(wrap_tool, run_source):
    wrap_tool("g++", 'case "$*" in *++17*|*++2a*) echo unknown; exit 1;; esac; exec $REAL "$@"')
    with pytest.raises(languages.CompileError, match=r"(?m)^张三\.cpp:1:\d+: error: .typo. was"):
        run_source("张三.cpp", "int main() { typo; }")


@pytest.mark.parametrize(
    ("tool", "name", "says"),
    [
        ("g++", "a.cpp", "does not build .* out of order"),
        ("javac", "A.java", "does not build .* out of order"),
        ("java", "A.java", "does not run .* out of order"),
    ],
)
def test_a_broken_toolchain_is_not_the_programs_fault(wrap_tool, run_source, tool, name, says):
    need("javac", hint="install a JDK to test Java programs")
    wrap_tool(tool, "echo out of order >&2; exit 1")
    with pytest.raises(languages.CannotRun, match=says):
        run_source(name, languages.language_of(Path(name)).trivial_program)


def test_a_compiler_without_bits_stdcpp_gets_our_header(wrap_tool, run_source, tmp_path):
    said = subprocess.getoutput("g++ -xc++ -E -v - </dev/null")
    folders = said.split("<...> search starts here:")[1].split("End of")[0].split()
    for k, folder in enumerate(folders):
        if Path(folder, "bits/stdc++.h").exists():
            without = shutil.ignore_patterns("stdc++.h*")
            folders[k] = shutil.copytree(folder, tmp_path / str(k), ignore=without)
    flags = "-nostdinc " + " ".join(f"-isystem {folder}" for folder in folders)
    wrap_tool("g++", f'exec $REAL {flags} "$@"')
    code = "#include <bits/stdc++.h>\nint main() { std::cout << std::map<int, int>().size(); }"
    assert run_source("a.cpp", code).status == "Accepted"
    assert subprocess.getstatusoutput("g++ -E a.cpp")[0] == 1


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "gbk"])
def test_a_source_is_read_as_its_editor_saved_it(run_source, encoding):
    code = '// 排序\r\n#include <stdio.h>\r\nint main() { puts("0"); }'
    assert run_source("a.c", code, encoding=encoding).status == "Accepted"
    code = "# coding: gbk\n" * (encoding == "gbk") + "print(len('排序') - 2)"
    assert run_source("a.py", code, encoding=encoding).status == "Accepted"


def test_a_failure_comes_with_the_warnings_that_may_explain_it(run_source):
    code = "int one() { int unused;\n}\nint main() { one(); }"
    (warning,) = run_source("我的.cpp", code).compiler_warnings
    assert warning.startswith("我的.cpp:2:1: warning: no return statement")


def test_a_warning_from_inside_a_system_header_is_not_shown(run_source, wrap_tool):
    said = "warning: writing 4 bytes [-Wstringop-overflow=]"
    warn = f'echo "/usr/include/bits/stl_algo.h:9:1: {said}"; echo "source_0.cpp:1:1: {said}"'
    wrap_tool("g++", f'{warn}; exec $REAL "$@"')
    assert run_source("a.cpp", "int main() {}").compiler_warnings == [f"a.cpp:1:1: {said}"]


def test_a_build_that_needs_its_broken_unit_shows_that_units_error_once(run_source, built):
    files = {
        "a.c": '#include "u.h"\nint main() { f(); }',
        "u.c": '#include "u.h"',
        "u.h": "int f();",
    }
    for name, code in files.items():
        Path(name).write_text(code)
    for name in "u.c", "u.h":
        Path(name).write_text(f"{files[name]}\n#error in {name}")
        with pytest.raises(languages.CompileError) as error:
            built(list(files))
        assert report.error_summary(str(error.value)).count(f"error: #error in {name}") == 1


def test_a_path_that_leads_upwards_is_copied_inside_the_builds_folder(built):
    Path("../u.h").write_text("int main() {}")
    Path("a.c").write_text('#include "../u.h"')
    build = built(["a.c", "../u.h"]).build
    assert list(build.folder.parent.rglob("u.h")) == [build.folder / "u.h"]


def test_a_java_crash_names_the_class_that_ran_and_its_own_line(run_source):
    need("javac", hint="install a JDK to test Java programs")
    code = (
        'class %s { public static void main(String[] a) { new java.util.Scanner("").nextInt(); } }'
    )
    result = run_source("ada.java", f"{code % 'B'}\n{code % 'A'}")
    assert "class A." in result.message
    assert result.stderr.splitlines()[1].strip() == "at A.main(ada.java:2)"


def test_a_java_file_with_no_public_class_names_the_one_to_run(run_source):
    need("javac", hint="install a JDK to test Java programs")
    code = "class %s { public static void main(String[] a) { System.out.println(%d); } }"
    both = code % ("Helper", 1) + code % ("Solution", 0)
    assert run_source("Solution.java", both).status == "Accepted"


def test_java_need_not_be_named_for_its_class(run_source):
    need("javac", hint="install a JDK to test Java programs")
    code = """\ufeffpackage week.one;
        // public class Comment {
        class Helper { public static class Inner { String brace = "}"; } }
        public final class Solution {
            static int depth(int n) { return n == 0 ? 0 : depth(n - 1) & 1; }
            static byte[] garbage;
            public static void main(String[] arguments) {
                int[] most = new int[12_000_000];
                for (int i = 0; i < 3000; i++) garbage = new byte[100_000];
                System.out.println(depth(200_000) + most[7]);
            }
        }"""
    assert run_source("张三 (2).java", code, memory_mib=64).status == "Accepted"


def test_java_is_held_to_the_limit_by_its_heap_even_as_a_command(built):
    need("javac", hint="install a JDK to test Java programs")
    code = "class A { public static void main(String[] a) { int[] b = new int[20_000_000]; } }"
    Path("A.java").write_text(code)
    program = built(["java", "A.java"], 64)
    books = solvers.PROBLEMS["books"]
    assert program.run_on(SolvedInput.of(books, books.sample)).status == "Memory limit"


def test_python_does_not_import_a_classmates_file(run_source):
    Path("random.py").write_text("print('a classmate')")
    assert run_source("main.py", "import random; print(random.randrange(1))").status == "Accepted"


def test_a_python_file_may_have_a_modules_name_and_its_traceback_keeps_that_name(run_source):
    result = run_source("random.py", "import random\n1 / random.randrange(1)")
    assert 'File "random.py", line 2' in result.stderr
    assert "ZeroDivisionError" in result.stderr


def test_an_executable_file_runs_as_a_script_only_with_a_shebang(run_source):
    for name, code in {"source.py": "print(0)", "script.py": "#!/bin/sh\necho 0"}.items():
        Path(name).write_text(code)
        Path(name).chmod(0o755)
        assert run_source(f"./{name}").status == "Accepted"


def test_a_missing_compiler_is_not_the_programs_fault(run_source, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(languages.CannotRun, match=r"C\+\+ needs g\+\+"):
        run_source("a.cpp", "int main() {}")
