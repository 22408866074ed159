"""python -m bench.mutants [PROBLEM...] prints a table, and fails if the tests catch too few."""

from __future__ import annotations

import gc
import resource
import sys
from random import Random

from bench.mutants.edits import mutants
from bench.mutants.pools import POOLS
from bench.mutants.running import passes
from solvers import PROBLEMS
from solvers.generating import drafts, testset
from tests.servers import ROOT

SET_SHARE, QUICK_SHARE = 0.99, 0.95
LARGEST_N = 100
"""Larger tests are left out, so that no mutant is caught just for being slow."""


def measure(slug: str, name: str, source: str) -> bool:
    """Print a program's row, and the mutants not caught. Return whether enough were caught."""
    problem = PROBLEMS[slug]
    pool = list(POOLS[slug](Random(0)))
    small = [test for test in testset.tests(problem) if test.size <= LARGEST_N]
    tests = [drafts.to_text(problem, test.drafts) for test in small]
    quick = testset.quick_tests(problem)

    def fails(program: str, inputs: list[str]) -> bool:
        return not all(passes(slug, program, input) for input in inputs)

    if fails(source, pool + tests):
        sys.exit(f"{name} is itself wrong.")
    gc.freeze()  # or a collection that visits the solved pool could use up a mutant's time
    every = list(mutants(source))
    wrong = [mutant for mutant in every if fails(mutant.source, pool)]
    subtle = sum(not fails(mutant.source, [problem.sample]) for mutant in wrong)
    missed = [mutant for mutant in wrong if not fails(mutant.source, tests)]
    caught = [{mutant for mutant in wrong if fails(mutant.source, [test.input])} for test in quick]
    by_set = 1 - len(missed) / len(wrong)
    by_quick = len(set().union(*caught)) / len(wrong)
    by_each_quick = [len(some) for some in caught]
    in_first_subtask = [
        some for some, test in zip(caught, quick, strict=True) if test.subtask == quick[0].subtask
    ]
    by_first_subtask = len(set().union(*in_first_subtask)) / len(wrong)
    print(
        f"| {name} | {len(every)} | {len(wrong)} | {subtle} | {by_set:.1%} | {by_quick:.1%} "
        f"| {by_first_subtask:.1%} | {', '.join(map(str, by_each_quick))} |",
        flush=True,
    )
    for mutant in missed:
        print(f"Not caught: {mutant.edit}", file=sys.stderr)
    is_first_the_best = by_each_quick[0] == max(map(len, in_first_subtask))
    return by_set >= SET_SHARE and by_quick >= QUICK_SHARE and is_first_the_best


def main() -> None:
    if sys.platform == "linux":  # a mutant may well ask for 1 << (1 << 40)
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
    heads = "Mutants", "Wrong", "Pass the sample", "Test set", "Quick tests", "Subtask 1", "Each"
    print(f"| Program | {' | '.join(heads)} |")
    print("| --- |" + " ---: |" * len(heads))
    results = []
    for slug in sys.argv[1:] or POOLS:
        if slug not in POOLS:
            sys.exit(f"There is no pool of inputs for {slug}. Add one to bench/mutants/pools.py.")
        results.append(measure(slug, f"`{slug}`", PROBLEMS[slug].reference))
        for path in sorted((ROOT / "tests/solutions").glob(f"{slug}_*.py")):
            results.append(measure(slug, f"`{path.stem}`", path.read_text(encoding="utf-8")))
    if not all(results):
        sys.exit(
            f"The test set must catch {SET_SHARE:.0%}, the quick tests {QUICK_SHARE:.0%}, "
            "and the first of them the most in its subtask."
        )


main()
