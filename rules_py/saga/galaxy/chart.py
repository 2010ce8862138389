"""The galaxy as a navigator sees it: places, the lanes between them, and the jumps off them."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from rules_py import Origin, Refusal, Rule
from rules_py.core.campaign import per_campaign
from rules_py.general.worlds import SQUARE, Galaxy, World, galaxy
from rules_py.saga.galaxy.patches import patch_of
from rules_py.saga.hyperspace.travel import SPEED, SQUARE_PARSECS, Route

_OFF = "saga/routes#off-the-lanes"
_OURS = Origin.PROJECT_DEFAULT
OBSCURE_REACH = Rule(
    "saga.galaxy.obscure_reach", 1000, "Longest obscure jump", _OFF, unit="parsecs", origin=_OURS
)
ACROSS_A_SQUARE = Rule(
    "saga.galaxy.across_a_square",
    500,
    "Between worlds placed only by the same square",
    "saga/routes#distances",
    unit="parsecs",
    origin=_OURS,
    positive=True,
)
LANE_QUALITY = Rule(
    "saga.galaxy.lane_quality",
    Route.MAJOR,
    "A lane of no stated quality",
    "saga/routes#lanes",
    origin=_OURS,
)
FUEL_PORTS = Rule(
    "saga.galaxy.fuel_ports",
    ("A", "B", "C", "D"),
    "Spaceports that sell fuel",
    "saga/routes#range",
    origin=_OURS,
)


class Stretch(NamedTuple):
    """The way between two worlds with no stop between. Off the lanes, `lane` is None."""

    parsecs: float
    route: Route
    hours: float
    lane: str | None = None


class Chart:
    """Worlds go by their numbers in the galaxy. A place is a complex number, in parsecs."""

    def __init__(self, known: Galaxy) -> None:
        self.galaxy = known
        scale = SQUARE_PARSECS.value / SQUARE
        self.places = {
            number: complex(world.x * scale, world.y * scale)
            for number, world in enumerate(known.worlds)
            if world.x is not None and world.y is not None
        }
        self.reach = OBSCURE_REACH.value
        self.pace = {route: float(1 / speed) for route, speed in SPEED.value.items()}
        """Base hours for a parsec."""
        first_at: dict[complex, int] = {}
        self.sharing: set[int] = set()
        """The worlds that are at the very same place as another."""
        for number, place in self.places.items():
            if (first := first_at.setdefault(place, number)) != number:
                self.sharing.update((first, number))
        self._across = float(ACROSS_A_SQUARE.value) if self.sharing else 0.0
        self.lanes: dict[int, dict[int, Stretch]] = {}
        for lane in known.lanes:
            self._join(lane.name, Route(lane.quality or LANE_QUALITY.value), lane.stops)
        self.crooked = dict.fromkeys(self.sharing, 0.0)
        """The worlds with a neighbor that is slower to reach than it looks, and its distance."""
        for number, stretches in self.lanes.items():
            for parsecs, _, hours, _ in stretches.values():
                if hours > parsecs * min(self.pace[Route.OBSCURE], self.pace[Route.UNCHARTED]):
                    self.crooked[number] = max(parsecs, self.crooked.get(number, 0))
        self.on_lanes = patch_of([each for each in self.places.items() if each[0] in self.lanes])
        self.off_lanes = patch_of(
            [each for each in self.places.items() if each[0] not in self.lanes]
        )

    @cached_property
    def busiest(self) -> list[int]:
        """The worlds on the map: by population, then those where lanes meet."""
        worlds = self.galaxy.worlds
        return sorted(
            self.places, key=lambda n: (-(worlds[n].population or 0), -len(self.lanes.get(n, ())))
        )

    def number(self, name: str, field: str = "") -> int:
        """The number of a world that a ship can be sent to."""
        self.galaxy.world(name, field)
        if (number := self.galaxy.numbers[name]) not in self.places:
            message = f"{name} is not on the map. The GM can give it a square or coordinates."
            raise Refusal(message, field=field, rule="saga/routes#distances")
        return number

    def same_system(self, one: int, other: int) -> bool:
        """Whether a ship goes between two worlds without a jump."""
        return self.galaxy.worlds[one].is_beside(self.galaxy.worlds[other])

    def parsecs(self, one: int, other: int) -> float:
        """The straight line between two worlds."""
        apart = abs(self.places[one] - self.places[other])
        return apart or (0.0 if self.same_system(one, other) else self._across)

    def to_lanes(self, world: int) -> float:
        """The parsecs to the nearest world on a lane."""
        here = self.places[world]
        return min([abs(self.places[other] - here) for other in self.lanes], default=0)

    def stretch(self, one: int, other: int) -> Stretch:
        """The lane that joins two worlds, or else the jump between them."""
        if on_lane := self.lanes.get(one, {}).get(other):
            return on_lane
        parsecs = self.parsecs(one, other)
        route = Route.OBSCURE if parsecs <= self.reach else Route.UNCHARTED
        return Stretch(parsecs, route, parsecs * self.pace[route])

    def _join(self, name: str, route: Route, stops: Sequence[int]) -> None:
        for one, other in pairwise(stops):
            parsecs = self.parsecs(one, other)
            stretch = Stretch(parsecs, route, parsecs * self.pace[route], name)
            known = self.lanes.setdefault(one, {}).get(other)
            if known is None or stretch.hours < known.hours:
                self.lanes[one][other] = self.lanes.setdefault(other, {})[one] = stretch


@per_campaign
def chart() -> Chart:
    """The chart of the galaxy in play."""
    return Chart(galaxy())


def sells_fuel(world: World) -> bool:
    """Whether a ship can count on filling its tank there."""
    return world.spaceport in FUEL_PORTS.value


def exactly(parsecs: float) -> Fraction:
    """A measured distance as an exact one, the same on every machine."""
    return Fraction(round(parsecs * 10**6), 10**6)
