"""deploy/nginx.conf, with the lines from docs/deploy.md that put the site below /judge."""

import re
import subprocess
from random import Random

import pytest
import requests

from pastejudge.links import MAX_URL
from solvers.limits import MAX_BYTES
from tests.servers import ROOT, gunicorn, serving
from tests.support import answer, largest, medium, need, sample

LOCATION = re.compile(r"location /.*?}", re.S)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("nginx")


@pytest.fixture(scope="module")
def site(folder):
    nginx = need("nginx", "/usr/sbin/nginx", hint="install nginx to test deploy/nginx.conf")
    certify = "openssl req -x509 -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -nodes"
    certify += " -newkey rsa:2048 -keyout privkey.pem -out fullchain.pem"
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    env = {"PASTEJUDGE_STORE": str(folder / "store"), "PASTEJUDGE_PROXIES": "1"}
    command = gunicorn("app:app", "--workers=1", f"--access-logfile={folder / 'gunicorn.log'}")
    with serving(command, env) as server:
        example = (ROOT / "deploy/nginx.conf").read_text()
        below_a_path = LOCATION.search((ROOT / "docs/deploy.md").read_text())[0]
        example = LOCATION.sub(lambda _: below_a_path, example)
        here = {":8000": f":{server.port}", "/etc/ssl/pastejudge": folder, "/var/log/nginx": folder}
        for old, new in here.items():
            assert old in example
            example = example.replace(old, str(new))
        kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
        temps = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        main = f"daemon off; master_process off; pid pid; events {{}} http {{ {temps}\n{example} }}"
        (folder / "main").write_text(main)
        start = 'sed "s/listen 443/listen 127.0.0.1:{port}/" main > conf'
        start += f"; exec {nginx} -e stderr -p . -c conf"
        with serving(["sh", "-c", start], cwd=folder) as proxy:
            yield f"https://127.0.0.1:{proxy.port}/judge"


@pytest.fixture
def session(folder):
    with requests.Session() as session:
        session.verify, session.trust_env = folder / "fullchain.pem", False
        yield session


def test_every_address_on_every_page_is_below_the_path(site, session):
    result = session.post(f"{site}/p/circle", {"input": sample("circle"), "output": "1"})
    assert result.url.startswith(f"{site}/r/circle/a")
    assert result.headers["X-Robots-Tag"] == "noindex"
    others = "/", "/p/circle", "/nowhere", "/api/v1/problems"
    pages = [result, session.get(f"{result.url}/edit"), *(session.get(site + p) for p in others)]
    origin = site.removesuffix("/judge")
    found = set(re.findall(r'[=:]"(/[^"]*)"', "".join(p.text.replace(origin, "") for p in pages)))
    assert {"/judge/", "/judge/api/parts", "/judge/p/books"} <= found
    assert [address for address in found if not address.startswith("/judge/")] == []
    for address in (one for one in found if not one.endswith((".zip", ".whl"))):  # slow to make
        assert session.get(origin + address).status_code in (200, 405), address


def test_the_api_gives_links_and_errors_as_at_the_root(site, session):
    spoofed = {"X-Forwarded-Prefix": "/elsewhere"}
    reply = session.post(f"{site}/api/v1/books/solve?link=1", sample("books"), headers=spoofed)
    assert session.get(f"{reply.json()['link']}/output.txt").text == answer("books")
    assert session.post(f"{site}/api/v1/books/solve", "x").json()["status"] == 422
    assert session.get(f"{site}/api/v1/nowhere").json()["status"] == 404


def test_many_long_links_with_notes_pass_through_nginx(site, session):
    rng = Random(0)
    values = " ".join(str(rng.randint(1, 1000)) for _ in range(700))
    for number in range(1, 41):
        title = "".join(chr(rng.randint(0x4E00, 0x9FA5)) for _ in range(30))
        page = session.post(f"{site}/p/books", {"input": f"{title}\n1\n1\n701\n{values} {number}"})
        assert page.status_code == 200
        assert title[:10] in page.text
    assert len(page.url) > MAX_URL - 150
    assert len(page.request.headers["Cookie"]) > 1300


def test_a_browser_sends_a_file_and_no_log_holds_its_link(site, folder, open_page):
    page = open_page(f"{site}/p/circle", ignore_https_errors=True)
    file = {"name": "a.in", "mimeType": "text/plain", "buffer": medium().encode()}
    page.set_input_files("[name=input_file]", file)
    page.click("#submit")
    page.wait_for_url(f"{site}/r/circle/b*")
    token = page.url.split("/")[-1]
    page.goto(site)
    assert page.url == f"{site}/"
    logs = "".join(file.read_text() for file in folder.glob("*.log"))
    assert "/r/circle/TOKEN" in logs
    assert token not in logs


def test_the_largest_input_passes_and_nginx_logs_no_path(site, folder, session):
    page = session.post(f"{site}/p/circle", files={"input_file": largest()[0]})
    assert page.status_code == 200
    assert page.url.startswith(f"{site}/r/circle/b")
    log = (folder / "pastejudge.log").read_text()
    assert "POST 303" in log
    assert "/r/" not in log


def test_a_body_that_the_site_refuses_unread_gets_413_and_never_502(site, session):
    body = bytes(MAX_BYTES + (1 << 20))
    statuses = [session.post(f"{site}/api/v1/books/solve", body).status_code for _ in range(20)]
    assert statuses == [413] * 20
