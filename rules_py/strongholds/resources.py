"""Crates of resources: their prices, and what farms, mines and foragers bring in."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor

from rules_py import Origin, Roll, Rule
from rules_py.core.numbers import half_up
from rules_py.strongholds.kinds import Resource


@dataclass(frozen=True)
class Harvest:
    """A row of the production table."""

    faces: int
    percent: int


_OURS, _SOURCE = Origin.PROJECT_DEFAULT, Origin.SOURCE
_PRICES, _FOOD = "strongholds/resources#prices", "strongholds/resources#food"
_PRODUCTION = "strongholds/resources#farms-and-mines"
PRICE = Rule(
    "strongholds.resources.price",
    dict(zip(Resource, (120, 100, 2525, 150, 300, 300, 325), strict=True)),
    "Price of a crate",
    _PRICES,
    by="Resource",
    unit="credits",
    origin=_OURS,
    origins=dict.fromkeys((Resource.REINFORCED, Resource.BASIC, Resource.PREMIUM), _SOURCE),
)
RESALE = Rule("strongholds.resources.resale", Fraction(50), "Resale value", _PRICES, unit="%")
LUXURY_RESALE = Rule(
    "strongholds.resources.luxury_resale", Fraction(100), "Resale of luxuries", _PRICES, unit="%"
)
CRATE_POUNDS = Rule("strongholds.resources.crate_pounds", 96, "Food in a crate", _FOOD, least=1)
DAILY_POUNDS = Rule("strongholds.resources.daily_pounds", 1, "Food for one person a day", _FOOD)
OPEN_STORAGE = Rule(
    "strongholds.resources.open_storage",
    10,
    "Crates that keep without a storeroom",
    "strongholds/resources#storage",
    origin=_OURS,
)
HARVEST = Rule(
    "strongholds.resources.harvest",
    {
        "failed": Harvest(10, 40),
        "poor": Harvest(20, 75),
        "usual": Harvest(40, 100),
        "good": Harvest(20, 125),
        "rich": Harvest(10, 160),
    },
    "A month's production",
    _PRODUCTION,
    by="Month",
    headings={"percent": "% of the usual crates"},
    origin=_OURS,
)
LEVEL_CRATES = Rule(
    "strongholds.resources.level_crates", Roll("1d4+1"), "More crates for each level", _PRODUCTION
)
GATHERED = Rule(
    "strongholds.resources.gathered",
    {41: 1, 81: 2, 111: 3},
    "A week's gathering",
    "strongholds/personnel#gathering",
    by="Total of at least",
    unit="crates",
    origin=_OURS,
)


def resale(resource: Resource) -> Fraction:
    """What one crate fetches."""
    share = LUXURY_RESALE if resource is Resource.LUXURIES else RESALE
    return PRICE.value[resource] * share.value / 100


def sale(resource: Resource, crates: int) -> int:
    """What some crates fetch, in whole credits."""
    return floor(resale(resource) * crates)


def harvested(usual: int, month: str) -> int:
    """The crates from a month of some kind, before levels."""
    return half_up(Fraction(usual * HARVEST.value[month].percent, 100))


def gathered(total: int) -> int:
    """The crates that one unit brings back."""
    return max((crates for least, crates in GATHERED.value.items() if total >= least), default=0)
