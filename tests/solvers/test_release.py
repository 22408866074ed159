"""A paste that release 3479cb5 read rightly keeps its answer.

release.tsv is what tests/respellings.py printed for that release. Never change its rows.
"""

import csv

import pytest

from tests import respellings
from tests.support import SLUGS, TESTS

RELEASE = list(
    csv.DictReader((TESTS / "solvers/release.tsv").read_text().splitlines(), delimiter="\t")
)

REFUSED, RIGHT, MISREAD = "refused", "right", "misread"
MENDED = {(REFUSED, RIGHT)}
# For each kind of paste on which we differ from the release: what it gave, and what we give.
CORRECTIONS = {
    "quote marks": MENDED,
    "line numbers": MENDED,
    "Markdown": MENDED,
    "group column": MENDED,
    "header": MENDED,
    "label in another language": MENDED,
    # The release skipped the count as a title, and a case vanished if the rest happened to read.
    "count after a button": MENDED | {(MISREAD, RIGHT)},
    "count with a word": MENDED | {(MISREAD, RIGHT)},
    # The release answered the second sample in place of the first.
    "broken, then a second sample": {(MISREAD, REFUSED)},
    # These leave a whole ballot table, whose n is missing or mistyped. Its ballots give n. The
    # release stumbled over a space after each comma, or took a name such as `007` for the count.
    "commas, labelled": MENDED,
    "no count, tabs": MENDED,
    "a value dropped, commas": MENDED,
    "a letter": MENDED,
    "a line dropped": MENDED,
}


def meaning(outcome):
    return {"-": REFUSED, "=": RIGHT}.get(outcome, MISREAD)


@pytest.mark.parametrize("row", RELEASE, ids=lambda row: row["kind"])
@pytest.mark.slow
def test_every_difference_from_the_release_is_a_known_correction(row):
    differences = {
        (meaning(then), meaning(now))
        for slug in SLUGS
        for then, now in zip(row[slug], respellings.outcomes(row["kind"], slug), strict=True)
        if then != now
    }
    assert differences == CORRECTIONS.get(row["kind"], set())
