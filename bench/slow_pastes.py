"""The pastes of under 1 MB that are slowest to read: known ones, and the worst of a seeded search.

Prints CPU time, and fails if one takes a second.
"""

import sys
import time
from contextlib import suppress
from random import Random
from statistics import median

import solvers
from solvers import PROBLEMS

SIZE, SEARCHED = 999_000, 400
KNOWN = {
    "12,000 lines of a web server's log": "200 GET /index.html ok\n" * 12_000,
    "19,900 blank lines, an input and quotes": "\n" * 19_900 + "1\n1\n1\n1\n> x\n`",
    "499 quoted labels with dashes": f"> Input,{'-' * 188},x\n" * 499,
    "998 short rows and one of 9,000 cells": "a,b,c\n" * 998 + "a," * 9000,
    "10,000 cases under a title, and more": "Set 10000\n10000\n" + "1\n" * 400_000,
    "the same, quoted": "Set 10000\n> 10000\n" + "> 1\n" * 240_000,
    "the same on one line, after a label": "Input 10000 10000 " + "1 " * 490_000,
    "a class of 300 whose heads say nothing": "a," * 304
    + "".join(f"\na,b,c,d,{','.join(map(str, range(1, 301)))}" for _ in range(300)),
    "a class of 300 with a header and worded cells": "Group,Members,"
    + ",".join(f"Choice {place}" for place in range(1, 301))
    + "".join(
        f"\n{group},a{group}. b. c. d.,{','.join(f'Group {other}' for other in range(1, 301))}"
        for group in range(1, 301)
    ),
    "a table of 990 rows and 500 columns": ("a,b,c,d" + ",1" * 496 + "\n") * 990,
    "a table whose cells all differ": "Members,"
    + ",".join(f"Choice {place}" for place in range(1, 301))
    + "".join(f"\na,{','.join(f'x{row * 300 + k}' for k in range(300))}" for row in range(400)),
}
PIECES = [
    *["0", "1", "2", "10000", "-1", "1.", "one", "hundred", "１", "a", "张", "10:30", "@"],
    *["Input", "Output", "Sample", "Copy", "T=", "2nd", "Name", "```"],
    *["1 ", "1,", "a ", "a,", "1;2", *' \t\n\r,;，|>`"-.:#*\u200b\xa0\0'],
]
OPENINGS = [
    "",
    "",
    "1\n",
    "10000\n",
    "Input\n",
    "Set 2\n",
    "1\n100000\n",
    "Name,1st,2nd\n",
    "> 1\n",
]


def generated(seed: int) -> str:
    """Make a paste of a few parts. Each part is one line, repeated many times."""
    rng = Random(seed)
    parts = rng.randint(1, 3)
    text = rng.choice(OPENINGS)
    for _ in range(parts):
        runs = (rng.choice(PIECES) * rng.choice([1, 1, 1, 4, 190, 1400]) for _ in range(4))
        line = "".join(list(runs)[: rng.randint(1, 4)]) + rng.choice(["\n", "\n", "\n", ""])
        room = rng.choice([20_000, SIZE, SIZE]) // parts - 20
        text += line * (room // len(line.encode()))
    return text


def seconds(slug: str, text: str) -> float:
    start = time.process_time()
    with suppress(solvers.InputError):
        solvers.solve(slug, text)
    return time.process_time() - start


def slowest(text: str) -> tuple[float, str]:
    return max((seconds(slug, text), slug) for slug in PROBLEMS)


def cost_of_a_label() -> float:
    """Return how many times slower the largest legal input is between labels than alone."""
    text = solvers.generate("circle", "largest")
    texts = text, f"Sample Input 1\n{text}Sample Output 1\n{solvers.solve('circle', text).output}"
    runs = [[seconds("circle", one) for one in texts] for _ in range(7)]
    return median(labelled / alone for alone, labelled in runs)


def main() -> None:
    timed = {name: slowest(text) for name, text in KNOWN.items()}
    worst, seed = max((slowest(generated(seed)), seed) for seed in range(SEARCHED))
    timed[f"the slowest of {SEARCHED} generated texts, seed {seed}"] = worst
    print("| Paste | Slowest problem | Reading |\n| --- | --- | --: |")
    for name, (took, slug) in timed.items():
        print(f"| {name} | `{slug}` | {took:.2f} s |")
    print(f"\nBetween labels, the largest input takes {cost_of_a_label():.2f} times as long.")
    sys.exit(max(timed.values())[0] >= 1)


if __name__ == "__main__":
    main()
