import io
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from click.testing import CliRunner

import solvers
from pastejudge.cli import main
from pastejudge.programs.choosing import open_from_arguments
from pastejudge.programs.judged_run import Rules
from pastejudge.programs.runner import open_runner


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, with a space in its name."""
    (tmp_path / "my work").mkdir()
    monkeypatch.chdir(tmp_path / "my work")
    return tmp_path / "my work"


@pytest.fixture
def pastejudge(folder):
    """Runs a command. Unless a test sets another, the time limit is one that is never reached."""

    def pastejudge(command, problem, *arguments):
        words = [command, problem, "--time-limit=600", *map(str, arguments)]
        return CliRunner().invoke(main, words, catch_exceptions=False)

    return pastejudge


@pytest.fixture
def built(folder):
    """Gives the program for `books` that these words stand for."""
    books = solvers.PROBLEMS["books"]
    with ExitStack() as stack:
        yield lambda words, memory_mib=None: stack.enter_context(
            open_from_arguments(books, words, Rules.of(books, 600, memory_mib), print)
        )


@pytest.fixture
def runner():
    with open_runner() as runner:
        yield runner


@pytest.fixture
def write(folder):
    """Writes files, given by path, in the working folder."""

    def write(files):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content.encode() if isinstance(content, str) else content)

    return write


@pytest.fixture
def zipped():
    """The bytes of a zip that holds these files, stored as they are."""

    def zipped(files):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return buffer.getvalue()

    return zipped
