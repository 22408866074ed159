"""A rejected output as lines, from which whatever is no answer is set aside, piece by piece.

A *row* is a line of the answer. A *line* is one of the output, counted from 0, blank or not.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from solvers.judging.matching import Matching
from solvers.text import BREAK
from solvers.text.scan import scan

# Each character of the output has one of these marks.
KEPT, INPUT, EXTRA, EARLIER = b"k", b"i", b"x", b"e"
_KINDS = {KEPT: "", INPUT: "input", EXTRA: "extra", EARLIER: "earlier"}


class Piece(NamedTuple):
    """A line of an output, or a part of one."""

    kind: str
    """`input` for the echo, `extra` for stray text, `earlier` for an earlier run, or nothing."""
    number: int
    text: str


def pieces(text: str, marks: bytes) -> Iterator[Piece]:
    """Those of a marked text, with lines counted from 1."""
    number, begun = 1, 0
    for stretch in re.finditer(b"|".join(mark + b"+" for mark in _KINDS), marks):
        kind = _KINDS[stretch[0][:1]]
        *ended, rest = BREAK.split(text[stretch.start() : stretch.end()])
        for line in ended:
            if line or number > begun:  # not the bare line break after another piece
                yield Piece(kind, number, line)
            number += 1
        if rest:
            yield Piece(kind, number, rest)
            begun = number


class Output:
    def __init__(self, matching: Matching) -> None:
        self.matching, tokens = matching, matching.tokens
        self.rows = [tuple(row) for rows in matching.answers for row in rows]
        self.lengths = [len(row) for row in self.rows]
        self.values = set(chain(*self.rows))

        self.marks = bytearray(KEPT * (len(tokens.text) + 1))
        self.texts = BREAK.split(tokens.text)
        """What is left of each line."""
        self._starts = list(accumulate((len(text) + 1 for text in self.texts), initial=0))
        # Equal lines are read once, and share their words: a loop may print a million of them.
        borders = [0, *scan(tokens.text).line_ends.tolist(), len(tokens)]
        places = dict(zip(self.texts, pairwise(borders), strict=True))
        words_in = {
            text: tuple(text.split() if _is_plain(text) else tokens.words(*place))
            for text, place in places.items()
        }
        self.words = [words_in[text] for text in self.texts]
        if not self.words[-1]:  # what follows the last line break is no line
            self.words.pop()

    def kept(self) -> list[int]:
        """The lines that are not set aside whole, which shows in the mark of their line break."""
        ends = self._starts[1 : len(self.words) + 1]
        return [line for line, end in enumerate(ends) if self.marks[end - 1] == KEPT[0]]

    def filled(self) -> list[int]:
        """The kept lines that are not blank."""
        return [line for line, words in enumerate(self.words) if words]

    def answer_like(self) -> list[int]:
        """The kept lines that are mostly made of the answer's values."""
        fitting = {words for words in set(self.words) if is_made_of(words, self.values)}
        return [line for line, words in enumerate(self.words) if words in fitting]

    def lengths_of(self, lines: Iterable[int]) -> list[int]:
        return [len(self.words[line]) for line in lines]

    def text_of(self, lines: Iterable[int]) -> str:
        return "\n".join(self.texts[line] for line in lines)

    def set_aside(self, line: int, mark: bytes) -> None:
        start, stop = self._starts[line], self._starts[line + 1]
        marks = self.marks[start:stop]
        self.marks[start:stop] = mark * len(marks) if mark == EARLIER else marks.replace(KEPT, mark)
        self.texts[line], self.words[line] = "", ()

    def keep_only(self, line: int, mark: bytes, start: int = 0, stop: int | None = None) -> None:
        """Keep this slice of what is left of a line, and set the rest aside."""
        text, at = self.texts[line], self.marks.index(KEPT, self._starts[line])
        kept = self.texts[line] = text[start:stop]
        self.marks[at : at + len(text)] = (mark * start + KEPT * len(kept)).ljust(len(text), mark)
        self.words[line] = tuple(kept.split())


def _is_plain(text: str) -> bool:
    """Whether str.split finds the same tokens as Tokens does, which is slower."""
    return text.isascii() and text.isprintable()


def is_made_of(words: Sequence[str], values: set[str]) -> bool:
    """Whether there are words, and at least half of them are among the values."""
    return 0 < len(words) <= 2 * sum(map(values.__contains__, words))
