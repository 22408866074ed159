"""Compile sources, and give the command that runs them.

If a trivial program fails too, we blame the compiler, and not the user's program.
"""

from __future__ import annotations

import locale
import os
import re
import shutil
import sys
import venv
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from pathlib import PurePath

from pastejudge.programs import causes, environments
from pastejudge.programs.languages import JAVA, PYTHON, CannotRun, CompileError
from pastejudge.programs.runner import Runner, open_runner
from pastejudge.programs.sandbox import Sandbox
from pastejudge.programs.sources import Sources, public_class

_BUILD_SECONDS = 60
_BUILD_MIB = 2048
_MAX_WARNINGS = 3
_MAX_TOOLCHAIN_ERROR_CHARACTERS = 300
_ON_WINDOWS = sys.platform == "win32"
_ENCODING = locale.getencoding() if _ON_WINDOWS else "utf-8"
"""The encoding of a compiler's messages."""

# The warnings that can explain a failure. An unused variable, for example, cannot.
_USEFUL_WARNING = re.compile(
    r":\d+: warning: .*\[-W(return-|[\w-]*uninitialized|array-bounds|[\w-]*overflow|format=?\]"
    r"|div|aggressive-loop|sequence-point|unsequenced)"
)
# An older GCC adds this to each error, for an option of ours that it does not know.
_UNKNOWN_OPTION = re.compile(r"(?:At top level:\s+)?cc1: \w+: unrecognized .*-Wno-.*\n")
# Our bits/stdc++.h, for a compiler that has none, as on macOS.
_STANDARD_HEADERS = """
    algorithm any array bit bitset cassert cctype cfloat charconv chrono cinttypes climits cmath
    complex cstdarg cstdint cstdio cstdlib cstring ctime deque forward_list fstream functional
    iomanip iostream iterator limits list map memory numbers numeric optional queue random ranges
    regex set span sstream stack stdexcept string string_view thread tuple type_traits
    unordered_map unordered_set utility valarray variant vector
"""


@contextmanager
def open_build(sources: Sources, memory_mib: int, sandbox: Sandbox | None) -> Iterator[Build]:
    # An editor puts a project's root on Python's path. That may be any folder above the main file.
    environment = partial(environments.for_source, sources.main.parents)
    with open_runner(environment, sandbox) as runner:
        yield Build(runner, sources, memory_mib, sandbox)


