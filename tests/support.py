"""Helpers that tests in several folders share."""

import csv
import html
import io
import os
import re
import shutil
import sys
from functools import cache
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest

import solvers
from solvers.generating import drafts, testset

TESTS = Path(__file__).parent
PYTHON = ["env", f"PYTHONPATH={TESTS.parent}", sys.executable]
"""A Python that can import our code from any folder, even if the package is not installed."""
PASTEJUDGE = [*PYTHON, "-m", "pastejudge"]
SLUGS = list(solvers.PROBLEMS)
"""Every problem. A test over these may use only what a `Problem` gives, whatever its shape."""
THREE_PROBLEMS = ["books", "ranking", "circle"]
"""For a test that relies on the shape of these problems, such as an answer with several values."""


def _read_index(folder):
    lines = (TESTS / folder / "index.tsv").read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(lines, delimiter="\t"))


INDEX = _read_index("pastes")
SHEETS = _read_index("sheets")


def sheet(name):
    return (TESTS / "sheets" / name).read_text(encoding="utf-8")


def paste(name):
    return (TESTS / "pastes" / name).read_bytes()


def sample(slug):
    return solvers.PROBLEMS[slug].sample


def answer(slug):
    """Return the answer to the problem's sample."""
    return solvers.solve(slug, sample(slug)).output


def as_text(rows):
    """Write each row of values on a line of its own."""
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def assert_legal(slug, text):
    """Assert that an input has an answer, is in the judge's layout, and is within its limits."""
    solution = solvers.solve(slug, text)
    assert solution.write_input() == text
    assert not solution.limit_notes


def numbers_in(line, count, low, high):
    """Assert that a line has `count` plainly written numbers in a range, and return them."""
    values = list(map(int, line.split()))
    assert " ".join(map(str, values)) == line
    assert len(values) == count
    assert low <= min(values) <= max(values) <= high
    return values


def generated_inputs(slug):
    """Yield many inputs of a problem: from its families, its test set, and shrinking."""
    problem = solvers.PROBLEMS[slug]
    for family in problem.families:
        for size in [problem.size.high] if family == "largest" else [1, 2, 7, problem.size.high]:
            yield solvers.generate(slug, family, size, seed=size)
    for test in testset.tests(problem):
        if test.size <= 200:
            yield drafts.to_text(problem, test.drafts)
    for family in problem.sized_families:
        yield from tried_while_shrinking(problem, family)


def tried_while_shrinking(problem, family):
    """Return the inputs that shrinking tries, for a program that fails at random."""
    rng = Random(0)
    tried = []

    def fails(candidate):
        tried.append(drafts.to_text(problem, candidate))
        assert len(tried) < 10_000, "Shrinking does not end. Is each of `smaller`'s drafts simpler?"
        return rng.random() < 0.3

    start = drafts.from_seed(problem, family, problem.size.clamp(6), min(2, problem.max_cases), 0)
    drafts.shrink(problem, start, fails)
    return tried


def seed_hashes(slug):
    """Map each family to a hash of a few of its inputs.

    People share a test by its seed, so a hash must never change once it is released.
    """
    problem = solvers.PROBLEMS[slug]
    size = problem.size
    sizes_cases_seeds = [
        (size.clamp(8), 1, 0),
        (size.low, 1, 1),
        (size.clamp(size.high // 10 + 7), problem.max_cases, -5),
    ]
    hashes = {}
    for family in problem.families:
        chosen = sizes_cases_seeds[:1] if family == "largest" else sizes_cases_seeds
        text = "".join(solvers.generate(slug, family, *arguments) for arguments in chosen)
        hashes[family] = sha256(text.encode()).hexdigest()[:12]
    return hashes


def quick_inputs(problem):
    return [test.input for test in testset.quick_tests(problem)]


def program(slug, mistake):
    """Return the command for a program in programs/. With the mistake `none`, it is right."""
    return [sys.executable, "-S", str(TESTS / "programs" / f"{slug}.py"), mistake]


@cache
def largest():
    """Return the largest legal input of `circle`, and its answer."""
    text = solvers.generate("circle", "largest")
    return text, solvers.solve("circle", text).output


def medium(seed=0):
    """Return an input of `circle` that is too long for a self-contained link."""
    return solvers.generate("circle", size=100, seed=seed)


def upload(data):
    return io.BytesIO(data if isinstance(data, bytes) else data.encode()), "paste.txt"


def link_to(client, slug, input, output=None):
    """Send the form, and return the link to the result."""
    files = {"input_file": upload(input)}
    if output is not None:
        files["output_file"] = upload(output)
    response = client.post(f"/p/{slug}", data=files)
    assert response.status_code == 303, response.text
    return response.location


def box(response, name="input"):
    """Return the text in one of the form's boxes."""
    found = re.search(rf'<textarea id="{name}".*?>\n(.*?)</textarea>', response.text, re.S)
    return html.unescape(found[1])


def reading_buttons(response):
    """Return the value of each button that chooses a reading."""
    return [
        html.unescape(one) for one in re.findall(r'name="reading" value="(.*?)"', response.text)
    ]


def action(response):
    """Return the address that the form is sent to."""
    return html.unescape(re.search(r'<form id="solve".*?action="(.*?)"', response.text)[1])


def need(*names, hint):
    """Return the path of the first installed program. With none, skip the test, or fail in CI."""
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} was not found: {hint}")
    return found
