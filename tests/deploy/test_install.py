"""The ways to install and run it that the docs promise."""

import shutil
import subprocess
import sys

import pytest
import requests

from bench.servers import ROOT, gunicorn, serving
from tests.support import answer, largest, need, sample


def assert_serves(url):
    page = requests.post(f"{url}/p/books", {"input": sample("books")})
    assert requests.get(f"{page.url}/output.txt").text == answer("books")
    for path in "/", "/p/circle", "/static/style.css", "/healthz":
        assert requests.get(url + path).status_code == 200


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_serves_and_solves_from_another_folder(tmp_path, store, origin):
    def run(*command, **options):
        return subprocess.run(
            command, cwd=tmp_path, check=True, capture_output=True, **options
        ).stdout

    ignored = shutil.ignore_patterns(".git", ".venv", "build", "dist", ".*cache", "__pycache__")
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=ignored)
    if origin == "wheel":
        run(sys.executable, "-m", "build", "--installer=uv", "--outdir=dist", source)
        (requirement,) = tmp_path.glob("dist/*.whl")
    else:
        for step in ["init"], ["add", "."], ["commit", "-m", "all"]:
            run(
                "git",
                "-C",
                source,
                "-c",
                "user.name=test",
                "-c",
                "user.email=test@localhost",
                *step,
            )
        requirement = f"git+{source.as_uri()}"
    run(sys.executable, "-m", "venv", "--without-pip", "env")
    run(sys.executable, "-m", "pip", "--python=env", "install", "--no-compile", requirement)
    shutil.rmtree(source)

    command = tmp_path / "env/bin/pastejudge"
    assert run(command, "solve", "books", input=sample("books"), text=True) == answer("books")
    with serving(
        [command, "serve", "--port={port}"], {"PASTEJUDGE_STORE": str(store)}, cwd=tmp_path
    ) as server:
        assert_serves(server.url)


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
    assert (settings["bind"], settings["worker_class"]) == ("['127.0.0.1:8000']", "gthread")


def test_the_nginx_example_passes_the_largest_input_and_logs_no_link(tmp_path, store):
    nginx = need("nginx", "/usr/sbin/nginx", hint="install nginx to test deploy/nginx.conf")
    certificate = tmp_path / "fullchain.pem"
    subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    keys = [
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-keyout",
        tmp_path / "privkey.pem",
        "-out",
        certificate,
    ]
    subprocess.run(["openssl", "req", "-x509", *subject, *keys], check=True, capture_output=True)
    with serving(gunicorn(), {"PASTEJUDGE_STORE": str(store), "PASTEJUDGE_PROXIES": "1"}) as site:
        example = (
            (ROOT / "deploy/nginx.conf").read_text().replace("http://127.0.0.1:8000", site.url)
        )
        for folder in "/etc/ssl/pastejudge", "/var/log/nginx":
            example = example.replace(folder, str(tmp_path))
        temps = "".join(
            f"{kind}_temp_path {kind};"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        main = f"daemon off; master_process off; pid pid; events {{}} http {{ {temps}\n{example} }}"
        (tmp_path / "main").write_text(main)
        start = 'sed "s/listen 443/listen 127.0.0.1:{port}/" main > conf'
        start += f"; exec {nginx} -e stderr -p . -c conf"
        with serving(["sh", "-c", start], cwd=tmp_path) as proxy:
            url = f"https://127.0.0.1:{proxy.port}"
            page = requests.post(
                f"{url}/p/circle", files={"input_file": largest()[0]}, verify=certificate
            )
            assert (page.status_code, page.url.startswith(f"{url}/r/circle/b")) == (200, True)
    log = (tmp_path / "pastejudge.log").read_text()
    assert "POST 303" in log
    assert "/r/" not in log
