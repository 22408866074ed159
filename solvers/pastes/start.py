"""Find where the input starts, below whatever titles and labels the paste has.

Round 2            a title. Its 2 is a rival of the count, since it may be the count itself
Sample Input 1     a label. Its 1 is its own, and it rules out all above it
3                  the count, at which the input starts
"""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from solvers.pastes import labels
from solvers.text.numerals import spelt_number
from solvers.text.tokens import Tokens

_MAX_LINES, _MAX_RIVALS = 500, 8
# Matches a mistyped count, such as `l` or `2.`, so that it is reported and not skipped as a title.
_MISTYPED = re.compile(
    r"[-+]?\d(?:[\d\s.,;，；]*|\w{1,2})|[lIoOS]\d{0,2}|\d+\s*(?://|#|<-|(?:test )?cases?\b).*"
)
_CONSTRAINT = re.compile(r"[≤⩽]|\s(?:<=?|\\leq?)\s")
# A lone number, or two at a line's end. Those of `Sample 2/3` or `Version 2.0` are a title's.
_ENDS_LIKE_DATA = re.compile(r"(?:^|\d(?![-/.:])\W+)\d+\W*$")


class Start(NamedTuple):
    at: int
    """The input's first token."""
    given: int | None = None
    """The first count, if it stands in the text before that token, as in `T=2`."""
    source: int = 0
    """For a given count, the first token of the line that holds it."""
    is_likely: bool = True
    """Whether an error in reading from here is the paste's own. Otherwise this is just a try."""
    rivals: tuple["Start", ...] = ()
    """The same input with another number as its first count."""
    is_from_title: bool = False


class Line(NamedTuple):
    """The tokens from `first` to before `stop`."""

    tokens: Tokens
    first: int
    stop: int
    text: str
    is_below_label: bool
    is_below_data: bool

    def is_number(self, index: int) -> bool:
        return not self.tokens.is_word[index] or spelt_number(self.tokens.word(index)) is not None

    @property
    def opens_with_number(self) -> bool:
        return self.is_number(self.first) and not _CONSTRAINT.search(self.text)

    @property
    def is_count(self) -> bool:
        """Whether it is one number, opens with two, or is a count that is spelt out or mistyped."""
        second = min(self.first + 1, self.stop - 1)
        if self.opens_with_number and self.is_number(second):
            return True
        return bool(_MISTYPED.fullmatch(self.text) or spelt_number(self.text))

    @property
    def is_labelled_input(self) -> bool:
        """Whether a label says that the input starts here, as `Input` does above or before it."""
        if labels.BEFORE_COUNT.match(self.text) and labels.INPUT_LABEL.match(self.text):
            return True
        is_flattened = self.opens_with_number and self.is_number(self.stop - 1)
        return self.is_below_label and (self.is_count or is_flattened)

    @property
    def may_open_input(self) -> bool:
        """Whether it may be flattened, as `5 Ann Bob …` is, or is to blame if no count follows."""
        return not self.is_below_data and (self.opens_with_number or self.is_below_label)

    @property
    def start(self) -> Start:
        """At its first token, or after a prefix such as `T=`."""
        prefix = labels.BEFORE_COUNT.match(self.text)
        if not prefix:
            return Start(self.first)
        offset = self.tokens.span(self.first)[0] + prefix.end()
        index = self.tokens.index_at(offset)
        begin, end = self.tokens.span(index)
        count = self.tokens.text[offset:end]
        is_glued = begin < offset and count.isdecimal() and len(count) < 9
        return Start(index + 1, int(count), self.first) if is_glued else Start(index)


def starts(tokens: Tokens) -> Iterator[Start]:
    """Where the input may start, from the top down."""
    yield Start(0)  # nearly always right, so it is tried before any look at the text
    lines, titles = _lines_of_first_sample(tokens), list[Line]()
    for line in lines:
        if line.is_labelled_input:
            yield line.start
            return
        if line.is_count or labels.BEFORE_COUNT.match(line.text):
            if line.start.at:
                rivals = islice(_counts_in(titles, line), _MAX_RIVALS) if line.is_count else ()
                yield line.start._replace(rivals=tuple(rivals))
            break
        if labels.INPUT_LABEL.match(line.text):
            if start := _after_label(line):
                yield start
                if start.is_likely:
                    break
        elif line.may_open_input or not titles:
            yield line.start
        titles.append(line)
    # That count may be a number in a statement, whose labelled sample comes further down.
    yield from islice((line.start for line in lines if line.is_labelled_input), 1)


def labelled_start(tokens: Tokens) -> int:
    """The token at which a label says that the input starts, or else 0."""
    lines = _lines_of_first_sample(tokens)
    return next((line.start.at for line in lines if line.is_labelled_input), 0)


def _counts_in(titles: list[Line], count: Line) -> Iterator[Start]:
    """A rival for each number in the titles, such as the 2 of `Set 2`, the nearest first."""
    seen = {None, 0}
    for title in reversed(titles):
        words = re.findall(r"\d+|[A-Za-z]+(?:-[a-z]+)?", labels.without_label(title.text))
        for word in reversed(words):
            number = int(word) if word.isdecimal() else spelt_number(word)
            if number not in seen:
                seen.add(number)
                says_so = bool(labels.STATES_COUNT.fullmatch(title.text))
                is_stated = says_so and number != count.tokens.values.item(count.first)
                rivals = (Start(count.first),)
                yield Start(count.first, number, title.first, is_stated, rivals, is_from_title=True)


def _after_label(line: Line) -> Start | None:
    """The start in a line such as `Input 1 6 2 …`, whose first number may be the label's own."""
    tokens, stop = line.tokens, line.stop
    numbers = [
        index
        for index in range(line.first, min(stop - 1, line.first + 8))
        if line.is_number(index) and not labels.LABEL.match(tokens.line_from(index + 1))
    ]
    if not numbers or not labels.LABEL.match(line.text):
        return None
    first = numbers[0]
    if not line.is_number(first + 1):  # names follow, or prose if the line has few numbers
        return Start(first, is_likely=(~tokens.is_word[first:stop]).sum() > 2)
    is_own = tokens.values[first] == 1 or first + 2 == stop  # `Input 1 …`, or `Input 2 T` alone
    likelier, other = (first + 1, first) if is_own else (first, first + 1)
    return Start(likelier, rivals=(Start(other, is_likely=False),))


def _lines_of_first_sample(tokens: Tokens) -> Iterator[Line]:
    """The lines but for fences and buttons, down to the data below `Output` or `Sample 2`."""
    above, is_below_data = "", False
    for first, stop in pairwise([0, *tokens.line_ends[:_MAX_LINES]]):
        if labels.after_chrome(tokens, first) >= stop:
            continue
        text = tokens.line_from(first, plain=True)
        is_below_label = bool(labels.INPUT_LABEL.fullmatch(above))
        line = Line(tokens, first, stop, text, is_below_label, is_below_data)
        is_data = not tokens.is_word[first] or line.is_count
        if is_below_data and is_data and labels.is_later_label(above):
            return
        yield line
        # Whatever stands below `Input 1` is a sample, but below `Input` it may be prose.
        is_numbered = re.search(r"\d", above + text[-1:])
        is_sample = is_below_label and is_numbered and not labels.LABEL.match(text)
        if is_sample or _ENDS_LIKE_DATA.search(text):
            is_below_data = True
        above = text
