"""What tests in several folders share."""

import csv
import html
import io
import os
import re
import shutil
import sys
from functools import cache
from pathlib import Path

import pytest

import solvers
from solvers.generating.testset import quick_tests

TESTS = Path(__file__).parent
PASTEJUDGE = [sys.executable, "-m", "pastejudge"]
SLUGS = list(solvers.PROBLEMS)
INDEX, SHEETS = (
    list(csv.DictReader((TESTS / name / "index.tsv").read_text().splitlines(), delimiter="\t"))
    for name in ("pastes", "sheets")
)


def sheet(name):
    return (TESTS / "sheets" / name).read_text(encoding="utf-8")


def paste(name):
    return (TESTS / "pastes" / name).read_bytes()


def sample(slug):
    return paste(f"{slug}-sample.txt").decode()


def answer(slug):
    return paste(f"{slug}-sample.ans").decode()


def quick_inputs(problem):
    return [test.input for test in quick_tests(problem)]


def program(slug, mistake):
    """The command for one of the programs in programs/. The mistake `none` is a right one."""
    return [sys.executable, "-S", str(TESTS / "programs" / f"{slug}.py"), mistake]


@cache
def largest():
    """The largest legal input, and its answer."""
    text = solvers.generate("circle", "largest")
    return text, solvers.solve("circle", text).output


def medium(seed=0):
    """An input that is too long for a self-contained link."""
    return solvers.generate("circle", size=100, seed=seed)


def upload(data):
    return io.BytesIO(data if isinstance(data, bytes) else data.encode()), "paste.txt"


def link_to(client, slug, input, output=None):
    files = {"input_file": upload(input)} | (
        {} if output is None else {"output_file": upload(output)}
    )
    response = client.post(f"/p/{slug}", data=files)
    assert response.status_code == 303, response.text
    return response.location


def box(response, name="input"):
    """What a text box of the form holds."""
    found = re.search(rf'<textarea id="{name}".*?>\n(.*?)</textarea>', response.text, re.S)
    return html.unescape(found[1])


def reading_buttons(response):
    """Return the value of each button that chooses a reading."""
    return [
        html.unescape(one) for one in re.findall(r'name="reading" value="(.*?)"', response.text)
    ]


def action(response):
    return html.unescape(re.search(r'<form id="solve".*?action="(.*?)"', response.text)[1])


def need(*names, hint):
    """The path of the first of these programs that is installed. In CI, one has to be."""
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} was not found: {hint}")
    return found
