"""Split a rejected output into lines and words. Lines count from 0, blank ones too."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

from solvers.judging.matching import Matching
from solvers.judging.mistakes import LIST_PUNCTUATION
from solvers.text import BREAK
from solvers.text.scan import scan

NUMBER = re.compile(r"[-+]?\d++(?:\.\d++)?")


class Output:
    """The lines of an output, beside the rows of the answer."""

    def __init__(self, matching: Matching) -> None:
        self.matching = matching
        self.rows = [tuple(row) for rows in matching.answers for row in rows]
        """The rows of the answers to all cases."""
        self.row_lengths = [len(row) for row in self.rows]
        self.answer_values = set(chain(*self.rows))
        self.answer_characters = set("".join(self.answer_values))

        tokens = matching.tokens
        self.texts = BREAK.split(tokens.text)
        """The text of each line."""
        # Equal lines are read once, and share their words: a loop may print a million of them.
        borders = [0, *scan(tokens.text).line_ends.tolist(), len(tokens)]
        token_ranges = dict(zip(self.texts, pairwise(borders), strict=True))
        words_in = {
            text: tuple(text.split() if _is_plain(text) else tokens.words(start, stop))
            for text, (start, stop) in token_ranges.items()
        }
        self.words = [words_in[text] for text in self.texts]
        """The tokens of each line."""
        if not self.words[-1]:  # The text after the last line break is not a line.
            del self.words[-1], self.texts[-1]

        self.non_blank = [line for line, words in enumerate(self.words) if words]
        all_words = set(chain(*words_in.values()))
        self.other_words = {word for word in all_words if not self._holds_only_values(word)}
        """The words that are not numbers, values of the answer, or parts of a printed list."""

    def is_value(self, word: str) -> bool:
        """Return whether the word is a number, or is one of the answer's tokens, such as a name."""
        return word in self.answer_values or bool(NUMBER.fullmatch(word))

    def _holds_only_values(self, word: str) -> bool:
        if self.is_value(word):
            return True
        return all(map(self.is_value, LIST_PUNCTUATION.sub(" ", word).split()))

    def answer_like(self) -> list[int]:
        """Return the lines that are mostly made of the answer's values."""
        fitting = {words for words in set(self.words) if _is_made_of(words, self.answer_values)}
        return [line for line, words in enumerate(self.words) if words in fitting]

    def lengths_of(self, lines: Iterable[int]) -> list[int]:
        return [len(self.words[line]) for line in lines]

    def text_of(self, lines: Iterable[int]) -> str:
        return "\n".join(self.texts[line] for line in lines)


def _is_plain(text: str) -> bool:
    """Return whether `str.split` would find the same tokens as `Tokens` does. It is faster."""
    return text.isascii() and text.isprintable()


def _is_made_of(words: Sequence[str], values: set[str]) -> bool:
    """Return whether at least half of the words are among the values."""
    return bool(words) and 2 * sum(map(values.__contains__, words)) >= len(words)
