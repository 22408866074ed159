"""Small helpers for the sentences that users read."""

from collections.abc import Sequence


def visible(text: str) -> str:
    """Replace each invisible character with its code, as in `4<U+200B>`."""
    return "".join(c if c.isprintable() or c == "\t" else f"<U+{ord(c):04X}>" for c in text)


def quote(text: str, max_length: int = 40) -> str:
    """Quote a user's text for a message, cut to `max_length` characters and made visible."""
    return f"“{visible(text[:max_length])}{'…' if len(text) > max_length else ''}”"


def sentence(clause: str) -> str:
    """Make the first letter a capital. Unlike `str.capitalize`, leave the other letters alone."""
    return clause[0].upper() + clause[1:]


def plural(count: int, noun: str) -> str:
    """Write a count with its noun, as in `1 case` or `2,000 cases`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(values: Sequence[object], max_count: int = 12) -> str:
    """List at most `max_count` values, as in `1, 5, 7 and 20 more`."""
    more = f" and {len(values) - max_count:,} more" if len(values) > max_count else ""
    return ", ".join(map(str, values[:max_count])) + more


def quote_lines(first: int, last: int, text: str) -> str:
    """Name some lines and quote the first one, as in `lines 1 and 2 (“Sample Input” …)`."""
    if first == last:
        return f"line {first} ({quote(text)})"
    word = "and" if last == first + 1 else "to"
    return f"lines {first} {word} {last} ({quote(text)} …)"
