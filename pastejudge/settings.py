"""Where the files are, and what an operator can set through PASTEJUDGE_* variables."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

_PACKAGE = Path(__file__).parent
ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
"""A wheel has templates/ and static/ inside the package, and a checkout has them beside it."""

_SERVERLESS = ("AWS_LAMBDA_FUNCTION_NAME", "VERCEL", "K_SERVICE")
"""Lambda, Vercel and Cloud Run each set one of these variables."""


class Settings(NamedTuple):
    store: str | None
    """A folder, or `s3://bucket/prefix`. With None, a long text gets no link."""
    store_limit_mb: int | None = None
    large_inputs: int = 1
    """How many large inputs one process works on at once."""
    proxies: int = 0
    """How many proxies are in front of the site. We trust that many X-Forwarded-* values."""
    serverless: bool = False

    @classmethod
    def from_environment(cls, environ: Mapping[str, str] = os.environ) -> Settings:
        """Read the settings. Raise ValueError for a variable that has a bad value."""

        def number(name: str, minimum: int) -> int | None:
            value = environ.get(name)
            if not value:
                return None
            if not value.isdecimal() or int(value) < minimum:
                raise ValueError(
                    f"{name} should be a whole number, {minimum} or more, not {value!r}."
                )
            return int(value)

        serverless = any(environ.get(name) for name in _SERVERLESS)
        store = environ.get("PASTEJUDGE_STORE") or None
        if store and "://" in store and not store.startswith("s3://"):
            raise ValueError(f"PASTEJUDGE_STORE should be a folder or s3://…, not {store!r}.")
        # Each serverless instance has its own disk, so other instances could not open its links.
        if store is None and not serverless:
            from platformdirs import user_data_dir

            store = user_data_dir("pastejudge", appauthor=False)
        return cls(
            store,
            store_limit_mb=number("PASTEJUDGE_STORE_LIMIT_MB", minimum=0),
            large_inputs=number("PASTEJUDGE_LARGE_INPUTS", minimum=1) or 1,
            proxies=number("PASTEJUDGE_PROXIES", minimum=0) or 0,
            serverless=serverless,
        )
