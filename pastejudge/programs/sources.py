"""The programs that some files of code could make. choosing.py chooses among them."""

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
"""Its groups are all that comes before the name, the opening mark, and the name."""
# What follows `from` or `import`: the rest of the line, or all up to a closing bracket.
_IMPORT = re.compile(r"^[ \t]*(?:from|import) ([\w., ]*(?:\([^)]*)?)", re.M)
_READS = re.compile(r"\b(?:input\s*\(|open\(0|stdin\b(?!\s*=)|scanf|getchar|cin\b|System\.in\b)")
# scanf_s takes a size after each string. scanf ignores the size only if it is the last argument.
_SAME_AS_SCANF = re.compile(r'\bscanf_s(?=\s*\(\s*"(?![^"]*%\d*[cs[][^"]*%))')

Texts = Mapping[PurePath, str]
"""Files of code, each by its path from the folder that they share."""


class Sources(NamedTuple):
    language: Language
    texts: Texts
    units: list[PurePath]
    """The files to hand to the compiler, the main one first. They include or import the rest."""

    @property
    def used(self) -> list[PurePath]:
        """The units, the files that they include or import, and so on."""
        used = list(self.units)
        for path in used:  # which grows as we go
            names = _names_in(path, self.texts[path])
            used += [other for other in self.texts if other.name in names and other not in used]
        return used

    def with_fewer_units(self) -> Iterator[Self]:
        """As it is; then with only the units that have a header; then with the main one alone."""
        main, *rest = self.units
        headers = {path.stem.casefold() for path in self.used if not language_of(path)}
        with_headers = tuple(path for path in rest if path.stem.casefold() in headers)
        for others in dict.fromkeys([tuple(rest), with_headers, ()]):
            units = [main, *others]
            yield self._replace(language=_language(units), units=units)


def read_texts(contents: Iterable[tuple[PurePath, bytes]]) -> dict[PurePath, str]:
    """Decode files of code, and make them portable. Every source that we build comes from here."""
    texts = {}
    for path, content in contents:
        try:  # bytes that are no UTF-8, such as a comment in GBK, are kept for the compiler
            texts[path] = decode(content, "surrogateescape")
        except InputError:
            raise CannotRun(f"Cannot read {path.name}: it is damaged, or far too large.") from None
    shared = PurePath(commonpath([path.parent for path in texts]))
    # `from src.shelf import` needs the folder `src`, though every file may lie in it.
    imports = " ".join(map(_imports, texts.values()))
    while shared.name and (f" {shared.name}." in imports or f" {shared.name} import" in imports):
        shared = shared.parent
    texts = {path.relative_to(shared): text for path, text in texts.items()}
    return {path: _portable(path, texts) for path in texts}


def _portable(path: PurePath, texts: Texts) -> str:
    """Rewrite C or C++ from Windows, so that it builds on any system.

    `scanf_s` becomes `scanf`. An #include gets forward slashes, and the case of the real file.
    """
    if language_of(path) in (JAVA, PYTHON):
        return texts[path]

    def rewrite_include(found: re.Match[str]) -> str:
        start, bracket, name = found[1], found[2], found[3].replace("\\", "/")
        wanted = PurePath(name)
        namesakes = [
            other
            for other in texts
            if other != path and other.name.casefold() == wanted.name.casefold()
        ]
        if any(other.parts[-len(wanted.parts) :] == wanted.parts for other in namesakes):
            return start + name
        if bracket == "<" or not namesakes:
            return start + name.lower()  # every standard header's name is in lower case
        return start + _nearest_first(path, namesakes)[0].as_posix()

    return _INCLUDE.sub(rewrite_include, _SAME_AS_SCANF.sub("scanf", texts[path]))


def entry_points(texts: Texts) -> dict[PurePath, bool]:
    """Return the sources at which a program could start, and whether each one is included."""
    named = {name for path in texts for name in _names_in(path, texts[path])}
    return {
        path: path.name in named
        for path, text in texts.items()
        if (language := language_of(path)) and re.search(language.main, _bare(text))
    }


