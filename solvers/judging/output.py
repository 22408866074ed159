"""A rejected output as lines, from which whatever is no answer is set aside, piece by piece.

A *row* is a line of the answer. A *line* is one of the output, counted from 0, blank or not.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from solvers.judging.matching import Matching
from solvers.judging.mistakes import LIST_MARK
from solvers.text import BREAK
from solvers.text.scan import scan

KEPT, INPUT, EXTRA = "", "input", "extra"
NUMBER = re.compile(r"[-+]?\d+")


class Piece(NamedTuple):
    """A line of an output, or a part of one. Its line's number counts from 1."""

    kind: str
    """INPUT for a console's echo, EXTRA for other text that is no answer, or else KEPT."""
    number: int
    text: str


class Output:
    def __init__(self, matching: Matching) -> None:
        self.matching, tokens = matching, matching.tokens
        self.rows = [tuple(row) for rows in matching.answers for row in rows]
        self.lengths = [len(row) for row in self.rows]
        self.values = set(chain(*self.rows))
        self.characters = set("".join(self.values))

        self.texts = BREAK.split(tokens.text)
        # Equal lines are read once, and share their words: a loop may print a million of them.
        borders = [0, *scan(tokens.text).line_ends.tolist(), len(tokens)]
        places = dict(zip(self.texts, pairwise(borders), strict=True))
        words_in = {
            text: tuple(text.split() if _is_plain(text) else tokens.words(*place))
            for text, place in places.items()
        }
        self.words = [words_in[text] for text in self.texts]
        if not self.words[-1]:  # what follows the last line break is no line
            del self.words[-1], self.texts[-1]
        self.kinds = [KEPT] * len(self.texts)
        self._cut: dict[int, tuple[str, str]] = {}  # extra text before and after a line's own

    def filled(self) -> list[int]:
        """The lines that are neither set aside nor blank."""
        return [line for line, words in enumerate(self.words) if words]

    def answer_like(self) -> list[int]:
        """The filled lines that are mostly made of the answer's values."""
        fitting = {words for words in set(self.words) if is_made_of(words, self.values)}
        return [line for line, words in enumerate(self.words) if words in fitting]

    def possible_answers(self) -> list[int]:
        """Those, and lines such as `-1` and `[0, 1, 2]`, but never `Segmentation fault`."""
        fitting = {words for words in set(self.words) if _may_be_answer(words, self.values)}
        return [line for line, words in enumerate(self.words) if words in fitting]

    def lengths_of(self, lines: Iterable[int]) -> list[int]:
        return [len(self.words[line]) for line in lines]

    def text_of(self, lines: Iterable[int]) -> str:
        return "\n".join(self.texts[line] for line in lines)

    def set_aside(self, line: int, kind: str) -> None:
        self.kinds[line], self.words[line] = kind, ()

    def keep_only(self, line: int, start: int, stop: int) -> None:
        """Keep this slice of a line's text. The rest of it is extra."""
        text, (before, after) = self.texts[line], self._cut.get(line, ("", ""))
        self._cut[line] = before + text[:start], text[stop:] + after
        self.texts[line], self.words[line] = text[start:stop], tuple(text[start:stop].split())

    def pieces(self) -> Iterator[Piece]:
        for line, (kind, text) in enumerate(zip(self.kinds, self.texts, strict=True)):
            before, after = self._cut.get(line, ("", ""))
            if kind == EXTRA:
                before, text, after = "", before + text + after, ""
            if before:
                yield Piece(EXTRA, line + 1, before)
            yield Piece(kind, line + 1, text)
            if after:
                yield Piece(EXTRA, line + 1, after)


def _is_plain(text: str) -> bool:
    """Whether str.split finds the same tokens as Tokens does, which is slower."""
    return text.isascii() and text.isprintable()


def is_made_of(words: Sequence[str], values: set[str]) -> bool:
    """Whether most words are values. Half will do for `1 x`, but not for `exit 0`."""
    known = sum(map(values.__contains__, words))
    if known and words[0][0].isdigit():
        return 2 * known >= len(words)
    return 2 * known > len(words)


def _may_be_answer(words: Sequence[str], values: set[str]) -> bool:
    bare = LIST_MARK.sub(" ", " ".join(words)).split()
    is_numbers = bool(bare) and all(map(NUMBER.fullmatch, bare))
    return is_numbers or is_made_of(bare, values) or is_made_of(words, values)
