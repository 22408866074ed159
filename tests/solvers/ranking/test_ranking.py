"""`ranking` against brute force and its statement, and the inputs that its seeds give."""

import unicodedata
from random import Random

import solvers
from tests.support import as_text, generated_inputs, numbers_in, quick_inputs, seed_hashes

ODD_NAMES = ["007", "five", "Output", "a,b", '"x"', "１２", "-0", "..."]
NAMES_WITH_MODIFIERS = ["e\u0301", "a\u200cb", "ൻ\u200d", "❤\ufe0f"]
CHARACTERS = [c for c in map(chr, range(0x11000)) if unicodedata.category(c)[0] in "LNP"]
"""Letters, numbers and punctuation, of many scripts."""


def oracle(names, ballots):
    """Give each group the rank that is one more than the number of better groups."""
    groups = range(1, len(names) + 1)
    sums = {g: sum(ballot.index(g) + 1 for ballot in ballots) for g in groups}
    ranks = {g: 1 + sum(sums[other] < sums[g] for other in groups) for g in groups}
    return [[str(rank), *names[g - 1]] for rank in groups for g in groups if ranks[g] == rank]


def random_name(rng):
    if rng.random() < 0.4:
        return rng.choice(ODD_NAMES + NAMES_WITH_MODIFIERS)
    characters = rng.choice([CHARACTERS[:85], CHARACTERS[:3000], CHARACTERS])
    return "".join(rng.choices(characters, k=rng.randint(1, 20)))


def test_ranking_agrees_with_brute_force_and_keeps_every_name():
    rng = Random(0)
    for _ in range(300):
        n = rng.randint(1, 6)
        names = [[random_name(rng) for _ in range(4)] for _ in range(n)]
        ballots = [rng.sample(range(1, n + 1), n) for _ in range(n)]
        rows = [[*group, *ballot] for group, ballot in zip(names, ballots, strict=True)]
        text = as_text([[n], *rows])
        solution = solvers.solve("ranking", text)
        lines = oracle(names, ballots)
        assert solution.output == as_text(lines), text
        has_tie = len({line[0] for line in lines}) < n
        assert len(solution.doubts) == (1 if has_tie else 0), text
        assert solution.notes == solution.doubts, text


def test_generated_inputs_of_ranking_follow_the_statement():
    for text in generated_inputs("ranking"):
        assert text.isascii()
        first, *rows = text.splitlines()
        (n,) = numbers_in(first, 1, 1, 10)
        assert len(rows) == n
        for row in rows:
            *names, ballot = row.split(" ", 4)
            assert all(1 <= len(name) <= 20 and name.isprintable() for name in names)
            assert len(set(numbers_in(ballot, n, 1, n))) == n


def test_the_largest_input_of_ranking_is_at_every_limit():
    assert len(solvers.generate("ranking", "largest").split()) == 141


def test_the_first_quick_test_of_ranking_has_a_tie_at_each_end_and_one_of_three():
    first = quick_inputs(solvers.PROBLEMS["ranking"])[0]
    ranks = solvers.solve("ranking", first).output.split()[::5]
    assert " ".join(ranks) == "1 1 3 4 4 4 7 8 9 9"


def test_each_seed_of_ranking_keeps_its_input():
    assert seed_hashes("ranking") == {
        "random": "3fcc8d1936c8",
        "smallest": "60efac624bad",
        "ties": "5177639675bd",
        "all-tied": "ceefc4aa80e6",
        "unanimous": "e62e1c6d0723",
        "odd-names": "a61615a7b2c6",
        "largest": "0904d88c1633",
    }
