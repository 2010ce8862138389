"""The trader's record: where the ship is, what is in its hold, and the prices that it knows."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from rules_py import counted, show
from rules_py.core.records import Offer, Section
from rules_py.saga.ships.cargo import losing_cargo
from rules_py.saga.trade.goods import Category, Quality
from rules_py.saga.trade.prices import Quote

_MOST_QUOTES = 900


@dataclass(frozen=True)
class Cargo:
    """Goods bought in one deal."""

    name: str
    category: Category
    quality: Quality
    base_price: Fraction
    tons: Fraction
    paid: int
    """For all of it."""
    market: str
    day: int

    @property
    def label(self) -> str:
        """What it is, and how much."""
        return f"{self.name}, {show(self.tons, 3)}\u00a0t"


@dataclass(frozen=True)
class Log:
    """A market has one quote for each category: the last."""

    location: str = ""
    cargo: tuple[Cargo, ...] = ()
    quotes: tuple[Quote, ...] = ()
    last_voyage: tuple[str, ...] = ()

    def standing(self, day: int) -> dict[tuple[str, Category], Quote]:
        """The prices that still hold, by market and category."""
        return {(q.market, q.category): q for q in self.quotes if q.stands_on(day)}

    def noting(self, quotes: Iterable[Quote]) -> "Log":
        """With some prices written down, over any older ones for the same goods."""
        new = {(quote.market, quote.category): quote for quote in quotes}
        kept = [quote for quote in self.quotes if (quote.market, quote.category) not in new]
        return replace(self, quotes=(*kept, *new.values())[-_MOST_QUOTES:])


def _summary(log: Log) -> str:
    tons = show(sum(cargo.tons for cargo in log.cargo), 3)
    markets = counted(len({quote.market for quote in log.quotes}), "market")
    return f"At {log.location or 'no world yet'}, {tons} tons of cargo, prices from {markets}"


LOG = Section(
    "saga.trade.log",
    "Cargo and prices",
    Log(),
    calculator="trade-sheet",
    summary=_summary,
    offers=lambda log: [Offer("saga.trade.location", log.location)] if log.location else [],
    before_clearing=losing_cargo,
)
