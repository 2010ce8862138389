"""A world's market, and dealing in it."""

from collections.abc import Iterator
from dataclasses import astuple, dataclass
from fractions import Fraction
from typing import Annotated, NamedTuple

from rules_py import (
    Action,
    Block,
    Dice,
    Input,
    Note,
    Records,
    Refusal,
    Result,
    Step,
    Table,
    Value,
    calculator,
    calculator_link,
    show,
)
from rules_py.core.result import Cell
from rules_py.general.books import BOOKS
from rules_py.general.world_input import a_world
from rules_py.general.worlds import World, galaxy
from rules_py.saga.ships.record import party_ship
from rules_py.saga.trade import dealing, inputs
from rules_py.saga.trade.goods import USUAL_CODES, Category, Economy, Good, Quality, goods_of
from rules_py.saga.trade.log import LOG
from rules_py.saga.trade.prices import LOCAL_RESALE, PRICES_LAST, SCOUTING_HOURS, Quote, Trader

_GM = "What the GM says of this market"
_Percent = Annotated[int, Input(unit="%", least=0, most=1000)]


@dataclass(frozen=True)
class Rolled:
    """Percentages that the table rolled itself, for a category's basic goods."""

    category: Category = Category.AGRICULTURAL
    buy: _Percent = 105
    sell: _Percent = 95


@calculator("Market", page="saga/trade")
def market(
    dice: Dice,
    records: Records,
    world: Annotated[str, a_world("World", blank="type a name", topic="saga.trade.location")] = "",
    tons: Annotated[
        Fraction | None, Input("Tons to trade", least=Fraction(1, 1000), blank="all we can")
    ] = None,
    purse: inputs.Purse = None,
    persuasion: inputs.Persuasion = 8,
    gather_information: inputs.Gather = 8,
    galactic_lore: inputs.Lore = 8,
    helpers: inputs.Helpers = 0,
    illegal: Annotated[
        inputs.Illegal, Input("Our cargo is illegal and in demand", group=_GM)
    ] = False,
    best: Annotated[Quality, Input("Best quality traded", group=_GM)] = Quality.SUPERIOR,
    economy: Annotated[Economy | None, Input("Trades as", blank="Its own code", group=_GM)] = None,
    rolled: Annotated[
        tuple[Rolled, ...],
        Input("Prices rolled at the table, for basic goods", longest=3, group=_GM),
    ] = (),
) -> Result:
    """Today's prices for the twelve goods and any special ones, to buy, sell and write down."""
    place = galaxy().world(world, "world") if world else _busiest_market()
    code = astuple(USUAL_CODES.value[economy]) if economy else place.trade_code
    if not code:
        message = f"{place.name} has no trade code. Choose what it trades as, or deal in character."
        raise Refusal(message, field="economy", rule=USUAL_CODES)
    day = records[BOOKS].day
    standing = records[LOG].standing(day)
    unknown = [category for category in Category if (place.market, category) not in standing]
    typed = {
        row.category: Quote(
            place.market,
            row.category,
            day,
            code[list(Category).index(row.category)],
            row.buy,
            row.sell,
        )
        for row in rolled
        if row.category in unknown
    }
    trader = Trader(persuasion, gather_information, galactic_lore, helpers)
    quotes, working = dealing.scout(
        records, place, code, trader, dice, (c for c in Category if c not in typed)
    )
    working += [Step(f"{category.label}: rolled at the table", PRICES_LAST) for category in typed]

    away = dealing.elsewhere(records, place, "world")
    counter = _Counter(
        records, place, quotes | typed, dealing.purse_of(records, purse), tons, illegal, not away
    )
    traded = list(Quality)[: list(Quality).index(best) + 1]
    goods = [good for good in goods_of(place) if good.quality in traded]
    blocks: list[Block] = [
        Value("world", "World", place.name, lead=True),
        Value("purse", "Purse", counter.purse, "cr", lead=True),
        Value("free_hold", "Free hold", party_ship(records).free_hold, "t", lead=True),
        *away,
    ]
    if not unknown:
        again = min(quote.day for quote in quotes.values()) + PRICES_LAST.value
        blocks.append(
            Note(f"These are your noted prices. Roll again on day {again}.", "good", PRICES_LAST)
        )
    elif not away:
        blocks.append(Action("note", "Write these prices down", counter.noted, {"purse": ""}))
    blocks += [
        *counter.hold(traded),
        *counter.stalls(goods),
        Value(
            "trade_code",
            "Trade code" + " (project default)" * (place.ours and not economy),
            "-".join(f"{n:02}" for n in code),
        ),
        Value("scouting_hours", "Time to ask around", len(unknown) * SCOUTING_HOURS.value, "h"),
        calculator_link("Where next?", "destinations", origin=place.name),
        calculator_link("Record sheet", "trade-sheet"),
    ]
    return Result(blocks, working=working)


