"""The languages that we know, and the commands that build and run each."""

import sys
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from pastejudge.programs.launcher import STACK_MIB


class Language(NamedTuple):
    name: str
    suffixes: Sequence[str]
    build_commands: Sequence[str]
    """Commands to try in turn, until one succeeds. building.py fills in each `{value}`."""
    run_command: str
    main_pattern: str
    """A pattern for the code at which a program starts."""
    trivial_program: str
    """A program that any working toolchain builds and runs."""
    extra_mib: int = 0
    """Memory beyond the limit, for a runtime that enforces the limit on its own heap."""


# These systems fix the size of the stack when a program is linked.
_STACK = {
    "win32": f"-Wl,--stack,{STACK_MIB << 20}",
    "darwin": f"-Wl,-stack_size,{STACK_MIB << 20:#x}",
}.get(sys.platform, "")
_GCC = f"-O2 -DONLINE_JUDGE -w {{includes}} {{sources}} -o {{program}} -lm {_STACK}"
# Judges take old C, which GCC 14 and Clang 16 refuse even under -w. Older compilers ignore these.
_OLD_C = (
    "-Wno-implicit-function-declaration -Wno-implicit-int -Wno-incompatible-pointer-types "
    "-Wno-int-conversion -Wno-return-type -Wno-return-mismatch "
    "-Wno-declaration-missing-parameter-type"
)
# By default, Java fills hundreds of MiB with garbage. A small young generation keeps that out of
# the peak, and leaves the heap to large arrays.
JVM_OPTIONS = (
    f"-DONLINE_JUDGE=true -Dfile.encoding=UTF-8 -Xss{STACK_MIB}m -Xmx{{memory}}m "
    "-XX:+UseSerialGC -XX:NewRatio=15 -XX:-UsePerfData"
)

C = Language(
    "C",
    [".c"],
    # Before version 5, GCC's default is C89, which has no `for (int i = 0; …)`. From version
    # 15 it is C23, which reserves the name `bool`.
    [f"gcc -x c {_OLD_C} {_GCC}", f"gcc -x c -std=gnu11 {_OLD_C} {_GCC}"],
    "{program}",
    main_pattern=r"\bmain\s*\(",
    trivial_program="#include <stdio.h>\nint main(void) { return 0; }",
)
CPP = Language(
    "C++",
    [".cpp", ".cc", ".cxx", ".c++"],
    # No standard accepts every program. C++20 drops `cin >> text + 1`, C++17 takes the
    # names `size` and `data`, and C++14 drops `gets`.
    [f"g++ -x c++ -std=gnu++{year} -Wno-narrowing {_GCC}" for year in ("17", "2a", "14", "11")],
    "{program}",
    main_pattern=C.main_pattern,
    trivial_program="#include <bits/stdc++.h>\nint main() { std::cout << std::string(); }",
)
JAVA = Language(
    "Java",
    [".java"],
    ["javac -J-XX:-UsePerfData -encoding UTF-8 -nowarn -cp {folder} -d {folder} {sources}"],
    f"java {JVM_OPTIONS} -Djava.io.tmpdir=. -cp . {{main}}",
    main_pattern=r"\bvoid\s+main\s*\(",
    trivial_program="class Main { public static void main(String[] arguments) {} }",
    extra_mib=128,
)
PYTHON = Language(
    "Python",
    [".py"],
    ["{python} -I -m py_compile {sources}"],
    "{python} -sXutf8 {sources}",
    main_pattern=r"\S",
    trivial_program="pass",
)
LANGUAGES = C, CPP, JAVA, PYTHON
LANGUAGE_NAMES = "C (.c), C++ (.cpp), Java (.java) or Python (.py)"
_HEADERS = ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".tpp"


class CompileError(Exception):
    """The program does not build, by its own fault. The text is the compiler's output."""


class CannotRun(Exception):
    """We cannot judge the program, though it may be right. For example, a compiler is missing."""


class MissingFile(CannotRun):
    """The program includes a header, or imports a module, that we do not have."""


def language_of(file: PurePath) -> Language | None:
    suffix = file.suffix.lower()
    return next((language for language in LANGUAGES if suffix in language.suffixes), None)


def is_code(file: PurePath) -> bool:
    """Return whether the file is a source or a header."""
    return bool(language_of(file)) or file.suffix.lower() in _HEADERS
