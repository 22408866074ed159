"""Cut a text of any size down to the part that a message names, and show where it was cut."""

import re
from collections.abc import Sequence
from itertools import islice

from markupsafe import Markup, escape

from solvers.errors import InputError, LimitError
from solvers.text import BREAK, line_number
from solvers.text.tokens import Tokens
from solvers.wording import visible

_MAX_TOKENS = 120
_MIN_NEIGHBOURS = 6
"""How many tokens we show on each side of a highlighted token, at the least."""
_WIDTH = 160
"""How many characters of a line we show."""
_TOKEN_WIDTH = 60
_SPACE_WIDTH = 40
"""How many characters we show of the space between two tokens."""


def around_tokens(text: str, highlighted: Sequence[int]) -> Markup:
    """Highlight some tokens of a text. Of a long text, keep only the tokens near them."""
    try:
        tokens = Tokens(text)
    except LimitError:
        return as_lines(_cut(text, _WIDTH))
    if not len(tokens):
        return Markup("<i>(nothing)</i>")
    parts = []
    previous = -1
    for index in _indexes_to_show(len(tokens), highlighted):
        if index > previous + 1:
            parts.append(_gap(index - previous - 1))
        elif index > 0:
            previous_end = tokens.span(previous)[0] + len(tokens.word(previous))
            space = text[previous_end : tokens.span(index)[0]]
            parts.append(escape(_cut(space, _SPACE_WIDTH)))
        tag = "mark" if index in highlighted else "bdi"
        parts.append(Markup(f"<{tag}>{{}}</{tag}>").format(_cut(tokens.word(index), _TOKEN_WIDTH)))
        previous = index
    if previous < len(tokens) - 1:
        parts.append(_gap(len(tokens) - 1 - previous))
    return _span_for_each_line(Markup().join(parts))


def _indexes_to_show(count: int, highlighted: Sequence[int]) -> Sequence[int]:
    """Choose which of `count` tokens to show, in order."""
    centres = [index for index in highlighted if index < count]
    if count <= _MAX_TOKENS or not centres:
        return range(min(count, _MAX_TOKENS))
    reach = max(_MIN_NEIGHBOURS, _MAX_TOKENS // 4 // len(centres))
    near = {index for centre in centres for index in range(centre - reach, centre + reach + 1)}
    return sorted(index for index in near if 0 <= index < count)


def _gap(tokens_left_out: int) -> Markup:
    return Markup(" <i>… {:,} more …</i> ").format(tokens_left_out)


def as_lines(text: str) -> Markup:
    """Mark up a text so that a long line wraps with an indent, and only between names."""
    not_a_number = r"(?<!\S)(?!\d+(?!\S))\S+"
    with_names_marked = re.sub(not_a_number, r"<bdi>\g<0></bdi>", str(escape(text)))
    return _span_for_each_line(Markup(with_names_marked))


def _span_for_each_line(markup: Markup) -> Markup:
    return Markup("".join(f"<span>{line}</span>" for line in re.findall(r".*\n|.+", markup)))


def _cut(text: str, max_length: int) -> str:
    """Shorten a text, and make its invisible characters visible. Keep its line breaks."""
    ellipsis = "…" if len(text) > max_length else ""
    return "\n".join(map(visible, text[:max_length].split("\n"))) + ellipsis


def start(text: str, lines: int, characters: int) -> str:
    """Return the first lines of a text, cut at a space, with an ellipsis if there is more."""
    kept = "\n".join(text[:characters].split("\n")[:lines])
    if len(kept) + 1 >= len(text):
        return text
    if len(kept) == characters:  # The last value may be cut in half.
        kept = kept.rsplit(" ", 1)[0]
    return f"{kept} …"


def around_error(text: str, error: InputError) -> list[tuple[int, Markup]]:
    """Return the error's line and its neighbours, numbered, with the wrong value highlighted."""
    line = error.line or 1
    first = max(line - 2, 1)
    offset = _line_start(text, first)
    rows = []
    for number in range(first, line + 2):
        line_break = BREAK.search(text, offset)
        stop = line_break.start() if line_break else len(text)
        if number == line and error.column is not None:
            row = _highlight_value(text, offset, offset + error.column, stop)
        else:
            row = escape(_cut(text[offset : min(stop, offset + _WIDTH + 1)], _WIDTH))
        rows.append((number, row))
        if line_break is None or line_break.end() == len(text):
            break
        offset = line_break.end()
    return rows


def _highlight_value(text: str, start: int, at: int, stop: int) -> Markup:
    """Highlight the value at offset `at`, in the line from `start` to `stop`. Cut a long line."""
    before = text[max(start, at - _WIDTH // 2) : at]
    if at - start > len(before):
        before = "… " + before.split(None, 1)[-1]
    value, *rest = re.split(r"(?=\s)", text[at : min(stop, at + _WIDTH)], maxsplit=1)
    after = _cut("".join(rest), _WIDTH // 2)
    return Markup("{}<mark>{}</mark>{}").format(visible(before), _cut(value, _TOKEN_WIDTH), after)


def _line_start(text: str, line: int) -> int:
    """Return the offset at which a line starts, in O(len(text)) for any number of lines."""
    # Skip whole blocks by counting their line breaks, and then look at each break of one block.
    block_size = 1 << 16
    start = 0
    breaks_to_skip = line - 1
    while start + block_size < len(text):
        stop = start + block_size
        if text.startswith("\r\n", stop - 1):
            stop += 1
        breaks = line_number(text, stop, start) - 1
        if breaks >= breaks_to_skip:
            break
        start = stop
        breaks_to_skip -= breaks
    ends = [found.end() for found in islice(BREAK.finditer(text, start), breaks_to_skip)]
    return ends[-1] if ends else start
