"""Real compilers, on programs as people write and name them."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

import solvers
from pastejudge.cli import report
from pastejudge.programs import causes, languages
from pastejudge.programs.judged_run import SolvedInput
from tests.support import TESTS, need

pytestmark = pytest.mark.slow

BOOKS = solvers.PROBLEMS["books"]
ONE_BOOK = SolvedInput.of(BOOKS, "1\n1\n1\n1\n")  # the answer is 0


@pytest.fixture
def attempt(built):
    need("g++", hint="install g++ to test C and C++ programs")

    def attempt(name, code=None, memory_mib=None, encoding="utf-8", headers=()):
        if code:
            Path(name).write_text(code, encoding)
        program = built([name, *headers], memory_mib)
        result = program.attempt(ONE_BOOK)
        return program.explained(result) if result.failed else result

    return attempt


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Puts a script ahead of a real tool, which it calls as $REAL."""
    (tmp_path / "bin").mkdir()
    path = os.environ["PATH"]
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{path}")

    def stand_in(tool, script):
        file = tmp_path / "bin" / tool
        file.write_text(f"#!/bin/sh\nREAL={shutil.which(tool, path=path)}\n{script}")
        file.chmod(0o755)

    return stand_in


def test_c_is_built_as_a_judge_does_and_has_a_large_stack(attempt, folder):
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
    result = attempt("@my main.C", code, headers=["mine.h"])
    assert (result.verdict, result.run.memory_mib > 30) == ("Accepted", True)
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
def test_cpp_may_need_any_standard(attempt, code):
    code = f'#include <cstdio>\n{code}\nint main() {{ puts("0"); }}'
    assert attempt("a.cpp", code).verdict == "Accepted"


def test_a_standard_that_the_compiler_lacks_does_not_hide_a_typo(stand_in, attempt):
    stand_in("g++", 'case "$*" in *++17*|*++2a*) echo unknown; exit 1;; esac; exec $REAL "$@"')
    with pytest.raises(languages.CompileError, match=r"(?m)^张三\.cpp:1:\d+: error: .typo. was"):
        attempt("张三.cpp", "int main() { typo; }")


@pytest.mark.parametrize(
    ("tool", "name", "says"),
    [
        ("g++", "a.cpp", "does not build .* out of order"),
        ("javac", "A.java", "does not build .* out of order"),
        ("java", "A.java", "does not run .* out of order"),
    ],
)
def test_a_broken_toolchain_is_not_the_programs_fault(stand_in, attempt, tool, name, says):
    need("javac", hint="install a JDK to test Java programs")
    stand_in(tool, "echo out of order >&2; exit 1")
    with pytest.raises(languages.CannotRun, match=says):
        attempt(name, languages.language_of(Path(name)).trivial)


def test_a_compiler_without_the_all_in_one_header_gets_ours(stand_in, attempt, tmp_path):
    said = subprocess.getoutput("g++ -xc++ -E -v - </dev/null")
    folders = said.split("<...> search starts here:")[1].split("End of")[0].split()
    for k, folder in enumerate(folders):
        if Path(folder, "bits/stdc++.h").exists():
            without = shutil.ignore_patterns("stdc++.h*")
            folders[k] = shutil.copytree(folder, tmp_path / str(k), ignore=without)
    flags = "-nostdinc " + " ".join(f"-isystem {folder}" for folder in folders)
    stand_in("g++", f'exec $REAL {flags} "$@"')
    code = "#include <bits/stdc++.h>\nint main() { std::cout << std::map<int, int>().size(); }"
    assert attempt("a.cpp", code).verdict == "Accepted"
    assert subprocess.getstatusoutput("g++ -E a.cpp")[0] == 1


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "gbk"])
def test_a_source_is_read_as_its_editor_saved_it(attempt, encoding):
    code = '// 排序\r\n#include <stdio.h>\r\nint main() { puts("0"); }'
    assert attempt("a.c", code, encoding=encoding).verdict == "Accepted"
    code = "# coding: gbk\n" * (encoding == "gbk") + "print(len('排序') - 2)"
    assert attempt("a.py", code, encoding=encoding).verdict == "Accepted"


