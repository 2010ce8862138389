"""The speculative trade record sheet."""

from functools import partial

from rules_py import (
    Action,
    Block,
    Export,
    Note,
    Records,
    Result,
    Table,
    Value,
    calculator,
    calculator_link,
)
from rules_py.core.result import Cell
from rules_py.general.books import BOOKS
from rules_py.general.spreadsheet import spreadsheet
from rules_py.saga.trade.dealing import unload
from rules_py.saga.trade.goods import Category, Quality
from rules_py.saga.trade.log import LOG, Log
from rules_py.saga.trade.prices import PRICES_LAST, SURCHARGE, Quote

_MARKETS_SHOWN = 40


@calculator("Trade record sheet", page="saga/trade")
def trade_sheet(records: Records) -> Result:
    """The cargo in the hold and every price that the crew has noted, with the day it lapses."""
    log, day = records[LOG], records[BOOKS].day
    blocks: list[Block] = [
        Value("location", "At", log.location or "—", lead=True),
        Value("day", "Day", day, lead=True),
        Value("tons", "Cargo", sum(cargo.tons for cargo in log.cargo), "t", lead=True),
        Value("invested", "Invested", sum(cargo.paid for cargo in log.cargo), "cr", lead=True),
    ]
    if log.cargo:
        rows: list[list[Cell]] = [
            [
                f"{cargo.label}, from {cargo.market} on day {cargo.day}",
                cargo.paid,
                Action(f"lose-{at + 1}", "Write off", partial(unload, records, at, cargo.tons)),
            ]
            for at, cargo in enumerate(log.cargo)
        ]
        blocks.append(Table("In the hold", ("Goods", "Paid", ""), rows))
    if log.quotes:
        extra = ", ".join(f"{n} for {quality}" for quality, n in SURCHARGE.value.items() if n)
        blocks += [
            _prices(log, day),
            Note(
                f"Percent to buy / to sell, for basic goods. To buy better, add {extra or 0}.",
                rule=SURCHARGE,
            ),
            Export("All noted prices", "prices.csv", _prices_csv(log)),
        ]
    else:
        blocks.append(Note("No prices yet. Visit a market and write its prices down."))
    blocks += [calculator_link("Market", "market"), calculator_link("Where next?", "destinations")]
    return Result(blocks)


def _prices(log: Log, day: int) -> Table:
    markets: dict[str, dict[Category, Quote]] = {}
    for quote in reversed(log.quotes):
        markets.setdefault(quote.market, {})[quote.category] = quote

    rows: list[list[str]] = []
    standing = []
    for name, quotes in list(markets.items())[:_MARKETS_SHOWN]:
        fresh = [quote for quote in quotes.values() if quote.stands_on(day)]
        lasts = f"to day {min(q.day for q in fresh) + PRICES_LAST.value - 1}" if fresh else "lapsed"
        # Beside a price that stands, one that has lapsed would mislead.
        shown = {quote.category: quote for quote in fresh} or quotes
        standing += [len(rows)] * bool(fresh)
        rows.append([f"{name}, {lasts}", *(_percents(shown.get(kind)) for kind in Category)])
    return Table("Known prices", ("Market", "Agri.", "Mat.", "Ind."), rows, standing)


def _percents(quote: Quote | None) -> str:
    return f"{quote.buy_percent(Quality.BASIC)}\u00a0/ {quote.sell_percent()}" if quote else "—"


def _prices_csv(log: Log) -> str:
    buying = (f"Buy {quality} %" for quality in Quality)
    return spreadsheet(
        ("Market", "Category", "Day", "Last day", "Code", *buying, "Sell %"),
        (
            (
                q.market,
                q.category.label,
                q.day,
                q.day + PRICES_LAST.value - 1,
                q.code,
                *map(q.buy_percent, Quality),
                q.sell_percent(),
            )
            for q in log.quotes
        ),
    )