class Build:
    """A copy of the sources in a runner's folder, where the program is built and runs."""

    def __init__(
        self, runner: Runner, sources: Sources, memory_mib: int, sandbox: Sandbox | None
    ) -> None:
        self.runner = runner
        self.sources = sources
        self.memory_mib = memory_mib
        self.sandbox = sandbox
        self.language = sources.language
        self.folder = runner.folder
        self._python = self.folder / ".python" / ("Scripts" if _ON_WINDOWS else "bin") / "python"
        self._copy_paths = {path: self._ascii_path(k, path) for k, path in enumerate(sources.units)}
        """Where we copy each of Sources.units, by the unit's own path."""
        self._build_template = ""
        """The build command that succeeded."""
        self.chosen_class = ""
        """The Java class that runs, if there were several to choose from."""
        try:
            self._copy()
        except OSError as error:
            raise CannotRun(f"We cannot copy the sources: {error.strerror}.") from None

    def make(self) -> list[str]:
        """Compile, and return the command to run. Raise CompileError or CannotRun on failure."""
        errors = {}
        for template in self.language.build_commands:
            succeeded, output = self._compile(template)
            if succeeded:
                self._build_template = template
                return self._command()
            errors[template] = output
        # The shortest error text most likely comes from the standard that the user meant. But if
        # a trivial program fails too, the compiler does not know that standard, or is broken.
        for template in sorted(errors, key=lambda template: len(errors[template])):
            with self._open_trivial_build() as trivial:
                succeeded, output = trivial._compile(template)
            if succeeded:
                self.check_errors(errors[template])
                raise CompileError(errors[template])
        raise CannotRun(self._toolchain_error("build", output))

    def check_errors(self, errors: str) -> None:
        """Raise CannotRun if a build's or a crash's errors are not the program's own fault."""
        causes.check_nothing_is_missing(errors, self.language)
        if self.sandbox:
            causes.check_nothing_was_refused(errors)

    def check_toolchain(self) -> None:
        """Raise CannotRun if a trivial program crashes too, as with a `java` that is too old."""
        with self._open_trivial_build() as trivial:
            trivial._compile(self._build_template)
            run = trivial.runner.run(
                trivial._command(), trivial.folder, b"", _BUILD_SECONDS, _BUILD_MIB
            )
        if run.exit_status:
            output = (run.stderr + run.output).decode(_ENCODING, "replace")
            raise CannotRun(
                self._toolchain_error("run", output or f"Its exit status is {run.exit_status:#x}.")
            )

    def warnings(self) -> list[str]:
        """Return the compiler's warnings on the user's own files that can explain a failure.

        This is a second build, because the first uses -w: without that, some compilers refuse
        code that judges accept.
        """
        if " -w " not in self._build_template:  # only C and C++ are built with it
            return []
        template = self._build_template.replace(" -w ", " -Wall -Wreturn-type ")
        with open_build(self.sources, self.memory_mib, self.sandbox) as second_build:
            _, output = second_build._compile(template)
        # The user's files have relative paths by now, and the system's headers have absolute ones.
        own = [line for line in output.splitlines() if not os.path.isabs(line)]  # noqa: PTH117
        useful = [line for line in own if _USEFUL_WARNING.search(line)]
        return list(dict.fromkeys(useful))[:_MAX_WARNINGS]

    def restore_file_names(self, text: str) -> str:
        """Put the user's own file names back into the text of a compiler or a crash."""
        text = re.sub(rf"{re.escape(str(self.folder))}[\\/]", "", text)
        names = {copy.name: path.name for path, copy in self._copy_paths.items()}
        return re.sub(r"[\w$]+\.\w+", lambda found: names.get(found[0], found[0]), text)

    def _ascii_path(self, number: int, path: PurePath) -> PurePath:
        """Return an ASCII path for a unit, because MinGW cannot open some other paths.

        The new name also keeps a Python file such as `random.py` from hiding a standard module.
        """
        stem = public_class(self.sources.texts[path]) if self.language is JAVA else None
        name = f"{stem or f'source_{number}'}{self.language.suffixes[0]}"
        keeps_folder = self.language is PYTHON or str(path.parent).isascii()
        return path.with_name(name) if keeps_folder else PurePath(name)

    def _copy(self) -> None:
        """Write the sources into the folder, with what their language needs beside them."""
        errors = "replace" if self.language is JAVA else "surrogateescape"  # javac wants UTF-8
        # The units go last, because an unused file may have the same name as a renamed unit.
        for path in sorted(self.sources.texts, key=lambda path: path in self._copy_paths):
            file = self.folder / self._copy_paths.get(path, path)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(self.sources.texts[path].encode(errors=errors))
        if self.language is PYTHON:
            # An empty venv has only the standard library. `python -S` would also remove exit().
            venv.create(self.folder / ".python", symlinks=not _ON_WINDOWS)
        (self.folder / ".include/bits").mkdir(parents=True)
        (self.folder / ".include/bits/stdc++.h").write_text(
            "".join(
                f"#if __has_include(<{name}>)\n#include <{name}>\n#endif\n"
                for name in _STANDARD_HEADERS.split()
            )
        )

    def _compile(self, template: str) -> tuple[bool, str]:
        """Run one build command. Return whether it succeeded, and the compiler's output."""
        command = self._fill_in(template)
        if self.language is not PYTHON and not shutil.which(command[0]):
            raise CannotRun(
                f"{self.language.name} needs {command[0]}, but we did not find it. "
                "Install it, or add its folder to the PATH."
            )
        try:
            run = self.runner.run(command, self.folder, b"", _BUILD_SECONDS, _BUILD_MIB)
        except OSError as error:
            raise CannotRun(f"We cannot run {command[0]}: {error.strerror}.") from None
        if run.exceeded == "waiting":
            raise CannotRun(f"{command[0]} did not finish, so we stopped it. Try again.")
        if run.exceeded:
            raise CompileError(f"We stopped the compiler. It went over our {run.exceeded} limit.")
        with suppress(FileNotFoundError):  # the sandbox does not let the linker do this
            (self.folder / "program.exe").chmod(0o700)
        output = (run.stderr + run.output).decode(_ENCODING, "replace")
        return run.exit_status == 0, self.restore_file_names(_UNKNOWN_OPTION.sub("", output))

    def _command(self) -> list[str]:
        main_class = self._main_class() if self.language is JAVA else ""
        return self._fill_in(self.language.run_command, main_class)

    def _fill_in(self, template: str, main: str = "") -> list[str]:
        """Fill in a command of languages.py, and split it into arguments."""
        # A project may have any of its folders on the include path. With -idirafter, the user's
        # headers cannot hide a system header.
        parents = {parent for path in self.sources.texts for parent in path.parents}
        own_folders = sorted(self.folder / parent for parent in parents)
        includes = [argument for folder in own_folders for argument in ("-iquote", folder)]
        for folder in self.folder / ".include", *own_folders:
            includes += ["-idirafter", folder]
        values: dict[str, Sequence[object]] = {
            "{sources}": [self.folder / copy for copy in self._copy_paths.values()],
            "{includes}": includes,
            "{folder}": [self.folder],
            "{program}": [self.folder / "program.exe"],
            "{python}": [self._python],
            "{main}": [main],
        }
        arguments = template.replace("{memory}", str(self.memory_mib)).split()
        return [str(value) for argument in arguments for value in values.get(argument, [argument])]

    def _main_class(self) -> str:
        """Return the full name of the Java class to run.

        Of the classes with a `main`, we prefer the public class, then the file's name, then Main.
        """
        main_constant = b"\x01\x00\x04main"  # the name `main`, as a class file stores it
        class_files = sorted(self.folder.rglob("*.class"))
        classes = [file for file in class_files if main_constant in file.read_bytes()]
        if not classes:
            raise CompileError("No class has a main method. Add one to your program.")
        names = self._copy_paths[self.sources.main].stem, self.sources.main.stem, "Main"
        preferred = [file for name in names for file in classes if file.stem == name]
        chosen = (preferred or classes)[0]
        self.chosen_class = chosen.stem if len(classes) > 1 else ""
        return ".".join(chosen.relative_to(self.folder).with_suffix("").parts)

    def _open_trivial_build(self) -> AbstractContextManager[Build]:
        file = PurePath(f"trivial{self.language.suffixes[0]}")
        sources = Sources(self.language, {file: self.language.trivial_program}, [file])
        return open_build(sources, self.memory_mib, self.sandbox)

    def _toolchain_error(self, verb: str, output: str) -> str:
        where = "in the sandbox" if self.sandbox else "on this machine"
        one_line = " ".join(output.split())
        return (
            f"Even an empty {self.language.name} program does not {verb} {where}. "
            f"Check how {self.language.name} is installed. "
            f"The error was: {one_line[:_MAX_TOOLCHAIN_ERROR_CHARACTERS]}"
        )
