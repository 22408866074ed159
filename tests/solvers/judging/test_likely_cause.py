"""A verdict names a likely cause only if one typical bug explains the whole output."""

from dataclasses import replace
from itertools import permutations

import pytest

import solvers
from tests.solvers.judging.samples import (
    ranking_output,
)
from tests.support import as_text


def shelf(*books):
    """Write an input of one case, from the values on each book's pages."""
    return as_text([[1], [len(books)], map(len, books), *books])


FIVE = shelf([3, 3, 3], [7], [1, 1], [2, 2, 2, 1], [1, 1, 1, 1, 1])
FIVE_TWICE = "2" + FIVE[1:] * 2
FIVE_TIED = "5\n" + "".join(
    f"{g}1 {g}2 {g}3 {g}4 {ballot}\n"
    for g, ballot in zip(
        "abcde", ["1 2 3 4 5", "2 3 4 5 1", "3 4 5 1 2", "4 5 1 2 3", "5 1 2 3 4"], strict=True
    )
)
FIVE_AGREED = "5\n" + "".join(f"{g}1 {g}2 {g}3 {g}4 2 3 4 5 1\n" for g in "abcde")


@pytest.mark.parametrize(
    ("slug", "input", "output", "cause"),
    [
        ("books", FIVE, "2 4 3 1 0", "unstable"),
        ("books", FIVE, "Case 1: 2 4 3 1 0", "unstable"),
        ("books", FIVE, "1 2 0 3 4", "page count"),
        ("books", FIVE, "0 1 3 4 2", "largest"),
        ("books", FIVE, "0 1 2 3 4", "without sorting"),
        ("books", shelf([40000], [4], [3], [2], [1]), "0 4 3 2 1", "16-bit"),
        ("books", shelf([65539], [4], [8], [2], [1]), "4 3 0 1 2", "16-bit"),
        ("ranking", FIVE_TIED, ranking_output("11111", "edcba"), "unstable"),
        ("ranking", FIVE_AGREED, ranking_output("12345", "eabcd"), "ballot"),
    ],
)
def test_the_one_bug_that_fits_a_large_case_is_the_likely_cause(slug, input, output, cause):
    verdict = solvers.check(slug, input, output)
    assert cause in verdict.likely_cause
    assert verdict.likely_cause in verdict.message
    assert verdict.likely_cause not in replace(verdict, likely_cause=None).message


def test_no_cause_is_offered_if_two_bugs_fit():
    one_page_each = shelf([3], [5], [1], [4], [2])
    assert solvers.check("books", one_page_each, "0 1 2 3 4").likely_cause is None


def test_no_cause_is_offered_if_another_case_speaks_against_it():
    assert solvers.check("books", FIVE_TWICE, "1 2 0 3 4\n2 4 1 3 0").likely_cause is None


def test_no_order_of_a_small_case_gets_a_cause():
    four = shelf([3, 3, 3], [7], [1, 1], [2, 2, 2, 1])
    verdicts = [solvers.check("books", four, " ".join(order)) for order in permutations("0123")]
    assert {verdict.likely_cause for verdict in verdicts} == {None}
