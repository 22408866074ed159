"""The tests as a folder, as a zip, and for another judge."""

import io
import os
import re
import subprocess
import zipfile
from dataclasses import replace

import pytest

import solvers
from pastejudge import packs, wheel
from solvers.generating import testset
from tests.support import PASTEJUDGE, answer, need, sample


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as folder:
        return {name: folder.read(name) for name in folder.namelist()}


@pytest.mark.slow
def test_the_command_writes_the_same_tests_as_the_zip(tmp_path):
    subprocess.run([*PASTEJUDGE, "pack", "ranking", tmp_path], check=True, capture_output=True)
    written = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    contents = unzipped(packs.zipped(solvers.PROBLEMS["ranking"], 10**6))
    assert b"holds every test" in contents.pop("README")
    assert written == contents
    pair = [written[name].decode() for name in sorted(written) if "sample" in name]
    assert pair == [sample("ranking"), answer("ranking")]


@pytest.mark.slow
@pytest.mark.parametrize("most", [5_000, 100_000])
def test_a_zip_keeps_to_its_size_and_names_each_test_that_it_leaves_out(most):
    circle = solvers.PROBLEMS["circle"]
    data = packs.zipped(circle, most)
    assert most / 2 < len(data) <= most
    contents = unzipped(data)
    readme = contents.pop("README").decode()
    kept = [name.removesuffix(".in") for name in contents if name.endswith(".in")]
    left_out = re.findall(r"^ +(\S+) \(n = \d+\)$", readme, re.M)
    assert kept + left_out == [test.name for test in testset.tests(circle)]
    # oj refuses a folder that holds a file with any other extension.
    assert set(contents) == {name + end for name in kept for end in (".in", ".out")}
    assert f"pastejudge check circle {kept[0]}.in" in readme
    assert "many right answers" in readme


@pytest.mark.slow
@pytest.mark.parametrize(
    ("slug", "phrases"),
    [
        ("books", ["1 <= pages <= 100", " 5 s ", "256 MiB", "100 points"]),
        ("ranking", ["1 <= name length <= 20", "512 MiB", "A note on some tests"]),
    ],
)
def test_a_problem_with_one_answer_gets_only_a_readme_for_a_judge(tmp_path, slug, phrases):
    command = [*PASTEJUDGE, "pack", slug, tmp_path, "--judge"]
    subprocess.run(command, check=True, capture_output=True)
    others = [file.name for file in tmp_path.iterdir() if file.suffix not in (".in", ".out")]
    assert others == ["README"]
    readme = " ".join((tmp_path / "README").read_text().split())
    for phrase in *phrases, "case_sensitive":
        assert phrase in readme


@pytest.fixture
def small_circle():
    """Return `circle` without its largest subtasks, so that its pack is quick to make."""
    circle = solvers.PROBLEMS["circle"]
    size = circle.size._replace(high=50)
    return replace(circle, size=size, subtasks=circle.subtasks[:3], tests=tuple)


@pytest.mark.slow
def test_a_judges_readme_gives_each_subtask_the_tests_within_its_limit(small_circle):
    *pairs, extras = packs.files(small_circle, for_judge=True)
    sizes = {}
    for pair in pairs:
        (name, _), (_, output) = pair.items()
        sizes[name.removesuffix(".in")] = max(len(line.split()) for line in output.splitlines())

    readme = extras["README"].decode()
    subtasks = re.findall(r"n <= (\d+), (\d+) points, from (\S+) to (\S+)", readme)
    assert [(int(size), int(points)) for size, points, *_ in subtasks] == list(
        small_circle.subtasks
    )
    for size, _, first, last in subtasks:
        in_range = [name for name in sizes if first <= name <= last]
        assert in_range == [name for name, n in sizes.items() if n <= int(size)]
    # test_install.py shows that a built package has the same files as this wheel.
    assert extras["checker.cpp"] == unzipped(wheel.data())["solvers/circle/checker.cpp"]


@pytest.mark.slow
def test_the_readmes_commands_set_up_hustoj_and_a_kattis_package(small_circle, tmp_path):
    need("g++", hint="install g++ to build the checker")
    for group in packs.files(small_circle, for_judge=True):
        for name, data in group.items():
            (tmp_path / name).write_bytes(data)
    tests = sorted(file.stem for file in tmp_path.glob("*.in"))
    data = tmp_path / "hustoj"
    data.mkdir()
    _, steps = (tmp_path / "README").read_text().split("SET UP HUSTOJ")
    script = "\n".join(re.findall(r"^    (\S.*)", steps, re.M))
    env = os.environ | {"DATA": str(data)}
    subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=env, check=True)

    last = tests[-1]
    spj = subprocess.run(["./spj", f"{last}.in", f"{last}.out", f"{last}.out"], cwd=data)
    assert spj.returncode == 0
    package = tmp_path / "package"
    for suffix in "in", "ans":
        assert sorted(file.stem for file in package.glob(f"data/*/*.{suffix}")) == tests
    assert len(list(package.glob("data/sample/*"))) == 2
    assert "validation: custom" in (package / "problem.yaml").read_text().splitlines()
    assert (package / "output_validators/checker/checker.cpp").exists()
