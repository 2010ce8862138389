"""Rolling a market's prices, as percentages of the base price."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rules_py import Dice, Origin, Rule, Step, show, signed
from rules_py.saga.shipping.demand import AID_BONUS, trade_face
from rules_py.saga.trade.goods import Category, Quality

_PAGE = "saga/trade#rolling-prices"
_OURS = Origin.PROJECT_DEFAULT
BUY_BASE = Rule("saga.trade.buy_base", 55, "Added to a buying price", _PAGE, origin=_OURS)
SELL_BASE = Rule("saga.trade.sell_base", 45, "Added to a selling price", _PAGE, origin=_OURS)
PAR = Rule("saga.trade.par", 10, "Average check that gives no edge", _PAGE, origin=_OURS, most=100)
SWING_DIE = Rule(
    "saga.trade.swing_die", 20, "The market's die", _PAGE, origin=_OURS, positive=True, most=100
)
LEAST_PERCENT = Rule(
    "saga.trade.least_percent", 10, "Lowest price", _PAGE, unit="%", origin=_OURS, positive=True
)
SURCHARGE = Rule(
    "saga.trade.surcharge",
    dict(zip(Quality, (0, 10, 20, 30), strict=True)),
    "Added to the buying price for quality",
    _PAGE,
    by="Quality",
    unit="percentage points",
)
SCOUTING_HOURS = Rule("saga.trade.scouting_hours", 1, "Hours to price a category", _PAGE)
PRICES_LAST = Rule(
    "saga.trade.prices_last",
    10,
    "How long prices stand",
    "saga/trade#how-long-prices-last",
    unit="days",
    positive=True,
)
CONTRABAND = Rule("saga.trade.contraband", 50, "Added for contraband", "saga/trade#smuggling")
LOCAL_RESALE = Rule(
    "saga.trade.local_resale",
    Fraction(90),
    "Selling goods where they were bought",
    "saga/trade#goods-from-the-same-world",
    unit="%",
)
UNSCOUTED_SALE = Rule(
    "saga.trade.unscouted_sale",
    Fraction(90),
    "Selling without pricing the market",
    "saga/trade#goods-for-your-own-use",
    unit="%",
)


class Trader(NamedTuple):
    """The bonuses of the one who rolls, and the helpers who succeed at Aid Another."""

    persuasion: int
    gather_information: int
    galactic_lore: int
    helpers: int = 0

    @property
    def bonus(self) -> int:
        """All that is added to the three dice."""
        return sum(self[:3]) + self.helpers * AID_BONUS.value


@dataclass(frozen=True)
class Quote:
    """A market's percentages for the basic goods of one category, before the lowest price."""

    market: str
    category: Category
    day: int
    code: int
    buy: int
    sell: int

    def stands_on(self, day: int) -> bool:
        """Whether it is still the price, so that it cannot be rolled again."""
        return self.day <= day < self.day + PRICES_LAST.value

    def buy_percent(self, quality: Quality, code: int | None = None) -> int:
        """What the party pays. A special good has its own `code`."""
        return self._floored(self.buy + SURCHARGE.value[quality], code)

    def sell_percent(self, code: int | None = None, *, illegal: bool = False) -> int:
        """What the party gets for goods from another world."""
        return self._floored(self.sell + (CONTRABAND.value if illegal else 0), code)

    def _floored(self, percent: int, code: int | None) -> int:
        return max(LEAST_PERCENT.value, percent + (0 if code is None else code - self.code))


def edge_of(checks: int) -> int:
    """How far the total of the three checks moves both prices the trader's way."""
    return checks // 3 - PAR.value


def roll_quote(
    market: str, category: Category, day: int, code: int, trader: Trader, dice: Dice
) -> tuple[Quote, Step]:
    """An hour's asking about one category."""
    skills = ("Persuasion", "Gather Information", "Galactic Lore")
    faces = [trade_face(dice.die(20, f"{skill}, {category}")) for skill in skills]
    edge = edge_of(sum(faces) + trader.bonus)
    up, down = (dice.die(SWING_DIE.value, f"market {way}, {category}") for way in ("up", "down"))
    buy, sell = code + BUY_BASE.value + up - down - edge, code + SELL_BASE.value + up - down + edge
    working = (
        f"{category.label}: dice of {', '.join(map(show, faces))} with bonuses of "
        f"{signed(trader.bonus)} give an edge of {signed(edge)}, and the market is {up} − {down}. "
        f"From code {code}, basic goods cost {show(buy)}% and any sell for {show(sell)}%"
    )
    return Quote(market, category, day, code, buy, sell), Step(working, BUY_BASE)
