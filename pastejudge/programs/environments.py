"""The environment variables that a program gets."""

import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path, PurePath

_TOOLS = "gcc", "g++", "javac", "java"
_INHERITED = (
    ("COMSPEC", "PATH", "PATHEXT", "SYSTEMROOT")
    if sys.platform == "win32"
    else ("LD_LIBRARY_PATH",)
)
"""The user's variables that we pass on, because a compiler may not start without them."""


def find_tools() -> list[Path]:
    """Return the compilers and runtimes that are on the user's PATH."""
    return [Path(found).absolute() for found in map(shutil.which, _TOOLS) if found]


def for_command(folder: Path) -> dict[str, str]:
    """Return the user's own environment, for a command that the user typed."""
    # A judge does not mind memory that is never freed, but AddressSanitizer would.
    return {"ASAN_OPTIONS": "detect_leaks=0", **os.environ, **_temporary_files_in(folder)}


def for_source(python_path: Iterable[PurePath], folder: Path) -> dict[str, str]:
    """Return the environment for a source file. It is the same with and without the sandbox."""
    # The folders keep the order of the user's PATH, so that each name finds the same tool.
    on_path = [Path(entry).absolute() for entry in os.get_exec_path()]
    with_tools = {tool.parent for tool in find_tools()}
    tool_folders = [str(entry) for entry in on_path if entry in with_tools]
    return {
        "PATH": os.pathsep.join([*tool_folders, os.defpath]),
        "PYTHONPATH": os.pathsep.join(str(folder / path) for path in python_path),
        "LANG": "C.UTF-8",
        "HOME": str(folder),
        "USER": "student",
        **_temporary_files_in(folder),
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
    }


def _temporary_files_in(folder: Path) -> dict[str, str]:
    """Send temporary files to our folder, because a compiler that is killed leaves them behind."""
    return dict.fromkeys(["TMPDIR", "TMP", "TEMP"], str(folder))
