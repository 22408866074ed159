"""Skip the tests that need a Python package which requirements.txt does not have."""

import os
from importlib.util import find_spec

import pytest


def need_package(name, needed_by="This test"):
    """Skip the test if the package is missing. In CI, fail it."""
    if find_spec(name) is None:
        message = f"{needed_by} needs {name}: run `pip install -e '.[test]'`"
        if os.environ.get("CI"):
            pytest.fail(message)
        pytest.skip(message)
