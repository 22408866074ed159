"""Find the echo: the lines of an output that repeat the input, as a console shows them."""

from collections.abc import Iterable


def find_echo(texts: list[str], typed: list[str]) -> dict[int, int]:
    """Map each line of the echo to the length of the prompt before it.

    The result is empty unless every typed line is there. Of several echoes, the last counts.
    """
    lines = range(len(texts))
    # Matching upwards finds where the last echo starts. But it could take an answer that equals
    # a typed line, so the echo itself is matched downwards from there.
    upwards = _match(texts, reversed(lines), typed[::-1])
    return _match(texts, lines[min(upwards) :], typed) if upwards else {}


def _match(texts: list[str], lines: Iterable[int], typed: list[str]) -> dict[int, int]:
    """Give each typed line the next line that repeats it. Return nothing if one is left over."""
    echo: dict[int, int] = {}
    for line in lines:
        text, wanted = texts[line].rstrip(), typed[len(echo)]
        if text.endswith(wanted):
            prompt = text.removesuffix(wanted)
            if not prompt.rstrip()[-1:].isdigit():  # `n: 3` repeats a typed 3, but `1 3` does not.
                echo[line] = len(prompt)
        if len(echo) == len(typed):
            return echo
    return {}
