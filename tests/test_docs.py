"""The manual keeps up with the code."""

import re

import pytest

from pastejudge.cli import main
from tests.servers import ROOT

PAGES = {path: path.read_text() for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}
INTERFACES = PAGES[ROOT / "docs/interfaces.md"]


def test_every_setting_is_documented():
    def settings(text):
        return set(re.findall(r"PASTEJUDGE_[A-Z_]+", text))

    source = (ROOT / "pastejudge/settings.py").read_text()
    assert settings(source) == settings(PAGES[ROOT / "docs/deploy.md"])


@pytest.mark.parametrize("name", main.commands)
def test_every_command_is_documented_with_its_options(name):
    (line,) = re.findall(rf"`pastejudge {name} .*?`", INTERFACES)
    options = {flag for parameter in main.commands[name].params for flag in parameter.opts}
    assert set(re.findall(r"--[a-z-]+", line)) == {flag for flag in options if flag[0] == "-"}


def test_every_versioned_api_route_is_documented(client):
    rules = [rule.rule for rule in client.application.url_map.iter_rules()]
    rules = [rule for rule in rules if rule.startswith("/api/v")]
    assert rules
    routes = [rule.replace("<problem:problem>", "PROBLEM") for rule in rules]
    assert [route for route in routes if route not in INTERFACES] == []


def test_the_python_example_in_the_manual_runs(capsys):
    exec(re.search(r"```python\n(.*?)```", INTERFACES, re.S)[1], {})
    verdict_line = capsys.readouterr().out.splitlines()[-1]
    assert verdict_line.startswith("False ")


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_each_link_in_the_manual_leads_to_a_file(path):
    targets = re.findall(r"\]\((?!http)([^)#]+)", PAGES[path])
    assert [target for target in targets if not (path.parent / target).exists()] == []


def anchors(page):
    """Return the anchors that GitHub gives to a page's headings."""
    prose = re.sub(r"```.*?```", "", page, flags=re.S)
    headings = re.findall(r"^#+ (.+)", prose, re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_each_anchor_in_the_manual_leads_to_a_heading(path):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#([^)]+)", PAGES[path]):
        target = path.parent / file if file else path
        assert anchor in anchors(target.read_text()), f"{target.name} has no heading #{anchor}"
