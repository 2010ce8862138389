"""The campaign's galaxy: its worlds and lanes. A secret world never gets this far."""

from collections.abc import Sequence
from typing import NamedTuple

from rules_py import Refusal
from rules_py.core.campaign import in_play, per_campaign
from rules_py.core.errors import nearest

GALAXY = "galaxy"
"""The name of its dataset, which holds the fields of each world and lane in order."""

REGIONS = {
    "deep-core": "Deep Core",
    "core": "Core Worlds",
    "colonies": "Colonies",
    "inner-rim": "Inner Rim",
    "expansion-region": "Expansion Region",
    "mid-rim": "Mid Rim",
    "outer-rim": "Outer Rim",
    "wild-space": "Wild Space",
    "hutt-space": "Hutt Space",
    "unknown-regions": "Unknown Regions",
}

SQUARE = 1000
"""The width of a grid square in the frame. The corner of L-9 is the origin, and y runs north."""
_ORIGIN_COLUMN, _ORIGIN_ROW = ord("L"), 9


def square_at(x: float, y: float) -> str:
    """The square that holds a point, or nothing beyond the grid."""
    column, row = _ORIGIN_COLUMN + int(x // SQUARE), _ORIGIN_ROW - int(y // SQUARE)
    return f"{chr(column)}-{row}" if ord("A") <= column <= ord("Z") and 0 <= row < 100 else ""


def middle_of(letter: str, row: int) -> tuple[float, float]:
    """Where a world lies when only its square is known."""
    return (ord(letter) - _ORIGIN_COLUMN + 0.5) * SQUARE, (_ORIGIN_ROW - row + 0.5) * SQUARE


class World(NamedTuple):
    """One world. What the GM has not said is empty or None, never zero."""

    name: str
    x: float | None = None
    """Parsecs east of the frame's origin, where Coruscant lies."""
    y: float | None = None
    """Parsecs north of it."""
    region: str = ""
    """A key of `REGIONS`, or else the GM's own words."""
    sector: str = ""
    population: int | None = None
    """Spacefaring people only."""
    spaceport: str = ""
    """Its class: A to E, or X for none."""
    trade_code: Sequence[int] = ()
    """Agricultural, material and industrial."""
    special_goods: Sequence[tuple[str, str, str, int, int | None]] = ()
    """The name, category, quality, code and own price of each."""
    system: str = ""
    """Worlds of one system share a market."""
    ours: bool = False
    """Whether its trade code is a project default."""
    note: str = ""
    """The path of the GM's note about it."""

    @property
    def square(self) -> str:
        """Its grid square, such as `R-16`, if it is on the lettered grid."""
        return "" if self.x is None or self.y is None else square_at(self.x, self.y)

    @property
    def market(self) -> str:
        """The name under which its prices are kept."""
        return self.system or self.name

    def is_beside(self, other: "World") -> bool:
        """Whether a ship goes between the two without a jump."""
        return (self.x, self.y, self.market) == (other.x, other.y, other.market)

    @property
    def region_name(self) -> str:
        """Its region as a reader sees it."""
        return REGIONS.get(self.region, self.region)


class Lane(NamedTuple):
    """A charted route, and the numbers of its worlds in order."""

    name: str
    quality: str
    stops: Sequence[int]


class Galaxy:
    """Worlds, in order of name, and the lanes among them."""

    def __init__(self, worlds: Sequence[World], lanes: Sequence[Lane]) -> None:
        self.worlds = worlds
        self.lanes = lanes
        self.names = tuple(world.name for world in worlds)
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self.lacks_populations = any(world.population is None for world in worlds)

    def world(self, name: str, field: str = "") -> World:
        """The world of a name, or a refusal that blames the input `field`."""
        if name not in self.numbers:
            hint = nearest(name, self.names)
            raise Refusal(f"This galaxy has no world called “{name}”.{hint}", field=field)
        return self.worlds[self.numbers[name]]


@per_campaign
def galaxy() -> Galaxy:
    """The galaxy in play. In the browser, the first call downloads it."""
    data = in_play().data.get(GALAXY) or {"worlds": [], "lanes": []}
    return Galaxy([World(*row) for row in data["worlds"]], [Lane(*row) for row in data["lanes"]])
