"""Name the first two books that an output has in the wrong order, and list the typical bugs."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from solvers.books.solve import SortedBooks
from solvers.judging.mistakes import not_a_permutation
from solvers.problem import Mistake


def judge(answer: SortedBooks, tokens: list[str]) -> Mistake | None:
    mistake = not_a_permutation(tokens, answer.order, "book number")
    if mistake:
        return mistake
    order = list(map(int, tokens))
    totals = answer.totals
    wrong_pairs = [
        (totals[first] == totals[second], at)
        for at, (first, second) in enumerate(pairwise(order))
        if (totals[first], first) > (totals[second], second)
    ]
    if not wrong_pairs:
        return None
    # Two different totals in the wrong order show a bigger mistake than a tie does. False sorts
    # before True, so `min` prefers such a pair.
    is_tie, at = min(wrong_pairs)
    first, second = order[at : at + 2]
    if is_tie:
        reason = (
            f"books {second} and {first} have the same total, {totals[first]}. So book {second} "
            f"must come first, as in a stable sort. Your output has book {first} first."
        )
    else:
        reason = (
            f"your output has book {first} (total {totals[first]}) before book {second} "
            f"(total {totals[second]}). The smaller total must come first."
        )
        is_decreasing = all(totals[a] >= totals[b] for a, b in pairwise(order))
        if len(order) > 2 and is_decreasing:
            reason += " Your whole line is in decreasing order, from largest to smallest."
    ours = answer.order.index(first), answer.order.index(second)
    return Mistake(reason, at=(at, at + 1), ours=ours, drawable=True)


def _is_sorted_by(keys: Sequence[int], tokens: list[str]) -> bool:
    """Return whether a stable sort of the books by these keys would print the tokens."""
    return list(map(int, tokens)) == sorted(range(len(keys)), key=keys.__getitem__)


def _only_ties_differ(answer: SortedBooks, tokens: list[str]) -> bool:
    return [answer.totals[int(token)] for token in tokens] == sorted(answer.totals)


def _overflows_16_bits(answer: SortedBooks, tokens: list[str]) -> bool:
    unsigned = [total % 2**16 for total in answer.totals]
    # Each of these is 2**15 more than the signed value, which does not change the order.
    signed = [(total + 2**15) % 2**16 for total in answer.totals]
    return _is_sorted_by(unsigned, tokens) or _is_sorted_by(signed, tokens)


GUESSES: dict[str, Callable[[SortedBooks, list[str]], bool]] = {
    "your sort is unstable, so equal totals do not keep their original order": _only_ties_differ,
    "your totals are too large for a 16-bit type, such as `short`": _overflows_16_bits,
    "your program sorts by page count, not by total": (
        lambda answer, tokens: _is_sorted_by(answer.pages, tokens)
    ),
    "your program sorts from the largest total to the smallest": (
        lambda answer, tokens: _is_sorted_by([-total for total in answer.totals], tokens)
    ),
    "your program prints the books in their original order, without sorting them": (
        lambda answer, tokens: _is_sorted_by(range(len(tokens)), tokens)
    ),
}
