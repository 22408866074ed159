"""A failure of our own never has the exit status of a verdict."""

import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

import solvers
from pastejudge import __main__
from tests.support import PASTEJUDGE, TESTS

SAMPLE = TESTS / "pastes/circle-sample.txt"
SOLVE = ["solve", "circle", str(SAMPLE)]
CHECK = ["check", "circle", str(SAMPLE), str(TESTS / "pastes/circle-sample.ans")]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs ulimit -v and /dev/full")


@on_linux
@pytest.mark.slow
@pytest.mark.parametrize("command", [SOLVE, CHECK])
def test_running_out_of_memory_is_not_a_wrong_answer(command):
    # As the cap rises, memory runs out in loading OpenBLAS, then in our imports, then in reading.
    for mib in range(40, 1000, 20):
        capped = ["sh", "-c", f'ulimit -v {mib << 10}; exec "$@"', "sh", *PASTEJUDGE, *command]
        result = subprocess.run(capped, capture_output=True, text=True)
        if result.returncode == 0:
            break
        assert result.returncode == 70, mib
        assert result.stdout == "", mib
        assert "out of memory" in result.stderr
    assert mib > 40
    assert result.returncode == 0


@on_linux
@pytest.mark.slow
def test_a_full_disk_is_not_a_wrong_answer():
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([*PASTEJUDGE, *CHECK], stdout=full, stderr=subprocess.PIPE)
    assert result.returncode == 70
    assert b"No space left on device" in result.stderr


@pytest.mark.parametrize(("error", "status"), [(ZeroDivisionError, 70), (KeyboardInterrupt, 130)])
def test_a_bug_or_ctrl_c_is_not_a_wrong_answer(monkeypatch, capsys, error, status):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # so that it is put back afterwards
    monkeypatch.setattr(solvers, "check", Mock(side_effect=error))
    monkeypatch.setattr(sys, "argv", ["pastejudge", *CHECK])
    with pytest.raises(SystemExit) as ending:
        __main__.main()
    assert ending.value.code == status
    assert ("Traceback" in capsys.readouterr().err) == (error is ZeroDivisionError)
