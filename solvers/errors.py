"""What a bad input raises, and the wording that all messages share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self


class Option(NamedTuple):
    """One reading of an unclear paste, for the user to choose."""

    meaning: str
    write: Callable[[int | None], str]
    """Gives its input in the judge's layout: at most so many characters, or all of it."""


class InputError(ValueError):
    """An input that cannot be read, or that has no answer. `line` and `case` count from 1."""

    column: int | None = None
    """How many characters of the line stand before the value at fault."""
    fits: str | None = None
    """The slug of another problem that the input would suit."""
    options: Sequence[Option] = ()
    is_sheet = False
    """Whether the paste is a table of ballots, about whose columns the site can ask."""
    advice = ""
    """A sentence on what else to try. A page offers that in its own way, beside `cause`."""

    def __init__(self, reason: str, line: int | None = None, case: int | None = None) -> None:
        super().__init__(reason)
        self.reason, self.line, self.case = reason, line, case

    def __str__(self) -> str:
        return self.cause + self.advice

    @property
    def cause(self) -> str:
        case = f" (case {self.case})" if self.case else ""
        return f"Line {self.line}{case}: {self.reason}" if self.line else self.reason

    def detached(self) -> Self:
        """The same error, without the frames that would keep a large text's tokens alive."""
        self.__context__ = None
        return self.with_traceback(None)


class LimitError(InputError):
    """An input beyond one of the hard limits."""


class BrokenRule(Exception):
    """What a problem raises for a case that has no answer. `offset` is the token at fault,
    counted from the case's first. Shared code knows its line, and makes an InputError of it."""

    def __init__(self, reason: str, offset: int = 0) -> None:
        self.reason, self.offset = reason, offset


def visible(text: str) -> str:
    """The text with each character that leaves no mark spelt out, as in `4<U+200B>`."""
    return "".join(c if c.isprintable() or c == "\t" else f"<U+{ord(c):04X}>" for c in text)


def quote(text: str, most: int = 40) -> str:
    """Someone's text, fit to stand in a message: short, visible and between quotes."""
    return f"“{visible(text[:most])}{'…' if len(text) > most else ''}”"


def sentence(clause: str) -> str:
    return clause[0].upper() + clause[1:]


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(values: Sequence[object], most: int = 12) -> str:
    """`1, 5, 7`, or the first of many followed by how many more there are."""
    more = f" and {len(values) - most:,} more" if len(values) > most else ""
    return ", ".join(map(str, values[:most])) + more
