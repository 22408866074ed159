"""`subarray` against brute force, and the inputs that its seeds give."""

from random import Random

import solvers
from tests.support import as_text, seed_hashes


def oracle(values):
    """Try every start and every end."""
    n = len(values)
    return max(sum(values[start:stop]) for start in range(n) for stop in range(start + 1, n + 1))


def test_subarray_agrees_with_brute_force():
    rng = Random(0)
    for _ in range(300):
        values = [rng.randint(-9, 9) for _ in range(rng.randint(1, 8))]
        text = as_text([[1], [len(values)], values])
        assert solvers.solve("subarray", text).output == f"{oracle(values)}\n", text


def test_each_seed_of_subarray_keeps_its_input():
    assert seed_hashes("subarray") == {
        "random": "727fd89d6b12",
        "all-negative": "bb714eecd266",
        "largest": "7d6dc08d7152",
    }
