"""An output's lines, and those among them that a console has echoed from the input."""

from itertools import pairwise

from solvers.solution import Solution
from solvers.text import BREAK
from solvers.text.scan import scan
from solvers.text.tokens import Tokens

_LEAST_ECHO = 5
"""Fewer of the input's first lines than this may stand in an output by chance."""


class Output:
    """Lines are counted from 0 here, and blank ones count too."""

    def __init__(self, solution: Solution, tokens: Tokens) -> None:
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
        self.echo, self.echo_is_whole = self._echo(solution, len(tokens.text))
        echoed = set(self.echo)
        self.own = [line for line in range(len(self.words)) if line not in echoed]
        self.filled = [line for line in self.own if self.words[line]]
        """Its own lines that are not blank."""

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
        for row in solution.write_input(2 * most + 2).splitlines():
            try:
                found.append(self.words.index(tuple(row.split(" ")), found[-1] + 1 if found else 0))
            except ValueError:
                return (found if len(found) >= _LEAST_ECHO else []), False
        return found, True


def _is_plain(text: str) -> bool:
    """Whether str.split finds the same tokens as Tokens does, which is slower."""
    return text.isascii() and text.isprintable()
