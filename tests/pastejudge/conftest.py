import io
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from pastejudge.cli import main


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Change to a working folder that has a space in its name."""
    (tmp_path / "my work").mkdir()
    monkeypatch.chdir(tmp_path / "my work")
    return tmp_path / "my work"


@pytest.fixture
def pastejudge(folder):
    """Run a command. Unless a test sets a time limit, the limit is never reached."""

    def pastejudge(command, problem, *arguments):
        words = [command, problem, "--time-limit=600", *map(str, arguments)]
        return CliRunner().invoke(main, words, catch_exceptions=False)

    return pastejudge


@pytest.fixture
def write(folder):
    """Write files, given by path, in the working folder."""

    def write(files):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content.encode() if isinstance(content, str) else content)

    return write


@pytest.fixture
def zipped():
    """Make the bytes of an uncompressed zip that holds these files."""

    def zipped(files):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return buffer.getvalue()

    return zipped