def test_a_failure_comes_with_the_warnings_that_may_explain_it(attempt):
    code = "int one() { int unused;\n}\nint main() { one(); }"
    (warning,) = attempt("我的.cpp", code).warnings
    assert warning.startswith("我的.cpp:2:1: warning: no return statement")


def test_a_right_output_with_a_wrong_status_says_so(attempt):
    result = attempt("a.c", '#include <stdio.h>\nvoid main() { printf("%d\\n", 0); }')
    assert result.verdict == "Crash"
    assert result.printed_the_answer
    assert not attempt("a.py", "print(1); exit(2)").printed_the_answer


def test_a_warning_from_inside_a_system_header_is_not_shown(attempt, stand_in):
    said = "warning: writing 4 bytes [-Wstringop-overflow=]"
    warn = f'echo "/usr/include/bits/stl_algo.h:9:1: {said}"; echo "source_0.cpp:1:1: {said}"'
    stand_in("g++", f'{warn}; exec $REAL "$@"')
    assert attempt("a.cpp", "int main() {}").warnings == [f"a.cpp:1:1: {said}"]


@pytest.mark.parametrize(
    ("name", "code", "is_told"),
    [
        ("a.c", '#include <stdio.h>\nint main() { freopen("o", "w", stdout); puts("0"); }', True),
        ("a.py", 'open("input.txt")', True),
        ("a.py", 'print("No such file")', True),
        ("a.py", 'open("log", "w"); print(1)', False),
        ("a.py", 'open("log", "w"); print(0); exit(1)', False),
    ],
)
def test_only_a_program_that_printed_no_answer_is_told_of_standard_input(
    attempt, name, code, is_told
):
    assert (causes.STANDARD_STREAMS in attempt(name, code).message) == is_told


def test_a_null_pointer_gets_no_advice_on_freopen(attempt):
    code = '#include <stdio.h>\nint main() { freopen("log", "w", stderr); *(volatile int *)0 = 1; }'
    result = attempt("a.c", code)
    assert "signal 11" in result.message
    assert "freopen" not in result.message


def test_a_crash_shows_what_the_program_printed(attempt):
    result = attempt(str(TESTS / "programs/books_no_file.cpp"))
    for text in report.describe(result), report.one_line("01", result):
        assert "Cannot open file" in text
        assert "standard input" in text
    result = attempt("a.py", "open(0, closefd=False).read(); print(0); input('Press Enter')")
    assert "Your output:\n    0\n    Press Enter\n" in report.describe(result)
    assert "EOFError" in result.stderr


def test_a_function_with_a_windows_name_does_not_hide_a_compile_error(attempt):
    with pytest.raises(languages.CompileError, match=r"own_itoa\.c:4:\d+: error: exp") as error:
        attempt(str(TESTS / "programs/own_itoa.c"))
    assert "-Wno-" not in str(error.value)  # the compiler's remarks on our options


def test_cpp_in_a_c_file_gets_the_compilers_words(attempt):
    with pytest.raises(languages.CannotRun, match=r"a\.c:1:10: fatal error: iostream") as error:
        attempt("a.c", "#include <iostream>\nint main() {}")
    assert "standard library" not in str(error.value)


@pytest.mark.parametrize(
    ("name", "code", "says"),
    [
        ("a.cpp", "int main() { __int64 n; }", "find __int64"),
        ("a.c", "#include <conio.h>\nint main() {}", "find conio.h"),
        ("a.cpp", '#include "stdafx.h"\nint main() {}', "find stdafx.h"),
        ("a.c", 'int main() { char a[9]; strcpy_s(a, 9, ""); }', "find strcpy_s"),
        ("a.cpp", 'int main() { printf_s(""); }', "find printf_s"),
        ("a.py", "from shelf import order", "find shelf"),
        ("a.c", "int main() { char a[9]; itoa(1, a, 10); }", "find itoa"),
        ("a.c", "__int64 n; int main() {}", "find __int64"),
        ("a.cpp", "__int64 n; int main() {}", "find __int64"),
        ("A.java", "import algs4.StdIn;\nclass A {}", "find algs4"),
        ("a.py", "from .shelf import order", "relative import"),
    ],
)
def test_what_is_missing_here_is_not_the_programs_fault(attempt, name, code, says):
    with pytest.raises(languages.CannotRun, match=says):
        attempt(name, code)


