"""Decode files of code, and list the programs that they could make. choosing.py picks one."""

import re
from collections.abc import Iterable, Iterator, Mapping
from os.path import commonpath
from pathlib import PurePath
from typing import NamedTuple, Self

from pastejudge.programs.languages import CPP, JAVA, PYTHON, C, CannotRun, Language, language_of
from solvers.errors import InputError
from solvers.text import decode

_COMMENTS_AND_LITERALS = re.compile(
    r"""//[^\n]*|/\*.*?\*/|"{3}.*?"{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""", re.S
)
_JAVA_TYPE = r"\b(?:class|enum|interface|record)\s+([\w$]+)"
_INCLUDE = re.compile(r'^([ \t]*#[ \t]*include[ \t]*(["<]))([^">\n]+)', re.M)
"""The groups are: all before the name, the opening `"` or `<`, and the name."""
# What follows `from` or `import`: the rest of the line, or all up to a closing bracket.
_IMPORT = re.compile(r"^[ \t]*(?:from|import) ([\w., ]*(?:\([^)]*)?)", re.M)
_READS_INPUT = re.compile(
    r"\b(?:input\s*\(|open\(0|stdin\b(?!\s*=)|scanf|getchar|cin\b|System\.in\b)"
)
# scanf_s takes a size after each string. scanf ignores the size only if it is the last argument.
_SAME_AS_SCANF = re.compile(r'\bscanf_s(?=\s*\(\s*"(?![^"]*%\d*[cs[][^"]*%))')

Texts = Mapping[PurePath, str]
"""Files of code, each by its path from the folder that they share."""


class Sources(NamedTuple):
    """The code of one program."""

    language: Language
    texts: Texts
    """All of the user's files, even those that this program does not use."""
    units: list[PurePath]
    """The files to hand to the compiler, the main one first. They include or import the rest."""

    @property
    def main(self) -> PurePath:
        return self.units[0]

    @property
    def used(self) -> list[PurePath]:
        """The units, the files that they include or import, and so on."""
        used = list(self.units)
        for path in used:  # the list grows during the loop
            names = _imported_names(path, self.texts[path])
            used += [other for other in self.texts if other.name in names and other not in used]
        return used

    def with_fewer_units(self) -> Iterator[Self]:
        """Yield the program with all units, then with those that have a header, then with one."""
        main, *rest = self.units
        headers = {path.stem.casefold() for path in self.used if not language_of(path)}
        with_headers = tuple(path for path in rest if path.stem.casefold() in headers)
        for others in dict.fromkeys([tuple(rest), with_headers, ()]):
            units = [main, *others]
            yield self._replace(language=_build_language(units), units=units)


def read_texts(contents: Iterable[tuple[PurePath, bytes]]) -> dict[PurePath, str]:
    """Decode files of code, and make them portable. Every source that we build comes from here."""
    texts = {}
    for path, content in contents:
        try:  # bytes that are not UTF-8, such as a comment in GBK, are kept for the compiler
            texts[path] = decode(content, "surrogateescape")
        except InputError:
            raise CannotRun(f"We cannot read {path.name}. It is damaged, or too large.") from None
    shared = PurePath(commonpath([path.parent for path in texts]))
    # `from src.shelf import` needs the folder `src`, even if every file is inside that folder.
    imports = " ".join(map(_imports, texts.values()))
    while shared.name and _is_imported_package(shared.name, imports):
        shared = shared.parent
    texts = {path.relative_to(shared): text for path, text in texts.items()}
    return {path: _make_portable(path, texts) for path in texts}


def _is_imported_package(folder: str, imports: str) -> bool:
    return f" {folder}." in imports or f" {folder} import" in imports


def _make_portable(path: PurePath, texts: Texts) -> str:
    """Rewrite C or C++ from Windows, so that it builds on any system.

    `scanf_s` becomes `scanf`. An #include gets forward slashes, and the case of the real file.
    """
    if language_of(path) in (JAVA, PYTHON):
        return texts[path]

    def rewrite_include(found: re.Match[str]) -> str:
        start, bracket, name = found.groups()
        name = name.replace("\\", "/")
        wanted = PurePath(name)
        same_name = [
            other
            for other in texts
            if other != path and other.name.casefold() == wanted.name.casefold()
        ]
        is_exact = any(other.parts[-len(wanted.parts) :] == wanted.parts for other in same_name)
        if is_exact:
            return start + name
        if bracket == "<" or not same_name:
            return start + name.lower()  # every standard header's name is in lower case
        return start + _nearest_first(path, same_name)[0].as_posix()

    return _INCLUDE.sub(rewrite_include, _SAME_AS_SCANF.sub("scanf", texts[path]))


