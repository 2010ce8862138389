"""The ground under a stronghold, and what a settled area sells to it."""

from fractions import Fraction

from rules_py import Origin, Rule
from rules_py.strongholds.kinds import Terrain

SQUARE_FEET = 5
"""The side of one square of floor."""

_SETTLED = "strongholds/founding#in-a-settled-area"
PRICE = Rule("strongholds.land.price", 100, "Price of a square of land", _SETTLED, unit="credits")
GRID_PRICE = Rule(
    "strongholds.land.grid_price",
    100,
    "A month's grid power, for each unit",
    _SETTLED,
    unit="credits",
)
TERRAIN = Rule(
    "strongholds.land.terrain",
    dict(zip(Terrain, map(Fraction, ("1", "1.25", "1.5", "2", "3")), strict=True)),
    "Cost of building in hard places",
    "strongholds/building#credits",
    by="Terrain",
    unit="multiple",
    origin=Origin.PROJECT_DEFAULT,
)


def squares(width: int, depth: int) -> int:
    """The squares that a plot takes, from its sides in feet."""
    return -(-width // SQUARE_FEET) * -(-depth // SQUARE_FEET)
