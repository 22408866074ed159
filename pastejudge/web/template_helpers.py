"""The filters and functions that templates use."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from urllib.parse import quote

from flask import Blueprint, current_app
from jinja2 import TemplateNotFound
from markupsafe import Markup, escape

from pastejudge.web import excerpts, previews
from solvers import PROBLEMS, wording
from solvers.text import utf8_size

blueprint = Blueprint("filters", __name__)
for function in wording.plural, wording.visible, wording.listed, wording.sentence:
    blueprint.add_app_template_filter(function)
for excerpt in excerpts.start, excerpts.as_lines, excerpts.around_error:
    blueprint.add_app_template_filter(excerpt)
blueprint.add_app_template_filter(previews.preview)
blueprint.app_context_processor(lambda: {"problems": PROBLEMS})


@blueprint.app_template_filter()
def prose(message: object) -> Markup:
    """A message with real subscripts and code. What it quotes of the user's text stays as it is."""

    def mark_up(match: re.Match[str]) -> str:
        if match[1]:
            return f"<var>S</var><sub>{match[1]}</sub>"
        return f"<code>{match[2]}</code>" if match[2] else match[0]

    return Markup(re.sub(r"“.*”|\bS_(\d+)|`([^`]+)`", mark_up, str(escape(message))))


@blueprint.app_template_filter()
def size(text: str) -> str:
    count = utf8_size(text)
    if count < 1000:
        return wording.plural(count, "byte")
    return f"{count / 1e3:.0f} KB" if count < 999_500 else f"{count / 1e6:.1f} MB"


@blueprint.app_template_global()
def window(length: int, focus: Sequence[int], most: int, step: int = 1) -> range:
    """At most `most` of `length` positions, near the first in focus, from a multiple of `step`."""
    first = max(min((focus[0] if focus else 0) - most // 3, length - most), 0)
    first += -first % step
    return range(first, min(first + most, length))


@blueprint.app_template_filter()
def data_url(text: str) -> str:
    return f"data:text/plain;charset=utf-8;base64,{b64encode(text.encode()).decode()}"


@blueprint.app_template_global()
@cache
def icon_url() -> str:
    """The icon itself, which saves a request."""
    icon = Path(current_app.root_path, "static/icon.svg").read_bytes()
    return "data:image/svg+xml," + quote(icon, safe=" =/:")


@blueprint.app_template_filter()
def without(values: Sequence[int], others: Sequence[int]) -> list[int]:
    return sorted(set(values) - set(others))


@blueprint.app_template_test("template")
def is_template(name: str) -> bool:
    try:
        current_app.jinja_env.get_template(name)
    except TemplateNotFound:
        return False
    return True


@blueprint.app_template_filter()
def pick(values: Sequence[int], indexes: Sequence[int]) -> list[int]:
    return [values[index] for index in indexes]
