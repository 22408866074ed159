"""The site on Lambda, behind a stand-in for a Function URL."""

import gzip
import io
import json
import re
import runpy
import subprocess
import sys
import zipfile
from contextlib import ExitStack

import pytest
import requests

from deploy import bundle
from pastejudge import wheel
from tests.deploy.function_url import emulator, function_url
from tests.packages import need_package
from tests.servers import ROOT, free_port, serving
from tests.support import PASTEJUDGE, answer, largest, need, sample

TEMPLATE = ROOT / "deploy/template.yaml"


@pytest.fixture
def url():
    with function_url([runpy.run_path(ROOT / "app.py")["handler"]]) as (url, _):
        yield url


@pytest.mark.parametrize("kind", [None, "application/json", "application/x-www-form-urlencoded"])
def test_gzip_under_a_text_type_gets_advice_that_works(url, kind):
    def post(path, text, kind):
        headers = {"Content-Encoding": "gzip", "Content-Type": kind}
        return requests.post(url + path, gzip.compress(text.encode()), headers=headers).json()

    both = json.dumps({"input": sample("books"), "output": answer("books")})
    for path, text in ("/api/v1/books/solve", sample("books")), ("/api/v1/books/check", both):
        advised = re.search("`Content-Type: (.*)`", post(path, text, kind)["detail"])[1]
        assert post(path, text, advised)["notes"] == []


def test_forms_and_plain_text_pass_through_a_function_url_unchanged(url):
    text = "1\n张三 b c d 1\n"
    pages = [
        requests.post(f"{url}/p/ranking", {"input": text}),
        requests.post(f"{url}/p/ranking", files={"input_file": text.encode("utf-16")}),
    ]
    link = requests.post(f"{url}/api/v1/ranking/solve?link=1", text.encode()).json()["link"]
    assert [page.url for page in pages] == [link, link]


def test_stress_gets_a_link_for_a_failure_that_is_too_large_for_an_address(url, tmp_path):
    noise = "import random; print(random.Random(0).randbytes(3000).hex())"
    command = [*PASTEJUDGE, "stress", "books", f"--site={url}", "--", sys.executable, "-Sc", noise]
    report = subprocess.run(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True).stdout
    link = re.search(rf"{url}/r/books/b\w+", report)
    assert link, report
    assert requests.get(f"{link[0]}/result.json").json()["verdict"] == "wrong_answer"


def test_the_bundle_takes_the_largest_input_on_two_instances_over_s3(minio, open_page, tmp_path):
    need_package("uv")
    hint = "install it and awslambdaric as .ci/run does"
    program = need("aws-lambda-rie", hint=hint)
    python = need(re.search(r"Runtime: (\S+)", TEMPLATE.read_text())[1], hint=hint)
    subprocess.run([sys.executable, ROOT / "deploy/bundle.py", tmp_path / "bundle"], check=True)
    held = {path.name.split("-")[0] for path in (tmp_path / "bundle").iterdir()}
    assert held & bundle.COMMAND_LINE_ONLY == set()
    assert "pytest" not in held
    text, output = largest()
    with ExitStack() as stack:
        instances = []
        for _ in range(2):
            # Without both addresses, the emulator listens on every interface.
            command = [program, "--runtime-interface-emulator-address", "127.0.0.1:{port}"]
            command += ["--runtime-api-address", f"127.0.0.1:{free_port()}"]
            command += [python, "-m", "awslambdaric", "app.handler"]
            server = stack.enter_context(serving(command, minio, cwd=tmp_path / "bundle"))
            instances.append(emulator(server.url))
        url, log = stack.enter_context(function_url(instances))
        assert requests.post(f"{url}/api/v1/circle/solve", text).status_code == 413

        served = requests.get(f"{url}/install/pastejudge-{wheel.version()}-py3-none-any.whl")
        assert served.history == []
        assert zipfile.ZipFile(io.BytesIO(served.content)).namelist() == (
            zipfile.ZipFile(io.BytesIO(wheel.data())).namelist()
        )

        page = open_page(f"{url}/p/circle")
        page.set_input_files(
            "[name=input_file]",
            {"name": "big.in", "mimeType": "text/plain", "buffer": text.encode()},
        )
        page.click("#submit")
        page.wait_for_url("**/r/circle/*", timeout=120_000)
        assert {instance for instance, path in log if path == "/api/parts"} == set(instances)

        visitor = open_page(page.url)
        for name, expected in ("output.txt", output), ("input.txt", text):
            with visitor.expect_download(timeout=120_000) as download:
                visitor.get_by_role("link", name=name).click()
            assert download.value.suggested_filename == f"circle-{name}"
            assert download.value.path().read_text() == expected
