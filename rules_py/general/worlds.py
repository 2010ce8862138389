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
