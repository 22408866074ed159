"""Split a rejected output into lines and tokens. Lines count from 0, blank ones too."""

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

        whole = matching.tokens
        self.texts = BREAK.split(whole.text)
        """The text of each line."""
        # Equal lines are read once, and share their tokens: a loop may print a million of them.
        borders = [0, *scan(whole.text).line_ends.tolist(), len(whole)]
        token_ranges = dict(zip(self.texts, pairwise(borders), strict=True))
        tokens_in = {
            text: tuple(text.split() if _is_plain(text) else whole.words(start, stop))
            for text, (start, stop) in token_ranges.items()
        }
        self.tokens = [tokens_in[text] for text in self.texts]
        """The tokens of each line."""
        if not self.tokens[-1]:  # The text after the last line break is not a line.
            del self.tokens[-1], self.texts[-1]

        self.non_blank = [line for line, tokens in enumerate(self.tokens) if tokens]
        all_tokens = set(chain(*tokens_in.values()))
        self.other_words = {token for token in all_tokens if not self._holds_only_values(token)}
        """The tokens that are not numbers, values of the answer, or parts of a printed list."""

    def is_value(self, token: str) -> bool:
        """Return whether the token is a number, or is in the answer, as a name is."""
        return token in self.answer_values or bool(NUMBER.fullmatch(token))

    def _holds_only_values(self, token: str) -> bool:
        if self.is_value(token):
            return True
        return all(map(self.is_value, LIST_PUNCTUATION.sub(" ", token).split()))

    def answer_like(self) -> list[int]:
        """Return the lines that are mostly made of the answer's values."""
        fitting = {tokens for tokens in set(self.tokens) if _is_made_of(tokens, self.answer_values)}
        return [line for line, tokens in enumerate(self.tokens) if tokens in fitting]

    def lengths_of(self, lines: Iterable[int]) -> list[int]:
        return [len(self.tokens[line]) for line in lines]

    def text_of(self, lines: Iterable[int]) -> str:
        return "\n".join(self.texts[line] for line in lines)


def _is_plain(text: str) -> bool:
    """Return whether `str.split` would find the same tokens as `Tokens` does. It is faster."""
    return text.isascii() and text.isprintable()


def _is_made_of(tokens: Sequence[str], values: set[str]) -> bool:
    """Return whether at least half of the tokens are among the values."""
    return bool(tokens) and 2 * sum(map(values.__contains__, tokens)) >= len(tokens)
