"""Turn sources into a command. A failure counts only where a trivial program does not fail too."""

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

_SECONDS, _MIB = 60, 2048
_ON_WINDOWS = sys.platform == "win32"
_ENCODING = locale.getencoding() if _ON_WINDOWS else "utf-8"
"""The encoding of a compiler's messages."""

# The warnings that can explain a failure, as an unused variable cannot.
_TELLING = re.compile(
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
    # An editor puts a project's root on Python's path. Any folder above the main file may be it.
    environment = partial(environments.for_source, sources.units[0].parents)
    with open_runner(environment, sandbox) as runner:
        yield Build(runner, sources, memory_mib, sandbox)


class Build:
    """A copy of the sources in a runner's folder, where the program is built and runs."""

    def __init__(
        self, runner: Runner, sources: Sources, memory_mib: int, sandbox: Sandbox | None
    ) -> None:
        self.runner, self.sources, self.memory_mib = runner, sources, memory_mib
        self.language, self.folder, self.sandbox = sources.language, runner.folder, sandbox
        self._python = self.folder / ".python" / ("Scripts" if _ON_WINDOWS else "bin") / "python"
        self._units = {path: self._plain_name(k, path) for k, path in enumerate(sources.units)}
        self._template = ""
        """The one of the language's builds that succeeded."""
        self.class_chosen = ""
        """The Java class that runs, if there were several to choose from."""
        try:
            self._copy()
        except OSError as error:
            raise CannotRun(f"Cannot copy the sources: {error.strerror}.") from None

    def make(self) -> list[str]:
        """The command that runs the program. Raises CompileError or CannotRun."""
        complaints = {}
        for template in self.language.builds:
            built, said = self._compile(template)
            if built:
                self._template = template
                return self._command()
            complaints[template] = said
        # The shortest complaint is the likeliest to be for the right standard. But a compiler
        # that fails on a trivial program too does not know that standard, or is broken.
        for template in sorted(complaints, key=lambda template: len(complaints[template])):
            with self._trivial() as trivial:
                built, said = trivial._compile(template)
            if built:
                self.check_errors(complaints[template])
                raise CompileError(complaints[template])
        raise CannotRun(self._broken("build", said))

    def check_errors(self, errors: str) -> None:
        """Raise CannotRun if a build's or a crash's errors are not the program's own fault."""
        causes.check_nothing_is_missing(errors)
        if self.sandbox:
            causes.check_nothing_was_refused(errors)

    def check_toolchain(self) -> None:
        """Raises CannotRun if a trivial program crashes too, as with a `java` that is too old."""
        with self._trivial() as trivial:
            trivial._compile(self._template)
            run = trivial.runner.run(trivial._command(), trivial.folder, b"", _SECONDS, _MIB)
        if run.status:
            said = (run.stderr + run.output).decode(_ENCODING, "replace")
            raise CannotRun(self._broken("run", said or f"Its exit status is {run.status:#x}."))

    def warnings(self) -> list[str]:
        """Return the compiler's warnings on the user's own files that can explain a failure.

        This is a second build, because without -w some compilers refuse code that judges take.
        """
        if " -w " not in self._template:
            return []
        with open_build(self.sources, self.memory_mib, self.sandbox) as again:
            _, said = again._compile(self._template.replace(" -w ", " -Wall -Wreturn-type "))
        # The user's files have relative paths by now, and the system's headers have absolute ones.
        own = [line for line in said.splitlines() if not os.path.isabs(line)]  # noqa: PTH117
        return list(dict.fromkeys(filter(_TELLING.search, own)))[:3]

    def in_users_names(self, text: str) -> str:
        """A compiler's or a crash's message, with the user's names for the files."""
        text = re.sub(rf"{re.escape(str(self.folder))}[\\/]", "", text)
        names = {plain.name: path.name for path, plain in self._units.items()}
        return re.sub(r"[\w$]+\.\w+", lambda found: names.get(found[0], found[0]), text)

    def _plain_name(self, number: int, path: PurePath) -> PurePath:
        """An ASCII path for a unit, since MinGW cannot open every other.

        It also keeps a Python file such as `random.py` from hiding the module of that name.
        """
        stem = public_class(self.sources.texts[path]) if self.language is JAVA else None
        name = f"{stem or f'source_{number}'}{self.language.suffixes[0]}"
        stays = self.language is PYTHON or str(path.parent).isascii()
        return path.with_name(name) if stays else PurePath(name)

    def _copy(self) -> None:
        errors = "replace" if self.language is JAVA else "surrogateescape"  # javac wants UTF-8
        # The units go last, since one's plain name may be that of a file that is passed over.
        for path in sorted(self.sources.texts, key=self._units.__contains__):
            file = self.folder / self._units.get(path, path)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(self.sources.texts[path].encode(errors=errors))
        if self.language is PYTHON:
            # An empty environment has just the standard library. -S would take exit() away too.
            venv.create(self.folder / ".python", symlinks=not _ON_WINDOWS)
        (self.folder / ".include/bits").mkdir(parents=True)
        (self.folder / ".include/bits/stdc++.h").write_text(
            "".join(
                f"#if __has_include(<{name}>)\n#include <{name}>\n#endif\n"
                for name in _STANDARD_HEADERS.split()
            )
        )

    def _compile(self, template: str) -> tuple[bool, str]:
        """Whether it succeeded, and what the compiler said."""
        command = self._words(template)
        if self.language is not PYTHON and not shutil.which(command[0]):
            raise CannotRun(f"{self.language.name} needs {command[0]}, which is not on the PATH.")
        try:
            run = self.runner.run(command, self.folder, b"", _SECONDS, _MIB)
        except OSError as error:
            raise CannotRun(f"Cannot run {command[0]}: {error.strerror}.") from None
        if run.exceeded == "waiting":
            raise CannotRun(f"{command[0]} hung, and was stopped.")
        if run.exceeded:
            raise CompileError(f"The compiler was stopped: it passed our limit on {run.exceeded}.")
        with suppress(FileNotFoundError):  # a confined linker cannot do this itself
            (self.folder / "program.exe").chmod(0o700)
        said = (run.stderr + run.output).decode(_ENCODING, "replace")
        return run.status == 0, self.in_users_names(_UNKNOWN_OPTION.sub("", said))

    def _command(self) -> list[str]:
        return self._words(self.language.run, self._main_class() if self.language is JAVA else "")

    def _words(self, template: str, main: str = "") -> list[str]:
        # A project may put any of its folders on the include path. None hides a system header.
        own = sorted({self.folder / up for path in self.sources.texts for up in path.parents})
        includes = [word for folder in own for word in ("-iquote", folder)]
        for folder in self.folder / ".include", *own:
            includes += ["-idirafter", folder]
        values: dict[str, Sequence[object]] = {
            "{sources}": [self.folder / plain for plain in self._units.values()],
            "{includes}": includes,
            "{folder}": [self.folder],
            "{program}": [self.folder / "program.exe"],
            "{python}": [self._python],
            "{main}": [main],
        }
        words = template.replace("{memory}", str(self.memory_mib)).split()
        return [str(value) for word in words for value in values.get(word, [word])]

    def _main_class(self) -> str:
        """The full name of a class that has `main`: the public one, or the file's namesake."""
        mark = b"\x01\x00\x04main"  # that name, as a class file stores it
        classes = [one for one in sorted(self.folder.rglob("*.class")) if mark in one.read_bytes()]
        if not classes:
            raise CompileError("No class has a main method.")
        path = self.sources.units[0]
        preferred = self._units[path].stem, path.stem, "Main"
        chosen = next(
            (one for name in preferred for one in classes if one.stem == name), classes[0]
        )
        self.class_chosen = chosen.stem if len(classes) > 1 else ""
        return ".".join(chosen.relative_to(self.folder).with_suffix("").parts)

    def _trivial(self) -> AbstractContextManager[Build]:
        file = PurePath(f"trivial{self.language.suffixes[0]}")
        sources = Sources(self.language, {file: self.language.trivial}, [file])
        return open_build(sources, self.memory_mib, self.sandbox)

    def _broken(self, verb: str, said: str) -> str:
        where = "in the sandbox" if self.sandbox else "on this machine"
        return (
            f"Even a trivial {self.language.name} program does not {verb} {where}, so the "
            f"toolchain is at fault. {' '.join(said.split())[:300]}"
        )
