import gzip
import json
import os
import re
import runpy
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
import requests

import solvers
from bench.servers import ROOT, free_port, gunicorn, serving
from tests.deploy.conftest import s3_environment
from tests.deploy.function_url import body_of, event, function_url
from tests.support import answer, largest, medium, need, sample

TEMPLATE = ROOT / "deploy/template.yaml"
HEADERS = {"Host": "abc.lambda-url.example", "X-Forwarded-Proto": "https"}


def test_the_handler_without_a_bucket_gives_only_links_that_open_anywhere(monkeypatch):
    monkeypatch.delenv("PASTEJUDGE_STORE")
    monkeypatch.setenv("AWS_LAMBDA_FUNCTION_NAME", "site")
    first, second = (runpy.run_path(ROOT / "app.py")["handler"] for _ in range(2))

    def link_for(text):
        request = event(
            "POST",
            "/api/v1/circle/solve?link=1",
            HEADERS | {"Content-Encoding": "gzip"},
            gzip.compress(text.encode()),
        )
        return json.loads(body_of(first(request, None)))["link"]

    path = link_for(sample("circle")).removeprefix("https://abc.lambda-url.example")
    assert body_of(second(event("GET", f"{path}/output.txt", HEADERS), None)).decode() == answer(
        "circle"
    )
    assert link_for(medium()) is None


def test_the_template_passes_cfn_lint_and_the_sam_transform():
    env = os.environ | {"AWS_DEFAULT_REGION": "us-east-1", "AWS_EC2_METADATA_DISABLED": "true"}
    subprocess.run([Path(sys.executable).with_name("cfn-lint"), TEMPLATE], env=env, check=True)
    transform = """if True:
        import json, sys
        from samtranslator.parser.parser import Parser
        from samtranslator.translator.translator import Translator
        from samtranslator.yaml_helper import yaml_parse
        template = yaml_parse(sys.stdin.read().replace("../build/lambda", "s3://bucket/bundle"))
        print(json.dumps(Translator({}, Parser()).translate(template, {})))
    """
    output = subprocess.check_output(
        [sys.executable, "-c", transform], input=TEMPLATE.read_bytes(), env=env
    )
    resources = json.loads(output)["Resources"]
    assert resources["SiteUrl"]["Properties"]["AuthType"] == "NONE"
    rules = resources["Store"]["Properties"]["LifecycleConfiguration"]["Rules"]
    assert {rule["Prefix"] for rule in rules} == {"pastejudge/parts/", "pastejudge/downloads/"}


def test_the_bundle_takes_the_largest_input_on_two_instances_over_s3(minio, open_page, tmp_path):
    hint = "install it and awslambdaric as .ci/run does"
    emulator = need("aws-lambda-rie", hint=hint)
    python = need(re.search(r"Runtime: (\S+)", TEMPLATE.read_text())[1], hint=hint)
    subprocess.run([sys.executable, ROOT / "deploy/bundle.py", tmp_path / "bundle"], check=True)
    text, output = largest()
    with ExitStack() as stack:
        instances = []
        for _ in range(2):
            # Without both addresses, the emulator listens on every interface.
            command = [emulator, "--runtime-interface-emulator-address", "127.0.0.1:{port}"]
            command += ["--runtime-api-address", f"127.0.0.1:{free_port()}"]
            command += [python, "-m", "awslambdaric", "app.handler"]
            instances.append(
                stack.enter_context(serving(command, minio, cwd=tmp_path / "bundle")).url
            )
        url, log = stack.enter_context(function_url(instances))
        assert requests.post(f"{url}/api/v1/circle/solve", text).status_code == 413

        page = open_page(f"{url}/p/circle")
        page.set_input_files(
            "[name=input_file]",
            {"name": "big.in", "mimeType": "text/plain", "buffer": text.encode()},
        )
        page.click("#submit")
        page.wait_for_url("**/r/circle/*", timeout=120_000)
        assert {instance for instance, path in log if path == "/upload"} == set(instances)

        visitor = open_page(page.url)
        for name, expected in ("output.txt", output), ("input.txt", text):
            with visitor.expect_download(timeout=120_000) as download:
                visitor.get_by_role("link", name=name).click()
            assert download.value.suggested_filename == f"circle-{name}"
            assert download.value.path().read_text() == expected


def test_s3_tells_an_unknown_link_from_a_known_one(minio, client):
    unknown = client.post("/api/v1/circle/solve?link=1", data=medium(1)).json["link"]
    with serving(gunicorn(), minio) as server:
        known = requests.post(f"{server.url}/api/v1/circle/solve?link=1", medium(2)).json()["link"]
        assert requests.get(known).status_code == 200
        assert requests.get(unknown.replace("http://localhost", server.url)).status_code == 404


@pytest.mark.parametrize("listening", [False, True], ids=["refusing", "silent"])
def test_with_s3_unreachable_the_answer_still_comes(client, listening):
    link = client.post("/api/v1/circle/solve?link=1", data=medium()).json["link"]
    with socket.create_server(("127.0.0.1", 0)) as silent:
        port = silent.getsockname()[1] if listening else free_port()
        with serving(gunicorn(), s3_environment(f"http://127.0.0.1:{port}")) as server:
            reply = requests.post(
                f"{server.url}/api/v1/circle/solve?link=1", medium(), timeout=60
            ).json()
            assert (reply["output"], reply["link"]) == (
                solvers.solve("circle", medium()).output,
                None,
            )
            assert "No link could be made" in reply["notes"][0]
            assert (
                requests.get(link.replace("http://localhost", server.url), timeout=60).status_code
                == 503
            )
