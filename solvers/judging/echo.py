"""Find the echo: the lines of an output that repeat the input, as a console shows them."""

from collections.abc import Iterable


def find_echo(texts: list[str], typed: list[str]) -> dict[int, int]:
    """Map each line of the echo to the length of the prompt before it.

    `texts` are the lines of the output, and `typed` are the lines of the input. The result is empty
    unless every typed line is there. If there are several echoes, we take the last.
    """
    lines = range(len(texts))
    # Matching upwards finds where the last echo starts. But it could mistake an answer for an
    # equal typed line, so we match the echo itself downwards from there.
    upwards = _match(texts, reversed(lines), typed[::-1])
    return _match(texts, lines[min(upwards) :], typed) if upwards else {}


def _match(texts: list[str], lines: Iterable[int], typed: list[str]) -> dict[int, int]:
    """Match each typed line to the next line that repeats it. Return {} unless all are matched."""
    echo: dict[int, int] = {}
    for line in lines:
        text = texts[line].rstrip()
        wanted = typed[len(echo)]
        if text.endswith(wanted):
            prompt = text.removesuffix(wanted)
            if not prompt.rstrip()[-1:].isdigit():  # `n: 3` repeats a typed 3, but `1 3` does not.
                echo[line] = len(prompt)
        if len(echo) == len(typed):
            return echo
    return {}
