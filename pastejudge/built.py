"""What the Lambda bundle works out in advance, so that a cold start need not."""

import pickle
from collections.abc import Callable
from typing import Any, TypeVar

from pastejudge.settings import ROOT

T = TypeVar("T")

FOLDER = ROOT / "built"
"""Compiled templates, and the values below. Only the bundle has this folder."""
values: dict[str, Any] = {}
"""deploy/bundle.py opens each problem's first quick test, and saves what that has left here."""


def once(name: str, make: Callable[[], T]) -> T:
    """A value that depends only on our code: the bundle's copy, or else `make()`, called once."""
    if name not in values:
        file = FOLDER / f"{name}.pickle"
        values[name] = pickle.loads(file.read_bytes()) if file.exists() else make()
    value: T = values[name]
    return value
