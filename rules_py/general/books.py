"""The party's books: the date, the purse and the ledger."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from rules_py import Records, Refusal, counted, show
from rules_py.core.records import Offer, Section

MOST_CREDITS = 10**15


@dataclass(frozen=True)
class Line:
    """Credits in, or out if negative."""

    day: int
    memo: str
    credits: int


@dataclass(frozen=True)
class Books:
    """The purse is never stored: it is what the ledger adds up to."""

    day: int = 1
    opening_purse: int = 0
    ledger: tuple[Line, ...] = ()
    unbilled_days: int = 0
    """Days gone by for which the ship's running costs have yet to be paid."""

    @property
    def purse(self) -> int:
        """Credits in hand."""
        return self.opening_purse + sum(line.credits for line in self.ledger)


BOOKS = Section(
    "general.books",
    "Books",
    Books(),
    calculator="books",
    summary=lambda books: f"Day {books.day}, {counted(books.purse, 'credit')} in the purse",
    offers=lambda books: (
        [Offer("general.books.purse", books.purse)] if 0 <= books.purse <= MOST_CREDITS else []
    ),
)


class Posting(NamedTuple):
    """Credits to enter in the ledger today."""

    memo: str
    credits: int


def post(
    records: Records, *postings: Posting, days: int = 0, billed: int = 0, overdraw: bool = False
) -> Records:
    """Enter credits in the ledger and then let days pass. The purse must cover the net cost.

    `billed` is how many days of the ship's running costs this settles.
    """
    books = records[BOOKS]
    cost = -sum(posting.credits for posting in postings)
    if cost > max(books.purse, 0) and not overdraw:
        raise Refusal(
            f"That costs {show(cost)} credits and the purse holds {show(books.purse)}. "
            "Add credits in the party's books first.",
            remedy="books",
        )
    lines = tuple(Line(books.day, *posting) for posting in postings if posting.credits)
    unbilled = max(books.unbilled_days + days - billed, 0)
    after = replace(
        books, day=books.day + days, ledger=books.ledger + lines, unbilled_days=unbilled
    )
    return records.with_(BOOKS, after)
