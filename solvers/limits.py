"""A judge's limits, and our own hard limits.

A hard limit may rise but must never fall, because every stored link has to keep opening.
"""

from typing import NamedTuple

MAX_BYTES = 64 << 20
"""The size of an input."""
MAX_CASES = 10_000
MAX_ITEMS = 200_000
"""The sum of n over all cases, which is about the number of tokens in the answer."""
MAX_DIGITS = 12
"""The digits in a number, without its leading zeros."""
MAX_NAME = 200
"""The characters in a name."""
MAX_TOKEN = 1 << 18
"""The characters in any token, such as a title or a number with many leading zeros."""
MAX_OUTPUT = 3_000_000
"""The characters in an output. That is over twice the longest answer, so more is always wrong."""

TOO_LARGE = f"The text is larger than our limit of {MAX_BYTES >> 20} MiB."


class Limit(NamedTuple):
    """A judge's limit, `low ≤ name ≤ high`.

    We still solve an input that is outside this range, with a note. We refuse a count above `hard`.
    """

    name: str
    low: int
    high: int
    hard: int = 10**MAX_DIGITS
    """Our own limit on a count. For n, choose it so that one case is solved in a few seconds."""
    meaning: str = ""
    """What a one-letter name stands for, such as `the number of books`."""

    @property
    def described(self) -> str:
        """The name for a message, such as `n (the number of books)`."""
        return f"{self.name} ({self.meaning})" if self.meaning else self.name

    def allows(self, value: int) -> bool:
        return self.low <= value <= self.high

    def clamp(self, value: int) -> int:
        return max(self.low, min(value, self.high))

    def note_on(self, value: int, case: int | None = None) -> str:
        """Write the note for a value that is beyond this limit."""
        place = f"Case {case}" if case else "The input"
        return (
            f"{place} has {self.name} = {value:,}, but the judge’s limit is {self}. "
            "We solved it anyway."
        )

    def __str__(self) -> str:
        return f"{self.low:,} ≤ {self.name} ≤ {self.high:,}"


def case_limit(high: int) -> Limit:
    """Return the limit on T for a judge that sends at most `high` cases."""
    return Limit("T", 1, high, MAX_CASES, "the number of cases")
