"""The static files, and the headers of every response."""

import re
import shutil

import pytest

from pastejudge import web
from pastejudge.settings import Settings
from tests.servers import ROOT


def test_static_files_are_kept_for_a_year_at_an_address_that_an_edit_changes(tmp_path, monkeypatch):
    def stylesheet():
        client = web.create_app(Settings(None)).test_client()
        address = re.search(r'href="(/static/.*?)"', client.get("/").text)[1]
        with client.get(address) as response:
            assert response.cache_control.max_age == 365 * 24 * 3600
        return address

    before = stylesheet()
    for name in "static", "templates":
        shutil.copytree(ROOT / name, tmp_path / name)
    monkeypatch.setattr(web, "ROOT", tmp_path)
    assert stylesheet() == before
    (tmp_path / "static/files.js").write_text("// which another script imports")
    assert stylesheet() != before


def test_every_static_file_is_used():
    users = [*(ROOT / "templates").rglob("*.html"), *(ROOT / "static").glob("*.js")]
    text = "".join(file.read_text() for file in users)
    named = set(re.findall(r"""['"/](\w+\.(?:css|js))['"]""", text))
    assert named == {file.name for file in (ROOT / "static").iterdir()} - {"icon.svg"}


@pytest.mark.parametrize("path", ["/", "/p/books", "/nowhere", "/healthz", "/api/v1/problems"])
def test_a_visit_gets_the_security_headers_and_no_cookie(client, path):
    with client.get(path) as response:
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]
        assert "unsafe" not in response.headers["Content-Security-Policy"]
        assert response.headers["Referrer-Policy"] == "no-referrer"
        assert "Set-Cookie" not in response.headers
