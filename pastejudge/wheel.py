"""The running version of pastejudge as a wheel, so that a visitor can install it from the site.

A wheel is a zip of the code and four small files about it, so no build tool is needed.
"""

from __future__ import annotations

import io
import re
import zipfile
from base64 import urlsafe_b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from pastejudge import built
from pastejudge.settings import ROOT

VERSION = re.compile(r"[\d.]+\+g[0-9a-f]{8}")
"""The form of every version that `version` can return, in this release or an earlier one."""
_PACKAGE = Path(__file__).parent


def version() -> str:
    """Return the project's version and a digest of its files, such as `1.2.0+g3fa9c2e1`.

    pip skips a wheel whose version it has installed, so different code needs a different version.
    Without the letter g, pip would read a digest of only digits as a number, and drop its zeros.
    """
    return built.cached("version", _version)


def _version() -> str:
    digest = sha256(_record(_files()).encode()).hexdigest()
    return f"{_project()['version']}+g{digest[:8]}"


@cache
def data() -> bytes:
    """Build the wheel. A checkout, an installed package and the Lambda bundle give the same one."""
    project = _project()
    info = f"pastejudge-{version()}.dist-info"
    about = {
        "METADATA": [
            "Metadata-Version: 2.1",
            "Name: pastejudge",
            f"Version: {version()}",
            f"Summary: {project['description']}",
            f"Requires-Python: {project['requires-python']}",
            *(f"Requires-Dist: {requirement}" for requirement in project["dependencies"]),
        ],
        "WHEEL": [
            "Wheel-Version: 1.0",
            "Generator: pastejudge",
            "Root-Is-Purelib: true",
            "Tag: py3-none-any",
        ],
        "entry_points.txt": [
            "[console_scripts]",
            *(f"{name} = {function}" for name, function in project["scripts"].items()),
        ],
    }
    files = _files() | {
        f"{info}/{name}": "".join(f"{line}\n" for line in lines).encode()
        for name, lines in about.items()
    }
    files[f"{info}/RECORD"] = f"{_record(files)}{info}/RECORD,,\n".encode()
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as wheel:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16  # a plain file that all may read
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


@cache
def _files() -> dict[str, bytes]:
    """Map each source file's name in the wheel to its content."""
    sources = {"solvers": _PACKAGE.parent / "solvers", "pastejudge": _PACKAGE}
    for name in "templates", "static", "pyproject.toml":
        sources[f"pastejudge/{name}"] = ROOT / name
    found = {}
    for name, source in sources.items():
        for file in source.rglob("*") if source.is_dir() else [source]:
            inside = name / file.relative_to(source)
            if file.is_file() and not any(map(_is_left_out, inside.parts)):
                found[inside.as_posix()] = file.read_bytes()
    return dict(sorted(found.items()))


def _is_left_out(name: str) -> bool:
    """Return whether a file or folder is hidden, an editor's backup, or compiled code."""
    return name.startswith(".") or name.endswith("~") or name == "__pycache__"


def _project() -> dict[str, Any]:
    import tomllib  # Imported here, because a cold start on Lambda does not need it.

    project: dict[str, Any] = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return project


def _record(files: dict[str, bytes]) -> str:
    """Write the wheel's RECORD: a line for each file, with the hash and size that pip checks."""
    lines = []
    for name, content in files.items():
        digest = urlsafe_b64encode(sha256(content).digest()).decode().rstrip("=")
        lines.append(f"{name},sha256={digest},{len(content)}\n")
    return "".join(lines)
