"""The party's purse and ledger."""

from itertools import accumulate
from typing import Annotated

from rules_py import (
    Action,
    Block,
    Export,
    Input,
    Note,
    Records,
    Result,
    Table,
    Value,
    calculator,
    show,
)
from rules_py.general.books import BOOKS, MOST_CREDITS, Books, Line, Posting, post
from rules_py.general.spreadsheet import spreadsheet

_HEADINGS = ("Day", "For", "Credits", "Purse")
_LINES_SHOWN = 50


@calculator("The party's books")
def books(
    records: Records,
    memo: Annotated[str, Input("For", blank="What it was for")] = "",
    amount: Annotated[
        int | None, Input(unit="credits", least=0, most=MOST_CREDITS, blank="in or out")
    ] = None,
    days: Annotated[int | None, Input("Days that pass", least=0, most=10_000, blank="none")] = None,
) -> Result:
    """The party's money and the date: add credits to the purse, pay them out, see the ledger."""
    kept = records[BOOKS]

    def enter(key: str, label: str, change: int) -> Action:
        posting = Posting(memo or "Entered by hand", change)
        blank = {"memo": "", "amount": "", "days": ""}
        return Action(key, label, lambda: post(records, posting, days=days or 0), blank)

    blocks: list[Block] = [
        Value("purse", "Purse", kept.purse, "cr", lead=True),
        Value("day", "Day", kept.day, lead=True),
    ]
    if amount:
        blocks.append(enter("receive", f"Receive {show(amount)} credits", amount))
        blocks.append(enter("pay", f"Pay {show(amount)} credits", -amount))
    elif days:
        blocks.append(enter("wait", f"Go on to day {show(kept.day + days)}", 0))
    else:
        blocks.append(Note("Type an amount to receive or pay it, or some days to let them pass."))
    if rows := _rows(kept):
        title = f"The last {_LINES_SHOWN} lines" if len(rows) > _LINES_SHOWN else "Ledger"
        blocks.append(Table(title, _HEADINGS, rows[: -_LINES_SHOWN - 1 : -1]))
        blocks.append(Export("The whole ledger", "ledger.csv", ledger_csv(kept)))
    return Result(blocks)


def ledger_csv(kept: Books) -> str:
    """The ledger for a spreadsheet."""
    return spreadsheet(_HEADINGS, _rows(kept))


def _rows(kept: Books) -> list[tuple[int, str, int, int]]:
    opening = [Line(1, "Opening purse", kept.opening_purse)] if kept.opening_purse else []
    lines = [*opening, *kept.ledger]
    purses = accumulate(line.credits for line in lines)
    return [(ln.day, ln.memo, ln.credits, purse) for ln, purse in zip(lines, purses, strict=True)]
