"""Print the processor time of the verdicts on the outputs that cost most. Linux only."""

import resource
import time
from collections.abc import Iterator
from random import Random

import solvers
from solvers.circle.format import CircleDraft
from solvers.generating import drafts
from solvers.judging.verdict import judge
from solvers.limits import MAX_CASES, MAX_OUTPUT
from solvers.solution import Solution


def outputs() -> Iterator[tuple[str, Solution, list[str]]]:
    rng = Random(0)
    hidden = [CircleDraft(rng.sample(range(1, 21), 20), 0) for _ in range(MAX_CASES)]
    text = drafts.to_text(solvers.PROBLEMS["circle"], hidden)
    many = solvers.solve("circle", text)
    right = many.output.splitlines()
    wrong = [" ".join(line.split()[::-1]) for line in right]
    yield "10,000 cases, all right", many, right
    yield "10,000 cases, all wrong", many, wrong
    yield "10,000 cases, all wrong and one missing", many, wrong[1:]
    yield "10,000 cases, each after a debug line", many, [f"debug\n{line}" for line in right]
    yield "100,000 lines of the input", many, text.splitlines()[:99_999]
    yield "10,000 cases, each after a prompt", many, [f"n: {line}" for line in right]
    lines = range(99_999)
    yield "100,000 different lines of numbers", many, [f"{'1 2 ' * 5}{line}" for line in lines]
    yield (
        "100,000 different lines with a prompt",
        many,
        [f"好{line}:{'1 2 ' * 5}" for line in lines],
    )
    yield "1.5 million lines", many, ["1"] * (MAX_OUTPUT // 2)
    yield (
        "Ten huge words, and the last case",
        many,
        [*(c * 250_000 for c in "abcdefghij"), right[-1]],
    )
    yield "One line of 1.5 million values", many, ["x " + "1 " * (MAX_OUTPUT // 2 - 1)]
    yield "One line of 1 million values between words", many, ["1x " * (MAX_OUTPUT // 3 - 1)]
    yield "One line of 380,000 different words", many, [" ".join(f"{k}x" for k in range(380_000))]
    tiny = solvers.solve("circle", "2\n1\n2\n1\n")
    yield "One line of 1 million answers between words", tiny, ["1x " * (MAX_OUTPUT // 3 - 1)]
    shelves = solvers.solve("books", "2\n" + ("100000\n" + "1 " * 10**5 + "\n" + "7\n" * 10**5) * 2)
    yield "5 wrong lines of 100,000 books", shelves, [" ".join(map(str, range(10**5)[::-1]))] * 5


def main() -> None:
    print("| Output | Verdict |\n| --- | --: |")
    for name, solution, lines in outputs():
        output, start = "\n".join(lines), time.process_time()
        judge(solution, output)
        print(f"| {name} | {time.process_time() - start:.1f} s |", flush=True)
    print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MiB")


if __name__ == "__main__":
    main()
