"""Name the first two books that an output has in the wrong order, and list the typical bugs."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from solvers.books.solve import Sorted
from solvers.judging.mistakes import not_a_permutation
from solvers.problem import Mistake


def judge(answer: Sorted, words: list[str]) -> Mistake | None:
    if mistake := not_a_permutation(words, answer.order, "book"):
        return mistake
    order, totals = list(map(int, words)), answer.totals
    # Two totals out of order say more than two tied books do, so they are looked for first.
    wrong = [
        (totals[a] == totals[b], at)
        for at, (a, b) in enumerate(pairwise(order))
        if (totals[a], a) > (totals[b], b)
    ]
    if not wrong:
        return None
    tied, at = min(wrong)
    a, b = order[at : at + 2]
    if tied:
        reason = (
            f"books {b} and {a} have the same total, {totals[a]}, so they must keep their input "
            f"order, as in a stable sort. Your output has book {a} first."
        )
    else:
        reason = (
            f"your output has book {a} (total {totals[a]}) before book {b} "
            f"(total {totals[b]}), but the smaller total must come first."
        )
        if len(order) > 2 and all(totals[x] >= totals[y] for x, y in pairwise(order)):
            reason += " Your whole line is in order of decreasing total."
    ours = answer.order.index(a), answer.order.index(b)
    return Mistake(reason, (at, at + 1), ours, drawable=True)


def _is_sorted_by(keys: Sequence[int], words: list[str]) -> bool:
    """Return whether a stable sort of the books by these keys would print the words."""
    return list(map(int, words)) == sorted(range(len(keys)), key=keys.__getitem__)


def _only_ties_move(answer: Sorted, words: list[str]) -> bool:
    return [answer.totals[int(word)] for word in words] == sorted(answer.totals)


def _overflows_16_bits(answer: Sorted, words: list[str]) -> bool:
    unsigned = [total % 2**16 for total in answer.totals]
    signed = [(total + 2**15) % 2**16 for total in answer.totals]
    return _is_sorted_by(unsigned, words) or _is_sorted_by(signed, words)


GUESSES: dict[str, Callable[[Sorted, list[str]], bool]] = {
    "your sort is unstable: it does not keep equal totals in their input order": _only_ties_move,
    "your totals overflow a 16-bit type, such as `short`": _overflows_16_bits,
    "your program sorts by page count, not by total": (
        lambda answer, words: _is_sorted_by(answer.pages, words)
    ),
    "your program sorts from the largest total to the smallest": (
        lambda answer, words: _is_sorted_by([-total for total in answer.totals], words)
    ),
    "your program prints the books in their input order, without sorting them": (
        lambda answer, words: _is_sorted_by(range(len(words)), words)
    ),
}
