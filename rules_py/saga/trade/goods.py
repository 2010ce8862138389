"""What is traded in bulk: three categories in four qualities, and the worlds' special goods."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from rules_py import Choice, Origin, Rule

if TYPE_CHECKING:
    from rules_py.general.worlds import World


class Category(Choice):
    """In the order of a trade code's three numbers."""

    AGRICULTURAL = "agricultural"
    MATERIAL = "material"
    INDUSTRIAL = "industrial"


class Quality(Choice):
    """From the cheapest up."""

    BASIC = "basic"
    MIDDLE = "middle"
    HIGH = "high"
    SUPERIOR = "superior"


class Economy(Choice):
    """A kind of world, for one that has no trade code of its own."""

    AVERAGE = "average", "Average world"
    FARM = "farm", "Farm world"
    MINING = "mining", "Mining world"
    FACTORY = "factory", "Factory world"
    CITY = "city", "City world"
    FRONTIER = "frontier"


@dataclass(frozen=True)
class Code:
    """A trade code. The lower a number, the cheaper its category."""

    agricultural: int
    material: int
    industrial: int


def _by_quality(*prices: int) -> dict[Quality, Fraction]:
    return dict(zip(Quality, map(Fraction, prices), strict=True))


BASE_PRICE = Rule(
    "saga.trade.base_price",
    {
        Category.AGRICULTURAL: _by_quality(200, 2000, 20_000, 100_000),
        Category.MATERIAL: _by_quality(500, 5000, 50_000, 250_000),
        Category.INDUSTRIAL: _by_quality(1000, 10_000, 100_000, 500_000),
    },
    "Base prices in credits a ton",
    "saga/trade#the-twelve-goods",
    by="Category",
    origin=Origin.PROJECT_DEFAULT,
    origins=dict.fromkeys(
        ("agricultural.superior", "material.middle", "industrial.basic", "industrial.superior"),
        Origin.SOURCE,
    ),
    positive=True,
)
LEAST_TONS = Rule(
    "saga.trade.least_tons",
    {quality: Fraction(1, 10**at) for at, quality in enumerate(Quality)},
    "Smallest lot",
    "saga/trade#lots",
    by="Quality",
    unit="tons",
    positive=True,
)
USUAL_CODES = Rule(
    "saga.trade.usual_codes",
    {
        Economy.AVERAGE: Code(50, 50, 50),
        Economy.FARM: Code(25, 55, 70),
        Economy.MINING: Code(65, 25, 65),
        Economy.FACTORY: Code(65, 70, 25),
        Economy.CITY: Code(80, 70, 40),
        Economy.FRONTIER: Code(55, 45, 80),
    },
    "Trade codes by kind of world",
    "saga/trade#trade-codes",
    by="World",
    origin=Origin.PROJECT_DEFAULT,
    most=99,
)


class Good(NamedTuple):
    """One thing to trade. A special good has a code of its own on the world that names it."""

    name: str
    category: Category
    quality: Quality
    base_price: Fraction
    code: int | None = None


def common_good(category: Category, quality: Quality) -> Good:
    """One of the twelve."""
    price = BASE_PRICE.value[category][quality]
    return Good(f"{quality.label} {category} goods", category, quality, price)


def goods_of(world: "World") -> list[Good]:
    """The twelve goods, then a world's special ones."""
    goods = [common_good(category, quality) for category in Category for quality in Quality]
    for name, category, quality, code, price in world.special_goods:
        usual = common_good(Category(category), Quality(quality))
        goods.append(
            usual._replace(name=name, code=code, base_price=Fraction(price or usual.base_price))
        )
    return goods


def special_code(world: "World", name: str) -> int | None:
    """The code that a world has for one good by name, if it has one."""
    return next(
        (good[3] for good in world.special_goods if good[0].casefold() == name.casefold()), None
    )


def whole_lots(tons: Fraction, quality: Quality) -> Fraction:
    """The most of some tons that comes in whole lots."""
    lot = LEAST_TONS.value[quality]
    return max(tons, Fraction(0)) // lot * lot
