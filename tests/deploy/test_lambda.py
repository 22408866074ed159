import gzip
import io
import json
import os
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
from tests.deploy.conftest import s3_environment
from tests.deploy.function_url import body_of, emulator, event, function_url
from tests.servers import ROOT, free_port, serving
from tests.support import PASTEJUDGE, answer, largest, medium, need, sample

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
            HEADERS | {"Content-Encoding": "gzip", "Content-Type": "application/octet-stream"},
            gzip.compress(text.encode()),
        )
        return json.loads(body_of(first(request, None)))["link"]

    path = link_for(sample("circle")).removeprefix("https://abc.lambda-url.example")
    assert body_of(second(event("GET", f"{path}/output.txt", HEADERS), None)).decode() == answer(
        "circle"
    )
    assert link_for(medium()) is None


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


def test_forms_and_plain_text_pass_unharmed(url):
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


def test_the_template_passes_cfn_lint_and_the_sam_transform():
    env = os.environ | {"AWS_DEFAULT_REGION": "us-east-1", "AWS_EC2_METADATA_DISABLED": "true"}
    check = """if True:
        import json, sys
        import cfnlint.api
        from samtranslator.parser.parser import Parser
        from samtranslator.translator.translator import Translator
        from samtranslator.yaml_helper import yaml_parse
        text = sys.stdin.read()
        if findings := cfnlint.api.lint(text):
            sys.exit(str(findings))
        template = yaml_parse(text.replace("../build/lambda", "s3://bucket/bundle"))
        print(json.dumps(Translator({}, Parser()).translate(template, {})))
    """
    output = subprocess.check_output(
        [sys.executable, "-c", check], input=TEMPLATE.read_bytes(), env=env
    )
    template = json.loads(output)
    resources = template["Resources"]
    assert resources["SiteUrl"]["Properties"]["AuthType"] == "NONE"
    rules = resources["Store"]["Properties"]["LifecycleConfiguration"]["Rules"]
    assert {rule["Prefix"] for rule in rules} == {"pastejudge/parts/", "pastejudge/downloads/"}
    assert template["Parameters"]["MaxInstances"]["Default"] == 0
    reserved = resources["Site"]["Properties"]["ReservedConcurrentExecutions"]
    assert reserved == {"Fn::If": ["Capped", {"Ref": "MaxInstances"}, {"Ref": "AWS::NoValue"}]}


IMPORTED = """
import sys
from importlib.metadata import packages_distributions
import app
from pastejudge.store import Bucket
Bucket("s3://bucket/pastejudge").signed_url("none")
print(*(name for module, names in packages_distributions().items() if module in sys.modules
        for name in names))
"""


def test_the_bundle_leaves_out_just_what_the_site_never_imports():
    env = os.environ | s3_environment("http://127.0.0.1:9") | {"AWS_LAMBDA_FUNCTION_NAME": "site"}
    names = subprocess.check_output([sys.executable, "-c", IMPORTED], cwd=ROOT, env=env, text=True)
    required = re.findall(r"^([\w-]+)==", (ROOT / "requirements.txt").read_text(), re.M)
    unused = set(required) - set(names.lower().replace("_", "-").split())
    # Another requirement asks for this one, under some versions of Python.
    assert unused - {"typing-extensions"} == bundle.COMMAND_LINE_ONLY


def test_the_bundle_takes_the_largest_input_on_two_instances_over_s3(minio, open_page, tmp_path):
    hint = "install it and awslambdaric as .ci/run does"
    program = need("aws-lambda-rie", hint=hint)
    python = need(re.search(r"Runtime: (\S+)", TEMPLATE.read_text())[1], hint=hint)
    subprocess.run([sys.executable, ROOT / "deploy/bundle.py", tmp_path / "bundle"], check=True)
    held = {path.name.split("-")[0] for path in (tmp_path / "bundle").iterdir()}
    assert held & bundle.COMMAND_LINE_ONLY == set()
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
