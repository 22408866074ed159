"""Values that are slow to compute and never change. The Lambda bundle has them ready."""

import pickle
from collections.abc import Callable
from typing import Any, TypeVar

from pastejudge.settings import ROOT

T = TypeVar("T")

FOLDER = ROOT / "built"
"""Compiled templates, and the values below. Only the bundle has this folder."""
values: dict[str, Any] = {}
"""The values computed so far. deploy/bundle.py visits each problem's page, and saves these."""


def cached(name: str, make: Callable[[], T]) -> T:
    """Return the bundle's copy of a value, or else call `make` and remember what it returns."""
    if name not in values:
        file = FOLDER / f"{name}.pickle"
        values[name] = pickle.loads(file.read_bytes()) if file.exists() else make()
    value: T = values[name]
    return value