def test_a_build_that_needs_its_broken_unit_shows_that_units_error_once(attempt, built):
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
        assert report.errors_in(str(error.value)).count(f"error: #error in {name}") == 1


def test_a_path_that_leads_upwards_is_copied_inside_the_builds_folder(built):
    Path("../u.h").write_text("int main() {}")
    Path("a.c").write_text('#include "../u.h"')
    build = built(["a.c", "../u.h"]).build
    assert list(build.folder.parent.rglob("u.h")) == [build.folder / "u.h"]


def test_a_java_crash_names_the_class_that_ran_and_its_own_line(attempt):
    need("javac", hint="install a JDK to test Java programs")
    code = (
        'class %s { public static void main(String[] a) { new java.util.Scanner("").nextInt(); } }'
    )
    result = attempt("ada.java", f"{code % 'B'}\n{code % 'A'}")
    assert result.message.endswith("class A.")
    assert result.stderr.splitlines()[1].strip() == "at A.main(ada.java:2)"


def test_a_java_file_with_no_public_class_names_the_one_to_run(attempt):
    need("javac", hint="install a JDK to test Java programs")
    code = "class %s { public static void main(String[] a) { System.out.println(%d); } }"
    both = code % ("Helper", 1) + code % ("Solution", 0)
    assert attempt("Solution.java", both).verdict == "Accepted"


def test_java_need_not_be_named_for_its_class(attempt):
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
    assert attempt("张三 (2).java", code, memory_mib=64).verdict == "Accepted"


def test_java_is_held_to_the_limit_by_its_heap_even_as_a_command(built):
    need("javac", hint="install a JDK to test Java programs")
    code = "class A { public static void main(String[] a) { int[] b = new int[20_000_000]; } }"
    Path("A.java").write_text(code)
    program = built(["java", "A.java"], 64)
    assert program.attempt(ONE_BOOK).verdict == "Memory limit"


def test_python_does_not_import_a_classmates_file(attempt):
    Path("random.py").write_text("print('a classmate')")
    assert attempt("main.py", "import random; print(random.randrange(1))").verdict == "Accepted"


def test_a_python_file_may_have_a_modules_name_and_a_crash_is_told_under_it(attempt):
    result = attempt("random.py", "import random\n1 / random.randrange(1)")
    assert 'File "random.py", line 2' in result.stderr
    assert "ZeroDivisionError" in result.stderr


def test_only_a_real_script_is_run_as_it_is(attempt):
    for name, code in {"source.py": "print(0)", "script.py": "#!/bin/sh\necho 0"}.items():
        Path(name).write_text(code)
        Path(name).chmod(0o755)
        assert attempt(f"./{name}").verdict == "Accepted"


def test_a_missing_compiler_is_not_the_programs_fault(attempt, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(languages.CannotRun, match=r"C\+\+ needs g\+\+"):
        attempt("a.cpp", "int main() {}")


@pytest.mark.parametrize(
    ("sanitizer", "fault", "verdict", "opening"),
    [
        ("address", "a[one] = 1;", "Crash", "AddressSanitizer: heap-buffer-overflow"),
        ("undefined", "one += 2147483647;", "Undefined behaviour", "signed integer overflow"),
        ("address", "a = 0;", "Accepted", None),  # a leak, which no judge minds
    ],
)
def test_a_sanitizers_report_is_shown_from_its_start(attempt, sanitizer, fault, verdict, opening):
    Path("a.c").write_text(
        "#include <stdio.h>\n#include <stdlib.h>\n"
        "int main(void) { volatile int one = 1, *a = malloc(4);\n"
        'for (int i = 0; i < 9999; i++) fputs("debug\\n", stderr);\n'
        f'{fault} puts("0"); fputs("more\\n", stderr); }}'
    )
    subprocess.run(["gcc", "-g", f"-fsanitize={sanitizer}", "a.c"], check=True)
    result = attempt("./a.out")
    assert result.verdict == verdict
    if opening:
        assert opening in result.stderr.splitlines()[0]
