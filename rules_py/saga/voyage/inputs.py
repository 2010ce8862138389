"""The inputs that the voyage planner and the ranking of destinations share."""

from collections.abc import Mapping
from typing import Annotated, Any

from rules_py import Action, Input, Refusal
from rules_py.general.worlds import galaxy
from rules_py.saga.galaxy import inputs as places
from rules_py.saga.galaxy.course import Way, usual_ends
from rules_py.saga.hyperspace.astrogation import DataAge
from rules_py.saga.ships import topics

_SHIP = Input(group="Your ship")
_JUMP = "Plotting the jump"
_WORK = "What to carry"

Hyperdrive = Annotated[topics.Hyperdrive, _SHIP]
ShipSize = Annotated[topics.ShipSize, _SHIP]
Hold = Annotated[topics.Hold, _SHIP]
Berths = Annotated[topics.Berths, _SHIP]
Liters = Annotated[places.TankSize, _SHIP]
Crew = Annotated[int, Input("Organic crew", least=0, most=10**6, topic="saga.ship.crew"), _SHIP]
Course = Annotated[Way, Input("Course", group=_JUMP)]
Avoid = Annotated[places.Avoid, Input(group=_JUMP)]
OwnData = Annotated[DataAge, Input("Age of your own data", group=_JUMP)]
HoloNet = Annotated[bool, Input("HoloNet link", group=_JUMP)]
Cautious = Annotated[bool, Input("Cautious route", group=_JUMP)]
Passengers = Annotated[bool, Input("Passengers", group=_WORK)]
Luxury = Annotated[bool, Input("Luxury cabins", group=_WORK)]
Freight = Annotated[bool, Input("Freight", group=_WORK)]
Selling = Annotated[bool, Input("Sell cargo on arrival", group=_WORK)]
Contraband = Annotated[bool, Input("Cargo is illegal there, and in demand", group=_WORK)]
Stake = Annotated[
    int | None,
    Input(
        "Most to spend on cargo",
        unit="credits",
        least=0,
        most=10**15,
        blank="half the purse",
        group=_WORK,
    ),
]
PortDays = Annotated[int, Input("Days in port there", least=0, most=365, group=_WORK)]


def _unpeopled(inputs: Mapping[str, Any], end: int) -> bool:
    try:
        name = usual_ends(inputs["origin"], inputs.get("destination", ""))[end]
    except Refusal:
        return False
    return bool(name) and galaxy().world(name).population is None


# A figure typed for one world must not outlast it, and stand in for the next world's own.
_People = Annotated[int | None, Input(least=0, most=10**18, blank="ask the GM")]
PeopleHere = Annotated[_People, Input("Spacefarers here", when=lambda given: _unpeopled(given, 0))]
PeopleThere = Annotated[
    _People, Input("Spacefarers there", when=lambda given: _unpeopled(given, 1))
]
PeopleAssumed = Annotated[
    _People,
    Input("Spacefarers, if unknown", blank="leave out", when=lambda _: galaxy().lacks_populations),
]


def guesses_at(field: str) -> list[Action]:
    """Buttons that fill in a population, for a table in a hurry."""
    sizes = ("1,000", "1 million", "1 billion")
    return [Action(f"{field}-{at}", size, sets={field: size}) for at, size in enumerate(sizes)]
