"""Buying and selling cargo, which changes the hold, the ship and the books together."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor

from rules_py import Action, Block, Dice, Note, Origin, Records, Refusal, Rule, Step, show
from rules_py.general.books import BOOKS, Books, Posting, post
from rules_py.general.worlds import World, galaxy
from rules_py.saga.ships.record import party_ship, save_ship, saved_ship
from rules_py.saga.trade.goods import LEAST_TONS, Category, Good, special_code, whole_lots
from rules_py.saga.trade.log import LOG, Cargo
from rules_py.saga.trade.prices import LOCAL_RESALE, PRICES_LAST, Quote, Trader, roll_quote

FIRST_PURSE = Rule(
    "saga.trade.first_purse",
    10_000,
    "The purse of a crew with no books",
    "saga/trade#the-record-sheet",
    unit="credits",
    origin=Origin.PROJECT_DEFAULT,
)


def purse_of(records: Records, typed: int | None) -> int:
    """The credits to plan with."""
    if typed is not None:
        return typed
    return records[BOOKS].purse if BOOKS in records else FIRST_PURSE.value


def opened(records: Records, purse: int) -> Records:
    """The records of a crew that is about to deal. Its first deal opens the books."""
    return records if BOOKS in records else records.with_(BOOKS, Books(opening_purse=purse))


def elsewhere(records: Records, world: World, field: str) -> list[Block]:
    """If the ship is on another world, what to do about it. Nothing can be done from afar."""
    log = records[LOG]
    if log.location in ("", world.name):
        return []
    return [
        Note(f"The records have the ship at {log.location}, so this is only a look ahead."),
        Action("back", f"Show {log.location}", sets={field: log.location}),
        Action(
            "arrive",
            f"We are at {world.name} now",
            lambda: records.with_(LOG, replace(log, location=world.name)),
        ),
    ]


def scout(
    records: Records,
    world: World,
    code: Sequence[int],
    trader: Trader,
    dice: Dice,
    categories: Iterable[Category] = Category,
) -> tuple[dict[Category, Quote], list[Step]]:
    """Today's prices: those that the record still holds, and new rolls for the rest."""
    day = records[BOOKS].day
    standing = records[LOG].standing(day)
    quotes, working = {}, []
    for category in categories:
        if quote := standing.get((world.market, category)):
            until = quote.day + PRICES_LAST.value - 1
            step = Step(
                f"{category.label}: noted on day {quote.day}, good to day {until}", PRICES_LAST
            )
        else:
            number = code[list(Category).index(category)]
            quote, step = roll_quote(world.market, category, day, number, trader, dice)
        quotes[category] = quote
        working.append(step)
    return quotes, working


def noting(records: Records, world: World, quotes: Iterable[Quote]) -> Records:
    """The records with the ship at a world, and its prices written down."""
    # A campaign with no markets trades on a stand-in, which no input would accept.
    location = world.name if world.name in galaxy().numbers else records[LOG].location
    return records.with_(LOG, replace(records[LOG].noting(quotes), location=location))


def buy_price(good: Good, quote: Quote) -> Fraction:
    """Credits a ton."""
    return good.base_price * quote.buy_percent(good.quality, good.code) / 100


def most_to_buy(good: Good, price: Fraction, credits_: int, room: Fraction) -> Fraction:
    """The whole lots that fit both the purse and the hold."""
    return whole_lots(min(room, credits_ / price), good.quality)


def buy(records: Records, world: World, good: Good, tons: Fraction, quote: Quote) -> Records:
    """The records after a purchase."""
    ship, log = party_ship(records), records[LOG]
    if ship.destroyed:
        raise Refusal(f"{ship.name} is destroyed, and can carry nothing.", remedy="shipyard")
    if tons < (least := LEAST_TONS.value[good.quality]):
        raise Refusal(f"The smallest lot is {show(least, 3)} tons.", field="tons", rule=LEAST_TONS)
    if tons > ship.free_hold:
        raise Refusal(f"The hold has room for {show(ship.free_hold, 3)} tons.", field="tons")
    paid = ceil(tons * buy_price(good, quote))
    cargo = Cargo(*good[:4], tons, paid, world.market, records[BOOKS].day)
    records = post(records, Posting(f"Bought {show(tons, 3)} t: {good.name}, {world.name}", -paid))
    records = records.with_(LOG, replace(log, cargo=(*log.cargo, cargo)))
    return save_ship(records, replace(ship, cargo=ship.cargo + tons))


def takings(cargo: Cargo, tons: Fraction, world: World, quote: Quote, *, illegal: bool) -> int:
    """What some of a cargo sells for."""
    if cargo.market == world.market:
        return floor(_cost(cargo, tons) * LOCAL_RESALE.value / 100)
    percent = quote.sell_percent(special_code(world, cargo.name), illegal=illegal)
    return floor(tons * cargo.base_price * percent / 100)


def sell(
    records: Records, at: int, tons: Fraction, world: World, quote: Quote, *, illegal: bool
) -> Records:
    """The records after selling some of the cargo at a place in the log."""
    cargo = records[LOG].cargo[at]
    least = LEAST_TONS.value[cargo.quality]
    if tons < cargo.tons and min(tons, cargo.tons - tons) < least:
        message = f"Both the lot sold and the lot kept must be {show(least, 3)} tons or more."
        raise Refusal(message, field="tons", rule=LEAST_TONS)
    earned = takings(cargo, tons, world, quote, illegal=illegal)
    memo = f"Sold {show(tons, 3)} t: {cargo.name}, {world.name}"
    return unload(post(records, Posting(memo, earned)), at, tons)


def unload(records: Records, at: int, tons: Fraction) -> Records:
    """The records with some of a cargo gone from the hold."""
    log = records[LOG]
    cargo = log.cargo[at]
    rest = replace(cargo, tons=cargo.tons - tons, paid=cargo.paid - floor(_cost(cargo, tons)))
    kept = (*log.cargo[:at], *([rest] if rest.tons > 0 else []), *log.cargo[at + 1 :])
    records = records.with_(LOG, replace(log, cargo=kept))
    if ship := saved_ship(records):
        return save_ship(records, replace(ship, cargo=max(Fraction(0), ship.cargo - tons)))
    return records


def _cost(cargo: Cargo, tons: Fraction) -> Fraction:
    return cargo.paid * tons / cargo.tons if cargo.tons else Fraction(0)