def reads_input(code: str) -> bool:
    """A real attempt does. A test, a generator or a `setup.py` seldom does."""
    return bool(_READS.search(_bare(code)))


def count_attempts(texts: Texts) -> int:
    """How many separate attempts at the problem there seem to be, without running any."""
    mains = sum(not is_imported for is_imported in entry_points(texts).values())
    readers = sum(map(reads_input, texts.values()))
    return max(1, min(mains, readers or mains))


def candidates(texts: Texts) -> Iterator[Sources]:
    """A program for each source at which one could start, or else for the longest source."""
    languages = {path: language for path in texts if (language := language_of(path))}
    mains = entry_points(texts)
    for main in mains or [max(languages, key=lambda path: len(texts[path]))]:
        # Of several copies of a file, the one nearest to the main file is most likely its own.
        nearby = _nearest_first(main, languages)
        if languages[main] is PYTHON:
            units = [main]
        elif languages[main] is JAVA:
            java = {path: texts[path] for path in nearby if languages[path] is JAVA}
            units = _needed_by(main, java)
        else:
            parts = [path for path in nearby if languages[path] in (C, CPP) and path not in mains]
            units = _linked_with(main, parts, texts)
        yield Sources(_language(units), texts, units)


def _nearest_first(file: PurePath, paths: Iterable[PurePath]) -> list[PurePath]:
    """By the steps up and down that lead from the file's folder to each."""
    return sorted(paths, key=lambda path: (len({*path.parents} ^ {*file.parents}), path))


def _language(units: list[PurePath]) -> Language:
    found = [language for path in units if (language := language_of(path))]
    return CPP if CPP in found else found[0]


def _bare(code: str) -> str:
    """C, C++ or Java without its comments and literals."""
    return _COMMENTS_AND_LITERALS.sub(" ", code)


def public_class(code: str) -> str | None:
    """The class that javac wants the file to be named after."""
    found = re.search(rf"\bpublic\s[\w\s-]*?{_JAVA_TYPE}", _top_level(code))
    return found[1] if found else None


def _top_level(code: str) -> str:
    code, blocks = _bare(code), 1
    while blocks:  # remove each {…}, innermost first, and nested classes with them
        code, blocks = re.subn(r"\{[^{}]*\}", " ", code)
    return code


def _linked_with(main: PurePath, parts: list[PurePath], texts: Texts) -> list[PurePath]:
    """That C or C++ file, and one part of each name, but none that is included."""
    headers = [path for path in texts if not language_of(path)]
    included = {name for path in (main, *parts, *headers) for name in _names_in(path, texts[path])}
    units = {main.name: main}
    for path in parts:
        if path.name not in included:
            units.setdefault(path.name, path)
    return list(units.values())


def _needed_by(main: PurePath, texts: Texts) -> list[PurePath]:
    """That Java file, the first file with each class that it names, and so on."""
    home_of: dict[str, PurePath] = {}
    for path in main, *texts:
        for name in re.findall(_JAVA_TYPE, _top_level(texts[path])):
            home_of.setdefault(name, path)
    needed = [main]
    for path in needed:  # which grows as we go
        for word in re.findall(r"[\w$]+", _bare(texts[path])):
            if word in home_of and home_of[word] not in needed:
                needed.append(home_of[word])
    return needed


def _imports(text: str) -> str:
    """The Python modules and names that it imports, each after a space."""
    return "".join(f" {names}" for names in _IMPORT.findall(text))


def _names_in(path: PurePath, text: str) -> set[str]:
    """The names of the other files that this one includes or imports."""
    if language_of(path) is PYTHON:
        words = re.findall(r"\w+", _imports(text))
        return {f"{word}.py" for word in [*words, "__init__"]} - {path.name}
    return {PurePath(name).name for *_, name in _INCLUDE.findall(text)} - {path.name}
