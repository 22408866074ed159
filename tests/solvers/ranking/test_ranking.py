from hypothesis import given
from hypothesis import strategies as st

import solvers
from tests import oracles

NAMES = st.sampled_from(
    [
        "007",
        "five",
        "Output",
        "a,b",
        '"x"',
        "１２",
        "-0",
        "...",
        "e\u0301",
        "a\u200cb",
        "ൻ\u200d",
        "❤\ufe0f",
    ]
) | st.text(st.characters(categories=["L", "N", "P"]), min_size=1, max_size=20)


@given(st.data(), st.integers(1, 6))
def test_agrees_with_brute_force_and_keeps_every_name(data, n):
    names = [[data.draw(NAMES) for _ in range(4)] for _ in range(n)]
    ballots = [data.draw(st.permutations(range(1, n + 1))) for _ in range(n)]
    rows = [[*team, *ballot] for team, ballot in zip(names, ballots, strict=True)]
    solution, lines = (
        solvers.solve("ranking", oracles.text([[n], *rows])),
        oracles.ranking(names, ballots),
    )
    assert solution.output == oracles.text(lines)
    tied = len({line[0] for line in lines}) < n
    assert ["1, 1, 3" in note for note in solution.notes] == [True] * tied
