"""The tests of `books` catch the mistakes that only a C++ program makes."""

import subprocess

import pytest

import solvers
from tests.support import TESTS, need, quick_inputs

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def cpp_passes(tmp_path_factory):
    program = tmp_path_factory.mktemp("books") / "a.out"
    compiler = need("g++", hint="install a C++ compiler")
    subprocess.run([compiler, TESTS / "programs/books_mistakes.cpp", "-o", program], check=True)

    def cpp_passes(mistake, input):
        run = subprocess.run([program, mistake], input=input.encode(), capture_output=True)
        return run.returncode == 0 and solvers.check("books", input, run.stdout).accepted

    return cpp_passes


@pytest.mark.parametrize(
    "mistake",
    ["none", "std-sort", "short", "unsigned-short", "never-shrinks", "99-books", "99-pages"],
)
def test_the_quick_tests_pass_a_cpp_program_only_if_it_has_no_mistake(cpp_passes, mistake):
    quick = quick_inputs(solvers.PROBLEMS["books"])
    assert all(cpp_passes(mistake, text) for text in quick) == (mistake == "none")


def test_the_family_ties_catches_std_sort_at_its_own_size(cpp_passes):
    size = solvers.PROBLEMS["books"].families["ties"].size
    texts = [solvers.generate("books", "ties", size, seed=seed) for seed in range(20)]
    assert not any(cpp_passes("std-sort", text) for text in texts)
