import io
import zipfile
from pathlib import Path

import pytest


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
