"""Fixtures that build and run real programs."""

from contextlib import ExitStack
from pathlib import Path

import pytest

import solvers
from pastejudge.programs.choosing import open_from_arguments
from pastejudge.programs.judged_run import Rules, SolvedInput
from pastejudge.programs.runner import open_runner
from tests.support import need

BOOKS = solvers.PROBLEMS["books"]
ONE_BOOK = SolvedInput.of(BOOKS, "1\n1\n1\n1\n")  # the answer is 0


@pytest.fixture
def run_source(built):
    """Build a source file, run it on an input whose answer is 0, and return the judged run."""
    need("g++", hint="install g++ to test C and C++ programs")

    def run_source(name, code=None, memory_mib=None, encoding="utf-8", headers=()):
        if code:
            Path(name).write_text(code, encoding)
        program = built([name, *headers], memory_mib)
        result = program.run_on(ONE_BOOK)
        return program.investigate(result) if result.failed else result

    return run_source


@pytest.fixture
def built(folder):
    """Open the program for `books` that these words stand for."""
    books = solvers.PROBLEMS["books"]
    with ExitStack() as stack:
        yield lambda words, memory_mib=None: stack.enter_context(
            open_from_arguments(books, words, Rules.of(books, 600, memory_mib), print)
        )


@pytest.fixture
def runner():
    with open_runner() as runner:
        yield runner
