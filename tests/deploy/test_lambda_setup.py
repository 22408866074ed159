"""The Lambda handler, its AWS template, and the packages that its bundle needs."""

import gzip
import json
import os
import re
import runpy
import subprocess
import sys
import tomllib

from deploy import bundle
from tests.deploy.conftest import s3_environment
from tests.deploy.function_url import body_of, event
from tests.packages import need_package
from tests.servers import ROOT
from tests.support import answer, medium, sample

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
    reply = second(event("GET", f"{path}/output.txt", HEADERS), None)
    assert body_of(reply).decode() == answer("circle")
    assert link_for(medium()) is None


def test_the_template_passes_cfn_lint_and_the_sam_transform():
    need_package("cfnlint")
    need_package("samtranslator")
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
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    required = [re.match(r"[\w-]+", dependency)[0] for dependency in project["dependencies"]]
    unused = set(required) - set(names.lower().replace("_", "-").split())
    assert unused == bundle.COMMAND_LINE_ONLY
