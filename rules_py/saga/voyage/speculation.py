"""Cargo on a voyage: what to buy before leaving, and what it and the hold should fetch."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import floor
from typing import NamedTuple

from rules_py.general.books import BOOKS
from rules_py.general.worlds import World
from rules_py.saga.trade.dealing import most_to_buy
from rules_py.saga.trade.goods import LEAST_TONS, Category, Good, goods_of, special_code
from rules_py.saga.trade.log import LOG, Cargo
from rules_py.saga.trade.prices import BUY_BASE, CONTRABAND, LEAST_PERCENT, SELL_BASE, SURCHARGE
from rules_py.saga.voyage.custom import luck_odds
from rules_py.saga.voyage.spread import Spread, added, average
from rules_py.saga.voyage.venture import Venture

_PLACE = {category: at for at, category in enumerate(Category)}


class Deal(NamedTuple):
    """What one roll of the market buys."""

    worth: float
    """Credits for each percentage point of its selling price."""
    cost: float
    chance: float


class Purchase(NamedTuple):
    """As much of one good as the stake buys at its usual price, or less if it turns out dear."""

    good: Good
    tons: Fraction
    deals: list[Deal]
    worth: float
    cost: float
    """This and `worth` are the averages of the deals."""
    hold_left: int
    place: int
    """Its category's place in a trade code."""


class Speculation:
    """A noted price is known, and any other has the odds of the trader's roll."""

    def __init__(self, venture: Venture) -> None:
        self._venture = venture
        self._day = venture.records[BOOKS].day
        log = venture.records[LOG]
        self._standing = log.standing(self._day)
        self._noted = {market for market, _ in self._standing}
        self._luck = luck_odds(venture.trader.bonus)
        self._lowest = LEAST_PERCENT.value
        self._selling = SELL_BASE.value + (CONTRABAND.value if venture.business.illegal else 0)
        self._usual_sale = cache(lambda code: average(self._percents(code + self._selling, 1)))
        self._held = log.cargo if venture.business.selling else ()
        self.purchases = list(self._purchases())

    def trades_at(self, world: World) -> bool:
        """Whether goods from the origin can be sold there at market prices."""
        return bool(world.trade_code) and world.market != self._venture.origin.market

    def for_sale(self, world: World) -> list[Cargo]:
        """The cargo in the hold that would be sold there. Its own world would pay too little."""
        return [cargo for cargo in self._held if world.trade_code and cargo.market != world.market]

    def gains(self, world: World, days: int) -> list[float]:
        """The average gain on each of the purchases."""
        if world.special_goods or world.market in self._noted:
            return [p.worth * self._sale(p.good, world, days) - p.cost for p in self.purchases]
        sales = [self._usual_sale(code) for code in world.trade_code]
        return [p.worth * sales[p.place] - p.cost for p in self.purchases]

    def held_gain(self, world: World, days: int) -> float:
        """The average gain on what is already in the hold."""
        return (
            sum(_worth(c) * self._sale(c, world, days) - c.paid for c in self.for_sale(world))
            if self._held
            else 0
        )

    def spread(self, world: World, days: int, purchase: Purchase | None) -> Spread:
        """The odds of the whole gain. The goods of one category sell on the same roll."""
        held = self.for_sale(world)
        parts = [[(-float(sum(cargo.paid for cargo in held)), 1.0)]]
        for category in Category:
            lots = [
                [(_worth(cargo) * percent, p) for percent, p in self._sales(cargo, world, days)]
                for cargo in held
                if cargo.category is category
            ]
            takings = [(sum(s[0] for s in roll), roll[0][1]) for roll in zip(*lots, strict=True)]
            if purchase and purchase.good.category is category:
                sales = self._sales(purchase.good, world, days)
                rest = [amount for amount, _ in takings] or [0] * len(sales)
                takings = [
                    (others + worth * percent - cost, p * q)
                    for others, (percent, p) in zip(rest, sales, strict=True)
                    for worth, cost, q in purchase.deals
                ]
            parts += [takings] if takings else []
        return added(parts)

    def _percents(self, start: int, direction: int) -> Spread:
        return [(max(self._lowest, start + direction * luck), p) for luck, p in self._luck]

    def _known_sale(self, good: Good | Cargo, world: World, days: int) -> int | None:
        quote = self._standing.get((world.market, good.category))
        if quote and quote.stands_on(self._day + days):
            illegal = self._venture.business.illegal
            return quote.sell_percent(special_code(world, good.name), illegal=illegal)
        return None

    def _sales(self, good: Good | Cargo, world: World, days: int) -> Spread:
        if known := self._known_sale(good, world, days):
            return [(known, 1.0)]
        return self._percents(_code(good, world) + self._selling, 1)

    def _sale(self, good: Good | Cargo, world: World, days: int) -> float:
        return self._known_sale(good, world, days) or self._usual_sale(_code(good, world))

    def _purchases(self) -> Iterator[Purchase]:
        venture = self._venture
        world, hold, stake = venture.origin, venture.freighter.hold, venture.business.stake
        for good in goods_of(world) if stake > 0 and venture.business.selling else ():
            if quote := self._standing.get((world.market, good.category)):
                percents: Spread = [(quote.buy_percent(good.quality, good.code), 1.0)]
            elif world.trade_code:
                start = _code(good, world) + BUY_BASE.value + SURCHARGE.value[good.quality]
                percents = self._percents(start, -1)
            else:
                continue
            price = good.base_price * Fraction(round(average(percents) * 100), 100 * 100)
            if tons := most_to_buy(good, price, stake, hold):
                deals = _deals(good, tons, stake, percents)
                worth = sum([deal.worth * deal.chance for deal in deals])
                cost = sum([deal.cost * deal.chance for deal in deals])
                place = _PLACE[good.category]
                yield Purchase(good, tons, deals, worth, cost, floor(hold - tons), place)


def _deals(good: Good, tons: Fraction, stake: int, percents: Spread) -> list[Deal]:
    lot = LEAST_TONS.value[good.quality]
    most, a_lot = int(tons / lot), float(lot * good.base_price / 100)
    return [
        Deal(worth := a_lot * min(most, int(stake / (a_lot * percent) + 1e-9)), worth * percent, p)
        for percent, p in percents
    ]


def _worth(cargo: Cargo) -> float:
    return float(cargo.tons) * float(cargo.base_price) / 100


def _code(good: Good | Cargo, world: World) -> int:
    own = special_code(world, good.name) if world.special_goods else None
    return world.trade_code[_PLACE[good.category]] if own is None else own
