"""What else a sheet may mean. Doubt is the default: only a plain sheet has none.

A plain sheet has at most one header row, whose heads count the places and name the members in so
many words. Its other columns are a group column that is headed as one, dates and addresses.
Dates need that group column, as a form lists its rows in the order in which they were sent.
Four names and a ballot, with no header, are plain too.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solvers.errors import listed, quote
from solvers.pastes.sheets import heads
from solvers.pastes.sheets.choices import Order, Sheet
from solvers.pastes.sheets.columns import Column
from solvers.pastes.sheets.guess import Guess
from solvers.ranking.rules import MEMBERS


class Doubt(NamedTuple):
    text: str
    columns: Sequence[Column] = ()
    """Those whose role the user must choose."""
    is_on_order: bool = False


def doubts(guess: Guess, sheet: Sheet) -> Iterator[Doubt]:
    """`sheet` is the table as that guess reads it."""
    others = [one for one in guess.others if not one.is_date_or_address]
    has_more = guess.headers or guess.title or guess.groups or guess.others
    is_bare = not has_more and all(one.at < guess.table.ballot.start for one in guess.members)
    if not _order_is_plain(guess, is_bare):
        yield Doubt(_on_order(guess, sheet), is_on_order=True)
    if guess.groups and not heads.GROUP.fullmatch(guess.groups.head):
        text = (
            f"We took {guess.groups} for the groups’ numbers. It may number something else, such "
            "as the responses or the talks."
        )
        yield Doubt(text, [guess.groups])
    if unsaid := [one for one in guess.members if not is_bare and not heads.says_member(one.head)]:
        text = f"We took {listed(unsaid, MEMBERS)} for members. One may be a topic or the like."
        yield Doubt(text, unsaid if guess.headers or len(unsaid) > MEMBERS else ())
    if others:
        order = "" if guess.groups else ", and took the rows as groups 1, 2 and so on"
        which = "It" if len(others) == 1 else "One"
        text = (
            f"We ignored {listed(others, 6)}{order}. {which} may hold groups’ numbers or members."
        )
        # Only a column that tells every row from the others can.
        yield Doubt(text, [one for one in others if len(set(one.cells) - {""}) == len(one.cells)])
    if not guess.groups and len(guess.rows) > 1 and any(one.has_dates for one in guess.others):
        yield Doubt(
            "We took the rows as groups 1, 2 and so on, since no column numbers them. But they "
            "have times, so they may stand in the order in which they were sent."
        )
    if guess.separator == " " and any(_has_spaced_cell(row.text) for row in guess.rows):
        yield Doubt("We took spaces to part the names, as tabs do. Two words may be one person.")


def _order_is_plain(guess: Guess, is_bare: bool) -> bool:
    if guess.among_words:
        return False
    return is_bare or (len(guess.headers) == 1 and guess.places == [*range(1, guess.table.n + 1)])


def _on_order(guess: Guess, sheet: Sheet) -> str:
    order, other = "best to worst", "worst to best"
    if sheet.choices.order is Order.WORST_FIRST:
        order, other = other, order
    numbers = sheet.ballot_numbers(sheet.used[0])
    example = ""
    if numbers:
        first = sheet.best_first(numbers, sheet.choices.order)[0]
        shown = quote(" ".join(map(str, numbers[:40])), 30)
        example = f", so {shown} on line {guess.rows[0].line} puts group {first} first"
    return (
        f"We took each ballot to list the groups from {order}{example}. It may instead run from "
        f"{other}, or give each group’s place."
    )


def _has_spaced_cell(line: str) -> bool:
    return "\t" in line and any(len(cell.split()) > 1 for cell in line.split("\t")[:MEMBERS])
