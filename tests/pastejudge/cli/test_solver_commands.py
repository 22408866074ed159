"""`pastejudge solve`, `check` and `generate`."""

import json
import os
import shlex
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path

import pytest
from click.testing import CliRunner

import solvers
from pastejudge import packs
from pastejudge.cli import main
from tests.packages import need_package
from tests.support import PASTEJUDGE, TESTS, program

ANSWER = TESTS / "pastes/circle-sample.ans"
CHECK = ["check", "circle", str(TESTS / "pastes/circle-sample.txt"), str(ANSWER)]


def pastejudge(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.mark.slow
def test_solve_reads_standard_input_and_writes_utf8_without_loading_flask_or_the_runner():
    env = os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONPROFILEIMPORTTIME": "1"}
    input = "one\n张三 b c d 1".encode("utf-16")
    command = [*PASTEJUDGE, "solve", "ranking"]
    result = subprocess.run(command, input=input, env=env, capture_output=True)
    assert result.returncode == 0
    assert result.stdout.decode() == "1 张三 b c d\n"
    assert b"Note: " in result.stderr
    assert b"numpy" in result.stderr
    assert b"flask" not in result.stderr
    assert b"pastejudge.programs.runner" not in result.stderr


@pytest.mark.parametrize(
    ("input", "output", "status"),
    [
        ("circle-sample.txt", "circle-published.out", 0),
        ("circle-sample.txt", "ranking-gbk.txt", 1),
        ("missing.txt", "circle-published.out", 2),
        ("circle-impossible.txt", "circle-published.out", 3),
    ],
)
def test_check_has_a_checkers_exit_statuses(input, output, status):
    files = TESTS / "pastes" / input, TESTS / "pastes" / output
    assert pastejudge("check", "circle", *files, "unused.ans").exit_code == status


def test_check_in_kattiss_order_does_not_judge_the_answer_file(tmp_path):
    result = pastejudge(*CHECK, tmp_path)
    assert result.exit_code == 2
    assert result.stdout == ""
    assert "Kattis" in result.stderr


@pytest.mark.parametrize("unused", [ANSWER, "", "x" * 5000], ids=["file", "empty", "long"])
def test_check_ignores_an_answer_argument_that_is_not_a_folder(unused):
    assert pastejudge(*CHECK, unused).exit_code == 0


@pytest.mark.parametrize("command", ["solve", "check"])
def test_a_doubt_is_printed_once_and_not_as_a_note(tmp_path, command):
    files = [tmp_path / "in", tmp_path / "out"][: 1 + (command == "check")]
    for file, text in zip(
        files, ["two a b c d 1 2 a b c d 2 1", "1 a b c d 1 a b c d"], strict=False
    ):
        file.write_text(text)
    result = pastejudge(command, "ranking", *files)
    doubt, note, *_ = result.stderr.splitlines()
    assert result.exit_code == 0
    assert doubt.startswith("Doubt: ")
    assert note.startswith("Note: ")


def test_generate_passes_its_options_on_and_refuses_a_size_over_the_limit():
    result = pastejudge("generate", "books", "--family=ties", "--size=3", "--cases=2", "--seed=7")
    assert result.stdout == solvers.generate("books", "ties", 3, 2, 7)
    assert pastejudge("generate", "books", "--size=101").exit_code == 2


@pytest.mark.slow
def test_the_oj_client_accepts_another_right_answer_with_our_checker(tmp_path):
    need_package("onlinejudge_command")
    (tmp_path / "test").mkdir()
    sample = next(test for test in packs.files(solvers.PROBLEMS["circle"]) if "sample" in min(test))
    for name, data in sample.items():
        (tmp_path / "test" / name).write_bytes(data)
    # A fresh cache keeps oj from asking the network for its latest version.
    names = ["online-judge-tools-ng", "online-judge-api-client-ng"]
    known = {name: {"time": int(time.time()), "version": version(name)} for name in names}
    (tmp_path / "online-judge-tools").mkdir()
    (tmp_path / "online-judge-tools/pypi.json").write_text(json.dumps(known))
    tools = Path(sys.executable).parent
    command, checker = shlex.join(program("circle", "none")), "pastejudge check circle"
    result = subprocess.run(
        [tools / "oj", "t", "-c", command, "--judge-command", checker],
        cwd=tmp_path,
        env=os.environ
        | {"XDG_CACHE_HOME": str(tmp_path), "PATH": f"{tools}{os.pathsep}{os.environ['PATH']}"},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0
    assert "test success" in result.stdout