def entry_points(texts: Texts) -> list[PurePath]:
    """Return the sources at which a program could start."""
    return [
        path
        for path, language in _languages(texts).items()
        if re.search(language.main_pattern, _strip_comments(texts[path]))
    ]


def reads_input(code: str) -> bool:
    """Return whether the code reads standard input. A test or a generator seldom does."""
    return bool(_READS_INPUT.search(_strip_comments(code)))


def count_solutions(texts: Texts) -> int:
    """Estimate how many separate solutions the files hold, without running any."""
    imported = {name for path, text in texts.items() for name in _imported_names(path, text)}
    main_count = sum(path.name not in imported for path in entry_points(texts))
    reader_count = sum(map(reads_input, texts.values()))
    # A test or a generator has an entry point too, but seldom reads the input.
    count = min(main_count, reader_count) if reader_count else main_count
    return max(1, count)


def candidates(texts: Texts) -> Iterator[Sources]:
    """Yield a program for each entry point. If there is none, start at the longest source."""
    languages = _languages(texts)
    mains = entry_points(texts)
    longest = max(languages, key=lambda path: len(texts[path]))
    for main in mains or [longest]:
        # Of several copies of a file, the one nearest to the main file is most likely its own.
        nearby = _nearest_first(main, languages)
        if languages[main] is PYTHON:
            units = [main]
        elif languages[main] is JAVA:
            java = {path: texts[path] for path in nearby if languages[path] is JAVA}
            units = _java_units(main, java)
        else:
            parts = [path for path in nearby if languages[path] in (C, CPP) and path not in mains]
            units = _c_units(main, parts, texts)
        yield Sources(_build_language(units), texts, units)


def _nearest_first(file: PurePath, paths: Iterable[PurePath]) -> list[PurePath]:
    """Sort the paths by how many folders, up and down, lie between each path and the file."""

    def distance(path: PurePath) -> int:
        return len(set(path.parents) ^ set(file.parents))

    return sorted(paths, key=lambda path: (distance(path), path))


def _languages(paths: Iterable[PurePath]) -> dict[PurePath, Language]:
    """Return the language of each source. Headers are left out."""
    found = {path: language_of(path) for path in paths}
    return {path: language for path, language in found.items() if language}


def _build_language(units: list[PurePath]) -> Language:
    """Return the language in which to build the units. A mix of C and C++ is built as C++."""
    languages = list(_languages(units).values())
    return CPP if CPP in languages else languages[0]


def _strip_comments(code: str) -> str:
    """Remove the comments and literals from C, C++ or Java."""
    return _COMMENTS_AND_LITERALS.sub(" ", code)


def public_class(code: str) -> str | None:
    """Return the name of the public Java class. javac wants the file to have that name."""
    found = re.search(rf"\bpublic\s[\w\s-]*?{_JAVA_TYPE}", _top_level(code))
    return found[1] if found else None


def _top_level(code: str) -> str:
    """Remove each {…} block from Java code, and with it each nested class."""
    code = _strip_comments(code)
    while True:
        code, removed = re.subn(r"\{[^{}]*\}", " ", code)  # the innermost blocks
        if not removed:
            return code


def _c_units(main: PurePath, parts: list[PurePath], texts: Texts) -> list[PurePath]:
    """Return the C or C++ files to compile: `main`, and each part that no file includes."""
    headers = [path for path in texts if not language_of(path)]
    included = {
        name for path in (main, *parts, *headers) for name in _imported_names(path, texts[path])
    }
    units = {main.name: main}
    for path in parts:
        if path.name not in included:
            units.setdefault(path.name, path)  # of two copies, the first counts
    return list(units.values())


def _java_units(main: PurePath, texts: Texts) -> list[PurePath]:
    """Return the Java files to compile: `main`, the files of the classes it names, and so on."""
    file_of_class: dict[str, PurePath] = {}
    for path in main, *texts:
        for name in re.findall(_JAVA_TYPE, _top_level(texts[path])):
            file_of_class.setdefault(name, path)
    needed = [main]
    for path in needed:  # the list grows during the loop
        for word in re.findall(r"[\w$]+", _strip_comments(texts[path])):
            if word in file_of_class and file_of_class[word] not in needed:
                needed.append(file_of_class[word])
    return needed


def _imports(text: str) -> str:
    """Return the modules and names that Python code imports, each after a space."""
    return "".join(f" {names}" for names in _IMPORT.findall(text))


def _imported_names(path: PurePath, text: str) -> set[str]:
    """Return the names of the other files that this file includes or imports."""
    if language_of(path) is PYTHON:
        words = re.findall(r"\w+", _imports(text))
        return {f"{word}.py" for word in [*words, "__init__"]} - {path.name}
    return {PurePath(name).name for *_, name in _INCLUDE.findall(text)} - {path.name}
