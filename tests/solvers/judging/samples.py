"""Inputs and helpers that the tests of judging share."""

from tests.support import answer, paste, sample

BOOKS = sample("books")
RANKING = sample("ranking")
CIRCLE = sample("circle")
TIE = paste("ranking-tie.txt")
TIE_ANSWER = paste("ranking-tie.ans").decode()


def ranking_output(ranks, groups):
    """Write an output of `ranking`, where the members of group `a` are a1, a2, a3 and a4."""
    return "".join(f"{rank} {g}1 {g}2 {g}3 {g}4\n" for rank, g in zip(ranks, groups, strict=True))


def edited_answer(slug, **changes):
    """Return the sample's answer with lines replaced. In `line3="{} 4"`, `{}` is the old line."""
    lines = answer(slug).splitlines()
    return "\n".join(changes.get(f"line{k}", "{}").format(old) for k, old in enumerate(lines, 1))


def signs(verdict):
    """Write each case's result as ✓ (right), ✗ (wrong) or ? (not judged)."""
    return "".join({True: "✓", False: "✗", None: "?"}[one.right] for one in verdict.results)
