"""The ways to install and run it that the docs promise."""

import html
import io
import re
import shlex
import shutil
import subprocess
import sys
import zipfile

import pytest
import requests

import solvers
from deploy.bundle import SOURCES
from pastejudge import wheel
from tests.packages import need_package
from tests.servers import ROOT, serving
from tests.support import answer, sample


def assert_serves(url):
    page = requests.post(f"{url}/p/books", {"input": sample("books")})
    assert requests.get(f"{page.url}/output.txt").text == answer("books")
    for path in "/", "/p/circle", re.search(r'"(/static/.*?)"', page.text)[1], "/healthz":
        assert requests.get(url + path).status_code == 200


def install_line(url):
    page = requests.get(f"{url}/p/circle").text
    return shlex.split(html.unescape(re.search(r">(pip install .*?)<", page)[1]))


def test_the_line_on_the_page_installs_the_command_and_that_copy_serves_the_same_wheel(
    server, tmp_path, store
):
    def run(*command, **options):
        return subprocess.check_output(command, cwd=tmp_path, text=True, **options)

    _, *arguments = line = install_line(server.url)
    served = requests.get(line[-1]).content
    run(sys.executable, "-m", "venv", "--without-pip", "env")
    run(sys.executable, "-m", "pip", "--python=env", *arguments, "--no-compile")

    command = tmp_path / "env/bin/pastejudge"
    assert f"-{run(command, '--version').split()[-1]}-" in line[-1]
    (tmp_path / "main.py").write_text(solvers.PROBLEMS["ranking"].reference)
    assert "100/100" in run(command, "test", "ranking", "--time-limit=600", "--", "main.py")
    env = {"PASTEJUDGE_STORE": str(store)}
    with serving([command, "serve", "--port={port}"], env, cwd=tmp_path) as copy:
        assert_serves(copy.url)
        assert requests.get(install_line(copy.url)[-1]).content == served


def test_a_built_package_holds_the_same_files_as_the_served_wheel(tmp_path):
    def contents(source):
        with zipfile.ZipFile(source) as archive:
            return {n: archive.read(n) for n in archive.namelist() if ".dist-info/" not in n}

    need_package("build")
    need_package("uv")
    # This builds the source distribution, and the wheel from that.
    build = [sys.executable, "-m", "build", "--installer=uv", f"--outdir={tmp_path}", ROOT]
    subprocess.run(build, check=True, capture_output=True)
    assert contents(*tmp_path.glob("*.whl")) == contents(io.BytesIO(wheel.data()))


def test_the_version_changes_with_the_code_and_not_with_hidden_files(tmp_path):
    def version():
        code = "from pastejudge import wheel; print(wheel.version())"
        return subprocess.check_output(
            [sys.executable, "-c", code], cwd=tmp_path, text=True
        ).strip()

    # The Lambda bundle has this layout.
    for name in SOURCES:
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (tmp_path / "pastejudge/.env").write_text("a secret")
    assert version() == wheel.version()
    (tmp_path / "static/new.css").touch()
    assert version() != wheel.version()


def test_the_line_keeps_a_path_prefix_and_an_older_line_leads_to_this_version(client):
    page = client.get("/p/books", base_url="https://school.example/judge").text
    path = f"/install/pastejudge-{wheel.version()}-py3-none-any.whl"
    assert f">pip install https://school.example/judge{path}<" in page
    assert client.get("/install/pastejudge-1.0.9+g01234567-py3-none-any.whl").location == path
    assert client.get("/install/pastejudge-9-py3-none-any.whl").status_code == 404


@pytest.mark.parametrize("platform", ["windows", "linux", "x86_64-apple-darwin", "macos"])
def test_every_dependency_has_a_wheel(platform):
    need_package("uv")
    resolve = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--only-binary=:all:"]
    target = [f"--python-platform={platform}", "--python-version=3.11"]
    assert b"numpy==" in subprocess.check_output([*resolve, *target, ROOT / "pyproject.toml"])


def test_the_served_wheel_does_not_require_pytest():
    with zipfile.ZipFile(io.BytesIO(wheel.data())) as archive:
        metadata = archive.read(f"pastejudge-{wheel.version()}.dist-info/METADATA").decode()
    assert "flask" in metadata
    assert "pytest" not in metadata


def test_flask_run_serves_the_checkout(store):
    with serving(
        [sys.executable, "-m", "flask", "run", "--port={port}"], {"PASTEJUDGE_STORE": str(store)}
    ) as server:
        assert_serves(server.url)


def test_plain_gunicorn_has_our_settings_and_stays_on_loopback(monkeypatch):
    monkeypatch.setenv("PORT", "9999")
    config = subprocess.check_output(
        [sys.executable, "-m", "gunicorn", "--print-config", "app:app"], cwd=ROOT, text=True
    )
    settings = dict(
        map(str.strip, line.split("=", 1)) for line in config.splitlines() if "=" in line
    )
    assert settings["bind"] == "['127.0.0.1:8000']"
    assert settings["worker_class"] == "gthread"
