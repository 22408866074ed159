"""What we say about a failure, from the words of real compilers and runtimes."""

import subprocess
from pathlib import Path

import pytest

from pastejudge.cli import report
from pastejudge.programs import languages
from tests.support import TESTS

pytestmark = pytest.mark.slow


def test_a_right_output_with_a_nonzero_status_is_a_crash_that_printed_the_answer(run_source):
    result = run_source("a.c", '#include <stdio.h>\nvoid main() { printf("%d\\n", 0); }')
    assert result.status == "Crash"
    assert result.printed_the_answer
    assert not run_source("a.py", "print(1); exit(2)").printed_the_answer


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
    run_source, name, code, is_told
):
    assert (report.STANDARD_STREAMS in report.describe(run_source(name, code))) == is_told


def test_a_crashs_error_comes_before_the_note_on_standard_input(run_source):
    result = run_source("a.py", "1 / 0")
    for text in report.describe(result), report.one_line("01", result):
        assert text.index("ZeroDivisionError") < text.index(report.STANDARD_STREAMS)


def test_a_null_pointer_gets_no_advice_on_freopen(run_source):
    code = '#include <stdio.h>\nint main() { freopen("log", "w", stderr); *(volatile int *)0 = 1; }'
    result = run_source("a.c", code)
    assert "signal 11" in result.message
    assert "freopen" not in result.message


def test_a_crash_shows_what_the_program_printed(run_source):
    result = run_source(str(TESTS / "programs/books_no_file.cpp"))
    for text in report.describe(result), report.one_line("01", result):
        assert "Cannot open file" in text
        assert "standard input" in text
    result = run_source("a.py", "open(0, closefd=False).read(); print(0); input('Press Enter')")
    assert "Your output:\n    0\n    Press Enter\n" in report.describe(result)
    assert "EOFError" in result.stderr


def test_a_function_with_a_windows_name_does_not_hide_a_compile_error(run_source):
    with pytest.raises(languages.CompileError, match=r"own_itoa\.c:4:\d+: error: exp") as error:
        run_source(str(TESTS / "programs/own_itoa.c"))
    assert "-Wno-" not in str(error.value)  # the compiler's remarks on our options


def test_cpp_in_a_c_file_gets_the_compilers_words(run_source):
    with pytest.raises(languages.CannotRun, match=r"a\.c:1:10: fatal error: iostream") as error:
        run_source("a.c", "#include <iostream>\nint main() {}")
    assert "standard library" not in str(error.value)
    assert ".cpp" in str(error.value)


@pytest.mark.parametrize(("name", "header"), [("a.c", "shelf.h"), ("a.cpp", "iostraem")])
def test_other_missing_headers_get_no_advice_to_rename_the_file(run_source, name, header):
    with pytest.raises(languages.MissingFile, match=header) as error:
        run_source(name, f"#include <{header}>\nint main() {{}}")
    assert "as C" not in str(error.value)


@pytest.mark.parametrize(
    ("name", "code", "says"),
    [
        ("a.cpp", "int main() { __int64 n; }", "find __int64"),
        ("a.c", "#include <conio.h>\nint main() {}", "find conio.h"),
        ("a.cpp", '#include "stdafx.h"\nint main() {}', "find stdafx.h"),
        ("a.c", 'int main() { char a[9]; strcpy_s(a, 9, ""); }', "find strcpy_s"),
        ("a.cpp", 'int main() { printf_s(""); }', "find printf_s"),
        ("a.py", "from shelf import order", "module shelf"),
        ("a.c", "int main() { char a[9]; itoa(1, a, 10); }", "find itoa"),
        ("a.c", "__int64 n; int main() {}", "find __int64"),
        ("a.cpp", "__int64 n; int main() {}", "find __int64"),
        ("A.java", "import algs4.StdIn;\nclass A {}", "module algs4"),
        ("a.py", "from .shelf import order", "relative import"),
    ],
)
def test_a_missing_header_module_or_windows_name_is_not_the_programs_fault(
    run_source, name, code, says
):
    with pytest.raises(languages.CannotRun, match=says):
        run_source(name, code)


@pytest.mark.parametrize(
    ("sanitizer", "fault", "status", "opening"),
    [
        ("address", "a[one] = 1;", "Crash", "AddressSanitizer: heap-buffer-overflow"),
        ("undefined", "one += 2147483647;", "Undefined behaviour", "signed integer overflow"),
        ("address", "a = 0;", "Accepted", None),  # a leak, which no judge minds
    ],
)
def test_a_sanitizers_report_is_shown_from_its_start(run_source, sanitizer, fault, status, opening):
    Path("a.c").write_text(
        "#include <stdio.h>\n#include <stdlib.h>\n"
        "int main(void) { volatile int one = 1, *a = malloc(4);\n"
        'for (int i = 0; i < 9999; i++) fputs("debug\\n", stderr);\n'
        f'{fault} puts("0"); fputs("more\\n", stderr); }}'
    )
    subprocess.run(["gcc", "-g", f"-fsanitize={sanitizer}", "a.c"], check=True)
    result = run_source("./a.out")
    assert result.status == status
    if opening:
        assert opening in result.stderr.splitlines()[0]
