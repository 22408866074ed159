"""The filters and functions that templates use."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from urllib.parse import quote

from flask import Flask, current_app
from jinja2 import TemplateNotFound
from markupsafe import Markup, escape

from pastejudge.web import excerpts, quick_tests, reading_diff
from pastejudge.web.addresses import case_path
from pastejudge.web.generated_input import can_send_largest
from solvers import PROBLEMS, wording
from solvers.text import utf8_size


def register(app: Flask) -> None:
    """Give the templates each helper, under the helper's own name."""
    for for_words in wording.plural, wording.visible, wording.listed, wording.sentence, prose, size:
        app.add_template_filter(for_words)
    for for_texts in excerpts.start, excerpts.as_lines, excerpts.around_error, data_url:
        app.add_template_filter(for_texts)
    for for_numbers in without, pick:
        app.add_template_filter(for_numbers)
    app.add_template_filter(reading_diff.preview)
    for function in window, icon_url, case_path, can_send_largest:
        app.add_template_global(function)
    app.add_template_global(quick_tests.step_with_input)
    app.jinja_env.globals["problems"] = PROBLEMS
    app.add_template_test(is_template, "template")


def prose(message: object) -> Markup:
    """Render a message as HTML, with `code` and S_2 formatted. Leave “quoted user text” alone."""

    def mark_up(match: re.Match[str]) -> str:
        subscript, code = match.groups()
        if subscript:
            return f"<var>S</var><sub>{subscript}</sub>"
        return f"<code>{code}</code>" if code else match[0]

    return Markup(re.sub(r"“.*”|\bS_(\d+)|`([^`]+)`", mark_up, str(escape(message))))


def size(text: str) -> str:
    """Format the size of a text, such as `12 KB`."""
    count = utf8_size(text)
    if count < 1000:
        return wording.plural(count, "byte")
    return f"{count / 1e3:.0f} KB" if count < 999_500 else f"{count / 1e6:.1f} MB"


def window(length: int, focus: Sequence[int], max_shown: int, step: int = 1) -> range:
    """Choose up to `max_shown` of `length` positions to show, around the first one in `focus`.

    The range starts at a multiple of `step`.
    """
    wanted = focus[0] if focus else 0
    last_start = length - max_shown
    first = max(min(wanted - max_shown // 3, last_start), 0)
    first += -first % step  # Round up.
    return range(first, min(first + max_shown, length))


def data_url(text: str) -> str:
    return f"data:text/plain;charset=utf-8;base64,{b64encode(text.encode()).decode()}"


@cache
def icon_url() -> str:
    """Return the icon as a data URL, which saves a request."""
    icon = Path(current_app.root_path, "static/icon.svg").read_bytes()
    return "data:image/svg+xml," + quote(icon, safe=" =/:")


def without(values: Sequence[int], others: Sequence[int]) -> list[int]:
    return sorted(set(values) - set(others))


def is_template(name: str) -> bool:
    try:
        current_app.jinja_env.get_template(name)
    except TemplateNotFound:
        return False
    return True


def pick(values: Sequence[int], indexes: Sequence[int]) -> list[int]:
    return [values[index] for index in indexes]