def _busiest_market() -> World:
    markets = (world for world in galaxy().worlds if world.trade_code)
    nowhere = World("An average world", trade_code=astuple(USUAL_CODES.value[Economy.AVERAGE]))
    return max(markets, key=lambda world: world.population or 0, default=nowhere)


class _Counter(NamedTuple):
    """The market's tables, with a button for each deal that the party could make."""

    records: Records
    world: World
    quotes: dict[Category, Quote]
    purse: int
    tons: Fraction | None
    illegal: bool
    present: bool

    def noted(self) -> Records:
        records = dealing.opened(self.records, self.purse)
        return dealing.noting(records, self.world, self.quotes.values())

    def stalls(self, goods: list[Good]) -> Iterator[Table]:
        room = party_ship(self.records).free_hold
        for category in Category:
            rows = [
                self._stall(at, g, room) for at, g in enumerate(goods, 1) if g.category is category
            ]
            yield Table(f"{category.label}, credits a ton", ("Goods", "Costs", "Sells", ""), rows)

    def _stall(self, number: int, good: Good, room: Fraction) -> list[Cell]:
        quote = self.quotes[good.category]
        price = dealing.buy_price(good, quote)
        selling = quote.sell_percent(good.code, illegal=self.illegal)
        tons = dealing.most_to_buy(good, price, self.purse, min(room, self.tons or room))
        button = Action(
            f"buy-{number}",
            f"Buy {show(tons, 3)}\u00a0t",
            lambda: dealing.buy(self.noted(), self.world, good, tons, quote),
            {"purse": ""},
        )
        return [
            good.quality.label if good.code is None else f"{good.name} ({good.quality})",
            f"{show(price, 0)} ({quote.buy_percent(good.quality, good.code)}%)",
            f"{show(good.base_price * selling / 100, 0)} ({selling}%)",
            button if tons and self.present else "",
        ]

    def hold(self, traded: list[Quality]) -> Iterator[Block]:
        cargoes = self.records[LOG].cargo
        rows = [self._offer(at) for at, cargo in enumerate(cargoes) if cargo.quality in traded]
        if rows:
            yield Table("", ("In the hold", "Fetches", ""), rows)
        if any(cargo.market == self.world.market for cargo in cargoes):
            text = f"Goods from this world sell back for {show(LOCAL_RESALE.value)}% of their cost."
            yield Note(text, rule=LOCAL_RESALE)

    def _offer(self, at: int) -> list[Cell]:
        cargo = self.records[LOG].cargo[at]
        quote, tons = self.quotes[cargo.category], min(cargo.tons, self.tons or cargo.tons)
        button = Action(
            f"sell-{at + 1}",
            f"Sell {show(tons, 3)}\u00a0t",
            lambda: dealing.sell(self.noted(), at, tons, self.world, quote, illegal=self.illegal),
            {"purse": ""},
        )
        fetches = dealing.takings(cargo, cargo.tons, self.world, quote, illegal=self.illegal)
        return [
            f"{cargo.label}, bought for {show(cargo.paid)}",
            fetches,
            button if self.present else "",
        ]
