import json
import os
import shlex
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

import solvers
from pastejudge import __main__, packs
from pastejudge.cli import main
from tests.support import PASTEJUDGE, TESTS, program

SAMPLE, ANSWER = TESTS / "pastes/circle-sample.txt", TESTS / "pastes/circle-sample.ans"
SOLVE, CHECK = ["solve", "circle", str(SAMPLE)], ["check", "circle", str(SAMPLE), str(ANSWER)]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs ulimit -v and /dev/full")


def pastejudge(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.mark.slow
def test_solve_reads_standard_input_and_writes_utf8_without_loading_flask():
    env = os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONPROFILEIMPORTTIME": "1"}
    input = "one\n张三 b c d 1".encode("utf-16")
    command = [*PASTEJUDGE, "solve", "ranking"]
    result = subprocess.run(command, input=input, env=env, capture_output=True)
    assert (result.returncode, result.stdout.decode()) == (0, "1 张三 b c d\n")
    assert b"Note: " in result.stderr
    assert b"numpy" in result.stderr
    assert b"flask" not in result.stderr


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
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Kattis's order" in result.stderr


@pytest.mark.parametrize("unused", [ANSWER, "", "x" * 5000], ids=["file", "empty", "long"])
def test_check_ignores_any_other_last_argument(unused):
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
    assert (result.exit_code, doubt[:14], note[:6]) == (0, "Doubt: Some gr", "Note: ")


@on_linux
@pytest.mark.slow
@pytest.mark.parametrize("command", [SOLVE, CHECK])
def test_running_out_of_memory_is_not_a_wrong_answer(command):
    installed = Path(sys.executable).with_name("pastejudge")
    # As the cap rises, memory runs out in loading OpenBLAS, then in our imports, then in reading.
    for mib in range(40, 1000, 20):
        capped = ["sh", "-c", f'ulimit -v {mib << 10}; exec "$@"', "sh", installed, *command]
        result = subprocess.run(capped, capture_output=True, text=True)
        if result.returncode == 0:
            break
        assert (result.returncode, result.stdout) == (70, ""), mib
        assert result.stderr == "pastejudge could not finish. It ran out of memory.\n"
    assert (mib > 40, result.returncode) == (True, 0)


@on_linux
@pytest.mark.slow
def test_a_full_disk_is_not_a_wrong_answer():
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([*PASTEJUDGE, *CHECK], stdout=full, stderr=subprocess.PIPE)
    assert result.returncode == 70
    assert result.stderr == b"pastejudge could not finish. [Errno 28] No space left on device\n"


@pytest.mark.parametrize(("error", "status"), [(ZeroDivisionError, 70), (KeyboardInterrupt, 130)])
def test_a_bug_or_ctrl_c_is_not_a_wrong_answer(monkeypatch, capsys, error, status):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # so that it is put back afterwards
    monkeypatch.setattr(solvers, "check", Mock(side_effect=error))
    monkeypatch.setattr(sys, "argv", ["pastejudge", *CHECK])
    with pytest.raises(SystemExit) as ending:
        __main__.main()
    assert ending.value.code == status
    assert ("Traceback" in capsys.readouterr().err) == (error is ZeroDivisionError)


def test_generate():
    result = pastejudge("generate", "books", "--family=ties", "--size=3", "--cases=2", "--seed=7")
    assert result.stdout == solvers.generate("books", "ties", 3, 2, 7)
    assert pastejudge("generate", "books", "--size=101").exit_code == 2


@pytest.mark.slow
def test_the_oj_client_accepts_another_right_answer_with_our_checker(tmp_path):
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
    assert (result.returncode, "test success" in result.stdout) == (0, True)
