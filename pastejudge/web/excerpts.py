"""Cut a text of any size down to the part that a message names, and show where it was cut."""

import re
from collections.abc import Sequence
from itertools import groupby, islice

from markupsafe import Markup, escape

from solvers.errors import InputError, LimitError
from solvers.text import BREAK, line_number
from solvers.text.tokens import Tokens
from solvers.wording import visible

_TOKENS, _NEAR, _WIDTH = 120, 6, 160


def around_tokens(text: str, marked: Sequence[int]) -> Markup:
    """Highlight some tokens of a text. Of a long text, keep only the tokens near them."""
    try:
        tokens = Tokens(text)
    except LimitError:
        return as_lines(_cut(text, _WIDTH))
    count = len(tokens)
    shown = set(range(min(count, _TOKENS)))
    if count > _TOKENS and (inside := [at for at in marked if at < count]):
        reach = max(_NEAR, _TOKENS // 4 // len(inside))
        shown = {k for at in inside for k in range(max(at - reach, 0), min(at + reach + 1, count))}
    parts = []
    for _, run in groupby(enumerate(sorted(shown)), lambda pair: pair[1] - pair[0]):
        indexes = [index for _, index in run]
        parts.append(_gap(indexes[0] - 1, shown))
        done = tokens.span(indexes[0])[0]
        for index in indexes:
            start, word = tokens.span(index)[0], tokens.word(index)
            parts.append(escape(_cut(text[done:start], 40)))
            tag = "mark" if index in marked else "bdi"
            parts.append(Markup(f"<{tag}>{{}}</{tag}>").format(_cut(word, 60)))
            done = start + len(word)
    parts.append(_gap(count - 1, shown))
    return _lines(Markup().join(parts)) if count else Markup("<i>(nothing)</i>")


def _gap(last: int, shown: set[int]) -> Markup:
    """Say how many tokens are left out, up to and including `last`."""
    size = last - max((index for index in shown if index <= last), default=-1)
    return Markup(" <i>… {:,} more …</i> ").format(size) if size else Markup()


def as_lines(text: str) -> Markup:
    """Mark up a text so that a long line wraps with an indent, and only between names."""
    return _lines(
        Markup(re.sub(r"(?<!\S)(?!\d+(?!\S))\S+", r"<bdi>\g<0></bdi>", str(escape(text))))
    )


def _lines(markup: Markup) -> Markup:
    return Markup("".join(f"<span>{line}</span>" for line in re.findall(r".*\n|.+", markup)))


def _cut(text: str, most: int) -> str:
    return "\n".join(map(visible, text[:most].split("\n"))) + "…" * (len(text) > most)


def start(text: str, lines: int, characters: int) -> str:
    """Return the first lines of a text, cut at a space, with an ellipsis if there is more."""
    kept = "\n".join(text[:characters].split("\n")[:lines])
    if len(kept) + 1 >= len(text):
        return text
    return f"{kept.rsplit(' ', 1)[0] if len(kept) == characters else kept} …"


def around_error(text: str, error: InputError) -> list[tuple[int, Markup]]:
    """Return the error's line and its neighbours, numbered, with the wrong value highlighted."""
    rows, line = [], error.line or 1
    offset = _line_start(text, first := max(line - 2, 1))
    for number in range(first, line + 2):
        end = BREAK.search(text, offset)
        stop = end.start() if end else len(text)
        row = escape(_cut(text[offset : min(stop, offset + _WIDTH + 1)], _WIDTH))
        if number == line and error.column is not None:
            row = _with_value_marked(text, offset, offset + error.column, stop)
        rows.append((number, row))
        if end is None or end.end() == len(text):
            break
        offset = end.end()
    return rows


def _with_value_marked(text: str, start: int, at: int, stop: int) -> Markup:
    before = text[max(start, at - _WIDTH // 2) : at]
    if at - start > len(before):
        before = "… " + before.split(None, 1)[-1]
    value, *rest = re.split(r"(?=\s)", text[at : min(stop, at + _WIDTH)], maxsplit=1)
    after = _cut("".join(rest), _WIDTH // 2)
    return Markup("{}<mark>{}</mark>{}").format(visible(before), _cut(value, 60), after)


def _line_start(text: str, line: int) -> int:
    """Return the offset at which a line starts, in O(len(text)) for any number of lines."""
    start, step = 0, 1 << 16
    while start + step < len(text):
        stop = start + step + text.startswith("\r\n", start + step - 1)
        passed = line_number(text[start:stop], stop - start) - 1
        if passed >= line - 1:
            break
        start, line = stop, line - passed
    ends = [end.end() for end in islice(BREAK.finditer(text, start), line - 1)]
    return ends[-1] if ends else start
