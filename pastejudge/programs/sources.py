"""Find the one program among some files of code."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from os.path import commonpath
from pathlib import Path, PurePath
from typing import NamedTuple

from pastejudge.programs.languages import CPP, JAVA, PYTHON, C, CannotRun, Language, language_of
from solvers.errors import InputError, listed
from solvers.text import decode

_COMMENTS_AND_LITERALS = re.compile(
    r"""//[^\n]*|/\*.*?\*/|"{3}.*?"{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""", re.S
)
_JAVA_TYPE = r"\b(?:class|enum|interface|record)\s+([\w$]+)"
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"(.+?)"', re.M)
# What follows `from` or `import`: the rest of the line, or all up to a closing bracket.
_IMPORT = re.compile(r"^[ \t]*(?:from|import) ([\w., ]*(?:\([^)]*)?)", re.M)
_IMPORTS_TESTING = re.compile(r"^(?:from|import) (?:unittest|pytest)\b", re.M)


class SeveralPrograms(CannotRun):
    """The files hold more than one program."""


class Sources(NamedTuple):
    language: Language
    texts: Mapping[PurePath, str]
    """Every file, by its path from the folder that they share."""
    units: list[PurePath]
    """The files to hand to the compiler, the main one first. They include or import the rest."""
    home: Path | None = None
    """A folder of the user's that may hold more headers."""
    others: Sequence[str] = ()
    """The names of the files that came with these, and are no code."""

    @property
    def passed_over(self) -> list[str]:
        """The names of the files that play no part in the program."""
        used = _used_names(self.texts)
        spare = [path for path in self.texts if path not in self.units and path.name not in used]
        return [*map(str, spare), *self.others]

    def main_alone(self) -> Sources:
        """With the main unit as the only one, in its own language."""
        main = self.units[0]
        return self._replace(language=language_of(main) or self.language, units=[main])

    @classmethod
    def read(cls, files: Iterable[Path]) -> Sources:
        try:
            contents = {file.parent.resolve() / file.name: file.read_bytes() for file in files}
        except OSError as error:
            raise CannotRun(f"Cannot read {error.filename}: {error.strerror}.") from None
        return cls.of(contents.items())._replace(home=next(iter(contents)).parent)

    @classmethod
    def of(cls, contents: Iterable[tuple[PurePath, bytes]]) -> Sources:
        """At least one file is a source. Raises CannotRun unless they make just one program."""
        texts = {path: _text(path, content) for path, content in contents}
        shared = commonpath([path.parent for path in texts])
        texts = {path.relative_to(shared): text for path, text in texts.items()}

        languages = {path: language for path in texts if (language := language_of(path))}
        roots = _roots(texts) or list(languages)
        mains = [path for path in roots if re.search(languages[path].main, bare(texts[path]))]
        main, *rivals = mains or roots
        if rivals:
            names = listed([main, *rivals])
            raise SeveralPrograms(f"We cannot tell which of these is the program: {names}.")

        language = languages[main]
        if language is PYTHON:
            return cls(language, texts, [main])
        if language is JAVA:
            return cls(language, texts, _needed_by(main, {path: texts[path] for path in roots}))
        units = [main, *(path for path in roots if path != main and languages[path] in (C, CPP))]
        has_cpp = any(languages[path] is CPP for path in units)
        return cls(CPP if has_cpp else C, texts, units)


def bare(code: str) -> str:
    """C, C++ or Java without its comments and literals."""
    return _COMMENTS_AND_LITERALS.sub(" ", code)


def public_class(code: str) -> str | None:
    """The class that javac wants the file to be named after."""
    found = re.search(rf"\bpublic\s[\w\s-]*?{_JAVA_TYPE}", _top_level(code))
    return found[1] if found else None


def _top_level(code: str) -> str:
    code, blocks = bare(code), 1
    while blocks:  # remove each {…}, innermost first, and nested classes with them
        code, blocks = re.subn(r"\{[^{}]*\}", " ", code)
    return code


def _roots(texts: Mapping[PurePath, str]) -> list[PurePath]:
    """The sources that no other file includes or imports, without unit tests and copies."""
    texts = {path: text for path, text in texts.items() if not _is_unit_test(path, text)}
    used, files_in = _used_names(texts), Counter(path.parent for path in texts)
    # Of several copies, keep one that is used, or else the one with the most files beside it.
    originals: dict[tuple[str, str], PurePath] = {}
    for path in sorted(texts, key=lambda path: (path.name not in used, -files_in[path.parent])):
        originals.setdefault((path.suffix, texts[path]), path)
    return [path for path in originals.values() if language_of(path) and path.name not in used]


def _is_unit_test(path: PurePath, text: str) -> bool:
    return path.match("test_*.py") or bool(_IMPORTS_TESTING.search(text))


def _needed_by(main: PurePath, texts: Mapping[PurePath, str]) -> list[PurePath]:
    """That Java file, those whose classes it names, and so on. A project's unit tests stay out."""
    classes = {
        path: set(re.findall(_JAVA_TYPE, _top_level(text)))
        for path, text in texts.items()
        if language_of(path) is JAVA
    }
    needed = [main]
    for path in needed:  # which grows as we go
        words = set(re.findall(r"[\w$]+", bare(texts[path])))
        needed += [other for other in classes if other not in needed and classes[other] & words]
    return needed


def _text(path: PurePath, content: bytes) -> str:
    """Bytes that are no UTF-8, such as a comment in GBK, are kept for the compiler to judge."""
    try:
        return decode(content, "surrogateescape")
    except InputError:
        raise CannotRun(f"Cannot read {path.name}: it is damaged, or far too large.") from None


def _used_names(texts: Mapping[PurePath, str]) -> set[str]:
    """The names of the files that another file includes or imports."""
    used = {"__init__.py"}
    for path, text in texts.items():
        names = {PurePath(name).name for name in _INCLUDE.findall(text)}
        if language_of(path) is PYTHON:
            names = {f"{word}.py" for word in re.findall(r"\w+", " ".join(_IMPORT.findall(text)))}
        used |= names - {path.name}
    return used
