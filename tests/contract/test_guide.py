"""The steps in CONTRIBUTING.md add a problem that has its pages and passes the shared tests."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.support import TESTS, need

ROOT = TESTS.parent


@pytest.mark.slow
def test_a_problem_that_is_added_by_the_guide_passes_the_shared_tests(tmp_path):
    shell = need("sh", hint="the guide's commands need a POSIX shell")
    for folder in "solvers", "pastejudge", "templates", "static", "tests":
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)

    guide = (ROOT / "CONTRIBUTING.md").read_text(encoding="utf-8")
    commands = re.search(r"NAME=inversions\n(.*?)```", guide, re.S)[1]
    subprocess.run([shell, "-ec", f"NAME=newcomer\n{commands}"], cwd=tmp_path, check=True)
    init = tmp_path / "solvers/__init__.py"
    source = init.read_text(encoding="utf-8")
    init.write_text(source.replace("_SLUGS = [", '_SLUGS = ["newcomer", '), encoding="utf-8")

    command = [sys.executable, "-m", "pytest", "-v", "tests/solvers", "-k", "newcomer"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
    assert "test_the_problems_page_opens[newcomer] PASSED" in run.stdout
