"""An output's lines, and what a console has added to them: the input's echo, and a prompt."""

import re
from collections.abc import Sequence
from itertools import pairwise

from solvers.judging.matching import Matching
from solvers.solution import Solution
from solvers.text import BREAK
from solvers.text.scan import scan
from solvers.text.tokens import Tokens

_LEAST_ECHO = 5
"""Fewer of the input's first lines than this may stand in an output by chance."""
_LAST_LINES = 20
"""How far from the end the last answer is looked for."""
_GOES_ON = re.compile(r"\W*\d|[-'\w]+\s*$")
"""How a wrong answer may go on: with a further number, or the rest of a longer number or name."""

Shared = tuple[int, str]
"""A line that an answer shares with other text, for want of a line break, and that text."""


class Output:
    """Lines are counted from 0 here, and blank ones count too."""

    def __init__(self, matching: Matching) -> None:
        tokens = matching.tokens
        self.texts = BREAK.split(tokens.text)
        borders = [0, *scan(tokens.text).line_ends.tolist(), len(tokens)]
        # Equal lines are read once, and share their words: a loop may print a million of them.
        places = dict(zip(self.texts, pairwise(borders), strict=True))
        words_in = {
            text: tuple(text.split() if _is_plain(text) else tokens.words(*place))
            for text, place in places.items()
        }
        self.words = [words_in[text] for text in self.texts]
        if not self.words[-1]:  # what follows the last line break is no line
            self.words.pop()
        self.echo_end: Shared | None = None
        self.echo, self.echo_is_whole = self._echo(matching.solution, len(tokens.text))
        echoed = set(self.echo)
        self.own = [line for line in range(len(self.words)) if line not in echoed]
        self.filled = [line for line in self.own if self.words[line]]
        """Its own lines that are not blank."""
        self.prompt = self._cut_prompt(matching)

    @property
    def is_spaced(self) -> bool:
        """Whether it has several lines of its own, and a blank one between any two."""
        neighbours = pairwise(self.words[line] for line in self.own)
        return len(self.filled) > 1 and not any(a and b for a, b in neighbours)

    def text_of(self, lines: list[int]) -> str:
        return "\n".join(self.texts[line] for line in lines)

    def _echo(self, solution: Solution, most: int) -> tuple[list[int], bool]:
        """Where the input's lines stand, and whether all do: a program may die before the end."""
        found: list[int] = []
        # Twice the output's length is more than it can hold, so a line that is cut is not found.
        rows = solution.write_input(2 * most + 2).splitlines()
        for row in rows:
            try:
                found.append(self.words.index(tuple(row.split(" ")), found[-1] + 1 if found else 0))
            except ValueError:
                if found and len(found) == len(rows) - 1:
                    self.echo_end = self._cut_echo_end(found[-1] + 1, row)
                if not self.echo_end:
                    return (found if len(found) >= _LEAST_ECHO else []), False
        return found, True

    def _cut_echo_end(self, line: int, row: str) -> Shared | None:
        """If the input has no final newline, what is printed next joins its last row."""
        text = self.texts[line] if line < len(self.words) else ""
        if not text.startswith(row) or text.startswith(row + " "):
            return None
        self._rewrite(line, text.removeprefix(row))
        return line, row

    def _cut_prompt(self, matching: Matching) -> Shared | None:
        """If the output has no final newline, what a console shows next joins its last answer."""
        row = matching.answers[-1][-1]
        values = set(row)
        for line in reversed(self.filled[-_LAST_LINES:]):
            *words, end = self.texts[line].split(maxsplit=len(row) - 1) or [""]
            last = max(filter(end.startswith, values), key=len, default="")
            if last and len(words) == len(row) - 1 and is_made_of(words, values):
                rest = end.removeprefix(last)
                if _GOES_ON.match(rest) or is_made_of(_words(rest[:200]), {*matching.expected[-1]}):
                    return None
                self._rewrite(line, self.texts[line].removesuffix(rest))
                return line, rest
        return None

    def _rewrite(self, line: int, text: str) -> None:
        self.texts[line], self.words[line] = text, _words(text)


def is_made_of(words: Sequence[str], values: set[str]) -> bool:
    """Whether at least half of the words are among the values."""
    return 2 * sum(map(values.__contains__, words)) >= len(words)


def _words(text: str) -> tuple[str, ...]:
    tokens = Tokens(text)
    return tuple(tokens.words(0, len(tokens)))


def _is_plain(text: str) -> bool:
    """Whether str.split finds the same tokens as Tokens does, which is slower."""
    return text.isascii() and text.isprintable()
