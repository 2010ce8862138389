"""The inputs that the voyage planner and the ranking of destinations share."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any

from rules_py import Action, Input, Records, Refusal
from rules_py.general.worlds import World, galaxy
from rules_py.saga.galaxy import inputs as places
from rules_py.saga.galaxy.course import Way, usual_ends
from rules_py.saga.hyperspace.astrogation import DataAge, Plot
from rules_py.saga.ships import topics
from rules_py.saga.ships.record import party_ship
from rules_py.saga.ships.sizes import Size
from rules_py.saga.trade import inputs as trade
from rules_py.saga.trade.dealing import purse_of
from rules_py.saga.trade.prices import Trader
from rules_py.saga.voyage.venture import Business, Freighter, Venture, stake_of

_SHIP = Input(group="Your ship")
_JUMP = "Plotting the jump"
_WORK = "What to carry"

Course = Annotated[Way, Input("Course", group=_JUMP)]
Contraband = Annotated[bool, Input("Cargo is illegal there, and in demand", group=_WORK)]
_Stake = Annotated[int | None, Input(unit="credits", least=0, most=10**15, blank="half the purse")]
_Crew = Annotated[int, Input("Organic crew", least=0, most=10**6, topic="saga.ship.crew")]


@dataclass(frozen=True)
class Plan:
    """What the crew has and means to do, wherever it flies."""

    purse: trade.Purse = None
    passengers: Annotated[bool, Input(group=_WORK)] = True
    freight: Annotated[bool, Input(group=_WORK)] = True
    selling: Annotated[bool, Input("Sell cargo on arrival", group=_WORK)] = True
    luxury: Annotated[bool, Input("Luxury cabins", group=_WORK)] = False
    stake: Annotated[_Stake, Input("Most to spend on cargo", group=_WORK)] = None
    port_days: Annotated[int, Input("Days in port there", least=0, most=365, group=_WORK)] = 1
    hyperdrive: Annotated[topics.Hyperdrive, _SHIP] = Fraction(2)
    size: Annotated[topics.ShipSize, _SHIP] = Size.COLOSSAL
    hold: Annotated[topics.Hold, _SHIP] = Fraction(100)
    berths: Annotated[topics.Berths, _SHIP] = 6
    crew: Annotated[_Crew, _SHIP] = 2
    tank: Annotated[places.TankSize, _SHIP] = Fraction(2000)
    use_computer: trade.UseComputer = 8
    pilot: trade.Pilot = 5
    gather_information: trade.Gather = 8
    persuasion: trade.Persuasion = 8
    galactic_lore: trade.Lore = 8
    helpers: trade.Helpers = 0
    avoid: Annotated[places.Avoid, Input(group=_JUMP)] = ()
    data_age: Annotated[DataAge, Input("Age of your own data", group=_JUMP)] = DataAge.MONTH
    holonet: Annotated[bool, Input("HoloNet link", group=_JUMP)] = False
    cautious: Annotated[bool, Input("Cautious route", group=_JUMP)] = False

    def venture(self, records: Records, start: World, people: int, *, illegal: bool) -> Venture:
        """The crew, ready to leave a world of so many spacefarers."""
        ship, stake = party_ship(records), stake_of(purse_of(records, self.purse), self.stake)
        return Venture(
            records,
            start,
            people,
            Freighter(
                ship,
                self.hyperdrive,
                self.size,
                self.hold,
                self.berths,
                self.crew,
                self.tank,
                self.pilot,
            ),
            Plot(self.use_computer, ship.navigator, self.data_age, self.holonet, self.cautious),
            Trader(self.persuasion, self.gather_information, self.galactic_lore, self.helpers),
            Business(
                self.passengers,
                self.luxury,
                self.freight,
                stake,
                self.selling,
                illegal,
                self.port_days,
            ),
        )

    @property
    def needs_people(self) -> bool:
        """Whether populations matter."""
        return self.passengers or self.freight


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
