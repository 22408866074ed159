import io
import re
import subprocess
import zipfile
from dataclasses import replace

import pytest

import solvers
from pastejudge import packs, wheel
from solvers.generating import testset
from tests.support import PASTEJUDGE, answer, sample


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
    assert "circle, needs that checker" in readme


@pytest.mark.slow
@pytest.mark.parametrize(
    ("slug", "phrases"),
    [
        ("books", ["1 <= pages <= 100", "5 s a test", "256 MiB", "100 points"]),
        ("ranking", ["1 <= name length <= 20", "512 MiB", "as in 1, 1, 3"]),
    ],
)
def test_a_problem_with_one_answer_gets_only_a_readme_for_a_judge(tmp_path, slug, phrases):
    command = [*PASTEJUDGE, "pack", slug, tmp_path, "--judge"]
    subprocess.run(command, check=True, capture_output=True)
    others = [file.name for file in tmp_path.iterdir() if file.suffix not in (".in", ".out")]
    assert others == ["README"]
    readme = " ".join((tmp_path / "README").read_text().split())
    tests = [file.stem for file in tmp_path.glob("*.in")]
    for phrase in *phrases, "no checker is needed", *tests:
        assert readme.count(phrase) == 1, phrase


@pytest.mark.slow
def test_a_judges_readme_puts_each_test_in_the_subtasks_whose_limit_it_meets():
    # Without its largest subtasks, the pack is quick to make.
    circle = solvers.PROBLEMS["circle"]
    small = replace(circle, size=circle.size._replace(high=50), subtasks=circle.subtasks[:3])
    *pairs, extras = packs.files(replace(small, tests=tuple), for_judge=True)
    sizes = {}
    for pair in pairs:
        (name, _), (_, output) = pair.items()
        sizes[name.removesuffix(".in")] = max(len(line.split()) for line in output.splitlines())

    readme, listed = extras["README"].decode(), []
    subtasks = re.findall(r"n <= (\d+), (\d+) points, (\d+) tests.*((?:\n    .+)+)", readme)
    assert [(int(size), int(points)) for size, points, *_ in subtasks] == list(small.subtasks)
    for size, _, count, names in subtasks:
        listed += names.split()
        assert listed == [name for name, n in sizes.items() if n <= int(size)]
        assert len(listed) == int(count)
    assert "Give your judge checker.cpp" in readme
    assert "validation: custom" in readme
    # test_install.py shows that a built package has the same files as this wheel.
    assert extras["checker.cpp"] == unzipped(wheel.data())["solvers/circle/checker.cpp"]
